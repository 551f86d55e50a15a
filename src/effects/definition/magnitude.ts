import type { Curve, CurveData } from '../../api/curve-types.js';
import type { CalculationContext, Capture, ExecutionContext } from '../../api/effect-types.js';
import { tagSetOf } from '../../tags/tag-container.js';
import {
  callable,
  either,
  fail,
  finite,
  flag,
  isObject,
  oneOf,
  recordOf,
  shape,
  show,
  text,
  type Check,
} from '../../validation/checks.js';
import type { Application } from '../application.js';
import type { EffectHost } from '../effect-host.js';
import { BEHIND, contextOf } from '../hits/effect-context.js';
import { createCurve } from './curve.js';

export type CaptureRules = Capture & Required<Omit<Capture, 'ifNoSource'>>;

export interface CalculationRules<Result> {
  readonly captures: Readonly<Record<string, CaptureRules>>;
  readonly calculate: (context: CalculationContext) => Result;
}

interface Scaling {
  readonly coefficient?: number;
  readonly preAdd?: number;
  readonly postAdd?: number;
  readonly curve?: Curve;
  readonly setByCaller?: string;
  readonly default?: number;
  readonly capture?: CaptureRules;
}

interface Price {
  /** It is an amount in an ability's `cost`. Its result is negated, to be added, and a discount stops at free. */
  readonly isPrice?: true;
}

/** A checked magnitude. */
export type MagnitudeRules = number | (Scaling & Price) | (CalculationRules<number> & Price);

/** What the core knows of a formula. It is the `formula` field of the `calculate` of a magnitude or an execution. */
export interface FormulaFacts {
  readonly text: string;
  /** The ability's values that it reads. */
  readonly values: readonly string[];
  /** The set-by-caller values that it cannot do without. */
  readonly callers: readonly string[];
  /** Of an execution: those that it needs in any of its branches. */
  readonly callersInBranches?: readonly string[];
  /** Each formula brings this check along, so that a game with no formulas does not ship it. */
  readonly checkValues?: typeof checkValuesRead;
}

export function formulaOf(rules: MagnitudeRules | CalculationRules<unknown> | undefined): FormulaFacts | undefined {
  return typeof rules === 'object' && 'calculate' in rules
    ? (rules.calculate as { formula?: FormulaFacts }).formula
    : undefined;
}

/** Throws unless the formulas among a definition's magnitudes can work out the values that they read. */
export function checkValuesRead(
  magnitudes: readonly (MagnitudeRules | undefined)[],
  owner: string,
  values?: Readonly<Record<string, MagnitudeRules>>,
): void {
  const reader = magnitudes.map(formulaOf).find((formula) => formula?.values.length);
  reader?.checkValues?.(magnitudes, owner, values);
}

/** A magnitude lacks something that it reads. For a cast that is a fault, and for a tooltip a number not yet known. */
export class MissingInput extends Error {}

export function failForInput(owner: string, problem: string): never {
  throw new MissingInput(`${owner}: ${problem}`);
}

export const curve: Check<Curve> = (value, owner, path) => {
  const { keys, interpolation } = (isObject(value) ? value : {}) as Partial<CurveData>;
  if (!keys) fail(owner, `${path} must be a curve, or { keys: [[level, value], …] }, not ${show(value)}.`);
  if (typeof (value as Curve).at !== 'function')
    shape({ keys: (given) => given, interpolation: text })(value, owner, path);
  try {
    return createCurve(keys, interpolation);
  } catch (error) {
    return fail(owner, `${path}: ${(error as Error).message}`);
  }
};

const captureFields = {
  attribute: text,
  from: oneOf('source', 'target'),
  snapshot: flag,
  read: oneOf('current', 'base', 'bonus'),
  ifNoSource: finite,
};
const withDefaults = ({
  attribute,
  from = 'source',
  snapshot = false,
  read = 'current',
  ifNoSource,
}: Capture): CaptureRules => ({
  attribute,
  from,
  snapshot,
  read,
  ...(ifNoSource !== undefined && { ifNoSource }),
});
const capture: Check<CaptureRules> = (...given) => withDefaults(shape<Capture>(captureFields, 'attribute')(...given));

const attributeBased: Check<Scaling> = (...given) => {
  const fields = { ...captureFields, coefficient: finite, preAdd: finite, postAdd: finite, curve };
  const checked = shape<Capture & Scaling>(fields, 'attribute')(...given);
  return { ...checked, capture: withDefaults(checked) };
};

export const calculation: Check<CalculationRules<never>> = (value, owner, path) =>
  shape<CalculationRules<never>>({ captures: recordOf(capture), calculate: callable }, 'captures', 'calculate')(
    typeof value === 'function' ? { captures: {}, calculate: value } : value,
    owner,
    path,
  );

export const magnitude: Check<MagnitudeRules> = either((value) => {
  if (typeof value === 'function') return calculation;
  if (!isObject(value)) return finite;
  if ('calculate' in value || 'captures' in value) return calculation;
  if ('setByCaller' in value) return shape({ setByCaller: text, coefficient: finite, default: finite }, 'setByCaller');
  return 'curve' in value && !('attribute' in value) ? shape({ curve, coefficient: finite }, 'curve') : attributeBased;
});

export function capturesOf(rules: MagnitudeRules | CalculationRules<unknown> | undefined): CaptureRules[] {
  if (typeof rules !== 'object') return [];
  return 'calculate' in rules ? Object.values(rules.captures) : rules.capture ? [rules.capture] : [];
}

/** The set-by-caller values that a magnitude cannot do without. */
export function setByCallerOf(rules: MagnitudeRules | CalculationRules<unknown> | undefined): readonly string[] {
  if (typeof rules === 'object' && 'setByCaller' in rules && rules.default === undefined) return [rules.setByCaller!];
  return formulaOf(rules)?.callers ?? [];
}

export function readSetByCaller({ rules, setByCaller = {} }: Application, name: string, fallback?: number): number {
  if (Object.hasOwn(setByCaller, name)) return setByCaller[name]!;
  if (fallback !== undefined) return finite(fallback, rules.label, `the fallback for "${name}"`);
  const given = Object.keys(setByCaller).map(show);
  return failForInput(
    rules.label,
    `no value was set for "${name}". Pass { setByCaller: { ${name}: … } }.${given.length > 0 ? ` It was given: ${given.join(', ')}.` : ''}`,
  );
}

export function calculate<Result>(
  rules: CalculationRules<Result>,
  application: Application,
  target: EffectHost,
  stacks: number,
  addData?: ExecutionContext['addData'],
): Result {
  const captured: Record<string, number> = {};
  for (const name in rules.captures) captured[name] = application.read(rules.captures[name]!, target);
  const { data, ability, sourceObject } = contextOf(target.world, application);
  return rules.calculate({
    level: application.level,
    stacks,
    source: application.source?.api,
    target: target.api,
    sourceTags: application.sourceTags,
    targetTags: target.tags.snapshot(),
    get tags() {
      return tagSetOf(target.world.tags, application.allTags());
    },
    captured,
    setByCaller: (name, fallback) => readSetByCaller(application, name, fallback),
    data,
    ability,
    sourceObject,
    addData,
    [BEHIND]: application,
  } as ExecutionContext);
}

/** Throws when the result is not finite. `purpose` says what the number was for. */
export function magnitudeOf(
  rules: MagnitudeRules,
  application: Application,
  target: EffectHost,
  stacks: number,
  purpose: string,
): number {
  if (typeof rules === 'number') return rules;
  const { workedOut } = application;
  if (workedOut?.has(rules)) return workedOut.get(rules) as number;
  let value: number;
  if ('calculate' in rules) value = calculate(rules, application, target, stacks);
  else {
    const { capture, curve, setByCaller, coefficient = 1, preAdd = 0, postAdd = 0 } = rules;
    const input = capture
      ? application.read(capture, target)
      : setByCaller
        ? readSetByCaller(application, setByCaller, rules.default)
        : application.level;
    value = coefficient * ((curve ? curve.at(input) : input) + preAdd) + postAdd;
  }
  finite(value, application.rules.label, purpose);
  if (rules.isPrice) value = 0 - Math.max(0, value);
  workedOut?.set(rules, value);
  return value;
}
