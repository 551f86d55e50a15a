import { Random } from '../../kernel/random.js';
import { anything, nonNegative, rule, shape } from '../../validation/checks.js';
import type { Transport } from './transport.js';

/** The argument of `createMemoryLink`. Times are milliseconds, one way. */
export interface MemoryLinkOptions {
  /** Default 0. */
  readonly latency?: number;
  /** Each message takes up to this much longer, but never overtakes another. Default 0. */
  readonly jitter?: number;
  /** Default 0. */
  readonly seed?: number | string;
  /** How often in a second, on average, the link stalls. Default 0. */
  readonly stallsPerSecond?: number;
  /** The longest that such a stall lasts. Default 500. */
  readonly stallDuration?: number;
  /** How often in a second, on average, the link breaks for good. Default 0. */
  readonly disconnectsPerSecond?: number;
}

/** Two joined transports on a clock of their own, for tests and for a game that runs both sides in one process. */
export interface MemoryLink {
  /** The end for `serve(world).accept`. */
  readonly server: Transport;
  /** The end for `connect`. */
  readonly client: Transport;
  /** Moves the link's time on, and delivers what is due. Nothing arrives in any other way. */
  tick(ms: number): void;
  /** Changes the conditions for what is sent from now on. */
  configure(options: Omit<MemoryLinkOptions, 'seed'>): void;
  /** Holds back everything for a time. */
  stall(ms: number): void;
  /** Breaks the link at once. What is on its way is lost. */
  disconnect(): void;
}

type Handlers = Parameters<Transport['listen']>[0];

class End implements Transport {
  other!: End;
  handlers: Handlers | undefined;
  closed = false;
  private lost = false;
  buffered = 0;
  /** What it has sent. Without bytes, an entry is its close. */
  readonly outgoing: { at: number; bytes?: Uint8Array }[] = [];

  constructor(private readonly arrival: () => number) {}

  send(bytes: Uint8Array): void {
    if (this.closed) return;
    this.buffered += bytes.length;
    this.outgoing.push({ at: this.arrival(), bytes: new Uint8Array(bytes) });
  }

  close(): void {
    if (!this.closed) this.outgoing.push({ at: this.arrival() });
    this.closed = true;
  }

  listen(handlers: Handlers): void {
    this.handlers = handlers;
    if (this.lost) handlers.close();
  }

  deliver(now: number): void {
    const { outgoing, other } = this;
    while (other.handlers && outgoing[0] && outgoing[0].at <= now) {
      const { bytes } = outgoing.shift()!;
      this.buffered -= bytes?.length ?? 0;
      if (!bytes) other.lose();
      else if (!other.closed) other.handlers.message(bytes);
    }
  }

  lose(): void {
    if (this.closed) return;
    this.closed = this.lost = true;
    this.handlers?.close();
  }
}

const conditions = {
  latency: nonNegative,
  jitter: nonNegative,
  stallsPerSecond: nonNegative,
  stallDuration: nonNegative,
  disconnectsPerSecond: nonNegative,
};
const seedCheck = rule('a number or a string', (value) => typeof value === 'string' || Number.isFinite(value));

/**
 * Makes an in-memory link. The same seed and the same traffic give the same delays and faults.
 *
 * @example
 * const link = createMemoryLink({ latency: 50, jitter: 10 });
 * serve(world).accept(link.server, { controls: ['mage'] });
 * connect(createWorld({ role: 'client', definitions }), link.client);
 * link.tick(16); // once a frame, beside each world's tick
 */
export function createMemoryLink(options: MemoryLinkOptions = {}): MemoryLink {
  const { seed = 0, ...given } = shape<MemoryLinkOptions>({ ...conditions, seed: anything })(
    options,
    'createMemoryLink',
    '',
  );
  const settings = { latency: 0, jitter: 0, stallsPerSecond: 0, stallDuration: 500, disconnectsPerSecond: 0, ...given };
  const random = new Random(seedCheck(seed, 'createMemoryLink', 'seed') as number);
  let now = 0;
  let stalledUntil = 0;
  const arrival = (): number => now + settings.latency + random.next() * settings.jitter;
  const [server, client] = [new End(arrival), new End(arrival)];
  server.other = client;
  client.other = server;
  const happens = (perSecond: number, ms: number): boolean => perSecond > 0 && random.next() < (perSecond * ms) / 1000;
  const link: MemoryLink = {
    server,
    client,
    tick(ms) {
      now += nonNegative(ms, 'A memory link', 'the step');
      if (happens(settings.disconnectsPerSecond, ms)) link.disconnect();
      if (happens(settings.stallsPerSecond, ms)) link.stall(random.next() * settings.stallDuration);
      // The margin keeps a sum of steps such as 1000/60 from just missing a deadline.
      if (now + 1e-6 >= stalledUntil) for (const end of [client, server]) end.deliver(now + 1e-6);
    },
    configure: (changes) => void Object.assign(settings, shape(conditions)(changes, 'configure', '')),
    stall: (ms) => void (stalledUntil = Math.max(stalledUntil, now + nonNegative(ms, 'stall', 'the time'))),
    disconnect() {
      for (const end of [client, server]) end.outgoing.length = end.buffered = 0;
      try {
        server.lose();
      } finally {
        client.lose();
      }
    },
  };
  return link;
}
