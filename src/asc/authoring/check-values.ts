// Checks the `values.x` that an ability's formulas read.
import { magnitudesOf } from '../../effects/definition/define-effect.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { formulaOf, type MagnitudeRules } from '../../effects/definition/magnitude.js';
import { fail } from '../../validation/checks.js';
import { didYouMean } from '../../validation/suggest.js';

/** The longest chain of values that read each other. */
const CHAIN_LIMIT = 16;

/** Throws for an unknown value, a cycle, or too long a chain. `effects` are the ability's cost, cooldowns and charges. */
export function checkValues(
  values: Readonly<Record<string, MagnitudeRules>>,
  maxCharges: MagnitudeRules | undefined,
  effects: readonly EffectRules[],
  owner: string,
): void {
  for (const magnitude of [...Object.values(values), maxCharges, ...effects.flatMap(magnitudesOf)]) {
    const formula = formulaOf(magnitude);
    const unknown = formula?.values.find((name) => !Object.hasOwn(values, name));
    if (unknown === undefined) continue;
    const hint = didYouMean(unknown, Object.keys(values));
    fail(owner, `the formula "${formula!.text}" reads "${unknown}", which is not among its values.${hint}`);
  }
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
