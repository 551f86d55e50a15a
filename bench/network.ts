import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setImmediate as turn } from 'node:timers/promises';
import { WebSocket, WebSocketServer } from 'ws';
import { createWorld, lineTrace } from 'xstate-abilities';
import { connect, fromWebSocket, serve, type Transport } from 'xstate-abilities/net';
import { bolt, damage, vitals } from './bolt.js';
import { count, figure, micros, ratio, type Row } from './report.js';
import { percentile } from './timing.js';

const definitions = [vitals, damage, bolt, lineTrace];

const STEP = 50;
const TICKS_A_SECOND = 1000 / STEP;

/** Pairs stand far apart and face each other. Their places are fractions, which take as many bytes as a game's do. */
function avatarOf(id: string): object {
  const index = Number(id.slice('player'.length));
  const side = index % 2;
  return {
    position: { x: side * 4 + 0.1, y: (index - side) * 50 + 0.1 },
    aim: { x: 4.1 - side * 4, y: (index - side) * 50 + 0.1 },
    radius: 0.5,
  };
}

/** A server with `ascs` ASCs, which all its clients see. Each client controls one, over a real socket. */
async function openMatch(players: number, ascs: number, rewind: number) {
  const world = createWorld({ definitions });
  const fighters = Array.from({ length: ascs }, (_, index) => `player${index}`).map((id) =>
    world.createAsc({ id, attributes: [vitals], avatar: avatarOf(id) }),
  );
  const server = serve(world, { rewind });
  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(sockets, 'listening');
  let [inFlight, serverMs] = [0, 0];

  function timed(work: () => void): void {
    const start = performance.now();
    work();
    serverMs += performance.now() - start;
  }

  function metered(socket: WebSocket, run: (work: () => void) => void): Transport & { sent: number } {
    const inner = fromWebSocket(socket);
    return {
      sent: 0,
      send(bytes) {
        inFlight++;
        this.sent += bytes.length;
        inner.send(bytes);
      },
      close: () => inner.close(),
      listen: ({ message, close }) =>
        inner.listen({ message: (bytes) => (inFlight--, run(() => message(bytes))), close }),
    };
  }

  async function drain(): Promise<void> {
    for (const deadline = performance.now() + 30_000; inFlight > 0; await turn())
      if (performance.now() > deadline) throw new Error('A message of the network benchmark never arrived.');
  }

  async function join(fighter: (typeof fighters)[number]) {
    fighter.giveAbility(bolt);
    const socket = new WebSocket(`ws://127.0.0.1:${(sockets.address() as AddressInfo).port}`);
    const [[far]] = await Promise.all([once(sockets, 'connection'), once(socket, 'open')]);
    const [up, down] = [metered(socket, (work) => work()), metered(far as WebSocket, timed)];
    const own = createWorld({ role: 'client', definitions });
    server.accept(down, { controls: [fighter.id] });
    connect(own, up, { avatarOf });
    return { world: own, up, down, cast: () => own.getAsc(fighter.id)!.tryActivateAbility(bolt) };
  }
  const clients: Awaited<ReturnType<typeof join>>[] = [];
  for (const fighter of fighters.slice(0, players)) clients.push(await join(fighter));

  /** Steps every side for some seconds. Returns the bytes of each client, and the server's microseconds in each tick. */
  async function run(seconds: number, act?: (tick: number) => void) {
    const times: number[] = [];
    for (const { up, down } of clients) up.sent = down.sent = 0;
    for (let tick = 0; tick < seconds * TICKS_A_SECOND; tick++) {
      serverMs = 0;
      act?.(tick);
      for (const client of clients) client.world.tick(STEP);
      await drain();
      timed(() => world.tick(STEP));
      await drain();
      times.push(serverMs * 1000);
    }
    return { up: clients.map(({ up }) => up.sent), down: clients.map(({ down }) => down.sent), times };
  }

  function close(): void {
    for (const socket of sockets.clients) socket.terminate();
    sockets.close();
  }

  await run(1);
  return { fighters, clients, run, timed, close };
}

type Match = Awaited<ReturnType<typeof openMatch>>;

async function inMatch<Result>(
  players: number,
  ascs: number,
  measure: (match: Match) => Promise<Result>,
  rewind = 0,
): Promise<Result> {
  const match = await openMatch(players, ascs, rewind);
  return measure(match).finally(match.close);
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** A figure for casts that did not land would mean nothing. */
function checkHits({ fighters }: Match, expected: number): void {
  const hits = sum(fighters.map((fighter) => 1e6 - fighter.getAttribute('health'))) / 10;
  if (hits !== expected) throw new Error(`${hits} of ${expected} casts landed.`);
}

async function measureCast(match: Match): Promise<Row[]> {
  const { up, down } = await match.run(1, (tick) => tick === 0 && match.clients[0]!.cast());
  checkHits(match, 1);
  const detail = 'a line trace, cost, cooldown and damage';
  return [
    { label: 'predicted cast, up', detail, value: up[0], unit: 'B', atMost: 50 },
    {
      label: 'predicted cast, down to its owner',
      detail: "until the cooldown's end",
      value: down[0],
      unit: 'B',
      atMost: 80,
    },
  ];
}

const castingInTurn =
  ({ clients }: Match) =>
  (tick: number): void =>
    clients.forEach((client, index) => index % TICKS_A_SECOND === tick % TICKS_A_SECOND && client.cast());

/** The two matches take turns, so that both meet the same heap and the same compiled code. */
async function measureRewinding(plain: Match, rewinding: Match): Promise<Row> {
  const seconds = 8;
  const best = [Infinity, Infinity];
  for (let second = 0; second < seconds; second++)
    for (const [side, match] of [rewinding, plain].entries())
      best[side] = Math.min(best[side]!, sum((await match.run(1, castingInTurn(match))).times) / TICKS_A_SECOND);
  for (const match of [plain, rewinding]) checkHits(match, seconds * match.clients.length);
  return ratio(`${plain.clients.length} clients with rewinding, against without`, best[0]!, best[1]!, '×', 1.25);
}

async function measureCrowd(match: Match): Promise<Row[]> {
  const { clients, run } = match;
  const [warmUp, seconds] = [2, 3];
  const idle = await run(2);
  const castInTurn = castingInTurn(match);
  await run(warmUp, castInTurn);
  const { up, down, times } = await run(seconds, castInTurn);
  checkHits(match, (warmUp + seconds) * clients.length);
  const rate = (bytes: number[]): string => figure(sum(bytes) / seconds / clients.length);
  return [
    {
      label: `${clients.length} clients, idle`,
      detail: `${micros(percentile(idle.times, 0.5))} a tick`,
      value: sum([...idle.up, ...idle.down]),
      unit: 'B',
      atMost: 0,
    },
    {
      label: `${clients.length} clients, each a cast a second`,
      detail: `${rate(up)} B/s up and ${rate(down)} B/s down, each`,
      value: sum(times) / times.length / 1000,
      unit: `ms of the server's ${STEP} ms tick`,
    },
  ];
}

async function timeChanges({ fighters, run, timed }: Match): Promise<number> {
  const changed = fighters.slice(0, 20);
  const change = (tick: number): void => timed(() => changed.forEach((asc) => asc.setBaseAttribute('health', tick)));
  await run(15, change);
  return percentile((await run(15, change)).times, 0.5);
}

/**
 * Bytes and server time over WebSockets on loopback. Bytes are of messages, without the sockets' framing. The server's
 * time is that of handling requests, ticking and sending. The clients share its process, and are not counted.
 */
export async function measureNetwork(
  crowds = [10, 100],
  [few, many]: [number, number] = [100, 10_000],
): Promise<Row[]> {
  const rows = await inMatch(2, 2, measureCast);
  for (const players of crowds) rows.push(...(await inMatch(players, players, measureCrowd)));
  const most = Math.max(...crowds);
  rows.push(await inMatch(most, most, (plain) => inMatch(most, most, (other) => measureRewinding(plain, other), 400)));
  const [large, small] = await inMatch(2, many, (big) =>
    inMatch(2, few, async (little) => {
      // In turns, so that both meet the same heap and the same compiled code.
      const rounds: (readonly [number, number])[] = [];
      for (let round = 0; round < 3; round++) rounds.push([await timeChanges(big), await timeChanges(little)] as const);
      return [0, 1].map((side) => Math.min(...rounds.map((times) => times[side]!)));
    }),
  );
  return [...rows, ratio(`20 changes in ${count(many)} ASCs, against ${count(few)}`, large!, small!, '×')];
}
