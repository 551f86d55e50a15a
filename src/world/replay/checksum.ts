import type { AscState } from '../../asc/state/asc-state.js';
import { hashOf } from '../../kernel/hash.js';
import { isDefinition } from '../../validation/definition.js';
import type { FeatureRecord, FeatureState } from '../feature.js';
import { Encoder } from '../save/encoder.js';
import { saveAsc } from '../save/save-asc.js';
import type { Value } from '../save/save-format.js';
import type { WorldState } from '../world-state.js';
import type { Keyframe } from './recording-format.js';

/**
 * A chart may keep an effect's spec, result or event in its context. These have gained fields that a game gets without
 * asking, and that the checksums of released recordings do not cover.
 */
function addedSinceVersion1(fields: Record<string, unknown>): readonly string[] {
  if ('sourceTags' in fields && 'captured' in fields) return ['origin'];
  if ('ok' in fields && 'handle' in fields) return ['changes'];
  const isEvent = isDefinition(fields['effect'], 'effect') && ('sourceTags' in fields || 'attribute' in fields);
  return isEvent ? ['ability', 'sourceObject', 'setByCaller'] : [];
}

/** Describes what a save would refuse, and tells none of the game's own objects apart. */
export class LenientEncoder extends Encoder {
  override readonly outlines = false;

  /** The checksums of released recordings cover a curve's fields. */
  protected override readonly holdsCurves = false;
  override readonly holdsOrigins = false;

  override refuse(): Value {
    return null;
  }

  override idOf({ id }: { readonly id: string }): string {
    return id;
  }

  protected override keysOf(fields: Record<string, unknown>): string[] {
    const added = addedSinceVersion1(fields);
    return super.keysOf(fields).filter((key) => !added.includes(key));
  }

  protected override gameObject(): Value {
    return null;
  }
}

/** A question to `world.spatial`, as a recording names it. */
export const hashQuestion = (world: WorldState, name: string, args: readonly unknown[]): number =>
  hashOf([name, new LenientEncoder(world).encode(args, name, '')]);

/** A running checksum of all that a save would hold. A reading costs what has changed since the last. */
export class Checksum {
  /** For a watcher of the world to fill. */
  readonly changed: Set<AscState>;
  private readonly encoder: LenientEncoder;
  private readonly shares = new Map<AscState | FeatureRecord, number>();
  private readonly changedRecords = new Map<FeatureRecord, FeatureState>();
  private sum = 0;

  constructor(private readonly world: WorldState) {
    this.changed = new Set(world.ascs.values());
    this.encoder = new LenientEncoder(world);
    for (const feature of world.features.values())
      for (const record of feature.records.values()) this.recordChanged(feature, record);
  }

  recordChanged(feature: FeatureState, record: FeatureRecord): void {
    this.changedRecords.set(record, feature);
  }

  read(): number {
    const { changed, changedRecords, encoder, world } = this;
    for (const asc of changed) encoder.meet(asc);
    for (const asc of changed) this.update(asc, !asc.destroyed, () => saveAsc(encoder, asc));
    for (const [record, feature] of changedRecords)
      this.update(record, feature.records.has(record.id), () => feature.save(record, encoder));
    changed.clear();
    changedRecords.clear();
    return hashOf([this.sum, world.clock.now, world.clock.orders, world.lastId, world.generator.state]);
  }

  /** A share is that of the last change that touched its holder, so a keyframe cannot work it out and has to keep it. */
  saveShares(): Keyframe['shares'] {
    return Array.from(this.shares, ([{ id }, share]) => [id, share]);
  }

  restoreShares(saved: Keyframe['shares']): void {
    const byId = new Map(saved);
    for (const holder of [...this.changed, ...this.changedRecords.keys()])
      this.shares.set(holder, byId.get(holder.id) ?? 0);
    this.sum = saved.reduce((sum, [, share]) => (sum + share) >>> 0, 0);
    this.changed.clear();
    this.changedRecords.clear();
  }

  private update(holder: AscState | FeatureRecord, exists: boolean, save: () => unknown): void {
    const { encoder, shares } = this;
    encoder.destroyed.clear();
    const share = exists ? hashOf(save()) : 0;
    this.sum = (this.sum - (shares.get(holder) ?? 0) + share) >>> 0;
    if (exists) shares.set(holder, share);
    else shares.delete(holder);
  }
}
