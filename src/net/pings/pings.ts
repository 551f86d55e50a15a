import { toMicros } from '../../kernel/timer.js';
import { Heartbeat, silent } from './heartbeat.js';
import { Kind } from '../messages.js';
import type { Peer } from '../server/peer.js';

const PING_INTERVAL_MS = 500;
const SAMPLES = 5;

/** Measures the round trip to one client, and closes its link if it goes silent. Without the options it sends nothing. */
export class Pings {
  /** In microseconds. It is the median of the latest samples, so that one stall does not move it. */
  roundTrip = 0;
  private readonly samples: number[] = [];
  /** When each unanswered ping was sent, oldest first. A heartbeat has no time, since the world may be paused. */
  private readonly unanswered: (number | undefined)[] = [];
  private nextPingAt = 0;
  private heartbeat: Heartbeat | undefined;

  constructor(private readonly peer: Peer) {}

  start(): void {
    const { peer } = this;
    const { server } = peer;
    const { silenceTimeout: timeout } = server;
    if (timeout === undefined) return;
    const beat = (timedOut: boolean): void => {
      if (timedOut) return peer.abort(silent(timeout));
      this.unanswered.push(undefined);
      peer.send([[Kind.heartbeat, timeout]]);
    };
    this.heartbeat = new Heartbeat(timeout, (timedOut) => server.run(() => beat(timedOut)));
    // The first tells the client how long to wait.
    server.run(() => peer.state.closed || beat(false));
  }

  /** Runs just before a tick's message is sent. */
  pingIfDue(): void {
    const { peer, unanswered } = this;
    const { now } = peer.world.clock;
    if (!(peer.sight || this.heartbeat) || now < this.nextPingAt || unanswered.some((at) => at !== undefined)) return;
    this.nextPingAt = now + toMicros(PING_INTERVAL_MS);
    unanswered.push(now);
    peer.notify([Kind.ping, peer.sight !== undefined]);
  }

  /** Takes a pong. False if none was due. */
  answered(): boolean {
    const { samples, unanswered } = this;
    if (unanswered.length === 0) return false;
    this.heartbeat?.heard();
    const sentAt = unanswered.shift();
    if (sentAt === undefined) return true;
    if (samples.push(this.peer.world.clock.now - sentAt) > SAMPLES) samples.shift();
    this.roundTrip = [...samples].sort((a, b) => a - b)[(samples.length - 1) >> 1]!;
    return true;
  }

  stop(): void {
    this.heartbeat?.stop();
  }
}
