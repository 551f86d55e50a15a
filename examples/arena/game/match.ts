// A server world and a predicting client world in one process. All that passes between them takes the latency.
import { createWorld, redefine, type Vector, type WorldOptions } from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { createArena } from './arena.js';
import { bodyOf, createBody } from './bodies.js';
import { predictMovement, serveMovement, VIEW_DELAY_MS } from './movement.js';
import type { Rules } from './rules.js';
import { snapshotOf, Trail } from './trail.js';

/** Enough for a round trip at the slider's longest latency, and the view's delay. */
const REWIND_MS = 800;
/** Where a client keeps a body until a snapshot says better. */
const offstage = { x: -100, y: -100 };

export interface Settings {
  /** Milliseconds, one way. */
  latency: number;
  /** Whether the server judges shots by what the client saw. */
  rewind: boolean;
}

type MatchOptions = Partial<Settings> & Pick<WorldOptions, 'seed' | 'onError'>;

export type Match = ReturnType<typeof createMatch>;

export function createMatch(rules: Rules, { latency = 0, rewind = true, seed = 1, onError }: MatchOptions = {}) {
  const settings = { latency, rewind };
  const arena = createArena(rules, { seed, onError });
  const { server } = arena;
  const client = createWorld({ definitions: rules.all, role: 'client', onError });
  const [link, movementLink] = [createMemoryLink(), createMemoryLink()];

  // `rewind` alone would do, and the server would keep the history. This one keeps its own so that it can be switched off.
  const history = new Trail();
  serve(server, {
    rewind: REWIND_MS,
    pastView: (time) => ({
      positionOf: (asc) => ((settings.rewind && history.at(time, asc.id)) || bodyOf(asc)).position,
    }),
  }).accept(link.server, { controls: ['player'] });
  connect(client, link.client, { viewDelay: VIEW_DELAY_MS, avatarOf: (id) => createBody(id, offstage) });

  // The links have no latency yet, so joining takes no time.
  while (!client.getAsc('player')) for (const clock of [client, link, server]) clock.tick(0);
  const player = client.getAsc('player')!;
  player.bindInput({ confirm: 'Click', cancel: 'Escape' });
  const movement = predictMovement(player, movementLink.client);
  const sendPositions = serveMovement(arena.player, movementLink.server);
  sendPositions();
  movementLink.tick(0);
  movement.interpolate();

  function configure(changes: Partial<Settings>): void {
    Object.assign(settings, changes);
    for (const each of [link, movementLink]) each.configure({ latency: settings.latency });
  }
  configure({ latency });

  let now = 0;

  /** One frame. `heading` is the way that the player walks. */
  function tick(frameMs: number, heading: Vector): void {
    client.tick(frameMs);
    // The rest follows the client's clock, so that the inspector's pause and step hold the links and the bodies too.
    const ms = client.now - now;
    if (ms === 0) return;
    now = client.now;
    movement.walk(heading, ms);
    for (const each of [link, movementLink]) each.tick(ms);
    movement.interpolate();

    arena.update(ms);
    history.add({ ...snapshotOf(server), time: now });
    server.tick(ms);
    sendPositions();
  }

  return {
    server,
    client,
    /** The client's copy. */
    player,
    tick,
    settings: settings as Readonly<Settings>,
    configure,
    /** Throws if the new rules do not fit the running game, and the old ones then run on. */
    reload({ all }: Rules): void {
      for (const world of [server, client]) redefine(world, all);
    },
  };
}
