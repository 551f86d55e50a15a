import type { CueParameters } from '../../api/cue-types.js';
import type { Spatial } from '../../api/spatial-types.js';
import type { TargetData } from '../../api/target-data.js';
import type { LastingCue } from '../../effects/cues.js';
import type { EffectSide } from '../../effects/effect-host.js';
import type { Tag } from '../../tags/tag-table.js';
import type { Json } from '../../validation/json.js';
import type { Activation, ActivationRequest, RunningTask } from './activation.js';
import type { AscState } from './asc-state.js';
import type { Refusal } from './refusal.js';
import type { Spec } from './spec.js';

/** How a client sees the server's world: a fixed time behind. Moments are microseconds of the server's clock. */
export interface ClientView {
  /** The geometry that the client sees at a moment. Its caster stands as it does now. */
  spatialAt(moment: number): Required<Spatial>;
  /** Whether the client still sees an ASC with this id that has since been destroyed. */
  showsDestroyed(id: string): boolean;
}

/** What a client's task owes the server's: its next message, the last, or a cancel. */
export type Reply = 'next' | 'last' | 'cancel';

/** Joins an activation to its copy on the other side of the network. */
export interface Twin {
  /** Which of the two this is. An activation that runs on one side only has `none`. */
  readonly side: 'client' | 'server' | 'none';
  /** Whether this side may cut the activation short. */
  readonly mayEnd: boolean;
  /** Whether this side's buttons and aim are the ones that count. A server's twin hears its client's instead. */
  readonly takesInput: boolean;
  /** False on a client until the server has agreed to it. */
  readonly accepted: boolean;
  /** On a client, whether the server's copy has run first, and so has already paid. */
  serverIsAhead: boolean;
  /** Sends data to the twin of a task, or to the twin itself for ''. On a client, `then` runs in a new prediction window. */
  signal(task: string, data: Json, then?: () => void): void;
  /** On a client, runs `work` as a prediction that stands until the server's copy has ended too. */
  predictEnd?(work: () => void): void;
  /** On a server whose client still runs its copy, how long a message that is a little late is waited for, in milliseconds. */
  readonly holdTime?: number;
  /** On a server, whether the client has been lost and may still come back. */
  readonly awaitsReturn?: boolean;
  /** On a server, whether the client is sent the ASC with this id. */
  clientSees?(id: string): boolean;
  /** On a server that rewinds, the client's view when it last acted on this activation. */
  readonly view?: ClientView | undefined;
  /**
   * On a server, notes that an honest client sends a task something at this point: its `next` message, or the `last` or a
   * `cancel`, which end the task. If that does not come in time, the ability is cancelled.
   */
  expectReply?(task: RunningTask, which: Reply): void;
  /** On a server, notes that the client has sent a task something. */
  replied?(task: RunningTask): void;
  /** On a server, cancels the ability now, because a reply that is due can no longer come. */
  giveUpOnReply?(): void;
  /** A commit has been checked, and is about to pay unless there is a refusal. */
  commitChecked?(refusal: Refusal | undefined): void;
  /** On a server, what it makes of the target data that the client claims for a task. Undefined refuses it. */
  judgeAim?(task: RunningTask, claimed: unknown): TargetData | undefined;
  /** On a server, tells the client that the target data of the open window was refused. */
  targetRefused?(): void;
  /** A step is over: give its tasks what arrived before them. */
  deliver(): void;
  /** The activation has become inactive. */
  ended(): void;
}

/** The twin of every activation that runs on one side only. */
export const noTwin: Twin = Object.freeze({
  side: 'none',
  mayEnd: true,
  takesInput: true,
  accepted: true,
  serverIsAhead: false,
  signal: (_task: string, _data: Json, then?: () => void) => then?.(),
  deliver() {},
  ended() {},
});

/** A world's side of the network: standalone, a server or a client. The rules ask it, and never test the role themselves. */
export interface Side extends EffectSide {
  /** Whether this side grants and removes abilities. */
  readonly decidesSpecs: boolean;
  /** Whether this side runs the game's code that must run once in all: additional costs, and spawning. */
  readonly changesGame: boolean;
  /** Who decides for an ASC when it is made. */
  controlOf(id: string): AscState['control'];
  /** Whether an ability's triggers and `onSpawn` fire on this side. */
  firesTriggers(spec: Spec): boolean;
  /** On a client, whether the server has another definition of this ability, so that only the server can judge it. */
  differsFromServer?(spec: Spec): boolean;
  /** Where a request is carried out: on this side, by asking the other, or nowhere. */
  route(spec: Spec, request: ActivationRequest): 'here' | 'forward' | 'refused';
  /** Why `route` has refused, if it is not the ability's policy. */
  explainRoute?(spec: Spec, request: ActivationRequest): string | undefined;
  /** Asks the other side to start an ability. */
  forward(spec: Spec, request: ActivationRequest): void;
  /** Gives a new activation its twin if it needs one, and calls `start` under the right prediction key. */
  begin(activation: Activation, request: ActivationRequest, start: (activation: Activation) => void): void;
  /** Plays a one-off cue, or leaves it to the server. `by` is the activation that asked, if one did. */
  executeCue(asc: AscState, tag: Tag, parameters: CueParameters, by: Activation | undefined): void;
  /** Holds a lasting cue without starting it, or leaves it to the server. */
  holdCue(asc: AscState, tag: Tag, parameters: CueParameters, by: Activation | undefined): LastingCue | undefined;
}
