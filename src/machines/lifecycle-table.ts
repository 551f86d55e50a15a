// A lifecycle is a chart that runs from a table. XState's own `transition()` fills the table once, when the chart is
// defined, since a step of the interpreter costs a thousand times as much as looking up its result.
import {
  createMachine,
  initialTransition,
  transition,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type AnyStateNode,
} from 'xstate';
import { nothing } from '../kernel/lists.js';

/** A lifecycle has no guards and no context: the caller picks the event. `{}` as a transition ignores its event. */
interface StateConfig<Event extends string, Tag extends string, Action extends string> {
  readonly id?: string;
  readonly initial?: string;
  readonly tags?: readonly Tag[];
  readonly entry?: Action | readonly Action[];
  readonly on?: Partial<Record<Event | '*', string | { target?: string; actions?: Action | readonly Action[] }>>;
  readonly states?: Readonly<Record<string, StateConfig<Event, Tag, Action>>>;
}

/** One row of a table. Each tag of the chart is a field, which says whether this state has it. */
export type LifecycleState<
  Event extends string = string,
  Tag extends string = never,
  Action extends string = string,
> = Readonly<Record<Tag, boolean>> & {
  /** The key of the innermost state. */
  readonly name: string;
  readonly snapshot: AnyMachineSnapshot;
  readonly on: Readonly<Partial<Record<Event, Move>>>;
  /** Never set: it tells `runLifecycle` which actions the chart names. */
  readonly action?: Action;
};

/** What one event does in one state. */
export interface Move {
  readonly source: LifecycleState;
  readonly event: string;
  readonly target: LifecycleState;
  /** By name, in the order in which XState would run them. */
  readonly actions: readonly string[];
}

export interface Lifecycle<Event extends string = string, Tag extends string = never, Action extends string = string> {
  readonly chart: AnyStateMachine;
  readonly initial: LifecycleState<Event, Tag, Action>;
}

/** Something whose `state` is a row of a lifecycle's table. */
export interface LifecycleSubject<Event extends string = string> {
  state: LifecycleState<Event>;
  readonly label: string;
  readonly world: { report(error: unknown): void; moved(subject: LifecycleSubject, move: Move): void };
}

const tagsUnder = (node: AnyStateNode): string[] => [...node.tags, ...Object.values(node.states).flatMap(tagsUnder)];

const eventsListed = (node: AnyStateNode, snapshot: AnyMachineSnapshot): string[] => [
  ...Object.keys(node.on),
  ...Object.values(node.states).flatMap((child) =>
    snapshot.matches(child.path.join('.')) ? eventsListed(child, snapshot) : [],
  ),
];

/** Makes a chart, and the table of every state that it can reach. */
export function defineLifecycle<Event extends string, Tag extends string, Action extends string>(
  config: StateConfig<Event, Tag, Action>,
): Lifecycle<Event, Tag, Action> {
  const chart: AnyStateMachine = createMachine(config as never);
  const tags = tagsUnder(chart.root);
  const events = chart.events.filter((type) => type !== '*');
  const rows = new Map<string, LifecycleState>();
  function rowOf(snapshot: AnyMachineSnapshot): LifecycleState {
    const key = JSON.stringify(snapshot.value);
    if (rows.has(key)) return rows.get(key)!;
    const source = {
      name: key.split('"').at(-2)!,
      snapshot,
      on: {},
      ...Object.fromEntries(tags.map((tag) => [tag, snapshot.hasTag(tag)])),
    };
    rows.set(key, source);
    const listed = eventsListed(chart.root, snapshot);
    const moves = events
      .filter((event) => listed.includes(event) || listed.includes('*'))
      .map((event): [string, Move] => {
        const [next, actions] = transition(chart, snapshot, { type: event });
        return [event, { source, event, target: rowOf(next), actions: actions.map(({ type }) => type) }];
      });
    source.on = Object.fromEntries(moves);
    return source;
  }
  return { chart, initial: rowOf(initialTransition(chart)[0]) as LifecycleState<Event, Tag, Action> };
}

/** Writes the state that an event leads to, and returns the actions that are then due. */
export function takeMove<Event extends string>(subject: LifecycleSubject<Event>, event: Event): readonly string[] {
  const { state, world } = subject;
  const move = state.on[event];
  if (!move) {
    world.report(
      new Error(
        `${subject.label}: "${event}" cannot happen in the state "${state.name}". This is a fault in xstate-abilities.`,
      ),
    );
    return nothing;
  }
  subject.state = move.target as LifecycleState<Event>;
  world.moved(subject as LifecycleSubject, move);
  return move.actions;
}

/** Gives a lifecycle's actions their code. They run after the state is written, since one may send the next event. */
export function runLifecycle<Subject extends LifecycleSubject>(
  code: Record<NonNullable<Subject['state']['action']>, (subject: Subject) => void>,
): (subject: Subject, event: keyof Subject['state']['on'] & string) => void {
  return (subject, event) => {
    const actions = takeMove<string>(subject, event);
    for (let i = 0; i < actions.length; i++) code[actions[i] as keyof typeof code](subject);
  };
}
