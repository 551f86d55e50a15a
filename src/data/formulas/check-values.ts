// Checks the `values.x` that a definition's formulas read.
import { formulaOf, type MagnitudeRules } from '../../effects/definition/magnitude.js';
import { fail } from '../../validation/checks.js';
import { didYouMean } from '../../validation/suggest.js';

/** The longest chain of values that read each other. */
const CHAIN_LIMIT = 16;

/** Throws for an unknown value, a cycle, or too long a chain. An effect has no `values`, so it may read none. */
export function checkValues(
  magnitudes: readonly (MagnitudeRules | undefined)[],
  owner: string,
  values?: Readonly<Record<string, MagnitudeRules>>,
): void {
  for (const formula of magnitudes.map(formulaOf)) {
    const unknown = formula?.values.find((name) => !values || !Object.hasOwn(values, name));
    if (unknown === undefined) continue;
    const problem = values
      ? `"${unknown}", which is not among its values.${didYouMean(unknown, Object.keys(values))}`
      : `"values", which only an ability has. Pass the number with setByCaller, and read "caller.${unknown}".`;
    fail(owner, `the formula "${formula!.text}" reads ${problem}`);
  }
  if (values) checkChains(values, owner);
}

function checkChains(values: Readonly<Record<string, MagnitudeRules>>, owner: string): void {
  const lengths = new Map<string, number>();
  const chainFrom = (name: string, path: readonly string[]): number => {
    if (path.includes(name))
      fail(owner, `its values read each other in a cycle: ${[...path.slice(path.indexOf(name)), name].join(' → ')}.`);
    if (path.length + (lengths.get(name) ?? 1) > CHAIN_LIMIT)
      fail(owner, `the value "${path[0]}" starts a chain of more than ${CHAIN_LIMIT} values that read each other.`);
    if (!lengths.has(name)) {
      const reads = formulaOf(values[name])?.values ?? [];
      lengths.set(name, 1 + Math.max(0, ...reads.map((next) => chainFrom(next, [...path, name]))));
    }
    return lengths.get(name)!;
  };
  for (const name of Object.keys(values)) chainFrom(name, []);
}
