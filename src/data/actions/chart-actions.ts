// XState's own actions.
import { assign, emit, raise, spawnChild, stopChild } from 'xstate';
import { isObject } from '../../validation/checks.js';
import type { Cursor } from '../reading/cursor.js';
import { either, live, recordOf, andThen, type Description } from '../reading/description.js';
import { getterOf } from '../reading/later.js';
import { json, jsonObject, nonNegative, text } from '../values/basics.js';
import { childId, taskCall } from '../values/task-call.js';
import { needing, paramsOf, type ActionTable } from './action.js';
import { inChart } from './chart-scope.js';

function checkContextKey(key: string, at: Cursor): void {
  if (key === 'ability' || key === '__proto__') at.taken(true);
}

export const contextValues = recordOf(json, checkContextKey);

/** XState's types are for charts that are written in code. */
const loose = (value: unknown, alone?: unknown): never => inChart(getterOf(value), alone) as never;

const wholeEvent: Description = {
  ...jsonObject,
  read(value, at) {
    if (isObject(value)) text.read(value['type'], at.into('type'));
    return jsonObject.read(value, at);
  },
};
const event: Description = either({ type: andThen(text, (type) => ({ type })), wholeEvent }, (value) =>
  typeof value === 'string' ? 'type' : 'wholeEvent',
);
const eventField = [event, 'Its type, or an object with a type.'] as const;
const someEvent = (given: unknown): never => loose(given, { type: (given as { type?: unknown }).type });

export const chartActions: ActionTable = {
  assign: {
    about: 'Changes the context. Outside a chart, the context lasts for this list of actions.',
    params: { ...live(contextValues), read: (value, at) => contextValues.read(value, at.with({ live: true })) },
    step(params) {
      const get = getterOf<object>(params);
      return (scope) => void (scope.context = { ...(scope.context as object), ...get(scope) });
    },
    inChart: (params) => assign(loose(params, {})),
  },
  ...needing('chart', {
    raise: {
      about: 'Sends an event to this chart.',
      params: paramsOf({ event: eventField, delay: [nonNegative, 'In milliseconds.'] }, 'event'),
      inChart: ({ event, delay }) =>
        raise(someEvent(event), delay === undefined ? undefined : { delay: loose(delay, 0) }),
    },
    emit: {
      about: "Emits an event from the ability's actor, for the game to hear.",
      params: paramsOf({ event: eventField }, 'event'),
      inChart: ({ event }) => emit(someEvent(event)),
    },
    spawnChild: {
      about: 'Starts a task that lasts until it finishes, or the ability ends.',
      params: taskCall({}),
      inChart: ({ src, input, ...ids }) => spawnChild(src as never, { ...ids, input: loose(input) } as never),
    },
    stopChild: {
      about: 'Stops a task that spawnChild started.',
      params: paramsOf({ id: [childId, 'The id that it was given.'] }, 'id'),
      inChart: ({ id }) => stopChild(loose(id, id)),
    },
  }),
};
