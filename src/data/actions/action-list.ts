// A list of actions. In a chart each is read as an XState action, and elsewhere as a step.
import { enqueueActions } from 'xstate';
import { activationOf } from '../../asc/activation/ability-api.js';
import { suppliedToCharts } from '../../asc/authoring/chart-actions.js';
import { anything, isObject } from '../../validation/checks.js';
import type { Json } from '../../validation/json.js';
import { caseSchema, choose, namesSchema } from '../reading/choice.js';
import type { Cursor } from '../reading/cursor.js';
import { either, fields, has, leaf, listOf, live, named, oneOrMany, type Description } from '../reading/description.js';
import { getterOf, Later, type Getter } from '../reading/later.js';
import { json } from '../values/basics.js';
import type { ActionEntry, ActionTable, ReadParams, Step } from './action.js';
import { ascActions } from './asc-actions.js';
import { castActions } from './cast-actions.js';
import { chartActions } from './chart-actions.js';
import { argsOf, inChart, labelled, chartData, type ChartArgs } from './chart-scope.js';
import { condition } from './conditions.js';
import { effectActions } from './effect-actions.js';

export const builtInActions: ActionTable = { ...castActions, ...effectActions, ...ascActions, ...chartActions };

export type ActionData =
  | string
  | { readonly type: string; readonly params?: Json }
  | { readonly if: string; readonly then?: ActionsData; readonly else?: ActionsData };
export type ActionsData = ActionData | readonly ActionData[];

const places = { cast: 'a running ability', chart: 'a chart', execution: 'an execution' };

function readBuiltIn(name: string, entry: ActionEntry, params: unknown, nameAt: Cursor, at: Cursor): unknown {
  const { needs } = entry;
  const { chart, within } = at.setting;
  if (needs && !(needs === 'chart' ? chart : within === needs))
    return nameAt.mistake(`is the action "${name}", which works only in ${places[needs]}.`);
  const [sound, read] = at.trial(() => entry.params.read(params ?? {}, at) as ReadParams);
  if (!sound) return undefined;
  if (read instanceof Later) return at.mistake('must be an object, whose fields may be formulas.');
  if (chart && name in suppliedToCharts.actions) return { type: name };
  if (chart && entry.inChart) return entry.inChart(read, at);
  const step = at.attempt(() => entry.step!(read, at));
  return step && chart ? labelled(name, inChart(step)) : step;
}

function readOwn(name: string, own: (args: object, params: unknown) => void, params: unknown, at: Cursor): unknown {
  const { chart } = at.setting;
  if (chart) {
    chart.actions[name] = own;
    return { type: name, params: chartData.read(params, at) };
  }
  if ('resolve' in own)
    return at.mistake(`is for "${name}", which is one of XState's own actions and works only in a chart.`);
  const get = getterOf(live(json).read(params, at));
  return ((scope) => own(argsOf(scope), get(scope))) satisfies Step;
}

function readCall(type: unknown, params: unknown, nameAt: Cursor, paramsAt: Cursor): unknown {
  // Stately's editor writes XState's own actions with this prefix.
  const chosen = choose(
    'actions',
    builtInActions,
    typeof type === 'string' ? type.replace(/^xstate\./, '') : type,
    nameAt,
  );
  if (!chosen) return undefined;
  const { name, builtIn, own } = chosen;
  return builtIn ? readBuiltIn(name, builtIn, params, nameAt, paramsAt) : readOwn(name, own as never, params, paramsAt);
}

const bare: Description<string> = {
  read: (value, at) => readCall(value, undefined, at, at.with({}, `${at.label}.params`)),
  schema: () => namesSchema(builtInActions),
};

const callFields = fields(
  {
    type: [leaf(anything, namesSchema(builtInActions)), "The action's name."],
    params: [leaf(anything, {}), 'Its parameters. A value that starts with = is a formula.'],
  },
  'type',
);
const call: Description = {
  read(value, at) {
    const { type, params } = callFields.read(value, at) as ReadParams;
    return type === undefined ? undefined : readCall(type, params, at.into('type'), at.into('params'));
  },
  schema: (writer) => ({
    ...callFields.schema(writer),
    allOf: Object.entries(builtInActions).map(([name, { params }]) =>
      caseSchema('type', name, { type: 'object', properties: { params: params.schema(writer) } }),
    ),
  }),
};

/** Runs steps in order. Once its ability has ended, as after a failed commit, the rest are skipped. */
export const inOrder =
  (steps: readonly Step[]): Step =>
  (scope, execution) => {
    const activation = scope.ability && activationOf(scope.ability);
    for (const step of steps) if (activation?.acts !== false) step(scope, execution);
  };

function branchInChart(text: string, holds: Getter, then: readonly unknown[], otherwise: readonly unknown[]): object {
  const pick = inChart((scope) => (holds(scope) ? then : otherwise), []);
  const branch = enqueueActions((args) =>
    pick(args as unknown as ChartArgs).forEach((each) => args.enqueue(each as never)),
  );
  return Object.assign(branch, { type: `if ${text.replace(/^=/, '')}` });
}

const branch = named('branch', (): Description => {
  const written = fields(
    {
      if: [condition, 'A formula, or the name of a guard.'],
      then: [actions, 'What to do if it holds.'],
      else: [actions, 'What to do if not.'],
    },
    'if',
  );
  return {
    ...written,
    read(value, at) {
      const [sound, read] = at.trial(() => written.read(value, at) as { if: Getter; then?: Step[]; else?: Step[] });
      if (!sound) return undefined;
      const { if: holds, then = [], else: otherwise = [] } = read;
      if (at.setting.chart) return branchInChart((value as { if: string }).if, holds, then, otherwise);
      const [first, second] = [inOrder(then), inOrder(otherwise)];
      return ((scope, execution) => (holds(scope) ? first : second)(scope, execution)) satisfies Step;
    },
  };
});

const forms = either({ bare, call, branch }, (value) =>
  !isObject(value) ? 'bare' : ['if', 'then', 'else'].some((key) => has(value, key)) ? 'branch' : 'call',
);

export const oneAction: Description<ActionData> = named('action', () => ({
  schema: forms.schema,
  read(value, at) {
    // Checks and values are worked out at any time, so only an action may roll.
    const rolling = at.setting.names.includes('random') ? at : at.with({ names: [...at.setting.names, 'random'] });
    return rolling.make(value, (inner) => forms.read(value, inner) ?? {});
  },
}));

/** One action or a list of them, which is always read as a list. */
export const actions: Description<ActionsData> = named('actions', () => ({
  ...oneOrMany(oneAction),
  read: (value, at) => (Array.isArray(value) ? listOf(oneAction).read(value, at) : [oneAction.read(value, at)]),
}));

/** The names that `assign` gives a value to, anywhere in some data. */
export function assignedIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  const { type, params } = value as ReadParams;
  const assigns = (type === 'assign' || type === 'xstate.assign') && isObject(params);
  return assigns ? Object.keys(params) : Object.values(value).flatMap(assignedIn);
}
