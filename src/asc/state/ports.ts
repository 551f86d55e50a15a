import type { AnyActorRef, AnyEventObject, InspectionEvent } from 'xstate';
import type { World } from '../../api/world-types.js';
import type { EffectHost, EffectWorld } from '../../effects/effect-host.js';
import type { Json } from '../../validation/json.js';
import type { AbilityRules } from './ability-rules.js';
import type { Activation, ActivationRequest, RunningTask } from './activation.js';
import type { AscState } from './asc-state.js';
import type { BoundTags } from './bound-tags.js';
import type { Spec } from './spec.js';

/** Joins an activation to its twin on the other side of the network. */
export interface Twin {
  /** Which of the two this is. */
  readonly side: 'client' | 'server';
  /** On a client, whether the server's copy is ahead, and so has already paid. */
  follows: boolean;
  /** On a client, whether the server has agreed to it. */
  readonly accepted: boolean;
  /** Sends data to the twin of a task, or to the twin itself for ''. On a client, `then` runs in a new prediction window. */
  signal(task: string, data: Json, then?: () => void): void;
  /** A step is over: give its tasks what arrived before them. */
  deliver(): void;
  /** The activation has become inactive. */
  ended(): void;
}

/** What a server or a connected client adds to activation. */
export interface Network {
  /** Asks the other side to start an ability. */
  forward(spec: Spec, request: ActivationRequest): void;
  /** Pairs a new activation with the other side if need be, and calls `start` under the right prediction key. */
  begin(activation: Activation, request: ActivationRequest, start: () => void): void;
}

/** Who a call from outside was made on. */
export type CallTarget = AscState | Activation | AnyActorRef | undefined;

/** The world, as an ASC sees it. */
export interface AscWorld extends EffectWorld {
  readonly api: World;
  readonly ignoreCosts: boolean;
  readonly ignoreCooldowns: boolean;
  readonly inspectors: readonly ((event: InspectionEvent) => void)[];
  readonly boundTags: Map<AbilityRules, BoundTags>;
  /** What has work at the start of the next tick: tasks to end by name, then input tags. */
  readonly nameRequests: Set<Activation>;
  readonly inputRequests: Set<AscState>;
  /** The tasks that have work at the end of every tick. */
  readonly followers: Set<RunningTask>;
  network: Network | undefined;
  /** The activation whose body is running. */
  running: Activation | undefined;
  /** How many calls are in progress. Whoever raises it must call `leave`. */
  depth: number;
  /** Told of each call that comes from outside, before it runs. */
  recorder: ((target: CallTarget, name: string, args: readonly unknown[]) => void) | undefined;
  /** Ends a call. The outermost one tells subscribers, and rethrows an error that nobody took. */
  leave(): void;
  report(error: unknown, host?: EffectHost, ability?: AbilityRules): void;
  find(id: string): AscState | undefined;
  stateOf(asc: unknown, owner: string, path: string): AscState;
  /** An ASC has been destroyed, and its id is free again. */
  forget(asc: AscState): void;
}

/** Runs what an event sets off as one call, so that everything has settled when the outermost returns. */
export function handleEvent(world: AscWorld, actor: AnyActorRef, event: AnyEventObject, run: () => void): void {
  if (world.depth === 0) world.recorder?.(actor, 'send', [event]);
  world.depth++;
  try {
    run();
  } finally {
    world.leave();
  }
}
