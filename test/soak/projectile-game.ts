// Projectiles that pierce, home, bounce and are sent back, among fighters that move and change teams.
import { defineAbility, getProjectiles, indexSpatial, launchProjectile, removeProjectile } from 'xstate-abilities';
import { body, createFighters, damage, move, tap, vitals, type Recipe } from '../../examples/recipes/stage.js';
import { boltWith, deflect, deflecting } from '../projectiles/range.js';

const spear = boltWith({ id: 'spear', speed: 8, maxHits: 2, effects: [damage] });
const chain = boltWith({ id: 'chain', speed: 6, homing: true, maxHits: 3, bounce: { range: 5 }, effects: [damage] });
const throws = [spear, chain].map((projectile) =>
  defineAbility({
    id: projectile.id,
    cooldown: 100,
    activate(ability) {
      if (ability.commit())
        launchProjectile(ability, projectile, { to: [{ kind: 'actors', ids: ['dummy'] }], setByCaller: { amount: 1 } });
    },
  }),
);

export const projectileGame: Recipe = {
  name: 'projectiles',
  definitions: [vitals, damage, spear, chain, deflect, deflecting, ...throws],
  create(world) {
    indexSpatial(world);
    const hero = createFighters(world);
    for (const ability of throws) hero.giveAbility(ability, { inputId: ability.id });
    world.getAsc('dummy')!.giveAbility(deflect);
    world.createAsc({ id: 'bystander', attributes: [vitals], avatar: body(4) });
  },
  moves: [
    tap('spear'),
    tap('chain'),
    move('server', 'deflect', (dummy) => dummy.applyEffect(deflecting), 'dummy'),
    move('server', 'drop guard', (dummy) => dummy.removeEffects({ effect: deflecting }), 'dummy'),
    move(
      'server',
      'step',
      (dummy) => dummy.world.spatial.move(dummy, { x: 3, y: 4 * dummy.world.random() - 2 }),
      'dummy',
    ),
    move('server', 'change sides', (asc) =>
      asc.world.getAscs().forEach((each) => each.setTeam(asc.world.random() < 0.7 ? each.id : 'all')),
    ),
    move('server', 'dispel', ({ world }) =>
      getProjectiles(world)
        .slice(0, 1)
        .forEach(({ id }) => removeProjectile(world, id)),
    ),
  ],
  demo: [],
};
