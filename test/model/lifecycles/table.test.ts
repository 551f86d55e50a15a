import { expect, test } from 'vitest';
import {
  defineLifecycle,
  runLifecycle,
  takeMove,
  type Lifecycle,
  type LifecycleState,
  type LifecycleSubject,
} from '../../../src/machines/lifecycle-table.js';
import { stepChart } from '../chart-model.js';
import { lifecycles } from '../machine-exports.js';

function rowsOf({ initial }: Lifecycle): Set<LifecycleState> {
  const rows = new Set([initial]);
  for (const row of rows) for (const move of Object.values(row.on)) rows.add(move!.target);
  return rows;
}

test.each(lifecycles)("the table of %s agrees with XState's interpreter for every state and event", (_, lifecycle) => {
  const { chart } = lifecycle;
  const rows = [...rowsOf(lifecycle)];
  const tags = rows.flatMap(({ snapshot }) => [...snapshot.tags]);
  for (const row of rows) {
    const { value } = row.snapshot;
    for (const tag of tags) expect(row).toHaveProperty(tag, chart.resolveState({ value, context: {} }).hasTag(tag));
    for (const type of chart.events.filter((each) => each !== '*')) {
      const state = { value };
      let taken = false;
      const actions = stepChart(chart, state, { type }, (report) => {
        taken ||= report.type === '@xstate.microstep' && report._transitions.length > 0;
      });
      const move = row.on[type];
      expect(move && { value: move.target.snapshot.value, actions: move.actions }, `${type} in ${row.name}`).toEqual(
        taken ? { ...state, actions } : undefined,
      );
    }
  }
});

function createDoor() {
  const { initial } = defineLifecycle({
    initial: 'shut',
    states: { shut: { on: { push: 'open', pull: {} } }, open: { entry: 'creak', on: { pull: 'shut' } } },
  });
  const heard: string[] = [];
  const world: LifecycleSubject['world'] = {
    report: (error) => heard.push(String(error)),
    moved: (_, { event, target }) => heard.push(`${event} to ${target.name}`),
  };
  return { door: { state: initial, label: 'The door', world }, heard };
}

test('an event with no entry is reported and changes nothing, and one that is ignored is a move', () => {
  const { door, heard } = createDoor();
  expect(['pull', 'push', 'push'].map((event) => takeMove<string>(door, event))).toEqual([[], ['creak'], []]);
  expect(door.state.name).toBe('open');
  expect(heard).toEqual([
    'pull to shut',
    'push to open',
    'Error: The door: "push" cannot happen in the state "open". This is a fault in xstate-abilities.',
  ]);
});

test('an action finds the new state written, so it may send the next event', () => {
  const { door, heard } = createDoor();
  const move = runLifecycle<LifecycleSubject>({ creak: (subject) => move(subject, 'pull') });
  move(door, 'push');
  expect(heard).toEqual(['push to open', 'pull to shut']);
});
