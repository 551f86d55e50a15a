import { meetsRequirements } from '../tags/tag-query.js';
import { fail } from '../validation/checks.js';
import type { ActiveEffect } from './active-effect.js';
import type { Application } from './application.js';
import type { Attribute } from './attributes/attribute.js';
import { scaleByStacks } from './attributes/formula.js';
import { withTerm, type Terms } from './attributes/terms.js';
import type { ModifierRules } from './definition/effect-rules.js';
import { magnitudeOf } from './definition/magnitude.js';
import type { EffectHost } from './effect-host.js';
import type { Shield } from './hits/shields.js';

export function qualifies(modifier: ModifierRules, application: Application, target: EffectHost): boolean {
  return (
    !application.skipsModifier(modifier) &&
    meetsRequirements(application.sourceTags, modifier.sourceRequirements) &&
    meetsRequirements(target.tags, modifier.targetRequirements)
  );
}

export function scaled(
  { op }: Pick<ModifierRules, 'op'>,
  magnitude: number,
  { rules }: Application,
  stacks: number,
): number {
  return rules.stacking?.scale === false ? magnitude : scaleByStacks(op, magnitude, stacks);
}

/** What an effect would hold, before anything is written. */
export interface Holding {
  readonly application: Application;
  readonly magnitudes: readonly number[];
  readonly stacks: number;
  readonly shield: Shield | undefined;
}

/** An attribute's terms with this effect's share replaced by `holding`, or taken out. */
function termsWith(attribute: Attribute, effect: ActiveEffect, holding: Holding | undefined): Terms {
  let { terms } = attribute;
  effect.rules.modifiers.forEach((modifier, index) => {
    if (modifier.attribute !== attribute.name) return;
    const { op, channel } = modifier;
    const counts =
      holding && index < holding.magnitudes.length && qualifies(modifier, holding.application, effect.host);
    const term = {
      op,
      channel,
      effect,
      index,
      magnitude: counts ? scaled(modifier, holding.magnitudes[index]!, holding.application, holding.stacks) : 0,
    };
    terms = withTerm(terms, term, counts ? term : undefined);
  });
  return terms;
}

function modifiedBy(effect: ActiveEffect): Attribute[] {
  const modified: Attribute[] = [];
  if (effect.rules.period !== undefined) return modified;
  for (const { attribute: name } of effect.rules.modifiers) {
    const attribute = effect.host.attributes.get(name);
    if (attribute && !modified.includes(attribute)) modified.push(attribute);
  }
  return modified;
}

function heldMagnitude(modifier: ModifierRules, host: EffectHost, application: Application, stacks: number): number {
  return application.skipsModifier(modifier)
    ? 0
    : magnitudeOf(modifier.magnitude, application, host, stacks, modifier.purpose);
}

/** The magnitudes that a lasting effect holds: one for each modifier, or none if it is periodic. */
export function heldMagnitudes(host: EffectHost, application: Application, stacks: number): number[] {
  const { period, modifiers } = application.rules;
  return period === undefined ? modifiers.map((modifier) => heldMagnitude(modifier, host, application, stacks)) : [];
}

/** Works out what an effect would hold. Throws for a value that is not finite and for a circular dependency. */
export function planHolding(effect: ActiveEffect, application: Application, stacks: number, shield?: Shield): Holding {
  const { host, rules } = effect;
  if (rules.period !== undefined || rules.modifiers.length === 0)
    return { application, magnitudes: effect.magnitudes, stacks, shield };
  if (rules.captures.length > 0) refuseCycle(effect, application);
  const magnitudes = heldMagnitudes(host, application, stacks);
  const holding = { application, magnitudes, stacks, shield };
  for (const attribute of modifiedBy(effect)) {
    attribute.assertFinite(attribute.valueWith(attribute.base, termsWith(attribute, effect, holding)), application);
  }
  return holding;
}

/**
 * Gives an effect a planned holding, and makes it a dependent of what it reads live. The attributes catch up in
 * `syncModifiers`.
 */
export function adoptHolding(effect: ActiveEffect, { application, magnitudes, stacks, shield }: Holding): void {
  // Results from `workOut` serve only this application. Later recomputations must read the attributes again.
  application.workedOut = undefined;
  effect.application = application;
  effect.magnitudes = magnitudes;
  effect.stacks = stacks;
  effect.shield = shield;
  for (const cue of effect.cues) cue.cause = application;
  const { rules, host } = effect;
  if (rules.captures.length === 0 || rules.period !== undefined || !host.world.side.decidesEffects) return;
  dropDependencies(effect);
  effect.dependencies = rules.modifiers.flatMap(({ live }) =>
    live.flatMap((capture) => application.liveAttribute(capture, host) ?? []),
  );
  for (const attribute of effect.dependencies) (attribute.dependents ??= new Set()).add(effect);
}

export function dropDependencies(effect: ActiveEffect): void {
  for (const attribute of effect.dependencies) attribute.dependents?.delete(effect);
}

/** Puts the effect's terms on its attributes if it is on, and takes them off if not. No value changes yet. */
export function placeTerms(effect: ActiveEffect): Attribute[] {
  const modified = modifiedBy(effect);
  for (const attribute of modified) attribute.terms = termsWith(attribute, effect, effect.on ? effect : undefined);
  return modified;
}

/** Brings the attributes in line with the effect as it now is. The caller flushes the announcer. */
export function syncModifiers(effect: ActiveEffect): void {
  if (effect.magnitudes.length === 0) return;
  for (const attribute of placeTerms(effect)) attribute.recompute(effect.application);
}

/** An attribute that the effect reads live has changed. */
export function recomputeLiveMagnitudes(effect: ActiveEffect): void {
  const { host, application, stacks, magnitudes } = effect;
  if (effect.removed || !host.world.cascade.enter(effect.rules)) return;
  try {
    const next = effect.rules.modifiers.map((modifier, index) =>
      modifier.live.length > 0 ? heldMagnitude(modifier, host, application, stacks) : magnitudes[index]!,
    );
    if (next.every((value, index) => value === magnitudes[index])) return;
    effect.magnitudes = next;
    host.world.touch(host);
    syncModifiers(effect);
  } catch (error) {
    host.world.report(error, host);
  } finally {
    host.world.cascade.leave();
  }
}

/** Throws if holding `application` would make some attribute's value depend on itself. */
function refuseCycle(effect: ActiveEffect, application: Application): void {
  const readers = (attribute: Attribute, baseMoves: boolean): Attribute[] =>
    [...new Set(attribute.dependents).add(effect)].flatMap((dependent) =>
      dependent.rules.modifiers.flatMap(({ live, attribute: name }) => {
        const held = dependent === effect ? application : dependent.application;
        const reads = live.some(
          (capture) =>
            (baseMoves || capture.read !== 'base') && held.liveAttribute(capture, dependent.host) === attribute,
        );
        return (reads && dependent.host.attributes.get(name)) || [];
      }),
    );
  for (const start of modifiedBy(effect)) {
    const seen = [new Set<Attribute>(), new Set<Attribute>()] as const;
    const visit = (path: Attribute[], baseMoves: boolean): void => {
      const attribute = path.at(-1)!;
      if (seen[+baseMoves]!.has(attribute)) return;
      seen[+baseMoves]!.add(attribute);
      for (const next of readers(attribute, baseMoves)) {
        if (next !== start) visit([...path, next], false);
        else
          fail(
            effect.label,
            `circular dependency: ${[...path, next].map(({ host, name }) => `${host.id}.${name}`).join(' → ')}. Capture a snapshot, or read "base".`,
          );
      }
      // A clamp moves the base of what it bounds, too.
      for (const next of attribute.bounds ?? []) visit([...path, next], true);
    };
    visit([start], false);
  }
}
