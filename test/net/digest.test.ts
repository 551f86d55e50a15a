import { expect, test } from 'vitest';
import { createWorld, defineAbility, defineAttributes, defineEffect, setupAbility, waitDelay } from 'xstate-abilities';
import { sharedDefinitions } from '../../src/net/digest.js';
import { worldStateOf } from '../../src/world/create-world.js';

function digest({ state = {}, ability = {}, modifier = {}, stacking = {}, ms = 500 }: any = {}) {
  const burn = defineEffect({
    id: 'burn',
    duration: 3000,
    modifiers: [{ attribute: 'mana', op: 'add', magnitude: { attribute: 'power' }, ...modifier }],
    stacking: { by: 'target', ...stacking },
  });
  const fireball = defineAbility({
    id: 'fireball',
    cost: { mana: 20 },
    cooldown: 1000,
    machine: setupAbility({ actors: { waitDelay } }).createMachine({
      initial: 'casting',
      states: {
        casting: { entry: 'commit', invoke: { src: 'waitDelay', input: { ms }, onDone: 'done' }, ...state },
        done: { type: 'final' },
      },
    }),
    ...ability,
  });
  const definitions = [defineAttributes({ mana: 50, power: 1 }), burn, fireball];
  return sharedDefinitions(worldStateOf(createWorld({ definitions }), 'the test')).digest;
}

test('the digest is pinned, so that two builds of one protocol accept each other', () => {
  expect(digest()).toBe(1181338615);
});

test.each([
  { state: { description: 'Winding up', meta: { icon: 'flame' } } },
  { ability: { instancing: 'perActor', retrigger: false, tags: [], onEnd() {} } },
  { modifier: { channel: 0, magnitude: { attribute: 'power', from: 'source', coefficient: 1 } } },
  { stacking: { duration: 'refresh', scale: true } },
])('a remark, a hook or a default that is spelt out leaves it as it is: %j', (change) => {
  expect(digest(change)).toBe(digest());
});

test.each([
  { ms: 501 },
  { state: { on: { description: 'done' } } },
  { state: { on: { parry: {} } } },
  { ability: { cooldown: 1001 } },
  { ability: { retrigger: true } },
  { modifier: { magnitude: { attribute: 'power', snapshot: true } } },
  { stacking: { scale: false } },
])('a changed rule changes it: %j', (change) => {
  expect(digest(change)).not.toBe(digest());
});
