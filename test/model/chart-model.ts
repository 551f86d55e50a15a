import { createActor, type AnyEventObject, type AnyStateMachine, type InspectionEvent, type StateValue } from 'xstate';

export type Inspector = (event: InspectionEvent) => void;

/** Takes one step of a chart that serves as a model. Returns the names of the actions that it ran. */
export function stepChart(
  chart: AnyStateMachine,
  state: { value: StateValue },
  event: AnyEventObject,
  inspect?: Inspector,
): string[] {
  const actions: string[] = [];
  const snapshot = chart.resolveState({ value: state.value, context: {} });
  if (snapshot.status !== 'active') return actions;
  const actor = createActor(chart, {
    snapshot,
    inspect(report) {
      if (report.type === '@xstate.action') actions.push(report.action.type);
      inspect?.(report);
    },
  }).start();
  actor.send(event);
  state.value = actor.getSnapshot().value;
  return actions;
}
