import { expect, test, vi } from 'vitest';
import {
  applyAura,
  createWorld,
  defineAbility,
  defineTargeter,
  record,
  setupAbility,
  waitTargetData,
  type World,
} from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { bodyOf } from '../../examples/arena/game/bodies.js';
import { createMatch } from '../../examples/arena/game/match.js';
import { VIEW_DELAY_MS } from '../../examples/arena/game/movement.js';
import { readRules } from '../../examples/arena/game/read-rules.js';
import { definitions, fireball, haste, skirmish } from './skirmish.js';
import { joinAsMage, served, viewerOf } from './viewer-client.js';

async function watch(world: World) {
  const viewer = await viewerOf(await served(world, { controls: true }));
  return { ...viewer, stage: async () => (await viewer.ask({ stage: true })).stage! };
}

const invoking = (id: string, src: unknown, input: object) =>
  defineAbility({ id, machine: setupAbility().createMachine({ invoke: { src, input } } as never) });

test('bodies, teams, aims and auras are where the game has them, and an ASC with no place is left out', async () => {
  const { world, mage, goblin } = skirmish();

  mage.setTeam('blue');
  goblin.setBaseAttribute('health', 25);
  mage.tryActivateAbility(fireball);
  mage.giveAbilityAndActivateOnce(invoking('drums', applyAura, { effect: haste, radius: 3 }));
  world.createAsc({ id: 'rules' });
  const origin = { x: 0, y: 0 };
  expect(await (await watch(world)).stage()).toEqual({
    bodies: [
      { asc: 'mage', at: origin, radius: 0, team: 'blue', health: 1 },
      { asc: 'goblin', at: { x: 2, y: 0 }, radius: 0, health: 0.25 },
    ],
    aims: [{ ability: 'fireball', from: origin, place: origin, radius: 5, valid: true, targets: ['rules', 'goblin'] }],
    auras: [{ ability: 'drums', team: 'blue', at: origin, radius: 3, holds: ['goblin'] }],
    projectiles: [],
    rewinds: [],
    omitted: 0,
  });
});

test('a geometry or a preview that throws harms neither the game nor the stage', async () => {
  const fail = () => {
    throw new Error('no body');
  };
  const world = createWorld({ spatial: { positionOf: ({ id }) => (id === 'ghost' ? fail() : { x: 1, y: 2, z: 3 }) } });
  world.createAsc({ id: 'ghost' });
  const seer = world.createAsc({ id: 'seer' });
  const targeter = defineTargeter({ id: 'blind', produce: () => [], preview: fail })({});
  seer.giveAbilityAndActivateOnce(invoking('scry', waitTargetData, { targeter, confirmation: 'userConfirmed' }));
  expect(await (await watch(world)).stage()).toMatchObject({ bodies: [{ asc: 'seer', at: { x: 1, y: 2 } }], aims: [] });
  expect(world.stats().activeAbilities).toBe(1);
});

test('of a crowd it draws 500 and the selected one, and says how many it left out', async () => {
  const world = createWorld();
  for (let x = 0; x < 600; x++) world.createAsc({ id: `imp${x}`, avatar: { position: { x, y: 0 } } });
  const { stage } = await (await watch(world)).ask({ stage: true, selection: { asc: 'imp599' } });
  expect([stage!.bodies.length, stage!.bodies.at(-1)!.asc, stage!.omitted]).toEqual([501, 'imp599', 99]);
});

test('a rewound bolt shows where the server judged its target to stand, live and in the replay', async () => {
  const { server, client, player, tick } = createMatch(readRules(), { latency: 100 });
  for (const bot of server.getAscs().slice(1)) bot.setBaseAttribute('speed', 0);
  const brute = server.getAsc('brute-1')!;
  const { stage, control, ask } = await watch(server);
  await control({ type: 'record' });
  function play(until: number) {
    while (server.now < until) {
      // A metre a second, just above the player.
      bodyOf(brute).position = { x: 10 + (server.now + 10) / 1000, y: 11 };
      tick(10, { x: 0, y: 0 });
    }
  }
  play(1500);
  bodyOf(player).aim = bodyOf(client.getAsc('brute-1')!).position;
  player.pressInput('Click');
  play(1650);
  const flying = await stage();
  expect(flying.projectiles).toMatchObject([{ team: 'players' }]);
  play(2000);
  const { rewinds } = await stage();
  expect(rewinds).toMatchObject([{ asc: 'brute-1' }]);
  // The server looks back by the round trip and the view's delay, give or take its margin of 50 ms and a tick.
  const behind = Math.round((rewinds[0]!.stood.x - rewinds[0]!.judged.x) * 1000);
  expect(Math.abs(behind - 200 - VIEW_DELAY_MS)).toBeLessThanOrEqual(60);
  play(4500);
  expect((await stage()).rewinds).toEqual([]);

  await control({ type: 'stopRecording' }, { type: 'seek', to: 2000 });
  const replayed = await ask({ stage: true });
  expect(replayed.replay!.divergence).toBeUndefined();
  expect(replayed.stage!.rewinds).toMatchObject([
    { judged: rewinds[0]!.judged, stood: { x: expect.closeTo(rewinds[0]!.stood.x, 1) } },
  ]);
  expect(replayed.stage!.bodies.find(({ asc }) => asc === 'brute-1')!.at).toEqual({ x: expect.closeTo(12, 2), y: 11 });
});

test('a recording that does not say where the bodies stood has no stage', async () => {
  const { world, mage } = skirmish();
  const server = await served(world, { controls: true, replay: { avatars: () => mage.avatar } });
  const json = JSON.stringify(record(world).stop());
  expect((await (await viewerOf(server)).control({ type: 'openRecording', json })).hasBodies).toBe(false);
});

test('a client does not claim to know whom its aura holds', async () => {
  const { world, mage } = skirmish();
  const drums = invoking('drums', applyAura, { effect: haste, radius: 3, at: { x: 0, y: 0 } });
  mage.giveAbility(drums);
  const { client, settle } = joinAsMage(world, [drums]);
  client.getAsc('mage')!.tryActivateAbility(drums);
  settle();
  const holds = async (side: World) => (await (await watch(side)).stage()).auras.map((aura) => aura.holds);
  expect([await holds(world), await holds(client)]).toEqual([[['goblin']], [undefined]]);
});

test('the replay of a game of turns ends with every body where it stood', async () => {
  const { world, goblin } = skirmish();
  const { stage, control } = await watch(world);
  await control({ type: 'record' });
  for (let turn = 1; turn <= 30; turn++) {
    world.spatial.move(goblin, { x: turn, y: 0 });
    if (turn === 10) world.createAsc({ id: 'orc', avatar: { position: { x: 5, y: 5 } } });
    world.tick(1);
  }
  const live = (await stage()).bodies;
  await control({ type: 'stopRecording' });
  expect((await stage()).bodies).toEqual(live);
  await control({ type: 'seek', to: 10 });
  expect((await stage()).bodies.at(-1)).toMatchObject({ asc: 'orc', at: { x: 5, y: 5 } });
});

test('a replay draws no rewind for a body that stood still', async () => {
  const { world, goblin } = skirmish();
  world.spatial.move(goblin, { x: 10 / 3, y: 0 });
  const client = createWorld({ role: 'client', definitions });
  const link = createMemoryLink({ latency: 50 });
  serve(world, { rewind: 300 }).accept(link.server, { controls: ['mage'] });
  connect(client, link.client, { avatarOf: (id) => world.getAsc(id)!.avatar });
  const play = () => [1, 2, 3, 4, 5, 6].forEach(() => [link, world, client].forEach((each) => each.tick(50)));
  play();
  const { stage, control } = await watch(world);
  await control({ type: 'record' });
  client.getAsc('mage')!.tryActivateAbility(fireball);
  play();
  client.getAsc('mage')!.confirmInput();
  play();
  expect(world.getAsc('mage')!.getAttribute('mana')).toBe(30);
  await control({ type: 'stopRecording' });
  expect((await stage()).rewinds).toEqual([]);
});

test('turns that are a second of real time apart are each sampled', async () => {
  const { world, goblin } = skirmish();
  const { stage, control } = await watch(world);
  await control({ type: 'record' });
  const start = performance.now();
  const wall = vi.spyOn(performance, 'now');
  for (const [turn, x] of [9, -4, 7].entries()) {
    wall.mockReturnValue(start + 1000 * (turn + 1));
    world.spatial.move(goblin, { x, y: 0 });
    world.tick(1);
  }
  wall.mockRestore();
  await control({ type: 'stopRecording' }, { type: 'seek', to: 2 });
  expect((await stage()).bodies.at(-1)!.at).toEqual({ x: -4, y: 0 });
});
