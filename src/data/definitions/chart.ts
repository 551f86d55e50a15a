// An ability's chart, as XState's own JSON. Its actions, guards, delays and inputs become functions, and XState does the rest.
import { createMachine } from 'xstate';
import type { Ability } from '../../api/ability-types.js';
import { isObject, text as checkText } from '../../validation/checks.js';
import { didYouMean } from '../../validation/suggest.js';
import { actions, assignedIn } from '../actions/action-list.js';
import { contextValues } from '../actions/chart-actions.js';
import { asData, chartData, inChart } from '../actions/chart-scope.js';
import { guard } from '../actions/conditions.js';
import { abilityScope } from '../formulas/scope.js';
import type { ChartParts, Cursor } from '../reading/cursor.js';
import {
  either,
  fields,
  leaf,
  live,
  named,
  oneOrMany,
  recordOf,
  type DataOf,
  type DataOfFields,
  type Description,
} from '../reading/description.js';
import { fillerOf, type Getter } from '../reading/later.js';
import { readFormula } from '../reading/read-formula.js';
import { flag, json, looksLikeFormula, oneOf, text } from '../values/basics.js';
import { taskEvents } from '../values/built-in-tasks.js';
import { taskCall } from '../values/task-call.js';
import { checkTargets } from './chart-targets.js';

const remarks = {
  description: [leaf((value) => value, { type: 'string' }), 'For readers.'],
  meta: [json, 'For tools.'],
} as const;
const target = oneOrMany(leaf(checkText, { type: 'string' }));

const transitionFields = fields({
  target: [target, 'The state to go to: a sibling, .child or #id.'],
  guard: [guard, 'A formula that starts with =, or the name of a guard.'],
  actions: [actions, 'What to do on the way.'],
  reenter: [flag, 'Leaves the state and enters it again, even for a target inside it.'],
  ...remarks,
});
const transition = either({ text, transitionFields }, (value) =>
  typeof value === 'string' ? 'text' : 'transitionFields',
);
const transitions = named('transitions', () => oneOrMany(transition));

const call = taskCall({
  onDone: [transitions, 'When the task finishes. Its result is event.output.'],
  onError: [transitions, 'When it throws.'],
  onSnapshot: [transitions, 'When its snapshot changes.'],
});
const invoke: typeof call = {
  ...call,
  read(value, outer) {
    let read: Record<string, unknown> = {};
    const input = outer.make(isObject(value) && value['input'], (at) => {
      read = { ...(call.read(value, at) as object) };
      const fill = fillerOf(read['input']);
      return fill ? inChart(fill) : {};
    });
    return typeof input === 'function' ? { ...read, input } : read;
  },
};

/** A chart may have events of its own, so only one that is nearly a task's counts as misspelt. */
function checkEvent(type: string, at: Cursor): void {
  if (taskEvents.includes(type) || type.endsWith('*')) return;
  const hint = didYouMean(
    type,
    taskEvents.filter((each) => each.split('.')[0] === type.split('.')[0]!.toLowerCase()),
  );
  if (hint) at.mistake(`is an event that no task sends.${hint}`, true);
}

function checkDelay(key: string, at: Cursor): void {
  const { values, chart } = at.setting;
  if (+key < 0) return at.mistake('is a negative time.', true);
  if (!Number.isNaN(+key) || values!.has(key)) return;
  if (!looksLikeFormula(key) || /^\w+$/.test(key))
    return at.mistake(`names the unknown value "${key}".${didYouMean(key, values!)}`, true);
  chart!.delays[key] = at.make(key, (inner) => inChart(readFormula(key, inner, true)?.evaluate ?? Number, 0));
}

function checkStateName(name: string, at: Cursor): void {
  if (name === '__proto__') at.taken(true);
}

const handlers = recordOf(transitions, checkEvent);
const on: typeof handlers = {
  ...handlers,
  schema: (writer) => ({
    ...handlers.schema(writer),
    properties: Object.fromEntries(taskEvents.map((type) => [type, transitions.schema(writer)])),
  }),
};

const stateFields = {
  id: [text, 'For targets that start with #.'],
  type: [oneOf('atomic', 'compound', 'parallel', 'final', 'history'), 'A final state at the top ends the ability.'],
  initial: [transition, 'The child state to start in.'],
  entry: [actions, 'What to do on entering.'],
  exit: [actions, 'What to do on leaving, also in a cancel.'],
  invoke: [named('invoke', () => oneOrMany(invoke)), 'Tasks that run for as long as the state lasts.'],
  on: [on, 'Transitions by event.'],
  after: [recordOf(transitions, checkDelay), "Transitions by time: milliseconds, a value's name or a formula."],
  always: [transitions, 'Taken as soon as a guard passes.'],
  onDone: [transitions, 'When its child states have finished.'],
  history: [oneOf('shallow', 'deep'), 'For a history state.'],
  target: [target, 'Where a history state leads the first time.'],
  output: [chartData, 'The result of a final state, or of the chart.'],
  tags: [oneOrMany(text), "XState's tags of the state. They are not gameplay tags."],
  ...remarks,
} as const;

export interface StateData extends DataOfFields<typeof stateFields, never> {
  readonly states?: Readonly<Record<string, StateData>>;
}

const states: Description<Readonly<Record<string, StateData>>> = named('states', () =>
  recordOf(fields({ ...stateFields, states: [states, 'Child states, by name.'] }), checkStateName),
);

const startingContext =
  (fill: Getter): object =>
  ({ input }: { input?: { ability?: Ability } }): unknown =>
    input?.ability ? fill(abilityScope(input.ability, {}, input.ability.event)) : {};
const fromEditor = [json, "Written by Stately's editor, and ignored."] as const;

const root = fields({
  ...stateFields,
  states: [states, 'Its states, by name.'],
  context: [asData(live(contextValues), startingContext), 'What each cast starts with, and assign changes.'],
  version: [text, "The chart's version."],
  schemas: fromEditor,
  types: fromEditor,
});

export type ChartData = DataOf<typeof root>;

export const chart: Description<ChartData> = named('chart', () => ({
  ...root,
  read(value, outer) {
    const parts: ChartParts = { actors: {}, actions: {}, guards: {}, delays: {} };
    const declared = isObject(value) && isObject(value['context']) ? Object.keys(value['context']) : [];
    const at = outer.with({
      chart: parts,
      within: 'cast',
      noun: 'a chart',
      names: ['level', 'values', 'caller', 'source', 'target', 'cast', 'context', 'event'],
      // The game's own actions may assign anything.
      contextKeys: outer.catalog.known.actions ? undefined : new Set([...declared, ...assignedIn(value)]),
    });
    const [sound, config] = at.trial(() => {
      const read = root.read(value, at) as Record<string, unknown>;
      checkTargets(value, at);
      return read;
    });
    if (!sound) return undefined;
    const { schemas: _schemas, types: _types, ...kept } = config;
    return at.check((_, owner, path) => {
      try {
        return createMachine(kept as never, parts as never);
      } catch (error) {
        throw new Error(`${owner}: ${path}: ${(error as Error).message}`, { cause: error });
      }
    }, value);
  },
}));
