import type { Asc } from '../../api/asc-types.js';
import type { World } from '../../api/world-types.js';
import { toMillis } from '../../kernel/timer.js';
import { callable, fail, nonNegative, shape } from '../../validation/checks.js';
import { worldStateOf } from '../../world/create-world.js';
import { requested, statusOf, type Connection } from '../connection.js';
import { realTimeout } from '../pings/heartbeat.js';
import { checkTransport, type Transport } from '../transports/transport.js';
import { ClientState } from './client-state.js';
import { Session } from './session.js';

/** The options of `connect`. */
export interface ConnectOptions {
  /** The avatar for an ASC that the server has named. Avatars do not travel. Default: the ASC itself. */
  readonly avatarOf?: (id: string) => unknown;
  /** The server has named an ASC for the first time. Listeners that are added here hear of its tags, effects and abilities. */
  readonly onAscAdded?: (asc: Asc) => void;
  /** How many milliseconds the game draws other bodies behind the newest that it has heard, for a server with `rewind`. Default 0. */
  readonly viewDelay?: number;
  /** Closes the connection if the server has sent nothing after this many milliseconds of real time. Default: no limit. */
  readonly handshakeTimeout?: number;
  /** Without it, a server's refusal of the hello goes to the world's `onError`. */
  readonly onClose?: (reason: string) => void;
}

/** A client's connection to its server. */
export interface ServerConnection extends Connection {
  /** An estimate, in milliseconds. */
  readonly roundTripTime: number;
  /** How many requests and predictions have no answer yet. */
  readonly openKeys: number;
  /**
   * The ids of the definitions on which this client and its server differ since a `redefine` of either, in order. These are
   * not predicted. It is empty while the two agree.
   */
  readonly differing: readonly string[];
}

/**
 * Joins a world with the role `client` to a server. Its ASCs are made as the server names them, unless the game has
 * made one with that id. To reconnect, call it again with a new transport.
 *
 * @example
 * const world = createWorld({ role: 'client', definitions });
 * const connection = connect(world, fromWebSocket(socket), { onClose: (reason) => console.log(reason) });
 */
export function connect(world: World, transport: Transport, options: ConnectOptions = {}): ServerConnection {
  const state = worldStateOf(world, 'connect');
  const checked = shape<ConnectOptions>({
    avatarOf: callable,
    onAscAdded: callable,
    onClose: callable,
    handshakeTimeout: realTimeout,
    viewDelay: nonNegative,
  })(options, 'connect', '');
  checkTransport(transport, 'connect');
  if (state.role !== 'client') fail('connect', "the world must be made with { role: 'client' }.");
  if (state.destroyed) fail('connect', 'the world is destroyed.');
  const client = (state.side as { client?: ClientState }).client ?? new ClientState(state);
  const session = state.call(() => {
    while (client.session) client.session.close(requested('The client made a new connection.'));
    return new Session(client, transport, checked);
  });
  const { clock } = client;
  return {
    get status() {
      return statusOf(session.state);
    },
    get closeReason() {
      return session.closure?.reason;
    },
    get roundTripTime() {
      return toMillis(Math.round(clock.roundTripTime));
    },
    get openKeys() {
      return client.session === session ? client.keys.size : 0;
    },
    get differing() {
      return client.agreement.ids;
    },
    close: (reason = 'The client closed the connection.') => client.inbox.run(() => session.leave(String(reason))),
  };
}
