import type { AscState } from '../../asc/state/asc-state.js';
import { toMillis } from '../../kernel/timer.js';
import type { Flight, FlightChange } from '../../projectiles/flight.js';
import type { Flights } from '../../projectiles/flights.js';
import type { ProjectileEntry } from '../entries.js';
import { Kind, type Ref } from '../messages.js';
import type { Peer } from './peer.js';
import type { ServerState } from './server-state.js';
import { ServerTwin } from './server-twin.js';

/** The client that has predicted a launch, and its name for the cast. */
interface Predictor {
  readonly peer: Peer;
  readonly ref: Ref;
}

/** An ASC that was destroyed in this tick is still among those that a client sees. */
const sees = (peer: Peer, asc: AscState | undefined): asc is AscState =>
  asc !== undefined && (peer.sees.has(asc) || !peer.isHidden(asc.id));

/** Tells clients of each projectile's launch, turns and end. They fly it by themselves in between. */
export class ProjectileFeed {
  /** What has been launched, turned or ended in this tick. */
  private readonly changed = new Map<Flight, Predictor | undefined>();
  /** For each client, the projectiles that it follows, and for each how many of its ASCs it has been told of. */
  private readonly sent = new WeakMap<Peer, Map<Flight, number>>();
  /** The clients that have joined, or have begun to see an ASC, in this tick. */
  private readonly toReview = new Set<Peer>();

  constructor(private readonly server: ServerState) {}

  note(flight: Flight, change: FlightChange): void {
    if (change === 'steered' || change === 'passed' || change === 'hit' || this.changed.has(flight)) return;
    const twin = flight.cast?.twin;
    this.changed.set(flight, twin instanceof ServerTwin ? { peer: twin.peer, ref: twin.ref } : undefined);
  }

  review(peer: Peer): void {
    if (peer.options.isRelevant || peer.state.syncing) this.toReview.add(peer);
  }

  /** Runs at the end of a tick, before the ASCs' changes are collected. */
  collect(): void {
    const { changed, toReview, server } = this;
    if (changed.size + toReview.size === 0) return;
    const flights = server.world.features.get('projectiles') as Flights | undefined;
    for (const peer of flights ? server.peers : []) {
      if (!peer.state.connected) continue;
      for (const [flight, by] of changed)
        this.update(peer, flight, flights!.has(flight), true, by?.peer === peer ? by.ref : 0);
      if (toReview.has(peer)) for (const flight of flights!.records.values()) this.update(peer, flight, true, false, 0);
    }
    changed.clear();
    toReview.clear();
  }

  /** A hidden source's projectile would give its place away, so it is sent only to its victim, unless its definition says otherwise. */
  private isRelevant(peer: Peer, { rules, source, target }: Flight): boolean {
    const { world, shared } = this.server;
    const current = world.current(rules);
    if (!shared.all.has(current)) {
      world.warn(
        `${rules.label} is not in the world's "definitions", so clients cannot be shown it.`,
        rules.mentionedTags,
      );
      return false;
    }
    return (
      sees(peer, source) || current.replication === 'all' || (target !== undefined && peer.controls.has(target.id))
    );
  }

  private update(peer: Peer, flight: Flight, inFlight: boolean, changed: boolean, ref: Ref): void {
    const sent = this.sent.get(peer) ?? this.sent.set(peer, new Map()).get(peer)!;
    const told = sent.get(flight);
    const { id, rules, source, target, leg, turns } = flight;
    // A client goes on following a projectile whose source has been destroyed, or has been hidden, until that turns it.
    const relevant = (told !== undefined && (!changed || source!.destroyed)) || this.isRelevant(peer, flight);
    const shown = inFlight && relevant;
    const [sourceId, targetId] = [source, target].map((asc) => (sees(peer, asc) ? asc.id : null));
    const named = Number(sourceId !== null) + Number(targetId !== null);
    // Its caster is told even of one that is over already, to know which prediction to take away.
    if (shown ? changed || named > (told ?? -1) : relevant && ref !== 0) {
      const entry: ProjectileEntry = [
        rules.id,
        sourceId!,
        targetId!,
        leg.origin,
        leg.direction,
        toMillis(leg.startedAt),
        leg.speed,
        leg.length,
        turns,
        ref,
      ];
      peer.notify([Kind.projectile, id, entry]);
      sent.set(flight, named);
    }
    if (!shown && sent.delete(flight)) peer.notify([Kind.projectile, id]);
  }
}
