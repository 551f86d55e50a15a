// A game for the soak in which holds, auras, items, recasts and buffered presses all meet.
import {
  applyAura,
  defineAbility,
  defineAbilitySet,
  defineEffect,
  hold,
  setupAbility,
  waitInputPress,
  type World,
} from 'xstate-abilities';
import { createFighters, move, vitals, type Recipe } from '../../examples/recipes/stage.js';

const zeal = defineEffect({
  id: 'zeal',
  duration: 'infinite',
  stacking: { by: 'target', limit: 1 },
  modifiers: [{ attribute: 'speed', op: 'add', magnitude: 25 }],
});
const daze = defineEffect({ id: 'daze', duration: 300, grantedTags: ['State.Dazed'] });
const globalCooldown = { duration: 150, tags: ['Cooldown.Global'] };

const rally = defineAbility({
  id: 'rally',
  cooldown: [400, globalCooldown],
  cooldownStarts: 'end',
  activationBlockedTags: ['State.Dazed'],
  machine: setupAbility({ actors: { hold, applyAura, waitInputPress } }).createMachine({
    entry: 'commit',
    invoke: [
      { src: 'hold', input: { tags: ['State.Rallied'], effect: zeal, to: 'dummy' } },
      { src: 'applyAura', input: { effect: zeal, radius: 3, linger: 200, filter: { self: 'any' } } },
      { src: 'waitInputPress', input: { timeout: 900, checkRequirements: true }, onDone: { actions: 'end' } },
    ],
    on: { 'input.timedOut': { actions: 'end' } },
  }),
});
const hop = defineAbility({
  id: 'hop',
  cooldown: globalCooldown,
  charges: { max: 2, recharge: { attribute: 'speed', from: 'source' } },
  activate: (ability) => void ability.commit(),
});
const relic = defineAbilitySet({ id: 'relic', effects: [{ effect: zeal }] });

export const holdingGame: Recipe = {
  name: 'holding',
  definitions: [vitals, zeal, daze, rally, hop],
  create(world) {
    const hero = createFighters(world);
    for (const asc of [hero, world.getAsc('dummy')!]) asc.giveAbility(rally, { inputId: 'rally' });
    hero.giveAbility(hop, { dynamicTags: ['Input.Hop'] });
  },
  moves: [
    ...['hero', 'dummy'].map((id) => move('player', 'rally', (asc) => asc.pressInput('rally', { buffer: 250 }), id)),
    move('player', 'hop', (hero) => hero.pressInputTag('Input.Hop', { buffer: 250 })),
    move('server', 'refund', (hero) => hero.adjustRecharge(hop, -700)),
    move('server', 'daze', (hero) => hero.applyEffect(daze)),
    move('server', 'try on', (hero) => hero.clearAbilitySet(hero.giveAbilitySet(relic))),
    ...[2, 20].map((x) => move('server', 'walk', (dummy) => dummy.world.spatial.move(dummy, { x, y: 0 }), 'dummy')),
  ],
  demo: [],
};

/** With no ability running, nothing may be left of what the game's abilities hold. */
export function findUnheld(world: World): string[] {
  if (world.stats().activeAbilities > 0) return [];
  return world.getAscs().flatMap((asc) => (asc.getEffects({ effect: zeal }).length > 0 ? asc.id : []));
}
