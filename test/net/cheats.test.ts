// Well-formed requests that no honest client would send, written straight onto the test's own link.
import { expect, test } from 'vitest';
import {
  actorPlacement,
  cone,
  defineAbility,
  defineTargeter,
  groundTrace,
  lineTrace,
  radius,
  setupAbility,
  targetPoint,
  waitInputPress,
  waitTargetData,
  type AbilityConfig,
  type TargetData,
} from 'xstate-abilities';
import { encode, Kind } from '../../src/net/messages.js';
import { worldStateOf } from '../../src/world/create-world.js';
import { createDuo, storyOf } from './duo.js';

const chart = setupAbility({ actors: { waitInputPress, waitTargetData } });
const waiting = (config: Partial<AbilityConfig>, cancellable = true) =>
  defineAbility({
    id: 'wait',
    ...config,
    machine: chart.createMachine({
      entry: ({ context }) => context.ability.setCanBeCancelled(cancellable),
      invoke: { id: 'press', src: 'waitInputPress', input: { repeat: true } },
    }),
  });

function createCheat(...args: Parameters<typeof createDuo>) {
  const duo = createDuo(...args);
  const send = (...requests: unknown[][]) => duo.player.link.client.send(encode(requests));
  const activate = (key: number, ...payload: object[]) => [
    ...[Kind.activate, key, 0, 'hero', duo.hero.getAbilities()[0]!.handle, false],
    ...payload,
  ];
  return { ...duo, send, activate };
}

test.each([
  ['that only the server may end', waiting({ netSecurity: 'serverOnlyTermination' })],
  ['that is uncancellable', waiting({}, false)],
])('a client cannot get out of an ability %s by saying that its own copy is over', (_, ability) => {
  const { hero, player, send, activate, run } = createCheat([ability]);
  const story = storyOf(hero);
  send(activate(1), [Kind.left, 1]);
  run(3000);
  expect(story).toEqual(['wait activated']);
  player.connection.close();
  run(200);
  expect(story).toEqual(['wait activated', 'wait cancelled']);
});

test('a client cannot keep more than 256 activations running on an ASC', () => {
  const ability = waiting({ instancing: 'perExecution' });
  const { hero, player, send, activate, run } = createCheat([ability]);
  send(...Array.from({ length: 300 }, (_, at) => activate(at + 1)));
  run(200);
  expect([hero.getAbilityInstances(ability).length, player.accepted.status]).toEqual([256, 'connected']);
});

test('events without a key cannot pile up across activations', () => {
  const limits = { openKeys: 20 };
  const { player, send, activate, run } = createCheat([waiting({ instancing: 'perExecution' })], { limits });
  for (let key = 1; key <= 3; key++) send(activate(key), ...Array(8).fill([Kind.signal, 0, key, 'nobody', 'press']));
  run(200);
  expect(player.accepted.closeReason).toBe('The server dropped the client: it queued more than 20 events in all.');
});

test('an event that waits for its task is not tried again at each call on the world', () => {
  const { world, hero, orc, send, activate, run } = createCheat([waiting({})]);
  send(activate(1), [Kind.signal, 2, 1, 'press', 'nonsense']);
  run(200);
  const [task] = [...worldStateOf(world, 'the test').find(hero.id)!.activations][0]!.tasks;
  let tries = 0;
  task!.receive = () => ++tries < 0;
  for (let i = 0; i < 20; i++) orc.addTag('State.Busy');
  run(10);
  expect(tries).toBe(1);
});

const anything = defineTargeter({ id: 'anything', produce: () => [], validate: () => true });
const place = { x: 1, y: 0 };
const misshapen = [
  { kind: 'actors' },
  { kind: 'actors', ids: 'orc' },
  { kind: 'actors', ids: [{}] },
  { kind: 'hit', point: null, normal: place },
  { kind: 'hit', id: 7, point: place, normal: place },
  { kind: 'hit', point: place },
  { kind: 'location', from: place },
  { kind: 'location', from: place, to: { x: '1', y: 0 } },
  { kind: 'location', from: place, to: { x: 1, y: 0, z: [] } },
];

test.each([
  radius({ radius: 5 }),
  cone({ range: 5, angle: 90 }),
  lineTrace({ range: 5 }),
  groundTrace({ range: 5 }),
  actorPlacement({ range: 5 }),
  anything({}),
])('misshapen target data is refused before a targeter or a chart can trip on it ($targeter)', (targeter) => {
  const seen: unknown[] = [];
  const aim = defineAbility({
    id: 'aim',
    machine: chart.createMachine({
      invoke: { id: 'aim', src: 'waitTargetData', input: { targeter, confirmation: 'customMulti' } },
      on: { '*': { actions: ({ event }) => void seen.push(event.type) } },
    }),
  });
  const { send, activate, run } = createCheat([aim], { onError: (error) => seen.push(error) });
  send(activate(1), ...misshapen.map((target) => [Kind.signal, 0, 1, 'aim', [false, [target]]]));
  run(200);
  expect(seen).toEqual(misshapen.map(() => 'target.cancelled'));
});

test('a payload with misshapen target data or an unlisted tag is refused', () => {
  const seen: unknown[] = [];
  const leap = defineAbility({
    id: 'leap',
    netExecution: 'localPredicted',
    triggers: [{ tag: 'Event.Leap' }],
    activate: ({ event }) => void seen.push(targetPoint(event!.targetData as TargetData)),
  });
  const { hero, send, activate, run } = createCheat([leap], { tags: ['Event.Leap'] });
  const story = storyOf(hero);
  const targetData = [{ kind: 'location', from: place, to: place }];
  send(
    activate(1, { tag: 'Event.Leap', targetData: [misshapen.at(-1)] }),
    activate(2, { tag: 'Event.Leap.Invented', targetData }),
    activate(3, { tag: 'Event.Leap', targetData }),
  );
  run(200);
  expect([story, seen]).toEqual([
    ['leap failed: network', 'leap failed: network', 'leap activated', 'leap ended'],
    [place],
  ]);
});

test("a client's made-up tags never enter the server's table", () => {
  const ability = waiting({ netExecution: 'localPredicted', triggers: [{ tag: 'Event.Wait' }] });
  const { world, send, activate, run } = createCheat([ability]);
  send(activate(1, { tag: 'Event.Wait.A', instigator: 'hero', instigatorTags: ['B'], targetTags: ['C'] }));
  run(200);
  const { tags } = worldStateOf(world, 'the test');
  expect(['Event.Wait', 'Event.Wait.A', 'B', 'C'].filter((name) => tags.find(name))).toEqual(['Event.Wait']);
});

test('a client that asks in every frame casts no more often than the cooldown allows', () => {
  const jab = defineAbility({ id: 'jab', cooldown: 500, cost: { mana: 1 }, activate: (ability) => ability.commit() });
  const { hero, send, activate, run } = createCheat([jab]);
  for (let key = 1; key <= 300; key++) {
    send(activate(key), [Kind.end, key, true, 1e9]);
    run(10);
  }
  expect(hero.getAttribute('mana')).toBe(94);
});
