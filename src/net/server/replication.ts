import type { CueParameters } from '../../api/cue-types.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { Tag } from '../../tags/tag-table.js';
import { Kind, type Changes } from '../messages.js';
import type { Peer } from './peer.js';
import { sourceOf, withoutHiddenMagnitude, withoutHiddenSource, withoutHiddenSources } from './redaction.js';
import type { ServerState } from './server-state.js';
import { View } from './view.js';

/** One view of an ASC, and the clients that are sent it. */
interface Audience {
  readonly view: View;
  readonly viewers: Set<Peer>;
  /** Those that have yet to get the whole state. */
  readonly joining: Set<Peer>;
}

/** Turns what has changed in a tick into each client's notices. It visits only those ASCs, and only their viewers. */
export class Replication {
  readonly changed = new Set<AscState>();
  /** Those that were made in this tick. */
  readonly created = new Set<AscState>();
  /** For each ASC that anyone sees: its controlling client's audience under that client, and the others' under undefined. */
  private readonly audiences = new Map<AscState, Map<Peer | undefined, Audience>>();
  /** The ids of the ASCs that have become relevant in this tick, for each client that has had a source withheld. */
  private readonly revealed = new Map<Peer, Set<string>>();

  constructor(private readonly server: ServerState) {}

  /** Asks again whether a client is to see an ASC. It always sees those that it controls. */
  review(asc: AscState, peer: Peer): void {
    if (!peer.state.connected || asc.destroyed) return;
    const controls = peer.controls.has(asc.id);
    let relevant = controls || !peer.options.isRelevant;
    if (!relevant) this.server.runCallback(() => (relevant = peer.options.isRelevant!(asc.api)));
    if (!relevant) return this.hide(asc, peer);
    if (peer.sees.has(asc)) return;
    const audiences = this.audiences.get(asc) ?? new Map<Peer | undefined, Audience>();
    const controller = controls ? peer : undefined;
    const audience = audiences.get(controller) ?? {
      view: new View(asc, this.server.catalog, controller, this.server.withholdHidden),
      viewers: new Set(),
      joining: new Set(),
    };
    this.audiences.set(asc, audiences.set(controller, audience));
    audience.joining.add(peer);
    peer.sees.add(asc);
    this.server.projectiles.review(peer);
    if (peer.redacted.size > 0) this.revealed.set(peer, (this.revealed.get(peer) ?? new Set<string>()).add(asc.id));
    this.changed.add(asc);
  }

  hide(asc: AscState, peer: Peer): void {
    if (!peer.sees.delete(asc)) return;
    peer.loseSightOf(asc);
    peer.redacted.delete(asc);
    if (asc.destroyed) peer.sight?.noteDestroyed(asc.id);
    const audiences = this.audiences.get(asc)!;
    const controller = audiences.has(peer) ? peer : undefined;
    const { viewers, joining } = audiences.get(controller)!;
    if (viewers.delete(peer)) peer.states.push([Kind.gone, asc.id]);
    joining.delete(peer);
    if (viewers.size + joining.size === 0) audiences.delete(controller);
    if (audiences.size === 0) this.audiences.delete(asc);
  }

  cueExecuted(asc: AscState, tag: Tag, parameters: CueParameters): void {
    for (const [controller, { viewers, joining }] of this.audiences.get(asc) ?? []) {
      const key = controller?.ownKey(asc.world.key) ?? 0;
      const shown = this.cueParametersFor(controller, asc, parameters);
      for (const peer of [...viewers, ...joining])
        peer.notify([Kind.cue, asc.id, key, tag.name, withoutHiddenSource(peer, shown)]);
    }
  }

  /** Runs at the end of a tick. */
  collect(): void {
    const changed = [...this.changed];
    this.changed.clear();
    for (const asc of changed) {
      for (const audience of [...(this.audiences.get(asc)?.values() ?? [])]) {
        if (asc.destroyed) this.sayFarewell(asc, audience);
        else this.update(asc, audience);
      }
    }
    this.created.clear();
    for (const [peer, ids] of this.revealed) this.resendSources(peer, ids);
    this.revealed.clear();
  }

  private cueParametersFor(controller: Peer | undefined, asc: AscState, parameters: CueParameters): CueParameters {
    const { effect: id } = parameters;
    if (!this.server.withholdHidden || typeof id !== 'string') return parameters;
    return withoutHiddenMagnitude(parameters, asc, this.server.catalog.effects.get(id), controller !== undefined);
  }

  /** A view is shared by many clients, and each may have other ASCs hidden from it. */
  private redact(peer: Peer, asc: AscState, changes: Changes): Changes {
    const shown = peer.options.isRelevant ? withoutHiddenSources(peer, changes) : changes;
    if (shown !== changes) peer.redacted.add(asc);
    return shown;
  }

  /** Sends again the effects and cues whose source a client could not be told of until now. */
  private resendSources(peer: Peer, ids: ReadonlySet<string>): void {
    for (const asc of peer.redacted) {
      const audiences = this.audiences.get(asc)!;
      const whole = (audiences.get(peer) ?? audiences.get(undefined)!).view.whole();
      const changes = whole.flatMap((name, at) =>
        at % 2 === 0 && ids.has(sourceOf(name as string, whole[at + 1])!) ? [name, whole[at + 1]!] : [],
      );
      if (changes.length > 0) peer.states.push([Kind.state, asc.id, this.redact(peer, asc, changes)]);
    }
  }

  private update(asc: AscState, { view, viewers, joining }: Audience): void {
    const { id } = asc;
    const changes = view.update();
    if (changes.length > 0)
      for (const peer of viewers) peer.states.push([Kind.state, id, this.redact(peer, asc, changes)]);
    if (joining.size === 0) return;
    const whole = view.whole();
    for (const peer of joining) {
      peer.states.push([
        Kind.state,
        id,
        this.redact(peer, asc, whole),
        this.created.has(asc) && !peer.state.syncing ? 'new' : 'old',
      ]);
      viewers.add(peer);
    }
    joining.clear();
  }

  /** Viewers get the last attribute values too, so that a killing blow is seen. */
  private sayFarewell(asc: AscState, { view, viewers, joining }: Audience): void {
    const changes = view.update();
    const last = changes.flatMap((name, at) =>
      at % 2 === 0 && (name as string).startsWith('a') ? [name, changes[at + 1]!] : [],
    );
    for (const peer of [...viewers, ...joining]) {
      if (last.length > 0 && viewers.has(peer)) peer.states.push([Kind.state, asc.id, last]);
      this.hide(asc, peer);
    }
  }
}
