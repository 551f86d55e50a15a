import type { GameplayEvent } from '../../api/ability-types.js';
import type { EffectSpec } from '../../api/effect-types.js';
import type { Target } from '../../api/target-data.js';
import { ascStateOf } from '../../asc/asc-api.js';
import { fail, isObject } from '../../validation/checks.js';
import { Encoder, type GameObjectKind } from '../../world/save/encoder.js';
import type { Value } from '../../world/save/save-format.js';
import type { Peer } from '../server/peer.js';
import { redactEffectSpec, redactEvent, withoutHiddenIds } from '../server/redaction.js';
import { HIDDEN } from './resumption.js';

const goneAsc = { $: 'asc', id: HIDDEN, destroyed: 0 };

/** A game's own record may have the same fields, with ids or points for parties. */
const isEvent = (value: Record<string, unknown>): boolean =>
  ('instigatorTags' in value || 'targetTags' in value) &&
  [value['instigator'], value['target']].every((party) => party === undefined || ascStateOf(party));

/** Encodes a cast as a save does, but for one client: whatever names an ASC that is hidden from it is left out. */
export class RedactingEncoder extends Encoder {
  constructor(private readonly peer: Peer) {
    super(peer.world);
    // An avatar that is a plain object would otherwise travel as data, with its place in it.
    for (const asc of peer.world.ascs.values()) this.meet(asc);
  }

  /** Whether a string is the id of an ASC that the client is not sent. */
  hides(id: string): boolean {
    return this.world.find(id) !== undefined && this.peer.isHidden(id);
  }

  override encode(value: unknown, owner: string, path: string, parents: readonly unknown[] = []): Value {
    if (typeof value === 'string') return this.hides(value) ? HIDDEN : value;
    const asc = ascStateOf(value);
    if (asc && (asc.destroyed || this.hides(asc.id))) return goneAsc;
    const encoded = super.encode(this.redact(value), owner, path, parents);
    const { $: kind, asc: host } = (isObject(encoded) ? encoded : {}) as { $?: unknown; asc?: unknown };
    if ((kind === 'activation' && host === goneAsc) || (kind === 'actor' && this.hides(host as string)))
      fail(owner, `${path} belongs to an ASC that is hidden or gone.`);
    return encoded;
  }

  protected override keysOf(fields: Record<string, unknown>): string[] {
    return super.keysOf(fields).filter((key) => !this.hides(key));
  }

  protected override gameObject(kind: GameObjectKind, id: string): Value {
    return super.gameObject(kind, this.hides(id) ? HIDDEN : id);
  }

  /** Lists, targets, events and effect specs say more of an ASC than its id. */
  private redact(value: unknown): unknown {
    const { peer } = this;
    if (this.gameObjects.has(value as object)) return value;
    // Even the length of a list, such as of the bodies that a task has found nearby, would tell of a hidden one.
    if (Array.isArray(value)) return value.filter((item) => !this.hides(ascStateOf(item)?.id ?? item));
    if (!isObject(value)) return value;
    if (value['kind'] === 'actors' || value['kind'] === 'hit') return withoutHiddenIds(peer, value as Target);
    if (isEvent(value)) return redactEvent(peer, value as GameplayEvent);
    return 'effect' in value && 'captured' in value ? redactEffectSpec(peer, value as unknown as EffectSpec) : value;
  }
}
