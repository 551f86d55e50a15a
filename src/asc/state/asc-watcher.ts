import type { FailedCheck, GameplayEvent } from '../../api/ability-types.js';
import type { EffectWatcher } from '../../effects/effect-host.js';
import type { AbilityRules } from './ability-rules.js';
import type { Activation, Ending } from './activation.js';
import type { AscState } from './asc-state.js';
import type { EndCauseName } from './end-causes.js';
import type { Refusal } from './refusal.js';
import type { Spec } from './spec.js';

/** An attempt that was refused: one of this side, a buffered press that expired, a client's request, or a request to the server. */
export interface RefusedAttempt {
  readonly via?: 'buffer' | 'client' | 'server';
  readonly event?: GameplayEvent | undefined;
}

export type PressDrop = 'replaced' | 'cancelled' | 'blocked' | 'removed';

/** Hears of what did not happen, while the state that explains it still stands. It may only take note. */
export interface AscWatcher extends EffectWatcher {
  activationRefused?(
    asc: AscState,
    rules: AbilityRules | undefined,
    handle: number,
    refusal: Refusal,
    attempt: RefusedAttempt | undefined,
  ): void;
  /** A commit has failed its check, or `canCommit` has said that it would. */
  commitRefused?(activation: Activation, refusal: Refusal, part: 'both' | 'cost' | 'cooldown'): void;
  /** What a check found lacking for a cost that had to be worked out. Working it out again might give another amount. */
  costFellShort?(spec: Spec, shortfalls: NonNullable<FailedCheck['shortfalls']>): void;
  /** A running ability goes on in spite of a cancel. */
  cancelRefused?(activation: Activation, cause: EndCauseName, culprit: Ending['culprit']): void;
  /** A press that waited for these specs will never reach them. */
  pressDropped?(asc: AscState, handles: readonly number[], why: PressDrop): void;
  /** The press that is about to be announced may wait in the buffer. */
  pressMayWait?(): void;
  /** A tick is about to handle the input tags that the ASC has noted. */
  handlingInputTags?(asc: AscState): void;
}
