import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { fromTransition } from 'xstate';
import { getShortestPaths } from 'xstate/graph';

export type Say = (line: string) => void;

/** The rules, restated without the runtime. Its state is JSON. */
export interface Model<State> {
  initial: State;
  /** Each changes a copy of the state and says what should be heard. `false` means that the move is beyond the model's bounds. */
  moves: Record<string, (state: State, say: Say) => unknown>;
  view(state: State): unknown;
  /** The moves that are meant to do nothing in any state. */
  inert?: string[];
}

/** The runtime, with the same moves and the same view. */
export interface Subject {
  moves: Record<string, () => unknown>;
  view(): unknown;
  /** Runs at the end of a path, to find what the view does not show. */
  finish?(): void;
}

/** `nest` goes on with the path from inside a callback, until a move makes `isOver` true. */
export type CreateSubject = (say: Say, nest: (isOver: () => boolean) => void) => Subject;

interface Step {
  move: string;
  /** The state that it leads to, as JSON. */
  to: string;
  expected: { heard: string[]; view: unknown };
}

const WALKS = 10;
const WALK_LENGTH = 40;

function play(create: CreateSubject, start: Step, steps: Step[], moves: string[]): void {
  let heard: string[] = [];
  let done = 0;
  let compared = -1;
  const story = () => `after [${steps.slice(0, done).map(({ move }) => move)}]`;
  const compare = () => {
    if (compared === done) return;
    compared = done;
    const actual = { heard, view: subject.view() };
    const { expected } = steps[done - 1] ?? start;
    if (!isDeepStrictEqual(actual, expected)) expect(actual, story()).toStrictEqual(expected);
    heard = [];
  };
  const drive = (isOver: () => boolean) => {
    for (compare(); done < steps.length; compare()) {
      subject.moves[steps[done++]!.move]!();
      if (isOver()) return;
    }
  };
  const subject = create((line) => void heard.push(line), drive);
  try {
    if (steps.length === 0) expect(Object.keys(subject.moves).sort(), 'the moves').toEqual([...moves].sort());
    drive(() => false);
    subject.finish?.();
  } catch (error) {
    if (error instanceof Error && !error.message.includes('after [')) error.message = `${story()}: ${error.message}`;
    throw error;
  }
}

/**
 * Makes every move in every state that the model can reach, each on a new subject, and compares after every step.
 * Longer seeded walks follow, since a shortest path never returns to a state. Returns the size of what was covered.
 */
export function walk<State>(model: Model<State>, create: CreateSubject): { states: number; steps: number } {
  const moves = Object.keys(model.moves);
  const graph = new Map<string, Step[]>();
  const stepsFrom = (from: string): Step[] => {
    if (graph.has(from)) return graph.get(from)!;
    const steps = moves.flatMap((move) => {
      const state = JSON.parse(from);
      const heard: string[] = [];
      if (model.moves[move]!(state, (line) => void heard.push(line)) === false) return [];
      return [{ move, to: JSON.stringify(state), expected: { heard, view: model.view(state) } }];
    });
    graph.set(from, steps);
    return steps;
  };
  const take = (from: string, move: string) => stepsFrom(from).find((step) => step.move === move)!;
  const start = {
    move: '',
    to: JSON.stringify(model.initial),
    expected: { heard: [], view: model.view(model.initial) },
  };
  const paths = getShortestPaths(
    fromTransition((state: string, event) => take(state, event.type).to, start.to),
    {
      events: ({ context }) => stepsFrom(context).map(({ move }) => ({ type: move })),
      serializeState: ({ context }) => context,
      limit: 100_000,
    },
  );

  play(create, start, [], moves);
  const idle = new Set(moves);
  let covered = 0;
  for (const { state, steps } of paths) {
    const lead = steps.slice(1).map(({ event }, index) => take(steps[index]!.state.context, event.type));
    for (const step of stepsFrom(state.context)) {
      play(create, start, [...lead, step], moves);
      if (step.to !== state.context || step.expected.heard.length > 0) idle.delete(step.move);
      covered++;
    }
  }
  expect([...idle], 'the moves that never do anything').toEqual(model.inert ?? []);

  let seed = 1;
  for (let count = 0; count < WALKS; count++) {
    const steps: Step[] = [];
    for (let choices = stepsFrom(start.to); steps.length < WALK_LENGTH && choices.length > 0;) {
      seed = (seed * 48271) % 0x7fffffff;
      steps.push(choices[seed % choices.length]!);
      choices = stepsFrom(steps.at(-1)!.to);
    }
    play(create, start, steps, moves);
  }
  return { states: paths.length, steps: covered };
}

/** One move for each name, called `verb name`. */
export function forEach<Name extends string, Move>(names: readonly Name[], verb: string, move: (name: Name) => Move) {
  return Object.fromEntries(names.map((name) => [`${verb} ${name}`, move(name)]));
}
