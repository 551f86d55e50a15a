import { expect, test } from 'vitest';
import * as x from 'xstate';
import { arena, nothingLeft } from '../asc/arena.js';

const quiet = x.createMachine({});
const casting = { id: 'a', instancing: 'perExecution', activationOwnedTags: ['State.Casting'] } as const;
const taken = "Actor with system ID 'one' already exists.";

test.each<[string, object]>([
  ['invokes', { invoke: { systemId: 'one', src: quiet } }],
  [
    'invokes and sends to',
    { entry: x.sendTo('it', { type: 'hi' }), invoke: { id: 'it', systemId: 'one', src: quiet } },
  ],
  ['spawns', { entry: x.spawnChild(quiet, { systemId: 'one' }) }],
  ['spawns in an assign', { entry: x.assign(({ spawn }) => ({ it: spawn(quiet, { systemId: 'one' }) })) }],
  ['invokes, two charts down,', { invoke: { src: x.createMachine({ invoke: { systemId: 'one', src: quiet } }) } }],
])('a second cast that %s a child with a systemId in use is cancelled, and holds nothing', (_, config) => {
  const { world, asc, start, errors } = arena({ inspect() {} });
  const ability = start({ ...casting, machine: x.createMachine(config as never) });
  asc.tryActivateAbility(ability);
  expect([errors, asc.getAbilityInstances().length]).toEqual([[taken], 1]);
  expect(asc.actor.system.get('one')?.getSnapshot().status).toBe('active');
  asc.cancelAbilities();
  expect([asc.hasTag('State.Casting'), world.stats()]).toMatchObject([false, nothingLeft]);
  asc.tryActivateAbility(ability);
  expect([errors, asc.isActive(ability)]).toEqual([[taken], true]);
});

test('a child that never started gives back its systemId', () => {
  const { asc, start, errors } = arena();
  start({ id: 'holder', machine: x.createMachine({ invoke: { systemId: 'one', src: quiet } }) });
  start({
    id: 'a',
    machine: x.createMachine({ invoke: ['two', 'one'].map((systemId) => ({ systemId, src: quiet })) }),
  });
  expect([errors, Object.keys(asc.actor.system.getAll())]).toEqual([[taken], ['one']]);
});

test('a child whose logic gives it no snapshot cancels the cast', () => {
  const { asc, world, start, errors } = arena();
  const src = { getInitialSnapshot() {}, transition() {} };
  start({ ...casting, machine: x.createMachine({ invoke: { src } } as never) });
  expect(errors[0]).toContain("reading 'status'");
  expect([asc.hasTag('State.Casting'), world.stats()]).toMatchObject([false, nothingLeft]);
});

test("a system's inspector that throws at a new child is reported, and the cast goes on", () => {
  const { asc, give, errors } = arena();
  const ability = give({ id: 'a', machine: x.createMachine({ invoke: { id: 'it', src: quiet } }) });
  asc.actor.system.inspect(({ type, actorRef }) => {
    if (type === '@xstate.actor' && (actorRef as x.AnyActorRef).id === 'it') throw new Error('boom');
  });
  asc.tryActivateAbility(ability);
  expect([errors, asc.isActive(ability)]).toEqual([['boom'], true]);
});
