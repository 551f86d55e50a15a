// What the rules of an ASC need from the layers above them. Those layers implement it, so no import points upwards.
import type { AnyActorRef, AnyEventObject, AnyMachineSnapshot, InspectionEvent } from 'xstate';
import type { World } from '../../api/world-types.js';
import type { EffectHooks, EffectHost, EffectWorld } from '../../effects/effect-host.js';
import type { LifecycleSubject, Move } from '../../machines/lifecycle-table.js';
import type { Definition } from '../../validation/definition.js';
import type { AbilityRules } from './ability-rules.js';
import type { Activation, Ending, RunningTask } from './activation.js';
import type { AscState } from './asc-state.js';
import type { AscWatcher } from './asc-watcher.js';
import type { BoundTags } from './bound-tags.js';
import type { Side } from './side.js';
import type { Spec } from './spec.js';

/** An ability instance, as its activation sees it: the actor that runs the ability's chart. */
export interface Body {
  /** It is made when it is first asked for. */
  readonly actor: AnyActorRef;
  /** The activation that its chart is running. */
  readonly activation: Activation | undefined;
  /** A retriggered activation that waits for that one to end. */
  successor: Activation | undefined;
  /** Whether its context has been filled, which `keepContext` does only once. */
  readonly used: boolean;
  /** Whether the chart's exit actions are running. */
  readonly exiting: boolean;
  /** The first step of an activation. */
  enter(activation: Activation): void;
  /** An idle chart takes its mail at once, and one in mid-step when that step is over. */
  post(event: AnyEventObject | undefined, source: AnyActorRef | undefined): void;
  /** Takes the mail that waits. */
  drain(): void;
  /** Runs the chart's exit actions. */
  exit(cancelled: boolean): void;
  clearTimers(activation: Activation): void;
  /** Becomes inactive, even if the chart could not be left in good order. */
  vacate(): void;
  /** Stops an activation's tasks and other children, newest first. */
  stopChildren(activation: Activation): void;
  /** Takes a snapshot from a save or a server, and runs no action. Without one it is as good as new. */
  restore(snapshot?: AnyMachineSnapshot, activation?: Activation): void;
  /** Takes on a new definition as soon as it is idle. `keep` turns what `keepContext` has kept into a snapshot of the new chart. */
  adopt(rules: AbilityRules, keep: (old: AnyMachineSnapshot, spec: Spec) => AnyMachineSnapshot | undefined): void;
  /** Stops its actor for good. */
  retire(outcome?: Ending): void;
}

/** What an activation or an effect sets off further up. */
export interface AscHooks extends EffectHooks {
  createInstance(spec: Spec, id: string): Body;
  /** An activation is through its last step: its spec may now go, or its successor start. */
  afterEnd(activation: Activation): void;
}

/** What stands behind an ASC's actor. */
export interface AscDriver {
  /** It is made when it is first asked for. */
  readonly actor: AnyActorRef;
  /** How many ability instances it has. */
  readonly instances: number;
  addChild(child: Body): void;
  removeChild(child: Body): void;
  /** Shows inspectors an event that the ASC takes without its actor's `send`. */
  showEvent(event: AnyEventObject): void;
  /** Gives subscribers and inspectors the snapshot, if it has changed. */
  publish(): void;
  /** Publishes the last snapshot, and stops the actor. */
  retire(): void;
}

/** Who a call from outside was made on. Undefined is the world. */
export type CallTarget = AscState | Activation | AnyActorRef | undefined;

/** The world, as an ASC sees it. */
export interface AscWorld extends EffectWorld {
  readonly api: World;
  readonly side: Side;
  readonly hooks: AscHooks;
  readonly watchers: readonly AscWatcher[];
  readonly ignoreCosts: boolean;
  readonly ignoreCooldowns: boolean;
  readonly definitions: { readonly all: readonly Definition[] };
  /** While it is set, `random()` asks it, and the world's generator stays as it is. */
  standInRoll: (() => number) | undefined;
  readonly boundTags: WeakMap<AbilityRules, BoundTags>;
  /** What has work at the start of the next tick: tasks to end by name, then input tags. */
  readonly nameRequests: Set<Activation>;
  readonly inputRequests: Set<AscState>;
  /** The ASCs that have a buffered press, and those of them that have changed since it was last tried. */
  readonly bufferedPresses: Set<AscState>;
  readonly pressesToRetry: Set<AscState>;
  /** The tasks that have work at the end of every tick. */
  readonly tickingTasks: Set<RunningTask>;
  /** The activation whose body is running. */
  readonly running: Activation | undefined;
  /** Whether a watcher takes XState's inspection events, and whether one wants every ASC's snapshots among them. */
  readonly inspected: boolean;
  readonly snapshotsRead: boolean;
  inspect(event: InspectionEvent): void;
  /** Runs `work` as one call. When the outermost returns, everything has settled, and an error that nobody took is rethrown. */
  call<Args extends unknown[], T>(work: (...args: Args) => T, ...args: Args): T;
  /** Tells watchers of a command that is about to run, if it comes from outside the world. */
  noteCommand(target: CallTarget, name: string, a?: unknown, b?: unknown, c?: unknown): void;
  /** Runs `work` under a prediction key and on behalf of an activation, with that one's lineage, and puts all back afterwards. */
  inFrame<Arg, T>(key: number, running: Activation | undefined, work: (arg: Arg) => T, arg?: Arg): T;
  moved(subject: LifecycleSubject, move: Move): void;
  report(error: unknown, host?: EffectHost, ability?: AbilityRules): void;
  /** Runs the game's code. A throw is reported, and goes no further. */
  contain(work: () => void, host?: EffectHost): void;
  /** A body has been moved by `spatial.move`, or has come or gone. */
  bodyChanged(asc: AscState): void;
  find(id: string): AscState | undefined;
  stateOf(asc: unknown, owner: string, path: string): AscState;
  /** An ASC has been destroyed, and its id is free again. */
  forget(asc: AscState): void;
}

/** Runs what an event to one of the world's actors sets off, as one command. */
export function handleEvent(world: AscWorld, actor: AnyActorRef, event: AnyEventObject, run: () => void): void {
  world.noteCommand(actor, 'send', event);
  world.call(run);
}
