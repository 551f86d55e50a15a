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
      return (
        found ??
        fail(
          attribute.culprit(undefined),
          `it is clamped by the unknown attribute "${name}".${didYouMean(name, [...added.keys(), ...host.attributes.keys()])}`,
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

/**
 * Takes back one grant of each set, and with the last its attributes. A set that still clamps another stays with a count
 * of 0, and goes when the other does.
 */
export function removeAttributeSets(host: EffectHost, given: readonly AttributeSetRules[]): void {
  for (const set of given.map((each) => host.world.current(each))) {
    const grants = host.attributeSets.get(set) ?? 0;
    if (grants > 1) host.attributeSets.set(set, grants - 1);
    if (grants !== 1) continue;
    if (!clampsBeyond(host, set, [set])) takeAway(host, [set]);
    else if (!host.world.clock.replaysVersion1) host.attributeSets.set(set, 0);
  }
  const ungranted = [...host.attributeSets].flatMap(([set, grants]) => (grants === 0 ? set : []));
  const unneeded = freeToGo(host, ungranted);
  if (unneeded.length > 0) takeAway(host, unneeded);
}

const attributesOf = (host: EffectHost, { names }: AttributeSetRules): Attribute[] =>
  names.map((name) => host.attributes.get(name)!);

/** Whether a set clamps an attribute that is in none of `group`. */
function clampsBeyond(host: EffectHost, set: AttributeSetRules, group: readonly AttributeSetRules[]): boolean {
  const inside = group.flatMap((each) => attributesOf(host, each));
  return attributesOf(host, set).some(({ bounds }) => bounds?.some((other) => !inside.includes(other)));
}

/** The most of these sets that can go together and leave no attribute without its bound. */
function freeToGo(host: EffectHost, sets: readonly AttributeSetRules[]): readonly AttributeSetRules[] {
  const free = sets.filter((set) => !clampsBeyond(host, set, sets));
  return free.length < sets.length ? freeToGo(host, free) : free;
}

/** Removes the attributes of these sets, with the effects that change or read them. */
function takeAway(host: EffectHost, sets: readonly AttributeSetRules[]): void {
  const leaving = sets.flatMap((set) => attributesOf(host, set));
  for (const set of sets) host.attributeSets.delete(set);
  for (const attribute of leaving) {
    host.attributes.delete(attribute.name);
    for (const bound of [attribute.minFrom, attribute.maxFrom])
      if (bound) bound.bounds = bound.bounds?.filter((other) => other !== attribute);
  }
  const users = [...host.effects.values()].filter(({ rules, application }) =>
    [...rules.modifiers, ...rules.captures.filter((capture) => application.readsTarget(capture))].some(
      ({ attribute }) => sets.some((set) => set.attributes.has(attribute)),
    ),
  );
  for (const effect of [...users, ...leaving.flatMap(({ dependents }) => [...(dependents ?? [])])])
    removeEffect(effect, false);
  host.world.touch(host);
}
