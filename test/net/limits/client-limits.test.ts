// The library's own client is never dropped, whatever valid calls a game makes on either side.
import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  radius,
  setupAbility,
  waitInputPress,
  waitTargetData,
  type EventPayload,
} from 'xstate-abilities';
import { connect, createMemoryLink } from 'xstate-abilities/net';
import { createDuo, storyOf } from '../duo.js';
import { nested, withProtoKey } from '../simulation/extreme-calls.js';

const chart = setupAbility({ actors: { waitInputPress, waitTargetData } });
const say = defineAbility({
  id: 'say',
  netExecution: 'localPredicted',
  triggers: [{ tag: 'Event.Say' }],
  activate() {},
});
const hear = defineAbility({ id: 'hear', triggers: [{ tag: 'Event.Hear' }], activate() {} });

function createScene(definitions = [say, hear]) {
  const warnings: string[] = [];
  const duo = createDuo(definitions, { step: 50, onWarning: (message) => warnings.push(message) });
  const received: unknown[] = [];
  duo.hero.on('ability.activated', ({ instance }) => received.push(instance.event?.data));
  return { ...duo, warnings, received };
}

test.each<[string, EventPayload, string]>([
  ['is 12 deep', { data: nested(12) }, 'its data is nested more than 12 deep'],
  ['has a __proto__ key', { data: withProtoKey() }, 'its data has the key "__proto__"'],
  ['is too long', { data: 'x'.repeat(40_000) }, 'the server allows 32768 in a message'],
  ['has 257 targets', { targetData: [{ kind: 'actors', ids: Array(257).fill('orc') }] }, 'it names 257 targets'],
])('a payload that %s is refused on the client, which says why', (_, payload, why) => {
  const { mine, player, warnings, run } = createScene();
  const story = storyOf(mine);
  mine.sendGameplayEvent('Event.Say', payload);
  run(200);
  expect([story, warnings, player.connection.status]).toEqual([
    ['say failed: network'],
    [expect.stringContaining(why)],
    'connected',
  ]);
});

test.each([
  ['11 deep', nested(11)],
  ['a list of 1,300', Array(1300).fill(1)],
  ['300 objects with a kind', Array(300).fill({ kind: 1 })],
])('a payload whose data is %s reaches the server', (_, data) => {
  const { mine, received, run } = createScene();
  mine.sendGameplayEvent('Event.Say', { data });
  run(200);
  expect(received).toEqual([data]);
});

test('an aim at 257 targets cancels the cast on both sides, and says why', () => {
  const nova = defineAbility({
    id: 'nova',
    machine: chart.createMachine({
      invoke: { src: 'waitTargetData', input: { targeter: radius({ radius: 5 }) }, onDone: { actions: 'end' } },
    }),
  });
  const { world, hero, mine, player, warnings, run } = createScene([nova]);
  for (let count = 0; count < 256; count++) world.createAsc();
  run(200);
  const stories = [storyOf(mine), storyOf(hero)];
  mine.tryActivateAbility(nova);
  run(200);
  expect(stories).toEqual(Array(2).fill(['nova activated', 'nova cancelled']));
  expect([warnings, player.connection.status]).toEqual([
    [expect.stringContaining('it names 257 targets')],
    'connected',
  ]);
});

test('requests past the open keys are refused, with one warning', () => {
  const { mine, player, received, warnings, run } = createScene();
  for (let count = 0; count < 600; count++) mine.sendGameplayEvent('Event.Say');
  run(200);
  expect([received.length, warnings, player.connection.status]).toEqual([
    512,
    [expect.stringContaining('"openKeys"')],
    'connected',
  ]);
});

test.each([
  ['requests', 4, 400, undefined],
  ['bytes', 1, 20, 'x'.repeat(30_000)],
])('%s past the rate wait their turn, even if the link stalls', (_, rounds, each, data) => {
  const { mine, player, received, run } = createScene();
  for (let round = 0; round < rounds; round++) {
    for (let count = 0; count < each; count++) mine.sendGameplayEvent('Event.Say', { data });
    player.link.stall(300);
    while (player.connection.openKeys > 0) run(50);
  }
  expect([received.length, player.connection.status]).toEqual([rounds * each, 'connected']);
});

test("presses that the server's copy never listens for are rejected once its queue is full", () => {
  const mash = defineAbility({
    id: 'mash',
    machine: chart.createMachine({
      initial: 'idle',
      states: {
        idle: { always: { guard: ({ context }) => context.ability.asc.world.role === 'client', target: 'listening' } },
        listening: { invoke: { src: 'waitInputPress', input: { repeat: true } } },
      },
    }),
  });
  const { mine, player, warnings, run } = createScene([mash]);
  for (let count = 0; count < 100; count++) mine.pressInput('mash');
  run(200);
  expect([player.connection.openKeys, warnings]).toEqual([64, [expect.stringContaining('more than 64 events')]]);
});

test.each([
  ['a __proto__ key', withProtoKey()],
  ['500 levels', nested(500)],
])('data with %s reaches viewers and later joiners', (_, data) => {
  const { hero, mine, onlooker, join, run } = createScene();
  const seen: string[] = [];
  mine.on('ability.activated', ({ instance }) => seen.push(JSON.stringify(instance.event!.data)));
  hero.addCue('GameplayCue.Banner', { data });
  hero.sendGameplayEvent('Event.Hear', { data });
  for (const { world } of [onlooker, join()])
    world.onCue('GameplayCue', (cue) => cue.event === 'whileActive' && seen.push(JSON.stringify(cue['data'])));
  run(300);
  expect(seen).toEqual(Array(3).fill(JSON.stringify(data)));
});

test('data that is too deep for any side is refused where it is given', () => {
  expect(() =>
    createWorld()
      .createAsc()
      .addCue('GameplayCue.Banner', { data: nested(513) }),
  ).toThrow('is nested more than 512 deep');
});

test('an unlisted attribute set of which a client may see nothing does not disconnect it', () => {
  const { world, onlooker, run } = createScene();
  world.createAsc({ id: 'vault', attributes: [defineAttributes({ code: { base: 1, replication: 'none' } })] });
  run(200);
  expect([onlooker.connection.closeReason, onlooker.asc('vault').getAttributes()]).toEqual([undefined, {}]);
});

test('an id that a client could not send back is refused by accept', () => {
  const controls = ['😀'.repeat(40).slice(0, 61)];
  expect(() => createScene().server.accept(createMemoryLink().server, { controls })).toThrow(
    'half of a surrogate pair',
  );
});

test('a connection that is closed while it connects just closes', () => {
  const connection = connect(createWorld({ role: 'client' }), createMemoryLink().client);
  connection.close('Player quit');
  expect([connection.status, connection.closeReason]).toEqual(['closed', 'Player quit']);
});
