import assert from 'node:assert/strict';
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { joinDuel, type Player } from './player.js';

const children: ChildProcess[] = [];
const players: Player[] = [];
const ports: number[] = [];

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

function start(command: string, args: string[], ready: string, env = {}): Promise<void> {
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'inherit'] });
  children.push(child);
  let output = '';
  return new Promise((resolve, reject) => {
    child.stdout.on('data', (data) => (output += data).includes(ready) && resolve());
    child.on('error', (cause) => reject(new Error(`${command} could not be started. Is it on PATH?`, { cause })));
    child.on('exit', () => reject(new Error(`${command} ended before it was ready:\n${output}`)));
  });
}

async function until(what: string, condition: () => boolean): Promise<void> {
  for (let steps = 0; !condition(); steps++) {
    assert.ok(steps < 2000, `Gave up waiting until ${what}.`);
    for (const { world } of players) world.tick(10);
    await sleep(10);
  }
}

const portOf = ({ room }: Player): number =>
  Number(new URL((room.connection.transport as unknown as { ws: WebSocket }).ws.url).port);
const read = ({ world }: Player, id: string, name: string): number => world.getAsc(id)!.getAttribute(name);

before(
  async () => {
    const redis = await freePort();
    await start('redis-server', ['--bind', '127.0.0.1', '--port', String(redis), '--save', ''], 'Ready to accept');
    for (let count = 0; count < 2; count++) {
      const PORT = await freePort();
      ports.push(PORT);
      const env = { PORT, REDIS_URL: `redis://127.0.0.1:${redis}` };
      await start(process.execPath, ['--import', 'tsx', 'server.ts'], 'Listening', env);
    }
    for (const port of [...ports, ...ports]) {
      players.push(await joinDuel(`ws://127.0.0.1:${port}`));
      // A process tells Redis its count of rooms at most once a second, and new rooms go to the one with the fewest.
      if (players.length === 2) await sleep(1500);
    }
    await until('all are connected', () => players.every(({ connection }) => connection.status === 'connected'));
  },
  { timeout: 90_000 },
);

// Redis goes last, and keeps nothing.
after(async () => {
  for (const child of children.reverse())
    if (child.pid && child.exitCode === null && child.kill('SIGKILL')) await once(child, 'exit');
});
process.on('exit', () => children.forEach((child) => child.pid && child.kill('SIGKILL')));

test('clients who ask different processes meet in one room', () => {
  const [first, second, third, fourth] = players.map(({ room }) => room.roomId);
  assert.deepEqual([second, fourth], [first, third]);
  assert.notEqual(first, third);
  assert.deepEqual(
    players.map(({ fighter }) => fighter),
    ['mage', 'ranger', 'mage', 'ranger'],
  );
});

test('rooms live on both processes', () => {
  assert.deepEqual(new Set(players.map(portOf)), new Set(ports));
});

test('a cast is predicted, accepted, and seen in its own room alone', async () => {
  const [mage, ranger, ...others] = players as [Player, Player, Player, Player];
  const mana: number[] = [];
  const own = mage.world.getAsc('mage')!;
  own.on('attribute.changed', ({ attribute, to }) => attribute === 'mana' && mana.push(to));
  own.pressInput('nova');
  assert.deepEqual([mana, read(mage, 'ranger', 'health')], [[70], 100]);
  await until('both see the hit', () => [mage, ranger].every((player) => read(player, 'ranger', 'health') === 90));
  assert.deepEqual([mana, mage.connection.openKeys, read(ranger, 'mage', 'mana')], [[70], 0, 70]);
  for (const other of others) assert.equal(read(other, 'ranger', 'health'), 100);
});

test('an offender is told why it is dropped, and the other player plays on', async () => {
  const [, , mage, ranger] = players as [Player, Player, Player, Player];
  ranger.room.send('gas', { not: 'bytes' });
  await until('it is dropped', () => ranger.connection.status === 'closed');
  assert.equal(ranger.connection.closeReason, 'The server dropped the client: a message was malformed.');
  mage.world.getAsc('mage')!.pressInput('nova');
  await until('the other sees its hit', () => read(mage, 'ranger', 'health') === 90);
});
