import { fail } from '../../validation/checks.js';
import type { AttributeName } from '../../validation/register.js';
import { didYouMean } from '../../validation/suggest.js';
import type { EffectHost } from '../effect-host.js';
import { removeEffect } from '../remove-effect.js';
import { Attribute } from './attribute.js';
import type { AttributeSetRules } from './define-attributes.js';

/** Adds all of the sets or none. A set that the ASC already has is only counted again. */
export function addAttributeSets(host: EffectHost, given: readonly AttributeSetRules[]): void {
  const sets = given.map((set) => host.world.current(set));
  const added = new Map<string, Attribute>();
  for (const set of new Set(sets)) {
    if (host.attributeSets.has(set)) continue;
    for (const [name, rules] of set.attributes) {
      if (added.has(name) || host.attributes.has(name)) fail(host.label, `two attribute sets define "${name}".`);
      added.set(name, new Attribute(host, name as AttributeName, rules));
    }
  }
  for (const attribute of added.values()) {
    const boundOf = (name: number | string | undefined): Attribute | undefined => {
      if (typeof name !== 'string') return undefined;
      const found = added.get(name) ?? host.attributes.get(name);
      const known = [...added.keys(), ...host.attributes.keys()];
      return (
        found ??
        fail(
          attribute.culprit(undefined),
          `it is clamped by the unknown attribute "${name}".${didYouMean(name, known)}`,
        )
      );
    };
    attribute.minFrom = boundOf(attribute.rules.min);
    attribute.maxFrom = boundOf(attribute.rules.max);
  }
  for (const set of sets) {
    host.world.admit(set);
    host.attributeSets.set(set, (host.attributeSets.get(set) ?? 0) + 1);
  }
  const started = new Set<Attribute>();
  const start = (attribute: Attribute): void => {
    if (!added.has(attribute.name) || started.has(attribute)) return;
    started.add(attribute);
    for (const bound of [attribute.minFrom, attribute.maxFrom]) {
      if (!bound) continue;
      start(bound);
      (bound.bounds ??= []).push(attribute);
    }
    attribute.base = attribute.current = attribute.announced = attribute.clamp(attribute.base);
  };
  for (const attribute of added.values()) {
    start(attribute);
    host.attributes.set(attribute.name, attribute);
  }
  host.world.touch(host);
}

/** Takes back one grant of each set. One that clamps another in the list is tried again when that has gone. */
export function removeAttributeSets(host: EffectHost, sets: readonly AttributeSetRules[]): void {
  const refused = sets.filter((set) => !removeAttributeSet(host, set));
  if (refused.length < sets.length && !host.world.clock.replaysVersion1) removeAttributeSets(host, refused);
}

/**
 * The last grant takes the attributes away, with the effects that change or read them. A set that clamps another stays,
 * and only then is the result false.
 */
function removeAttributeSet(host: EffectHost, given: AttributeSetRules): boolean {
  const set = host.world.current(given);
  const grants = host.attributeSets.get(set) ?? 0;
  if (grants > 1) host.attributeSets.set(set, grants - 1);
  if (grants !== 1) return true;
  const leaving = set.names.map((name) => host.attributes.get(name)!);
  if (leaving.some(({ bounds }) => bounds?.some((other) => !leaving.includes(other)))) return false;
  host.attributeSets.delete(set);
  for (const name of set.names) host.attributes.delete(name);
  for (const attribute of leaving) {
    for (const bound of [attribute.minFrom, attribute.maxFrom])
      if (bound) bound.bounds = bound.bounds?.filter((other) => other !== attribute);
  }
  const users = [...host.effects.values()].filter(({ rules, application }) =>
    [...rules.modifiers, ...rules.captures.filter((capture) => application.readsTarget(capture))].some(
      ({ attribute }) => set.attributes.has(attribute),
    ),
  );
  for (const effect of [...users, ...leaving.flatMap(({ dependents }) => [...(dependents ?? [])])])
    removeEffect(effect, false);
  host.world.touch(host);
  return true;
}
