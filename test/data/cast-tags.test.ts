import { expect, test } from 'vitest';
import { createWorld, record, replay, restoreWorld, type World } from 'xstate-abilities';
import { load } from './game.js';

const file = `
attributes:
  body: { life: { base: 100, beforeExecute: "event.magnitude * (hasTag(cast, 'Hidden') ? 10 : 1)" } }
effects:
  - { id: hide, duration: 20, grantedTags: [Hidden] }
  - { id: stab, modifiers: [{ attribute: life, op: add, magnitude: -5 }] }
projectiles: [{ id: dart, speed: 10, range: 9, effects: [stab] }]
abilities:
  - id: ambush
    machine:
      entry: commit
      after: { 100: { actions: [{ type: launchProjectile, params: { projectile: dart, to: { x: 5, y: 0 } } }, end] } }`;
const avatars = { rogue: { position: { x: 0, y: 0 } }, orc: { position: { x: 5, y: 0 }, radius: 0.5 } };
const afresh = () => ({ definitions: load(file).all, avatars });
const lifeIn = (world: World) => world.getAsc('orc')!.getAttribute('life');

function ambush() {
  const { all, attributes, effects, abilities } = load(file);
  const world = createWorld({ definitions: all });
  const [rogue] = Object.entries(avatars).map(([id, avatar]) =>
    world.createAsc({ id, avatar, attributes: [attributes.body!] }),
  );
  const recorder = record(world);
  rogue!.applyEffect(effects.hide!);
  rogue!.tryActivateAbility(rogue!.giveAbility(abilities.ambush!));
  return { world, recorder };
}

test("an attribute's hook sees the tags of a projectile's cast, with a save at every step", () => {
  let { world } = ambush();
  for (let step = 0; step < 14; step++) {
    world.tick(50);
    world = restoreWorld(JSON.parse(JSON.stringify(world.save())), afresh());
  }
  expect(lifeIn(world)).toBe(50);
});

test('it sees them in a replay too', () => {
  const { world, recorder } = ambush();
  world.tick(700);
  const played = replay(JSON.parse(JSON.stringify(recorder.stop())), afresh());
  played.seek(played.endsAt);
  expect([played.divergence, lifeIn(played.world)]).toEqual([undefined, 50]);
});
