// Replicating positions is an engine's job, and this is a small one. The client sends its moves, and the server snapshots.
import type { Asc, Vector } from 'xstate-abilities';
import type { Transport } from 'xstate-abilities/net';
import { between, bodyOf, lengthOf, shift, strideOf } from './bodies.js';
import { snapshotOf, Trail, type Snapshot } from './trail.js';

const SNAPSHOT_MS = 50;
/** Others are drawn two snapshots late, so that there is always a next one to move towards. */
export const VIEW_DELAY_MS = 2 * SNAPSHOT_MS;

interface Move {
  readonly number: number;
  readonly heading: Vector;
  readonly aim: Vector;
  readonly ms: number;
  readonly metres: number;
}

type Update = Snapshot & { readonly lastMove: number };

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const send = (transport: Transport, message: Move | Update): void =>
  transport.send(encoder.encode(JSON.stringify(message)));
const listen = <Message>(transport: Transport, hear: (message: Message) => void): void =>
  void transport.listen({ message: (bytes) => hear(JSON.parse(decoder.decode(bytes))), close() {} });

/** The server's half. Returns what to call after each tick. A public server would also check each move's shape and time. */
export function serveMovement(player: Asc, transport: Transport): () => void {
  let lastMove = 0;
  let sentAt = -Infinity;
  listen<Move>(transport, ({ number, heading, aim, ms, metres }) => {
    // The server's speed counts, so a client that has not yet heard of a stun is put back.
    shift(bodyOf(player), heading, Math.min(metres, strideOf(player, ms)));
    bodyOf(player).aim = aim;
    lastMove = number;
  });
  return () => {
    if (player.world.now < sentAt + SNAPSHOT_MS) return;
    sentAt = player.world.now;
    send(transport, { ...snapshotOf(player.world), lastMove });
  };
}

/** The client's half. */
export function predictMovement(player: Asc, transport: Transport) {
  const { world } = player;
  const body = bodyOf(player);
  const trail = new Trail();
  let unanswered: Move[] = [];
  let moves = 0;
  /** How far the newest snapshot is behind this world's clock. It is smoothed, so that others do not jerk. */
  let lag: number | undefined;

  listen<Update>(transport, (update) => {
    trail.add(update);
    const measured = world.now - update.time;
    lag = lag === undefined ? measured : lag + (measured - lag) / 5;
    // Start from where the server has the player, and make again the moves that it had not yet heard of.
    body.position = update.bodies[player.id]!.position;
    unanswered = unanswered.filter(({ number }) => number > update.lastMove);
    for (const { heading, metres } of unanswered) shift(body, heading, metres);
  });

  return {
    /** Moves the player at once, and tells the server. */
    walk(heading: Vector, ms: number): void {
      if (player.hasTag('State.Dashing') && lengthOf(heading) === 0) heading = between(body.position, body.aim);
      const move = { number: ++moves, heading, aim: body.aim, ms, metres: strideOf(player, ms) };
      shift(body, heading, move.metres);
      unanswered.push(move);
      send(transport, move);
    },
    /** Puts everyone else where they were a moment before the newest snapshot. */
    interpolate(): void {
      const time = world.now - (lag ?? 0) - VIEW_DELAY_MS;
      for (const asc of world.getAscs()) if (asc !== player) Object.assign(bodyOf(asc), trail.at(time, asc.id));
    },
  };
}
