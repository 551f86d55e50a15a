// An optional feature, such as projectiles, keeps records in a world that does not import it. Its definitions lead to it.
import type { AscState } from '../asc/state/asc-state.js';
import type { ClientView } from '../asc/state/side.js';
import type { Definition } from '../validation/definition.js';
import type { Redefinition } from './patch/redefinition.js';
import type { Encoder } from './save/encoder.js';
import type { Restoration } from './save/restoration.js';
import type { Value } from './save/save-format.js';
import type { WorldState } from './world-state.js';

/** One thing that a feature keeps. Its id is from `world.nextId()`. */
export interface FeatureRecord {
  readonly id: number;
  /** On a server that rewinds, the client's view by which it is judged. */
  view?: ClientView | undefined;
}

/** What a feature is in any world. */
export interface Feature<State extends FeatureState = FeatureState> {
  /** Its key in a save. */
  readonly name: string;
  /** The tags of the gameplay events that it sends, which a world's tag list need not hold. */
  readonly tags: readonly string[];
  /** The functions that a recording names, by the name that each gives to `world.noteCommand`. */
  readonly commands: Readonly<Record<string, (world: WorldState, ...args: never[]) => unknown>>;
  /** Its state in a world, made on first use. */
  stateIn(world: WorldState): State;
  /** Checks a saved record and puts it back, once every ASC is there. */
  restore(restoration: Restoration, saved: Value, path: string, lastId: number): void;
}

/** A feature's state in one world. It calls `world.touchRecord` for each change, or a recording's checksums miss it. */
export interface FeatureState<Item extends FeatureRecord = FeatureRecord> {
  /** By id, oldest first. */
  readonly records: ReadonlyMap<number, Item>;
  /** A record as a save and a checksum hold it. */
  save(record: Item, encoder: Encoder): Value;
  /** For `explore`: the same, without ids and with times that count from now. */
  stateKey(record: Item, encoder: Encoder): Value;
  /** For `explore`: the moment of the next thing that it would do if nothing else changed, or Infinity. */
  nextMoment(): number;
  /** Writes down how its records meet new definitions, and changes nothing yet. */
  planPatch(patch: Redefinition): void;
  /** A tick that lasts until `world.tickEnd` is about to do its work. */
  tickBegan(): void;
  /** Something about an ASC has changed. It is called in mid-change, so it may only take note. */
  changed(asc: AscState): void;
  /** A body has been moved by `spatial.move`, or has come or gone. It too may only take note. */
  bodyChanged(asc: AscState): void;
  worldDestroyed(): void;
}

/** The features that these definitions belong to. */
export function featuresOf(definitions: readonly Definition[]): Feature[] {
  return [...new Set(definitions.flatMap(({ feature }) => (feature as Feature | undefined) ?? []))];
}
