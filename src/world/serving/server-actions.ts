import type { ActivationResult } from '../../api/ability-types.js';
import { announceFailure, begin } from '../../asc/activation/activate.js';
import { requestEnd } from '../../asc/activation/end.js';
import { firstRefusal, refusal } from '../../asc/checks/activation-checks.js';
import { runInputHook } from '../../asc/input/spec-input.js';
import type { Activation, ActivationRequest, RunningTask } from '../../asc/state/activation.js';
import type { EndCauseName } from '../../asc/state/end-causes.js';
import type { AscWorld } from '../../asc/state/ports.js';
import type { Refusal } from '../../asc/state/refusal.js';
import type { Twin } from '../../asc/state/side.js';
import type { Spec } from '../../asc/state/spec.js';
import type { TaskRun } from '../../tasks/task-run.js';
import type { Json } from '../../validation/json.js';
import type { WorldState } from '../world-state.js';
import { isServed } from './served-side.js';
import type { ServerTimer } from './server-timer.js';

/** Everything that a server does to its world. Recordings hold these names and their arguments. */
export const serverActions = {
  /** A client takes or loses control of an id. */
  control(world: WorldState, id: string, isRemote: boolean): void {
    if (isServed(world.side)) world.side.remote[isRemote ? 'add' : 'delete'](id);
    const asc = world.find(id);
    if (!asc) return;
    asc.control = world.side.controlOf(id);
    world.touch(asc);
  },
  /** The checks count as an action, since they run the game's code, which may roll dice. */
  check: (spec: Spec, request: ActivationRequest): Refusal | undefined => firstRefusal(spec, request),
  refuse: (spec: Spec, found: Refusal): void =>
    void announceFailure(spec.asc, spec.rules, spec.handle, found, { via: 'client' }),
  /** A client has asked for a handle that its ASC no longer has. The game does not hear of that. */
  refuseHandle(world: WorldState, id: string, handle: number): void {
    const asc = world.find(id);
    for (const watcher of asc ? world.watchers : [])
      watcher.activationRefused?.(asc!, undefined, handle, refusal('invalidHandle'), { via: 'client' });
  },
  activate(spec: Spec, request: ActivationRequest, pressed: boolean): ActivationResult {
    spec.inputPressed = pressed;
    return begin(spec, request);
  },
  input(activation: Activation, pressed: boolean): void {
    activation.spec.inputPressed = pressed;
    runInputHook(activation, pressed);
  },
  /** A button goes up because its client has gone. No ability hears of that. */
  release: (spec: Spec): void => void (spec.inputPressed = false),
  signal: (task: RunningTask, data: Json): boolean => task.receive(data),
  end: (activation: Activation, cause: EndCauseName): void => requestEnd(activation, cause),
  /** Gives a twin to an activation that began with no client. */
  pair: (activation: Activation, twin: Twin): void => void (activation.twin = twin),
  rejoin: (task: RunningTask): void => (task as TaskRun).rejoin(),
  touch: ({ world, asc }: Activation): void => world.touch(asc),
  schedule: (timer: ServerTimer, at: number): void => timer.world.clock.schedule(timer, at),
  cancel: (timer: ServerTimer): void => timer.world.clock.cancel(timer),
};

export type ServerAction = keyof typeof serverActions;

/** Carries out an action, and lets a recording write it down. */
export function perform<Name extends ServerAction>(
  world: AscWorld,
  name: Name,
  ...args: Parameters<(typeof serverActions)[Name]>
): ReturnType<(typeof serverActions)[Name]> {
  for (const watcher of (world as WorldState).watchers) watcher.server?.acted(name, args);
  return Reflect.apply(serverActions[name], undefined, args);
}
