import type { AscState } from '../../asc/state/asc-state.js';
import type { Attribute } from '../../effects/attributes/attribute.js';
import type { AttributeSetRules } from '../../effects/attributes/define-attributes.js';
import type { Definition } from '../../validation/definition.js';
import { didYouMean } from '../../validation/suggest.js';
import { expect, type Patch } from './patch.js';

/** Whether an attribute's value goes through the game's code, and so cannot be checked without running that. */
export const isHooked = ({ rules }: Attribute): boolean =>
  rules.beforeChange !== undefined || typeof rules.filter === 'function';

/** Whether an attribute without hooks has the value that its formula gives. Sums of many modifiers may differ in their last bits. */
export function agreesWithFormula(attribute: Attribute): boolean {
  const [value, current] = [attribute.clamp(attribute.valueAt(attribute.base)), attribute.clamp(attribute.current)];
  return Math.abs(value - current) <= 1e-12 * Math.abs(current);
}

/** Recomputes the attributes that a patch has changed, or has left out of line. No hook of any other runs. */
export function settleAttributes(asc: AscState, changed: ReadonlySet<string>): void {
  for (const attribute of asc.attributes.values()) {
    const { name, base, current } = attribute;
    const inBounds = attribute.clamp(base) === base && attribute.clamp(current) === current;
    if (changed.has(name) || !inBounds || !(isHooked(attribute) || agreesWithFormula(attribute)))
      attribute.recompute(undefined);
  }
}

/** Asks whether an ASC may lose an attribute that none of its sets has any more. */
export function loseAttribute(patch: Patch, asc: AscState, name: string, known: Iterable<string>): void {
  const remedy = `If it has a new name, give that as renames.attributes.${name}.`;
  patch.attempt(asc, 'attribute', name, () =>
    expect(false, `it no longer exists.${didYouMean(name, known)} ${remedy}`),
  );
}

const hasDefaultId = ({ id, names }: AttributeSetRules): boolean => id === names.join('+');

/** A set with no id of its own is named after its attributes. When they change, its heir is the one that has most of them. */
export function findHeir(patch: Patch, id: string, candidates: readonly Definition[]): AttributeSetRules | undefined {
  const names = id.split('+').map((name) => patch.renamed('attributes', name));
  const shared = (set: AttributeSetRules): number => names.filter((name) => set.attributes.has(name)).length;
  const sets = candidates.filter(({ kind }) => kind === 'attributes') as AttributeSetRules[];
  return sets.filter((set) => hasDefaultId(set) && shared(set) > 0).sort((a, b) => shared(b) - shared(a))[0];
}
