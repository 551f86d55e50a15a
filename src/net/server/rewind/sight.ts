import type { Asc } from '../../../api/asc-types.js';
import type { Spatial } from '../../../api/spatial-types.js';
import type { ClientView } from '../../../asc/state/side.js';
import { noteRecent } from '../../../kernel/lists.js';
import { toMicros } from '../../../kernel/timer.js';
import type { Peer } from '../peer.js';
import type { Past } from './past.js';

/** How far a claim may be from what the server expects, either way. It allows for jitter and for the client's frame. */
const MARGIN_MS = 50;

/** How far behind one client sees the world. Times are microseconds, except those that come from the client. */
export class Sight {
  private viewDelay: number | undefined;
  private claimed = Infinity;
  /** When each ASC that this client was sent was destroyed, by id, oldest first. */
  private readonly destroyed = new Map<string, number>();

  constructor(
    private readonly peer: Peer,
    private readonly past: Past,
  ) {}

  /** It is fixed for the connection, so that a client cannot suit it to each shot. */
  declare(viewDelay: number): void {
    this.viewDelay ??= Math.min(viewDelay * 1000, this.past.span);
  }

  claim(time: number): void {
    this.viewDelay ??= 0;
    this.claimed = time * 1000;
  }

  /**
   * How old the view was of a request that arrived at this moment. The claim is bounded on both sides, so a client that
   * feigns a slow link has to aim at that past and cannot also have the present.
   */
  lagAt(arrived: number): number {
    const expected = this.peer.pings.roundTrip + (this.viewDelay ?? 0);
    const margin = toMicros(MARGIN_MS);
    return Math.max(0, expected - margin, Math.min(arrived - this.claimed, expected + margin));
  }

  /** The view of a request that is carried out now. Its wait here counts up to `holdTime`, so sending early buys no more. */
  viewFrom(caster: Asc, lagAtArrival: number, arrived: number): ClientView {
    const { peer, past } = this;
    const { clock } = peer.world;
    const waited = Math.min(clock.now - arrived, toMicros(peer.limits.holdTime));
    const lag = Math.min(lagAtArrival + waited, past.span);
    let last: { moment: number; spatial: Required<Spatial> } | undefined;
    return {
      spatialAt(moment) {
        if (last?.moment !== moment) last = { moment, spatial: past.spatialAt(moment - lag, caster, peer.connection) };
        return last.spatial;
      },
      showsDestroyed: (id) => this.wasDestroyed(id, clock.now - lag),
    };
  }

  /** The view of a client that has made no request to go by. There is none until it has answered its first ping. */
  expectedView(caster: Asc): ClientView | undefined {
    const { peer, viewDelay } = this;
    if (viewDelay === undefined) return undefined;
    return this.viewFrom(caster, peer.pings.roundTrip + viewDelay, peer.world.clock.now);
  }

  noteDestroyed(id: string): void {
    noteRecent(this.destroyed, id, this.peer.world.clock.now, this.past.span);
  }

  /** An ASC that was hidden from this client never counts, or the answer would tell of it. */
  private wasDestroyed(id: string, seen: number): boolean {
    const { world, server, sees } = this.peer;
    // An id that has been given out again means the new ASC, unless the client was still seeing the old one.
    const since = world.find(id) ? seen : world.clock.now - this.past.span;
    if ((this.destroyed.get(id) ?? -Infinity) >= since) return true;
    for (const asc of server.replication.changed) if (asc.destroyed && asc.id === id && sees.has(asc)) return true;
    return false;
  }
}
