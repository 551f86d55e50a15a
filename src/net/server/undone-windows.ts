import type { RejectionReason } from '../../api/asc-events.js';
import type { Activation } from '../../asc/state/activation.js';
import { Kind, type Ref } from '../messages.js';
import type { Peer } from './peer.js';
import { redactRefusal } from './redaction.js';

/** Why a window was undone, with only such tags as its client is sent. */
export interface Undoing {
  readonly reason: RejectionReason;
  readonly tags: readonly string[];
}

const ended: Undoing = { reason: 'ended', tags: [] };

function undoingOf(peer: Peer, { outcome, spec, asc }: Activation): Undoing {
  const { cause, culprit, cancelled } = outcome!;
  if (typeof culprit === 'object') return redactRefusal(peer, spec, undefined, culprit);
  if (!cancelled) return ended;
  // The tags that an effect grants are sent to all, though the effect itself may not be.
  const effect = cause === 'effect' && [...asc.effects.values()].find(({ on, rules }) => on && rules.id === culprit);
  return { reason: 'cancelled', tags: effect ? effect.grantedTags.map(({ name }) => name) : [] };
}

/** Tells a client of the prediction windows in which the server's copy of an ability did not do as the client's did. */
export class UndoneWindows {
  /** Why the latest activations were cut short, for the inputs that were on their way. */
  private readonly endings = new Map<Ref, Undoing>();

  constructor(private readonly peer: Peer) {}

  /** `key` is the client's own, or 0 outside its windows. With `ifPaid`, only a commit of the client's is undone. */
  tell(key: number, ref: Ref, { reason, tags }: Undoing, ifPaid: boolean): void {
    if (key !== 0) this.peer.notify([Kind.undone, key, ref, reason, tags, ifPaid]);
  }

  /** The activation was over before any of its tasks took this key's input. */
  missed(key: number, ref: Ref): void {
    this.tell(key, ref, this.endings.get(ref) ?? ended, false);
  }

  /** Notes an end, and returns how a client is told of it. One inside a window may have come before the client's commit. */
  noteEnd(ref: Ref, activation: Activation): Undoing {
    const { peer, endings } = this;
    const { cause, key } = activation.outcome!;
    const undoing = undoingOf(peer, activation);
    if (undoing !== ended) endings.set(ref, undoing);
    if (endings.size > peer.limits.openKeys) endings.delete(endings.keys().next().value!);
    const { cost, cooldown, charges } = activation.rules;
    if (cause === 'error') this.tell(peer.ownKey(key), ref, undoing, false);
    else if (!activation.triedCommit && (undoing !== ended || cost || cooldown || charges))
      this.tell(peer.ownKey(key), ref, undoing, true);
    return undoing;
  }
}
