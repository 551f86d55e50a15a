import type { TagName } from '../validation/register.js';
import type { Ability, ActivationFailure, ActivationRefusal, GameplayEvent, InputId } from './ability-types.js';
import type { AbilityDefinition } from './definition-types.js';
import type { EffectEvent } from './effect-events.js';
import type { TargetData } from './target-data.js';

/** An animation that an ASC is playing. Times are milliseconds. */
export interface MontageInfo {
  /** The montage's id. */
  readonly montage: string;
  readonly rate: number;
  /** Where on its timeline it began. */
  readonly position: number;
  /** The world's time then. */
  readonly startedAt: number;
  readonly section: string | undefined;
}

/** Why a montage stopped. */
export type MontageOutcome = 'completed' | 'interrupted' | 'cancelled';

/** What ended an ability. Later releases may add kinds. */
export type EndCause =
  | {
      readonly kind:
        | 'finished'
        | 'ended'
        | 'cancelled'
        | 'retriggered'
        | 'removed'
        | 'destroyed'
        | 'redefined'
        | 'error'
        | 'server'
        | 'client'
        | 'network'
        | 'graceExpired';
    }
  /** Another ability, an effect's start or end, or the loss of the tag that triggered it. `id` names which. */
  | { readonly kind: 'ability' | 'effect' | 'tag'; readonly id: string }
  /** A commit failed, or the server rejected the predicted activation. */
  | {
      readonly kind: 'failedCommit' | 'rejected';
      readonly reason: ActivationRefusal;
      readonly tags: readonly TagName[];
    };

/**
 * Why a prediction was undone: a failed check or commit, refused target data, or an end of the server's copy that came
 * first.
 */
export type RejectionReason = ActivationRefusal | 'targetRefused' | 'cancelled' | 'ended';

interface SpecEventFields {
  readonly ability: AbilityDefinition;
  /** The spec's handle. */
  readonly handle: number;
}

interface ActivationEventFields extends SpecEventFields {
  readonly instance: Ability;
}

type Button =
  { readonly inputId: InputId; readonly tag?: undefined } | { readonly tag: TagName; readonly inputId?: undefined };

/** Everything that `asc.on` can listen to. */
export type AscEvent =
  | EffectEvent
  | ({ readonly type: 'ability.given' } & SpecEventFields)
  | ({ readonly type: 'ability.removed' } & SpecEventFields)
  | ({ readonly type: 'spec.changed' } & SpecEventFields)
  /** `resumed` is there when a client carries on with a cast that the server was running already. */
  | ({ readonly type: 'ability.activated'; readonly resumed?: true } & ActivationEventFields)
  | ({ readonly type: 'ability.committed' } & ActivationEventFields)
  /** `ability` is undefined for a handle that names no spec, and `handle` is 0 for a definition that was not granted. */
  | ({
      readonly type: 'ability.failed';
      readonly ability: AbilityDefinition | undefined;
      readonly handle: number;
    } & ActivationFailure)
  | ({ readonly type: 'ability.cancellableChanged'; readonly cancellable: boolean } & ActivationEventFields)
  | ({
      readonly type: 'ability.ended';
      readonly cancelled: boolean;
      readonly cause: EndCause;
      readonly output: unknown;
    } & ActivationEventFields)
  /** Sent after the abilities that the event triggers have been tried. */
  | ({ readonly type: 'gameplay.event'; readonly tag: TagName } & GameplayEvent)
  /** A button of this side has gone down, named by its id or its input tag. It is sent before abilities hear of it. */
  | ({ readonly type: 'input.pressed' } & Button)
  | ({ readonly type: 'input.released' } & Button)
  /** `confirmInput` or `cancelInput` was called, or a press that `bindInput` turns into one. */
  | { readonly type: 'input.confirmed' }
  | { readonly type: 'input.cancelled' }
  | ({ readonly type: 'montage.started' } & MontageInfo)
  | ({ readonly type: 'montage.stopped'; readonly outcome: MontageOutcome } & MontageInfo)
  /** On a client, the server's answer to a predicted activation. */
  | ({ readonly type: 'prediction.settled'; readonly accepted: boolean } & SpecEventFields)
  /** On a client, a prediction window has been undone: that of an activation, or of an input or an aim. */
  | ({ readonly type: 'prediction.rejected'; readonly reason: RejectionReason } & Omit<ActivationFailure, 'reason'> &
      SpecEventFields)
  /** On a server, a client's target data was refused. `data` is undefined if it was malformed or the server's to make. */
  | ({
      readonly type: 'target.refused';
      /** The targeter's id. */
      readonly targeter: string;
      readonly reason: string;
      readonly data: TargetData | undefined;
    } & ActivationEventFields)
  /** The last event of an ASC. */
  | { readonly type: 'asc.destroyed' };

/** The event of one type. */
export type AscEventOf<Type extends AscEvent['type']> = Extract<AscEvent, { type: Type }>;

export const ascEventTypes: readonly AscEvent['type'][] = [
  'ability.given',
  'ability.removed',
  'spec.changed',
  'ability.activated',
  'ability.committed',
  'ability.failed',
  'ability.cancellableChanged',
  'ability.ended',
  'attribute.changed',
  'tag.changed',
  'effect.applied',
  'effect.appliedBySelf',
  'effect.removed',
  'effect.stackChanged',
  'effect.blocked',
  'gameplay.event',
  'input.pressed',
  'input.released',
  'input.confirmed',
  'input.cancelled',
  'montage.started',
  'montage.stopped',
  'prediction.settled',
  'prediction.rejected',
  'target.refused',
  'asc.destroyed',
];
