import v8 from 'node:v8';
import vm from 'node:vm';
import { expect, test } from 'vitest';
import { createWorld, defineAbility, setupAbility, waitConfirm, type AbilityConfig } from 'xstate-abilities';
import { serve, type Limits } from 'xstate-abilities/net';
import { Kind } from '../../../src/net/messages.js';
import { connectRaw } from './raw-client.js';

v8.setFlagsFromString('--expose-gc');
const collectGarbage = vm.runInNewContext('gc') as () => void;
const heapUsed = () => (collectGarbage(), process.memoryUsage().heapUsed);

const machine = setupAbility({ actors: { waitConfirm } }).createMachine({
  invoke: { id: 'ok', src: 'waitConfirm', onDone: { actions: 'end' } },
});

function createHost(config: Partial<AbilityConfig> = {}, limits?: Partial<Limits>, ids = ['me']) {
  const ability = defineAbility({
    id: 'wait',
    instancing: 'perExecution',
    netExecution: 'localPredicted',
    triggers: [{ tag: 'Event.Wait' }],
    ...(!config.activate && { machine }),
    ...config,
  });
  const world = createWorld({ definitions: [ability] });
  const handles = ids.map((id) => world.createAsc({ id }).giveAbility(ability));
  const server = serve(world, { limits });
  let key = 0;
  return {
    world,
    join: () => connectRaw(server, world, { controls: ids }),
    activate: (payload = {}, at = 0) => [
      Kind.activate,
      ++key,
      0,
      ids[at],
      handles[at],
      false,
      { tag: 'Event.Wait', ...payload },
    ],
    signal: (ref: number, data: unknown, task = 'none') => [Kind.signal, ++key, ref, task, data],
  };
}

let names = 0;
const many = (length: number, make: () => unknown) => Array.from({ length }, make);

test.each<[string, () => unknown]>([
  ['empty objects', () => many(8000, () => ({}))],
  ['keys that make sparse lists', () => many(100, () => ({ 1000: 0 }))],
  ['keys that are all different', () => many(2000, () => ({ [`k${names++}`]: 0 }))],
])('payloads and queued events of %s hold under 8 MB', (_, junk) => {
  const { world, join, activate, signal } = createHost();
  const client = join();
  const before = heapUsed();
  for (let round = 0; round < 20; round++) {
    client.say(activate({ data: junk() }));
    client.say(signal(1, junk()));
    world.tick(1000);
  }
  expect(heapUsed() - before).toBeLessThan(8e6);
  expect([client.accepted.status, client.answers().at(-1)![0]]).toEqual(['connected', 'network']);
});

test('activations on many ASCs hold under 8 MB', () => {
  const ids = Array.from({ length: 8 }, (_, at) => `unit${at}`);
  const { world, join, activate } = createHost({}, undefined, ids);
  const client = join();
  const before = heapUsed();
  for (let round = 0; round < 256; round++) {
    client.say(...ids.map((_, at) => activate({}, at)));
    world.tick(100);
  }
  expect(heapUsed() - before).toBeLessThan(8e6);
  expect(world.stats().activeAbilities).toBeGreaterThan(256);
});

test('what has ended is no longer counted, and a new connection inherits what has not', () => {
  const { world, join, activate } = createHost({ machine: setupAbility({}).createMachine({}) }, { heldBytes: 100_000 });
  const fill = () => {
    join().say(...many(10, () => activate()));
    return world.stats().activeAbilities;
  };
  expect([fill(), fill()]).toEqual([5, 5]);
  world.getAsc('me')!.cancelAbilities();
  expect(fill()).toBe(5);
});

test('a request is not held while those behind it take more than the budget', () => {
  const { world, join, activate, signal } = createHost(
    { cooldown: 50, activate: (ability) => ability.commit() },
    { heldBytes: 100_000 },
  );
  const client = join();
  client.say(activate(), activate());
  client.say(
    signal(
      1,
      many(2000, () => ({})),
    ),
  );
  world.tick(1);
  expect(client.answers().map(([reason]) => reason)).toEqual([undefined, 'network', undefined]);
});

test('tag names that an ability passes on are counted', () => {
  const relay = {
    activate: ({ asc, event }) => void asc.sendGameplayEvent(event!.tag!),
  } satisfies Partial<AbilityConfig>;
  const { world, join, activate } = createHost(relay, { heldBytes: 100_000 });
  const client = join();
  many(100, () => client.say(activate({ tag: `Event.Wait.N${names++}` })));
  client.say(activate({ tag: `Event.Wait${'.a'.repeat(300)}` }));
  world.tick(1);
  expect([0, 99, 100].map((at) => client.answers()[at]![0])).toEqual([undefined, 'network', 'network']);
});

test('an event that a task takes gets through a full queue', () => {
  const { world, join, activate, signal } = createHost();
  const client = join();
  client.say(activate(), ...many(65, () => signal(1, 0)), signal(1, 'confirm', 'ok'));
  world.tick(1);
  expect([client.answers().filter(([reason]) => reason).length, world.stats().activeAbilities]).toEqual([1, 0]);
});
