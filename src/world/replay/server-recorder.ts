import { Activation, type ActivationRequest } from '../../asc/state/activation.js';
import type { Refusal } from '../../asc/state/refusal.js';
import { Spec } from '../../asc/state/spec.js';
import type { Timer } from '../../kernel/timer.js';
import { TaskRun } from '../../tasks/task-run.js';
import { isServed } from '../serving/served-side.js';
import { ServerTimer } from '../serving/server-timer.js';
import type { ServerHook } from '../serving/server-watcher.js';
import type { WorldState } from '../world-state.js';
import type { CallEncoder } from './call-encoder.js';
import type { Invocation, ServedRecord } from './recording-format.js';

/** Names each hook by how many of its kind the call has had, which is the same in a replay. */
export class HookCounter {
  private readonly counts = new Map<ServerHook, number>();

  next(hook: ServerHook): string {
    const count = (this.counts.get(hook) ?? 0) + 1;
    this.counts.set(hook, count);
    return `${hook} ${count}`;
  }

  reset(): void {
    this.counts.clear();
  }
}

/** What a server's action is done to. With no field it is the world. */
export interface ActionTarget {
  readonly asc?: string;
  readonly spec?: number;
  readonly activation?: number;
  /** Its serial. */
  readonly task?: number;
  readonly timer?: number;
}

/** Undefined for a world that has nothing to do with clients at present. */
export function saveServed(world: WorldState, idOf: (timer: Timer) => number): ServedRecord | undefined {
  const activations = [...world.ascs.values()].flatMap((asc) => [...asc.activations]);
  const records = [...world.features.values()].flatMap((feature) => [...feature.records.values()]);
  const served: ServedRecord = {
    remote: isServed(world.side) ? [...world.side.remote] : [],
    twins: activations.filter(({ twin }) => twin.side === 'server').map(({ id }) => id),
    rewound: records.filter(({ view }) => view).map(({ id }) => id),
    timers: world.clock.heap
      .filter((timer) => timer instanceof ServerTimer)
      .map((timer) => [idOf(timer), timer.exact, timer.order]),
  };
  return Object.values(served).some(({ length }) => length > 0) ? served : undefined;
}

/** Leaves out what only the server itself reads of an action's arguments. */
function forRules(name: string, [first, ...rest]: readonly unknown[]): readonly unknown[] {
  if (name === 'check' || name === 'activate') return [{ event: (first as ActivationRequest).event }, ...rest];
  if (name === 'refuse') return [{ reason: (first as Refusal).reason, tags: (first as Refusal).tags }];
  return name === 'pair' ? [] : [first, ...rest];
}

/** Writes down a server's actions. */
export class ActionEncoder {
  private readonly timerIds = new WeakMap<Timer, number>();
  private timers = 0;

  constructor(private readonly encoder: CallEncoder) {}

  readonly idOf = (timer: Timer): number => {
    if (!this.timerIds.has(timer)) this.timerIds.set(timer, ++this.timers);
    return this.timerIds.get(timer)!;
  };

  encode(name: string, [target, ...args]: readonly unknown[]): Invocation {
    return { ...this.encoder.call(undefined, name, forRules(name, args)), on: { ...this.target(target) } };
  }

  private target(target: unknown): ActionTarget {
    if (target instanceof Spec) return { asc: target.asc.id, spec: target.handle };
    if (target instanceof Activation) return { asc: target.asc.id, activation: target.id };
    if (target instanceof TaskRun) return { ...this.target(target.activation), task: target.serial };
    return target instanceof ServerTimer ? { timer: this.idOf(target) } : {};
  }
}
