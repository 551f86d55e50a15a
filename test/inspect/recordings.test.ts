import { expect, test } from 'vitest';
import { defineAbility, record, setupAbility, spawnActor, type World } from 'xstate-abilities';
import { worldStateOf } from '../../src/world/create-world.js';
import { fireball, skirmish } from './skirmish.js';
import { joinAsMage, served, viewerOf } from './viewer-client.js';

async function recordedCast() {
  const { world, mage } = skirmish({ definitions: [] });
  const server = await served(world, { controls: true });
  const { control } = await viewerOf(server);
  await control({ type: 'record' });
  mage.tryActivateAbility(fireball);
  world.tick(300);
  mage.confirmInput();
  world.tick(1000);
  return { world, server, control, frame: await control({ type: 'stopRecording' }) };
}

test('a recording is scrubbed both ways in a world of its own', async () => {
  const { world, control, frame } = await recordedCast();
  expect(frame.replay).toEqual({ startsAt: 0, endsAt: 1300, fromFile: false });
  world.tick(5000);
  const seen = [];
  for (const to of [400, 100, 1300]) {
    const { now, tree, recorded } = await control({ type: 'seek', to });
    seen.push([now, tree.rows[1]!.status, recorded]);
  }
  expect(seen).toEqual([
    [400, 'casting', undefined],
    [100, 'aiming', undefined],
    [1300, '', undefined],
  ]);
  expect((await control({ type: 'closeRecording' })).now).toBe(6300);
});

test('a file that is no recording is refused, and one that plays differently says where', async () => {
  const { control, frame } = await recordedCast();
  const open = (json: string) => control({ type: 'openRecording', json });
  expect((await open('<html>')).problem).toBe('This file is not a recording: it is not JSON.');
  expect(await open('{}')).toMatchObject({ problem: expect.stringContaining('replay'), replay: { endsAt: 1300 } });
  const altered = frame.recorded!.replace('confirmInput', 'cancelInput');
  expect((await open(altered)).replay!.divergence).toContain('cancelInput on ASC "mage" at 300 ms');
});

test('closing the inspector stops its recorder', async () => {
  const { world, server, control } = await recordedCast();
  expect((await control({ type: 'record' })).recording).toBe(true);
  await server.close();
  expect(worldStateOf(world, 'test')).toMatchObject({ watchers: [] });
});

test('a long seek leaves the thread to the game, and a file without keyframes gains them as it is checked', async () => {
  const played = skirmish();
  const recorder = record(played.world);
  for (let frame = 0; frame < 20_000; frame++) played.world.tick(10);
  const json = JSON.stringify(recorder.stop());
  const starts: number[] = [];
  const onWorld = (world: World) => void starts.push(world.now);
  const { ask, control } = await viewerOf(await served(skirmish().world, { controls: true, replay: { onWorld } }));
  expect((await ask({}, { type: 'openRecording', json })).replay).toMatchObject({ seeking: 200_000, checkedTo: 0 });
  expect((await control()).now).toBe(200_000);
  expect((await control({ type: 'seek', to: 151_000 })).now).toBe(151_000);
  // The shown world and the checking one began at the start, and the seek ten seconds before its moment.
  expect(starts).toEqual([0, 0, 140_000]);
});

test('a replay does not spawn into the live game, and says what it lacks', async () => {
  const summon = defineAbility({
    id: 'summon',
    machine: setupAbility({ actors: { spawnActor } }).createMachine({
      invoke: { src: 'spawnActor', input: { actor: 'wolf' } },
    }),
  });
  const { world, mage } = skirmish({ spatial: { spawn: () => world.createAsc().id } });
  const { control } = await viewerOf(await served(world, { controls: true }));
  await control({ type: 'record' });
  mage.giveAbilityAndActivateOnce(summon);
  const { replay } = await control({ type: 'stopRecording' });
  expect([world.getAscs().length, replay!.divergence]).toEqual([3, expect.stringContaining('spatial: { spawn }')]);
});

test('a geometry that rolls dice loses none to the stage or to a recording', async () => {
  const spread = () => skirmish({ seed: 1, spatial: { aimOf: ({ world }) => ({ x: world.random(), y: 0 }) } }).world;
  const world = spread();
  const { ask, control } = await viewerOf(await served(world, { controls: true }));
  await ask({ stage: true }, { type: 'record' });
  world.tick(100);
  expect((await control({ type: 'stopRecording' })).replay!.divergence).toBeUndefined();
  expect(world.random()).toBe(spread().random());
});

test('a mistake in the options for replays is refused at once', async () => {
  await expect(served(skirmish().world, { replay: { definition: [] } as never })).rejects.toThrow(
    'Did you mean "definitions"?',
  );
});

test("a replay's problems are those of the whole recording, wherever it stands", async () => {
  const { world, mage } = skirmish();
  const { ask, control } = await viewerOf(await served(world, { controls: true }));
  await control({ type: 'record' });
  world.tick(1000);
  mage.confirmInput();
  for (let second = 0; second < 60; second++) world.tick(1000);
  await control({ type: 'stopRecording' });
  const log = { text: '', hidden: [], selectedOnly: false };
  expect(await ask({ log })).toMatchObject({ log: [], logSince: 50_000 });
  expect(await ask({ log: { ...log, problemsOnly: true } })).toMatchObject({
    log: [{ at: 1000, text: 'confirm not taken: no ability was waiting for a confirm' }],
    logSince: 0,
  });
});

test("a server's recording has a request for an ability that was gone", async () => {
  const { world, mage } = skirmish();
  const { client, settle } = joinAsMage(world);
  const { ask, control } = await viewerOf(await served(world, { controls: true }));
  const problems = async () =>
    (await ask({ log: { text: '', hidden: [], selectedOnly: false, problemsOnly: true } })).log!.map(
      ({ text }) => text,
    );
  await control({ type: 'record' });
  client.getAsc('mage')!.tryActivateAbility(fireball);
  mage.clearAbility(fireball);
  settle();
  const live = await problems();
  expect(live).toEqual([expect.stringContaining("client's request refused: invalidHandle")]);
  expect((await control({ type: 'stopRecording' })).replay!.divergence).toBeUndefined();
  expect(await problems()).toEqual(live);
});
