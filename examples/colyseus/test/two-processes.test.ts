import assert from 'node:assert/strict';
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { joinDuel, type Player } from '../player.js';
import { tickRate } from '../rules.js';
import { freePort, socketOf } from './sockets.js';

const children: ChildProcess[] = [];
const players: Player[] = [];
const ports: number[] = [];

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
    for (const player of players) player.frame(performance.now());
    await sleep(10);
  }
}

const portOf = ({ room }: Player): number => Number(new URL(socketOf(room).url).port);
const read = ({ world }: Player, id: string, name: string): number => world.getAsc(id)!.getAttribute(name);

before(
  async () => {
    const redis = await freePort();
    await start('redis-server', ['--bind', '127.0.0.1', '--port', String(redis), '--save', ''], 'Ready to accept');
    for (let count = 0; count < 2; count++) {
      const PORT = await freePort();
      ports.push(PORT);
      const env = { PORT, REDIS_URL: `redis://127.0.0.1:${redis}` };
      await start(process.execPath, ['--experimental-websocket', '--import', 'tsx', 'server.ts'], 'Listening', env);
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
  for (const { room } of players) room.reconnection.enabled = false;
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

test('movement is predicted at the speed of an attribute, and the server ends at the same place', async () => {
  const [, , mage] = players as [Player, Player, Player];
  const onServer = mage.room.state.bodies.get('mage')!;
  const strides: number[] = [];
  for (const sprint of [false, true]) {
    const from = mage.positionOf('mage').x;
    mage.controls.sprint = sprint;
    await until('the press is read', () => !mage.controls.sprint);
    mage.controls.x = -1;
    const sent = mage.room.input().sentCount;
    // The first frame that sends an input moves the body, before the server can have heard of it.
    while (mage.room.input().sentCount === sent) mage.frame(performance.now());
    mage.controls.x = 0;
    const to = mage.positionOf('mage').x;
    assert.equal(onServer.x, from);
    strides.push(Math.round(((from - to) * tickRate) / (mage.room.input().sentCount - sent)));
    await until('the server agrees', () => onServer.x === to);
  }
  assert.deepEqual(strides, [8, 12]);
});

test('shots at a running target hit where their shooter saw it', async () => {
  const [mage, ranger] = players as [Player, Player];
  const health = read(ranger, 'ranger', 'health');
  ranger.controls.y = 1;
  for (let shots = 1; shots <= 5; shots++) {
    // The body's radius and the shot's tolerance add up to 0.8, so only a rewound server accepts this.
    const behind = (): number => mage.room.state.bodies.get('ranger')!.y - mage.positionOf('ranger').y;
    await until('the target is drawn well behind', () => behind() > 0.9);
    mage.controls.shoot = true;
    await until(`shot ${shots} lands`, () => read(ranger, 'ranger', 'health') === health - 5 * shots);
  }
  ranger.controls.y = 0;
});

test('a player who drops comes back to its fighter, learns what it missed, and plays on', async () => {
  const [mage, ranger] = players as [Player, Player];
  const health = read(ranger, 'ranger', 'health');
  const first = ranger.connection;
  // By default the SDK reconnects only to a room that it has been in for five seconds.
  Object.assign(ranger.room.reconnection, { minUptime: 0, minDelay: 500 });
  socketOf(ranger.room).close();
  await until('it knows of the drop', () => first.status === 'closed');
  mage.controls.shoot = true;
  await until('it is back', () => ranger.connection.status === 'connected');
  await until('it knows of the hit', () => read(ranger, 'ranger', 'health') === health - 5);
  Object.assign(ranger.controls, { x: 1, shoot: true });
  await until('its shot lands', () => read(mage, 'mage', 'health') === 95);
  await until('it is seen to move', () => mage.positionOf('ranger').x > 4);
});

test('an offender is told why it is dropped, and the other player plays on', async () => {
  const [, , mage, ranger] = players as [Player, Player, Player, Player];
  ranger.room.send('gas', { not: 'bytes' });
  await until('it is dropped', () => ranger.connection.status === 'closed');
  assert.equal(ranger.connection.closeReason, 'The server dropped the client: a message was malformed.');
  mage.controls.shoot = true;
  await until('the other sees its hit', () => read(mage, 'ranger', 'health') === 95 && mage.connection.openKeys === 0);
});
