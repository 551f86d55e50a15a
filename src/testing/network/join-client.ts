import type { World } from '../../api/world-types.js';
import { toMicros, toMillis } from '../../kernel/timer.js';
import { connect, type ServerConnection } from '../../net/client/connect.js';
import { serve } from '../../net/server/serve.js';
import type { Transport } from '../../net/transports/transport.js';
import { callable, fail, listOf, nonNegative, shape, text } from '../../validation/checks.js';
import { didYouMean } from '../../validation/suggest.js';
import { openWorldLike, worldStateOf } from '../../world/create-world.js';
import type { WorldState } from '../../world/world-state.js';
import { sharedSpatial } from './shared-spatial.js';

/** The options of `joinClient`, and of `explore`'s `network`. */
export interface JoinOptions {
  /** The ids of the ASCs that the client controls. Default: the first that has an ability. */
  readonly controls?: readonly string[];
}

/** A result of `joinClient`. Messages keep their order, and arrive only by these calls. */
export interface TestNetwork {
  readonly client: World;
  readonly connection: ServerConnection;
  /** Acts on the client's world, and sends what comes of it. */
  onClient(act: (world: World) => unknown): void;
  /** Acts on the server's world, and sends what comes of it. */
  onServer(act: (world: World) => unknown): void;
  /** Delivers the client's oldest message, if it has one on its way. */
  deliverToServer(): void;
  /** Delivers the server's oldest message, if it has one on its way. */
  deliverToClient(): void;
  /** Ticks both worlds, and delivers nothing. */
  tick(ms: number): void;
  /** Delivers everything, and then lets `ms` pass with no latency. Default 0. */
  settle(ms?: number): void;
}

export const joinShape = shape<JoinOptions>({ controls: listOf(text) });

/** The longest step of time while a task follows movement or a button is held, in milliseconds. */
const FRAME = 100;
/** The longest step of time, in milliseconds. The server's own deadlines are no timers, and are met at a tick. */
export const LONGEST_STEP = 1000;
/** Two sides that answer each other this often at one moment will never stop. */
const MOST_EXCHANGES = 1000;

type Handlers = Parameters<Transport['listen']>[0];

/** One end of a link whose messages are delivered one by one. */
class End implements Transport {
  /** What it has sent. Without bytes, an entry is its close. */
  readonly sent: { readonly at: number; readonly bytes?: Uint8Array }[] = [];
  /** How many messages it has ever sent. */
  total = 0;
  private handlers: Handlers | undefined;
  private closed = false;

  constructor(private readonly now: () => number) {}

  send(bytes: Uint8Array): void {
    this.total++;
    if (!this.closed) this.sent.push({ at: this.now(), bytes: new Uint8Array(bytes) });
  }

  close(): void {
    if (!this.closed) this.sent.push({ at: this.now() });
    this.closed = true;
  }

  listen(handlers: Handlers): void {
    this.handlers = handlers;
  }

  receiveFrom({ sent }: End): void {
    if (sent.length === 0) return;
    const { bytes } = sent.shift()!;
    if (this.closed) return;
    this.closed = !bytes;
    if (bytes) this.handlers!.message(bytes);
    else this.handlers!.close();
  }
}

function timeToNextMoment({ clock, features, tickingTasks, inputRequests }: WorldState): number {
  const moments = [clock.heap[0]?.at ?? Infinity, ...Array.from(features.values(), (each) => each.nextMoment())];
  const ms = toMillis(Math.max(1, Math.ceil(Math.min(...moments) - clock.now)));
  return tickingTasks.size + inputRequests.size > 0 ? Math.min(ms, FRAME) : ms;
}

function controlledIn({ ascs }: WorldState, { controls }: JoinOptions, owner: string): readonly string[] {
  const unknown = controls?.find((id) => !ascs.has(id));
  if (unknown !== undefined)
    fail(owner, `controls names the unknown ASC "${unknown}".${didYouMean(unknown, [...ascs.keys()])}`);
  const all = [...ascs.values()];
  const first = all.find(({ specs }) => specs.length > 0) ?? all[0];
  return controls ?? (first ? [first.id] : []);
}

/** A server and one client of it. */
export class Pair implements TestNetwork {
  readonly client: World;
  readonly connection: ServerConnection;
  readonly controls: readonly string[];
  readonly sides: { readonly server: WorldState; readonly client: WorldState };
  readonly ends = { server: new End(() => this.client.now), client: new End(() => this.client.now) };

  /** `watch` gets the client's world before anything has happened in it. */
  constructor(server: WorldState, options: JoinOptions, owner: string, watch?: (client: WorldState) => void) {
    if (server.role !== 'authority' || 'server' in server.side)
      fail(owner, 'the world must be an authority that is not served yet.');
    this.controls = controlledIn(server, options, owner);
    const { definitions } = server;
    // A test's world seldom lists its definitions, and a server shares only those that are listed.
    Object.assign(server.options, { definitions: definitions.all.filter((each) => !definitions.isAmbiguous(each)) });
    const { inspect: _inspect, spatial, ...shared } = server.options;
    const geometry = spatial && { spatial: sharedSpatial(server, () => this.client) };
    this.sides = { server, client: openWorldLike(server, { ...shared, ...geometry, role: 'client' }) };
    this.client = this.sides.client.api;
    watch?.(this.sides.client);
    serve(server.api).accept(this.ends.server, { controls: this.controls });
    this.connection = connect(this.client, this.ends.client, {
      avatarOf(id) {
        const asc = server.api.getAsc(id);
        return asc?.avatar === asc ? undefined : asc?.avatar;
      },
    });
    this.settle();
  }

  /** The time to the next timer of either side, in milliseconds. It is infinite when nothing is due. */
  get nextStep(): number {
    return Math.min(timeToNextMoment(this.sides.server), timeToNextMoment(this.sides.client));
  }

  onClient(act: (world: World) => unknown): void {
    callable(act, 'onClient', 'the argument');
    act(this.client);
    this.step('client', 0);
  }

  onServer(act: (world: World) => unknown): void {
    callable(act, 'onServer', 'the argument');
    act(this.sides.server.api);
    this.step('server', 0);
  }

  deliverToServer(): void {
    this.onServer(() => this.ends.server.receiveFrom(this.ends.client));
  }

  deliverToClient(): void {
    this.onClient(() => this.ends.client.receiveFrom(this.ends.server));
  }

  tick(ms: number): void {
    this.step('client', ms);
    this.step('server', ms);
  }

  settle(ms = 0): void {
    let left = toMicros(nonNegative(ms, 'settle', 'the time'));
    if (left === 0) this.tick(0);
    this.deliverAll();
    while (left > 0) {
      const step = Math.min(left, toMicros(Math.min(this.nextStep, LONGEST_STEP)));
      this.tick(toMillis(step));
      this.deliverAll();
      left -= step;
    }
  }

  private deliverAll(): void {
    const { server, client } = this.ends;
    for (let exchanges = 0; server.sent.length + client.sent.length > 0; exchanges++) {
      if (exchanges === MOST_EXCHANGES) fail('settle', 'the server and the client never stop answering each other.');
      while (client.sent.length > 0) this.deliverToServer();
      while (server.sent.length > 0) this.deliverToClient();
    }
  }

  /** Messages go out at the end of a tick, so even a step of no time sends them. */
  private step(side: 'server' | 'client', ms: number): void {
    if (!this.sides[side].destroyed) this.sides[side].api.tick(ms);
  }
}

/**
 * Serves a world, and joins a predicting client that shares its avatars and the definitions that it has met. It is what
 * `explore({ network: true })` plays on, and what the code of its failures calls.
 *
 * @example
 * const net = joinClient(world, { controls: ['mage'] });
 * net.onClient((client) => client.getAsc('mage')!.tryActivateAbility(fireball));
 * net.settle(1000);
 */
export function joinClient(world: World, options: JoinOptions = {}): TestNetwork {
  return new Pair(worldStateOf(world, 'joinClient'), joinShape(options, 'joinClient', ''), 'joinClient');
}
