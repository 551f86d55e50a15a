import { initialTransition, transition, type StateValue } from 'xstate';
import type { Lifecycle } from '../../../src/machines/lifecycle-table.js';
import type { Say } from '../paths.js';

type At = { value: StateValue };

/**
 * A lifecycle's chart as a model, run by XState and not from its table. `signs` has, for the actions that a game can
 * notice, what it then hears.
 */
export function modelOf({ chart }: Pick<Lifecycle, 'chart'>, signs: Record<string, string> = {}) {
  const snapshotAt = ({ value }: At) => chart.resolveState({ value, context: {} });
  return {
    initial: initialTransition(chart)[0].value as StateValue,
    has: (state: At, tag: string): boolean => snapshotAt(state).hasTag(tag),
    /** Returns false, as a move beyond a model's bounds does, if the chart does not list an event, or ignores it. */
    send: (state: At, say: Say, ...events: string[]): boolean =>
      events.every((type) => {
        if (!snapshotAt(state).can({ type })) return false;
        const [next, actions] = transition(chart, snapshotAt(state), { type });
        state.value = next.value;
        for (const action of actions) if (signs[action.type]) say(signs[action.type]!);
        return true;
      }),
  };
}

/** Holds the runtime inside one of the game's callbacks, where the path goes on until `leave` is called. */
export function callbacks(nest: (isOver: () => boolean) => void) {
  const stack: { name: string; left: boolean }[] = [];
  return {
    hold(name: string): void {
      const frame = { name, left: false };
      stack.push(frame);
      try {
        nest(() => frame.left);
      } finally {
        stack.pop();
      }
    },
    leave: () => void (stack.at(-1)!.left = true),
    inside: () => stack.at(-1)?.name ?? null,
  };
}
