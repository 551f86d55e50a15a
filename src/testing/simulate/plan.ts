// Checks the options and compiles the conditions, once for all runs.
import { compileFormula, type Formula, type Place } from '../../data/formulas/compile.js';
import { Random } from '../../kernel/random.js';
import {
  callable,
  count,
  either,
  fail,
  finite,
  flag,
  listOf,
  messageOf,
  nonNegative,
  recordOf,
  rule,
  shape,
  text,
  type Check,
} from '../../validation/checks.js';
import type { Policy, Priority, SimulateOptions } from './simulate-types.js';

const DAY = 86_400_000;
/** The default `step`, in milliseconds. */
export const STEP = 50;

/** A checked line of a priority list. */
export interface Line extends Omit<Priority, 'if'> {
  readonly if?: Formula;
}

export type CodePolicy = Exclude<Policy, readonly unknown[]>;

/** What it takes to play any run: the options, checked and with their defaults. */
export interface Plan extends Omit<SimulateOptions, 'policies' | 'runs'> {
  readonly policies: Readonly<Record<string, readonly Line[] | CodePolicy>>;
  readonly step: number;
}

const place: Place = { noun: "a priority list's condition", names: ['source', 'target', 'level', 'values'] };

const condition: Check<Formula> = (value, owner, path) => {
  const formula = text(value, owner, path);
  try {
    return compileFormula(formula, place);
  } catch (error) {
    return fail(owner, `${path}: ${messageOf(error)}`);
  }
};

const fullLine = shape<Line>({ ability: text, if: condition, hold: nonNegative, recast: flag }, 'ability');
const line: Check<Line> = (value, owner, path) =>
  fullLine(typeof value === 'string' ? { ability: value } : value, owner, path);

const milliseconds = rule(
  'from 1 to 86,400,000 milliseconds',
  (ms: unknown) => typeof ms === 'number' && ms >= 1 && ms <= DAY,
);

const optionsShape = shape<Omit<Plan, 'step'> & Pick<SimulateOptions, 'runs' | 'step'>>(
  {
    create: callable,
    policies: recordOf(either((policy) => (typeof policy === 'function' ? callable : listOf(line)))),
    until: callable,
    defeated: callable,
    duration: milliseconds,
    step: milliseconds,
    runs: count,
    seed: either((seed) => (typeof seed === 'string' ? text : finite)),
    only: finite,
  },
  'create',
  'policies',
);

/** Throws for bad options. */
export function planOf(options: SimulateOptions): Plan & { readonly runs: number } {
  const { runs = 1000, step = STEP, ...rest } = optionsShape(options, 'simulate', '');
  if (!rest.until && !rest.duration) fail('simulate', 'nothing would end a fight. Give "until", "duration" or both.');
  return { ...rest, step, runs: rest.only === undefined ? runs : 1 };
}

/** A run's seed. The stride is odd, so no two of the first 2³² runs share one. */
export function seedOfRun({ seed = 0, only }: Pick<Plan, 'seed' | 'only'>, index: number): number {
  return only ?? (new Random(seed).next() * 2 ** 32 + Math.imul(index, 0x9e3779b1)) >>> 0;
}
