import type { AscState } from '../../asc/state/asc-state.js';
import { Attribute } from '../../effects/attributes/attribute.js';
import type { AttributeSetRules } from '../../effects/attributes/define-attributes.js';
import type { AttributeName } from '../../validation/register.js';
import { loseAttribute } from './fit-attributes.js';
import type { Redefinition } from './redefinition.js';

/**
 * Gives an ASC the attributes of its new sets, so that its effects can be fitted to them. Returns what takes that back, or
 * undefined if none of its sets is new. The attributes that stay are the same objects, with their values and modifiers.
 */
export function planAttributes(patch: Redefinition, asc: AscState): (() => void) | undefined {
  const { attributes: before, attributeSets: setsBefore } = asc;
  if ([...setsBefore.keys()].every((set) => patch.next(set) === set)) return undefined;
  const sets = new Map<AttributeSetRules, number>();
  for (const [set, grants] of setsBefore) sets.set(patch.next(set), (sets.get(patch.next(set)) ?? 0) + grants);
  const configs = [...sets.keys()].flatMap((set) => [...set.attributes]);
  const defined = new Set(configs.map(([name]) => name));
  // A rename is for the sets that have made it: another set may go on using the old name.
  const heirs = new Map(
    Array.from(before, ([name, old]) => [
      defined.has(patch.renamed('attributes', name)) ? patch.renamed('attributes', name) : name,
      old,
    ]),
  );
  const after = new Map(
    configs.map(([name, rules]) => [name, heirs.get(name) ?? new Attribute(asc, name as AttributeName, rules)]),
  );
  for (const [name, old] of heirs) {
    // An attribute that is in no set is a client's stand-in for one that only its server has.
    if (defined.has(name) || ![...setsBefore.keys()].some((set) => set.attributes.has(old.name))) continue;
    patch.losesAttributes = true;
    loseAttribute(patch, asc, old.name, defined);
  }
  for (const [index, [name, { min, max }]] of configs.entries()) {
    const unknown = [min, max].find((bound) => typeof bound === 'string' && !defined.has(bound));
    const fault = unknown
      ? `is clamped by the unknown attribute "${unknown}"`
      : configs.findIndex(([other]) => other === name) < index && 'is defined by two attribute sets';
    if (fault) patch.refuse(undefined, `${asc.label}, attribute "${name}": it ${fault}.`, name + fault);
  }
  const findBounds = (attribute: Attribute): Attribute => {
    const [minFrom, maxFrom] = [attribute.rules.min, attribute.rules.max].map((bound) =>
      typeof bound === 'string' ? after.get(bound) : undefined,
    );
    return Object.assign(attribute, { minFrom, maxFrom });
  };
  // A new attribute comes within its bounds before any magnitude reads it.
  for (const [name, attribute] of after) {
    if (heirs.has(name)) continue;
    const base = findBounds(attribute).clamp(attribute.base);
    attribute.restore(base, base);
  }
  const install = (): void => void Object.assign(asc, { attributes: after, attributeSets: sets });
  install();
  patch.putOn.push(() => {
    install();
    for (const [name, rules] of configs) after.get(name)!.adopt(name as AttributeName, rules);
    for (const attribute of after.values()) {
      const { minFrom, maxFrom } = findBounds(attribute);
      for (const bound of [minFrom, maxFrom]) if (bound) (bound.bounds ??= []).push(attribute);
    }
    for (const set of sets.keys())
      if (patch.changed.has(set)) for (const name of set.names) patch.review(asc).attributes.add(name);
    asc.world.touch(asc);
  });
  return () => void Object.assign(asc, { attributes: before, attributeSets: setsBefore });
}
