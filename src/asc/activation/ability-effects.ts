import type { Asc } from '../../api/asc-types.js';
import type { EffectDefinition, EffectOptions, EffectResult, EffectSpec } from '../../api/effect-types.js';
import { targetIds, type TargetData } from '../../api/target-data.js';
import type { Application } from '../../effects/application.js';
import { applyEffect, checkInputs, refused } from '../../effects/apply-effect.js';
import { makeEffectSpec, prepareEffect } from '../../effects/effect-spec.js';
import { holdApplied, releaseEffects } from '../../effects/holders.js';
import { flag } from '../../validation/checks.js';
import type { Activation } from '../state/activation.js';
import { targetData } from '../state/event-payload.js';

/** An ability's effects have its ASC as their source, and its spec's level and set-by-caller values. */
export function prepareAbilityEffect(
  { asc, spec }: Activation,
  effect: EffectDefinition | EffectSpec,
  options: EffectOptions | undefined,
): Application {
  const application = prepareEffect(asc.world, effect, options, asc, spec.level);
  if (spec.setByCaller) application.setByCaller = { ...spec.setByCaller, ...application.setByCaller };
  return application;
}

export function applyEffectToOwner(
  activation: Activation,
  effect: EffectDefinition | EffectSpec,
  options?: EffectOptions & { untilEnd?: boolean },
): EffectResult {
  const { asc } = activation;
  const { untilEnd = false, ...rest } = options ?? {};
  flag(untilEnd, activation.label, 'untilEnd');
  const application = prepareAbilityEffect(activation, effect, options && rest);
  if (!activation.acts) return refused('ended');
  const result = applyEffect(asc, application);
  if (!untilEnd) return result;
  const handles = holdApplied(asc, application, result);
  // A listener of the application may have ended the ability.
  if (activation.state.ended) releaseEffects(asc, handles);
  else (activation.effects ??= []).push(...handles);
  return result;
}

export function applyEffectToTarget(
  activation: Activation,
  effect: EffectDefinition | EffectSpec,
  target: TargetData | Asc | undefined,
  options?: EffectOptions,
): EffectResult[] {
  const { world, label } = activation.asc;
  const application = prepareAbilityEffect(activation, effect, options);
  const named = Array.isArray(target) ? targetIds(targetData(target, label, 'the target data')) : [];
  const targets =
    Array.isArray(target) || target === undefined
      ? named.flatMap((id) => world.find(id) ?? [])
      : [world.stateOf(target, activation.label, 'the target')];
  const results: EffectResult[] = [];
  // Every target is checked first, so that one that lacks an attribute throws before any is hit.
  if (targets.length > 1 && activation.acts && world.side.decidesEffects)
    for (const each of targets) checkInputs(each, application.copy());
  for (const each of targets) {
    if (activation.acts && !each.destroyed)
      results.push(applyEffect(each, targets.length > 1 ? application.copy() : application));
  }
  return results;
}

export function makeAbilitySpec(
  { asc, spec }: Activation,
  effect: EffectDefinition,
  options?: EffectOptions,
): EffectSpec {
  const made = makeEffectSpec(asc, effect, options, spec.level);
  return spec.setByCaller ? { ...made, setByCaller: { ...spec.setByCaller, ...made.setByCaller } } : made;
}
