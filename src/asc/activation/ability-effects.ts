import type { Asc } from '../../api/asc-types.js';
import type { EffectDefinition, EffectOptions, EffectResult, EffectSpec, Spell } from '../../api/effect-types.js';
import { targetIds, type TargetData } from '../../api/target-data.js';
import type { Application } from '../../effects/application.js';
import { applyEffect, checkInputs, refused } from '../../effects/apply-effect.js';
import { isSpell, makeEffectSpec, prepareEffect, prepareSpell } from '../../effects/effect-spec.js';
import { applySpell } from '../../effects/hits/spell.js';
import { holdApplied, releaseEffects } from '../../effects/holders.js';
import { flag } from '../../validation/checks.js';
import type { Activation } from '../state/activation.js';
import { targetData } from '../state/event-payload.js';

type Applied = EffectDefinition | EffectSpec;

function castBy({ spec, castTags }: Activation, application: Application): Application {
  if (spec.setByCaller) application.setByCaller = { ...spec.setByCaller, ...application.setByCaller };
  // A spec that another cast made keeps that cast's tags.
  if (!application.origin) application.castTags = castTags;
  application.origin ??= spec;
  return application;
}

/** An ability's effects have its ASC as their source, and its spec's level and set-by-caller values. */
export function prepareAbilityEffect(
  activation: Activation,
  effect: Applied,
  options: EffectOptions | undefined,
): Application {
  const { asc, spec } = activation;
  return castBy(activation, prepareEffect(asc.world, effect, options, asc, spec.level));
}

function prepareAbilitySpell(activation: Activation, spell: Spell, options: EffectOptions | undefined): Application[] {
  const { asc, spec } = activation;
  return prepareSpell(asc.world, spell, options, asc, spec.level).map((part) => castBy(activation, part));
}

function holdUntilEnd(activation: Activation, result: EffectResult, application: Application): void {
  const handles = holdApplied(activation.asc, application, result);
  // A listener of the application may have ended the ability.
  if (activation.state.ended) releaseEffects(activation.asc, handles);
  else (activation.effects ??= []).push(...handles);
}

export function applyEffectToOwner(
  activation: Activation,
  effect: Applied | Spell,
  options?: EffectOptions & { untilEnd?: boolean },
): EffectResult | EffectResult[] {
  const { asc } = activation;
  const { untilEnd = false, ...rest } = options ?? {};
  flag(untilEnd, activation.label, 'untilEnd');
  if (isSpell(effect)) {
    const parts = prepareAbilitySpell(activation, effect, options && rest);
    const results = activation.acts ? applySpell(asc, parts) : parts.map(() => refused('ended'));
    if (untilEnd) results.forEach((result, index) => holdUntilEnd(activation, result, parts[index]!));
    return results;
  }
  const application = prepareAbilityEffect(activation, effect, options && rest);
  if (!activation.acts) return refused('ended');
  const result = applyEffect(asc, application);
  if (untilEnd) holdUntilEnd(activation, result, application);
  return result;
}

export function applyEffectToTarget(
  activation: Activation,
  effect: Applied | Spell,
  target: TargetData | Asc | undefined,
  options?: EffectOptions,
): (EffectResult | EffectResult[])[] {
  const { world, label } = activation.asc;
  const parts = isSpell(effect)
    ? prepareAbilitySpell(activation, effect, options)
    : [prepareAbilityEffect(activation, effect, options)];
  const named = Array.isArray(target) ? targetIds(targetData(target, label, 'the target data')) : [];
  const targets =
    Array.isArray(target) || target === undefined
      ? named.flatMap((id) => world.find(id) ?? [])
      : [world.stateOf(target, activation.label, 'the target')];
  const results: (EffectResult | EffectResult[])[] = [];
  // Every target is checked first, so that one that lacks an attribute throws before any is hit.
  if (targets.length > 1 && activation.acts && world.side.decidesEffects)
    for (const each of targets) for (const part of parts) checkInputs(each, part.copy());
  for (const each of targets) {
    if (!activation.acts || each.destroyed) continue;
    const own = targets.length > 1 ? parts.map((part) => part.copy()) : parts;
    results.push(isSpell(effect) ? applySpell(each, own) : applyEffect(each, own[0]!));
  }
  return results;
}

export function makeAbilitySpec(
  { asc, spec, castTags }: Activation,
  effect: EffectDefinition,
  options?: EffectOptions,
): EffectSpec {
  const made = makeEffectSpec(asc, effect, options, spec.level, spec, castTags);
  return spec.setByCaller ? { ...made, setByCaller: { ...spec.setByCaller, ...made.setByCaller } } : made;
}
