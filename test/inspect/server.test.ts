import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { serveInspector } from 'xstate-abilities/inspect/server';
import { worldStateOf } from '../../src/world/create-world.js';
import { fireball, guard, skirmish } from './skirmish.js';
import { served, viewerOf } from './viewer-client.js';

/** The status of a request for the page, and of one for its socket. */
async function statuses(url: string, headers = {}) {
  const [response] = (await once(get(url, { headers }), 'response')) as [IncomingMessage];
  response.resume();
  const socket = new WebSocket(url.replace('http', 'ws'), { headers });
  const upgrade = await once(socket, 'open').then(
    () => 101,
    (error) => Number(error.message.slice(-3)),
  );
  return [response.statusCode, upgrade];
}

test('it listens on loopback, and admits only its token, its host and its origins', async () => {
  const { url } = await served(skirmish().world, { origins: ['http://localhost:3000'] });
  const { origin, port } = new URL(url);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
  for (const headers of [{}, { origin }, { host: `localhost:${port}` }, { origin: 'http://localhost:3000' }])
    expect(await statuses(url, headers)).toEqual([200, 101]);
  for (const headers of [{ origin: 'http://localhost:3001' }, { origin: 'null' }, { host: `game.test:${port}` }])
    expect(await statuses(url, headers)).toEqual([403, 403]);
  for (const path of ['/', '/page.js', `/${'a'.repeat(32)}/`])
    expect(await statuses(origin + path)).toEqual([403, 403]);
  expect(await statuses(`${url}package.json`)).toEqual([404, 403]);
});

test('it is read-only unless controls are switched on', async () => {
  const { world, mage } = skirmish();
  const { control } = await viewerOf(await served(world));
  const frame = await control(
    { type: 'activate', asc: 'mage', spec: mage.getAbility(guard)!.handle },
    { type: 'pause' },
  );
  world.tick(10);
  expect([mage.isActive(guard), world.now, frame.controls]).toEqual([false, 10, false]);
  expect(frame.problem).toMatch(/read-only/);
});

test('controls activate, confirm and cancel, and say why they could not', async () => {
  const { world, mage } = skirmish();
  const { control } = await viewerOf(await served(world, { controls: true }));
  const target = { asc: 'mage', spec: mage.getAbility(fireball)!.handle };
  await control({ type: 'activate', ...target }, { type: 'confirmInput', asc: 'mage' });
  expect(mage.getAbilityInstances()[0]!.matches('casting')).toBe(true);
  expect((await control({ type: 'cancel', ...target }, { type: 'activate', ...target })).problem).toBe(
    'Refused: cooldown',
  );
  expect(mage.isActive(fireball)).toBe(false);
  expect((await control({ type: 'confirmInput', asc: 'nobody' })).problem).toBe('There is no ASC "nobody".');
});

test("a pause swallows the game's ticks, a step lets one through, and a viewer that leaves ends its pause", async () => {
  const { world } = skirmish();
  const { control, socket } = await viewerOf(await served(world, { controls: true }));
  await control({ type: 'pause' });
  world.tick(20);
  expect(world.now).toBe(0);
  expect(await control({ type: 'step' }, { type: 'step' })).toMatchObject({ now: 40, paused: true });
  socket.close();
  await vi.waitUntil(() => (world.tick(5), world.now > 40), 30_000);
  expect(world.now).toBe(45);
});

test('closing leaves nothing in the world, and frees the port', async () => {
  const { world } = skirmish();
  const before = world.stats();
  const server = await served(world, { controls: true });
  const { control, socket } = await viewerOf(server);
  socket.send('{"type":"xstate.inspecting"}');
  await control({ type: 'pause' });
  await server.close();
  expect(world.stats()).toEqual(before);
  expect(worldStateOf(world, 'test')).toMatchObject({ watchers: [], inspected: false });
  expect(Object.hasOwn(world, 'tick')).toBe(false);
  const { port } = new URL(server.url);
  expect((await served(world, { port: Number(port) })).url).toContain(port);
});

test.each(['{', 'null', '{"query":{},"controls":[]}'])(
  'the message %s closes its own socket and no other',
  async (text) => {
    const server = await served(skirmish().world);
    const [wrong, right] = [await viewerOf(server), await viewerOf(server)];
    wrong.socket.send(text);
    expect((await once(wrong.socket, 'close'))[0]).toBe(1007);
    expect((await right.ask()).ascs).toBe(2);
  },
);

test('a receiver that stops reading is dropped, and the game goes on', async () => {
  const { world, mage } = skirmish();
  const { socket } = await viewerOf(await served(world));
  const state = worldStateOf(world, 'test');
  const own = state.watchers.length;
  socket.send('{"type":"xstate.inspecting"}');
  await once(socket, 'message');
  socket.pause();
  expect(state.watchers.length).toBe(own + 1);
  const data = Array(50).fill('x'.repeat(500));
  for (let count = 0; count < 2000; count++) mage.sendGameplayEvent('Event.Noise', { data });
  expect(state.watchers.length).toBe(own);
  socket.terminate();
});

test('wrong arguments and a taken port are named, and attach nothing', async () => {
  const { world } = skirmish();
  const port = Number(new URL((await served(skirmish().world)).url).port);
  await expect(serveInspector({} as any)).rejects.toThrow('the world must be a result of createWorld');
  await expect(serveInspector(world, { control: true } as any)).rejects.toThrow('Did you mean "controls"?');
  await expect(serveInspector(world, { origins: ['localhost'] })).rejects.toThrow('origins[0] must be an origin');
  await expect(serveInspector(world, { port })).rejects.toThrow(`cannot listen on port ${port} (EADDRINUSE)`);
  expect(worldStateOf(world, 'test').watchers).toEqual([]);
});

describe('the token of a fixed port', () => {
  async function restartable() {
    const folder = mkdtempSync(join(tmpdir(), 'tokens-'));
    vi.stubEnv('TMPDIR', folder);
    onTestFinished(() => (vi.unstubAllEnvs(), rmSync(folder, { recursive: true })));
    const free = await served(skirmish().world);
    await free.close();
    const warnings: string[] = [];
    async function start() {
      const world = skirmish({ onWarning: (message) => warnings.push(message) }).world;
      const server = await served(world, { port: Number(new URL(free.url).port) });
      await server.close();
      return server.url;
    }
    return { start, warnings, kept: join(folder, `xstate-abilities-${process.getuid!()}`) };
  }

  test("outlasts a restart, in a folder that is this user's alone", async () => {
    const { start, warnings, kept } = await restartable();
    const url = await start();
    expect(url).toMatch(/\/[\w-]{32}\/$/);
    expect([await start(), warnings, statSync(kept).mode & 0o777]).toEqual([url, [], 0o700]);
  });

  test('is not taken from a folder that others can read', async () => {
    const { start, warnings, kept } = await restartable();
    const url = await start();
    chmodSync(kept, 0o755);
    expect(await start()).not.toBe(url);
    expect(warnings).toEqual([expect.stringContaining('the token could not be kept')]);
  });
});

test("a step is the game's own last tick, also from Live and in a game that ticks by turns", async () => {
  const { world } = skirmish();
  const { control } = await viewerOf(await served(world, { controls: true }));
  expect((await control({ type: 'step' })).problem).toMatch(/has not called tick yet/);
  await control({ type: 'resume' });
  world.tick(50);
  world.tick(0);
  expect((await control({ type: 'step' })).now).toBe(100);
  await control({ type: 'resume' });
  world.tick(1);
  expect((await control({ type: 'pause' }, { type: 'step' })).now).toBe(102);
});
