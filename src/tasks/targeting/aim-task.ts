// A running `waitTargetData`, as its own hooks and a server that judges it both see it.
import type { Spatial } from '../../api/spatial-types.js';
import type { TargetData } from '../../api/target-data.js';
import type { Targeter } from '../../api/targeting-types.js';
import { targetData } from '../../asc/state/event-payload.js';
import type { Confirmation, TargetingEvent } from '../../machines/wait-target-data-machine.js';
import type { TaskRun } from '../task-run.js';
import { alwaysProduces, type TargeterRules, type TargetingRun } from './define-targeter.js';

export interface Input {
  readonly targeter: Targeter;
  /** Default `instant`. */
  readonly confirmation?: Confirmation;
  /** The client sends only its confirm, and the server makes the data. Default: what the targeter's definition says. */
  readonly produceOnServer?: boolean;
}

export type Sent =
  | { readonly type: 'target.valid'; readonly name: string; readonly data: TargetData }
  | { readonly type: 'target.cancelled'; readonly name: string };

export interface State {
  /** Whether the targeter has to be stopped. */
  started: boolean;
  /** The targeter's state. */
  own?: unknown;
}

export type Run = TaskRun<Input, void, State, Sent>;

/** A copy of a targeter's value, such as one that has been through JSON, has only the id of its definition. */
export const rulesOf = ({ input, activation }: Run): TargeterRules =>
  activation.world.current(
    (input.targeter as { definition?: TargeterRules }).definition ??
      activation.world.definition('targeter', input.targeter.targeter),
  );

export const tell = (task: Run, event: TargetingEvent): void => void (task.live && task.actor.send(event));

export const serverProduces = (task: Run): boolean =>
  task.input.produceOnServer ?? rulesOf(task).produceOnServer ?? false;

export const clientSees = ({ activation }: Run, id: string): boolean => activation.twin.clientSees?.(id) ?? true;

/**
 * Passes on a targeter's own confirm or cancel. With `produceOnServer` both copies decide alike, so a server then
 * expects its client's reply within `replyTimeout`.
 */
function targeterDecides(task: Run, event: TargetingEvent): void {
  const givesData = 'data' in event && (event.data !== undefined || alwaysProduces(rulesOf(task)));
  const endsWait = event.type === 'targeter.cancel' || (givesData && task.input.confirmation !== 'customMulti');
  if (endsWait && serverProduces(task)) task.activation.twin.expectReply?.(task, givesData ? 'last' : 'cancel');
  tell(task, event);
}

export function targetingOf(task: Run, spatial = task.world.spatial): TargetingRun {
  const { ability, asc, world } = task;
  return {
    rules: rulesOf(task),
    params: task.input.targeter.params as never,
    ability,
    asc,
    world,
    spatial,
    get state() {
      return task.state.own as never;
    },
    set state(own) {
      task.state.own = own;
    },
    get elapsed() {
      return task.elapsed;
    },
    clientSees: ({ id }) => clientSees(task, id),
    confirm: (data) => task.run(() => targeterDecides(task, { type: 'targeter.confirm', data })),
    cancel: () => task.run(() => targeterDecides(task, { type: 'targeter.cancel' })),
    refuse: () => false,
  };
}

export function produce(task: Run, given?: unknown, spatial?: Required<Spatial>): TargetData | undefined {
  const data = given ?? rulesOf(task).produce(targetingOf(task, spatial));
  return data === undefined || data === null
    ? undefined
    : targetData(data, task.label, `the data of the targeter "${rulesOf(task).id}"`);
}
