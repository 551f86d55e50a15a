import { compileFormula, FormulaError, type Formula } from '../formulas/compile.js';
import type { Cursor } from './cursor.js';

/** Compiles a formula for the place where it stands. The leading `=` is optional. */
export function readFormula(text: string, at: Cursor, key?: true): Formula | undefined {
  const { noun, names, values, contextKeys, formulas, uses } = at.setting;
  const { curves, known, attributeNames: attributes, effectIds: effects } = at.catalog;
  try {
    const place = { noun, names, values, contextKeys, attributes, effects, curves, functions: known.functions };
    const formula = compileFormula(text.replace(/^=/, ''), place);
    formulas?.push(formula);
    uses?.push(() => formula.uses);
    return formula;
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    for (const problem of error.problems) at.mistake(`: ${problem}`, key);
    return undefined;
  }
}
