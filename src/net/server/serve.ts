import type { Asc } from '../../api/asc-types.js';
import type { Spatial } from '../../api/spatial-types.js';
import type { World } from '../../api/world-types.js';
import type { Side } from '../../asc/state/side.js';
import { toMicros, toMillis } from '../../kernel/timer.js';
import { anything, callable, fail, flag, listOf, nonNegative, shape, show, text } from '../../validation/checks.js';
import { worldStateOf } from '../../world/create-world.js';
import { requested, statusOf, type Connection } from '../connection.js';
import { realTimeout } from '../pings/heartbeat.js';
import { checkTransport, type Transport } from '../transports/transport.js';
import { limitsFrom, type Limits } from './limits.js';
import { Past } from './rewind/past.js';
import { ServerState } from './server-state.js';

/** The options of `serve`. */
export interface ServeOptions {
  readonly limits?: Partial<Limits>;
  /**
   * Also keeps from clients a hidden attribute's magnitude in a cue, and the unreplicated tags of an event's parties and
   * of an effect's source. Default false.
   */
  readonly withholdHidden?: boolean;
  /** The most milliseconds that the server looks back, to judge a client's aim and projectiles by what it saw. Default 0. */
  readonly rewind?: number;
  /**
   * With `rewind`, the bodies as they stood at a time of `world.now`, from an engine that keeps its own history. The server
   * then keeps none. It must change nothing.
   */
  readonly pastView?: (
    time: number,
    connection: ClientConnection,
  ) => Pick<Spatial, 'positionOf'> & Partial<Pick<Spatial, 'radiusOf' | 'overlap' | 'raycast'>>;
  /** Both sides close a link that has been silent for this many milliseconds of real time, 100 or more. Default: never. */
  readonly silenceTimeout?: number;
}

/** The options of `server.accept`. */
export interface AcceptOptions {
  /** The ids of the ASCs that this client controls, which need not exist yet. An earlier connection that has one is closed. */
  readonly controls?: readonly string[];
  /** Whether this client sees an ASC. Asked at the join, for each new ASC, and by `updateRelevance`. Default: all. */
  readonly isRelevant?: (asc: Asc) => boolean;
  /**
   * For how many milliseconds of the world's clock the abilities that wait for this client are kept after its link is lost,
   * so that it can resume them. A close on purpose, by either side, has none. Default 0.
   */
  readonly grace?: number;
  readonly onClose?: (reason: string) => void;
}

/** A server's connection to one client. */
export interface ClientConnection extends Connection {
  /** As the server has measured it, in milliseconds of its world's clock. It is 0 without `rewind` or `silenceTimeout`. */
  readonly roundTripTime: number;
  /** Asks `isRelevant` again, about these ASCs or about all. */
  updateRelevance(ascs?: readonly Asc[]): void;
}

/** A result of `serve`. */
export interface Server {
  /** Takes on a client. It gets the full state after its hello, and then what has changed at the end of each tick. */
  accept(transport: Transport, options?: AcceptOptions): ClientConnection;
  /** Closes every connection. The world goes on alone. */
  close(): void;
}

const acceptShape = shape<AcceptOptions>({
  controls: listOf(text),
  isRelevant: callable,
  grace: nonNegative,
  onClose: callable,
});

function accept(server: ServerState, transport: Transport, given: AcceptOptions): ClientConnection {
  const { world, replication } = server;
  checkTransport(transport, 'accept');
  const options = acceptShape(given, 'accept', '');
  // Such an id can come back from the client changed, which would look like an attempt on another's ASC.
  const garbled = options.controls?.find((id) => /^\uFEFF|\p{Surrogate}/u.test(id));
  if (garbled)
    fail('accept', `the id ${show(garbled)} has half of a surrogate pair, or starts with a byte order mark.`);
  if (server.closed) fail('accept', 'the server is closed.');
  const peer = world.call(() => server.accept(transport, options));
  peer.connection = {
    get roundTripTime() {
      return toMillis(peer.pings.roundTrip);
    },
    get status() {
      return statusOf(peer.state);
    },
    get closeReason() {
      return peer.closure?.reason;
    },
    close: (reason = 'The server closed the connection.') => server.run(() => peer.close(requested(String(reason)))),
    updateRelevance(ascs) {
      const states = ascs?.map((asc) => world.stateOf(asc, 'updateRelevance', 'each entry')) ?? [
        ...world.ascs.values(),
      ];
      world.call(() => states.forEach((asc) => replication.review(asc, peer)));
    },
  };
  return peer.connection;
}

const serveShape = shape<ServeOptions>({
  limits: anything,
  withholdHidden: flag,
  rewind: nonNegative,
  pastView: callable,
  silenceTimeout: realTimeout,
});

const servers = new WeakMap<Side, Server>();

/**
 * Makes an authority world a server. A second call for the same world returns the same server.
 *
 * @example
 * const server = serve(world);
 * server.accept(fromWebSocket(socket), { controls: ['mage'] }); // for each new socket
 */
export function serve(world: World, options: ServeOptions = {}): Server {
  const state = worldStateOf(world, 'serve');
  const { limits, ...settings } = serveShape(options, 'serve', '');
  const { withholdHidden = false, rewind = 0, pastView, silenceTimeout } = settings;
  if (state.role !== 'authority') fail('serve', 'a world with the role "client" cannot serve.');
  if (state.destroyed) fail('serve', 'the world is destroyed.');
  const served = servers.get(state.side);
  if (served && limits) fail('serve', 'this world is served already, so its limits are set.');
  for (const [name, value] of Object.entries<unknown>(settings))
    if (served && value !== undefined) fail('serve', `this world is served already, so ${name} is set.`);
  if (served) return served;
  if (pastView && rewind === 0)
    fail('serve', 'pastView needs a rewind above 0, which bounds the time that it is asked for.');
  const past = rewind > 0 ? new Past(state, toMicros(rewind), pastView) : undefined;
  const server = new ServerState(state, limitsFrom(limits ?? {}), withholdHidden, past, silenceTimeout);
  const api: Server = {
    accept: (transport, given = {}) => accept(server, transport, given),
    close: () => server.run(() => server.close('The server was closed.')),
  };
  servers.set(state.side, api);
  return api;
}
