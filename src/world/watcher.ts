import type { InspectionEvent } from 'xstate';
import type { Asc } from '../api/asc-types.js';
import type { Vector } from '../api/target-data.js';
import type { AbilityRules } from '../asc/state/ability-rules.js';
import type { AscState } from '../asc/state/asc-state.js';
import type { AscWatcher } from '../asc/state/asc-watcher.js';
import type { CallTarget } from '../asc/state/ports.js';
import type { EffectHost } from '../effects/effect-host.js';
import type { LifecycleSubject, Move } from '../machines/lifecycle-table.js';
import type { Definition } from '../validation/definition.js';
import type { FeatureRecord, FeatureState } from './feature.js';
import type { ServerWatcher } from './serving/server-watcher.js';

/** Observes a world from outside its rules: a server, a client, a recorder, an inspector. It has only the hooks that it needs. */
export interface WorldWatcher extends AscWatcher {
  /** A command from outside the world, or from a callback of a server's `accept`, is about to run. */
  command?(target: CallTarget, name: string, args: readonly unknown[]): void;
  /** Something about an ASC has changed. It is called in mid-change, so it may only take note. */
  changed?(asc: AscState): void;
  /** A feature has added, changed or deleted a record. `change` is the feature's own word for it. */
  recordChanged?(feature: FeatureState, record: FeatureRecord, change: string): void;
  ascCreated?(asc: AscState): void;
  /** Something has taken a move of its lifecycle chart, whose actions have yet to run. It may only take note. */
  moved?(subject: LifecycleSubject, move: Move): void;
  /** XState's inspection events, for every actor of the world. */
  inspect?(event: InspectionEvent): void;
  /** Whether `inspect` wants every ASC's actor from its start, with a snapshot after each settled change. */
  readonly readsSnapshots?: boolean;
  /** Stands between the world and its geometry. `ask` gets the answer that the question would otherwise have had. */
  spatialAsked?(name: string, args: readonly unknown[], ask: () => unknown): unknown;
  /** A server has judged a body to stand here, for a client that sees the past. It may only take note. */
  rewound?(asc: Asc, position: Vector): void;
  /** Returns true to drop a tick that the game has asked for, as a paused inspector does. */
  holdsTick?(ms: number): boolean;
  /** `redefine` has found that its patch fits, and has changed nothing yet. */
  redefining?(): void;
  /** These definitions are now in force. Listeners have yet to hear of it, and passives to restart. */
  redefined?(definitions: readonly Definition[]): void;
  /** An error is about to go to `onError`, or to be thrown. It may only take note. */
  errorReported?(error: unknown, host: EffectHost | undefined, ability: AbilityRules | undefined): void;
  /** The outermost call is about to return. */
  settled?(): void;
  /** A tick's own work is done. */
  tickEnded?(): void;
  worldDestroyed?(): void;
  readonly server?: ServerWatcher;
}
