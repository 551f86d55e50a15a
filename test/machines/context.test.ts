import { expect, test } from 'vitest';
import * as x from 'xstate';
import {
  defineAbility,
  defineAbilitySet,
  defineEffect,
  radius,
  restoreWorld,
  setupAbility,
  waitDelay,
} from 'xstate-abilities';
import { parseCurveTable } from 'xstate-abilities/unreal';
import { arena, vitals } from '../asc/arena.js';

const rage = defineEffect({
  id: 'rage',
  duration: 9000,
  stacking: { by: 'target', limit: 1 },
  modifiers: [{ attribute: 'mana', op: 'add', magnitude: 10 }],
});
const curve = parseCurveTable('Name,1,3\nDamage,10,30')['Damage']!;

/** The context that a cast starts with. */
function contextFrom<Context extends object>(context: Context): Context {
  const { asc, start } = arena();
  start({ id: 'a', machine: x.createMachine({ context } as never) });
  return asc.getAbilityInstances()[0]!.actor!.getSnapshot().context;
}

test('an effect from the context stacks with itself over several casts', () => {
  const { asc, start } = arena();
  const machine = setupAbility({ context: { rage } }).createMachine({
    entry: [({ context }) => context.ability.asc.applyEffect(context.rage), 'end'],
  });
  asc.tryActivateAbility(start({ id: 'a', machine }));
  expect(asc.getAttribute('mana')).toBe(60);
});

test.each<[string, object]>([
  ['an effect', rage],
  ['attributes', vitals],
  ['an ability', defineAbility({ id: 'b' })],
  ['an ability set', defineAbilitySet({ id: 'set' })],
  ['a curve', curve],
  ['a targeter', radius({ radius: 5 })],
  ['a task', waitDelay],
  ['actor logic', x.fromCallback(() => {})],
])('%s in the context keeps its identity, at any depth', (_, it) => {
  const { top, list, map, set } = contextFrom({ top: it, list: [{ it }], map: new Map([[1, it]]), set: new Set([it]) });
  for (const each of [top, list[0]!.it, map.get(1), ...set]) expect(each).toBe(it);
});

test('data is fresh for each cast, also when it is frozen or looks like a definition', () => {
  const given = {
    frozen: Object.freeze({ hit: new Set() }),
    map: new Map(),
    robot: { parts: [], at: 1, definition: 2 },
  };
  const copy = contextFrom(given);
  expect(copy).toMatchObject(given);
  expect([copy.frozen.hit === given.frozen.hit, copy.map === given.map, copy.robot === given.robot]).not.toContain(
    true,
  );
});

test('a restored cast has its curve, and may send to a child that finished before the save', () => {
  const { world, start, errors, log } = arena();
  const machine = setupAbility({ context: { curve }, actors: { waitDelay } }).createMachine({
    entry: x.spawnChild('waitDelay', { id: 'it', input: { ms: 1 } }),
    after: { 5: { actions: [x.sendTo('it', { type: 'hi' }), ({ context }) => log.push(`${context.curve.at(2)}`)] } },
  });
  const definitions = [vitals, start({ id: 'a', machine })];
  world.tick(2);
  restoreWorld(JSON.parse(JSON.stringify(world.save())), { definitions }).tick(3);
  expect([log, errors]).toEqual([['20'], []]);
});
