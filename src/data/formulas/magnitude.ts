import type { Curve, CurveData } from '../../api/curve-types.js';
import type { CalculationContext, Capture, Magnitude } from '../../api/effect-types.js';
import { curve, type FormulaFacts } from '../../effects/definition/magnitude.js';
import { callable, flag, recordOf, shape, text } from '../../validation/checks.js';
import { withOrigin } from '../../validation/made-from.js';
import type { AttributeName } from '../../validation/register.js';
import { checkValues } from './check-values.js';
import { compileFormula, type Formula, type Name } from './compile.js';
import { calculationScope } from './scope.js';

/** The options of `formula`. */
export interface FormulaOptions {
  /** Reads its attributes once, as a capture's `snapshot` does. Default false, which follows them. */
  readonly snapshot?: boolean;
  /** The rows that `curve('Row')` can name. */
  readonly curves?: Readonly<Record<string, CurveData>>;
  /** The game's own functions, by the name that the formula calls. They must change nothing. */
  readonly functions?: Readonly<Record<string, (...args: never[]) => unknown>>;
}

const names: readonly Name[] = ['level', 'stacks', 'values', 'caller', 'source', 'target', 'data', 'effect', 'cast'];

/** The attributes that the formulas read, under the names by which `calculationScope` looks for them. */
export function capturesFor(formulas: readonly Formula[], snapshot = false): Record<string, Capture> {
  const captures: Record<string, Capture> = {};
  for (const [key, { from, attribute }] of formulas.flatMap(({ attributes }) => [...attributes]))
    captures[key] = { attribute: attribute as AttributeName, from, snapshot, ifNoSource: 0 };
  return captures;
}

export function formulaMagnitude(
  compiled: Formula,
  { snapshot }: { snapshot?: boolean } = {},
): Extract<Magnitude, { calculate: unknown }> {
  const calculate = (context: CalculationContext): number => compiled.evaluateNumber(calculationScope(context));
  const facts: FormulaFacts = { text: compiled.text, values: compiled.values, callers: compiled.callers, checkValues };
  return {
    captures: capturesFor([compiled], snapshot),
    calculate: withOrigin(Object.assign(calculate, { formula: facts }), () => [compiled.text, ...compiled.uses]),
  };
}

/**
 * A magnitude from text, such as `'80 + 0.6 * source.power'`. Throws for a formula with mistakes, and names them all.
 *
 * @example
 * const magnitude = formula('-(80 + 0.6 * source.power)');
 * const blast = defineEffect({ id: 'blast', modifiers: [{ attribute: 'health', op: 'add', magnitude }] });
 */
export function formula(source: string, options: FormulaOptions = {}): Extract<Magnitude, { calculate: unknown }> {
  const fields = { snapshot: flag, curves: recordOf(curve), functions: recordOf(callable) };
  const given = shape<FormulaOptions & { curves?: Record<string, Curve> }>(fields)(options, 'formula', '');
  const place = { noun: 'a magnitude', names, curves: given.curves, functions: given.functions };
  return formulaMagnitude(compileFormula(text(source, 'formula', 'the text'), place), given);
}
