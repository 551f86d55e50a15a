import type { EffectRefusal, EffectResult } from '../api/effect-types.js';
import { meetsRequirements } from '../tags/tag-query.js';
import { ActiveEffect, storeEffect } from './active-effect.js';
import { SKIP_ADVICE, type Application } from './application.js';
import { attributeOf } from './attributes/attribute.js';
import { matchesEffect } from './definition/effect-query.js';
import type { EffectRules } from './definition/effect-rules.js';
import { calculate, readSetByCaller } from './definition/magnitude.js';
import type { EffectHost } from './effect-host.js';
import { durationOf, periodOf, restartPeriod, runTick, setExpiry } from './effect-timing.js';
import { executeEffect } from './execute-effect.js';
import { adoptHolding, planHolding } from './held-modifiers.js';
import { findEffects, removeEffect } from './remove-effect.js';
import { addStack, findStack } from './stacking.js';
import { switchOn } from './switch-effect.js';

export const executed: EffectResult = Object.freeze({ ok: true, handle: 0 });
export const refused = (reason: EffectRefusal): EffectResult => ({ ok: false, reason });

/** Throws for a missing attribute or value, so that a lasting effect cannot fail for one later on. */
export function checkInputs(target: EffectHost, application: Application): void {
  const { rules } = application;
  for (const name of rules.setByCallerNames) readSetByCaller(application, name);
  if (application.skipped) {
    const named = [...rules.modifiers, ...rules.captures.filter((capture) => application.readsTarget(capture))];
    application.skipped = [...new Set(named.map(({ attribute }) => attribute))].filter(
      (name) => !target.attributes.has(name),
    );
  }
  const held = rules.duration !== undefined && rules.period === undefined;
  for (const { attribute } of rules.modifiers) {
    if (!application.lacks(attribute) && attributeOf(target, attribute, rules, SKIP_ADVICE).rules.meta && held) {
      target.world.warn(
        `${rules.label} holds a modifier on the meta attribute "${attribute}", which never executes. Give it a period, or no duration.`,
        rules,
      );
    }
  }
  if (rules.captures.length > 0) application.captureTarget(target);
}

function isImmune(target: EffectHost, application: Application): boolean {
  const fields = application.eventFields(target, 0);
  const holders = [...target.immunities!].sort((a, b) => a.handle - b.handle);
  const by = holders.find(({ rules }) => rules.immunities.some((query) => matchesEffect(target.world, query, fields)));
  if (by) target.events.emit({ type: 'effect.blocked', ...fields, by: by.handle });
  return by !== undefined;
}

export function mayApply(target: EffectHost, application: Application): boolean {
  const { canApply } = application.rules;
  return (
    (application.workedOut?.get(canApply) as boolean | undefined) ??
    !!calculate({ captures: {}, calculate: canApply! }, application, target, 1)
  );
}

/** The checks of an application, in order. A cost or a cooldown is `owed`, and no immunity refuses it. */
export function findRefusal(target: EffectHost, application: Application, owed: boolean): EffectRefusal | undefined {
  const { applicationRequirements, removalRequirements, chance, canApply } = application.rules;
  if (!owed && target.immunities?.size && isImmune(target, application)) return 'immune';
  if (!meetsRequirements(target.tags, applicationRequirements)) return 'requirements';
  if (removalRequirements && meetsRequirements(target.tags, removalRequirements)) return 'requirements';
  if (chance !== undefined && target.world.random() >= chance) return 'chance';
  if (canApply && !mayApply(target, application)) return 'custom';
  return target.destroyed ? 'destroyed' : undefined;
}

function store(target: EffectHost, application: Application, duration: number): ActiveEffect | EffectRefusal {
  const { world } = target;
  const { rules } = application;
  const period = periodOf(application, target);
  const effect = new ActiveEffect(target, world.nextId(), application);
  const holding = planHolding(effect, application, 1);
  if (target.destroyed) return 'destroyed';
  adoptHolding(effect, holding);
  storeEffect(effect);
  effect.duration = effect.fullDuration = duration;
  effect.period = period;
  if (period > 0) restartPeriod(effect);
  setExpiry(effect, world.clock.exact + duration);
  if (meetsRequirements(target.tags, rules.ongoingRequirements)) switchOn(effect);
  if (rules.executeOnApplication) runTick(effect);
  return effect;
}

export function announceApplied(target: EffectHost, application: Application, handle: number): void {
  const { source } = application;
  if (target.events.hears('effect.applied'))
    target.events.emit({ type: 'effect.applied', ...application.eventFields(target, handle) });
  if (source?.events.hears('effect.appliedBySelf'))
    source.events.emit({ type: 'effect.appliedBySelf', ...application.eventFields(target, handle) });
}

/** Sends `effect.applied` if it is still owed, so that it always comes before `effect.removed`. */
export function announceStored(effect: ActiveEffect): void {
  if (effect.announced) return;
  effect.announced = true;
  announceApplied(effect.host, effect.application, effect.handle);
}

/**
 * Applies an effect in a standalone or a server's world: the checks, executing or storing it, removals, follow-ons,
 * then `effect.applied`.
 */
export function applyOnAuthority(target: EffectHost, application: Application, owed: boolean): EffectResult {
  const { rules } = application;
  if (!rules.fixedModifier || rules.duration !== undefined || rules.captures.length > 0 || application.skipped)
    checkInputs(target, application);
  const refusal = findRefusal(target, application, owed);
  if (refusal) return refused(refusal);
  let effect: ActiveEffect | undefined;
  if (rules.duration === undefined) {
    executeEffect(target, application, 1);
    if (rules.cancelAbilitiesWithTags.length > 0) target.world.hooks.effectSwitchedOn(target, rules, undefined);
  } else {
    const duration = durationOf(application, target);
    if (duration <= 0) return refused('duration');
    let stack;
    // If an earlier application to this stack still owes its `effect.applied`, that is sent first. Its listeners may
    // change the stack, so it is looked up again.
    while ((stack = findStack(target, application)) && !stack.announced) announceStored(stack);
    const outcome = stack ? addStack(stack, application, duration) : store(target, application, duration);
    if (typeof outcome === 'string') return refused(outcome);
    effect = outcome;
  }
  for (const query of rules.removeEffects)
    for (const other of findEffects(target, query)) if (other !== effect) removeEffect(other, false);
  if (rules.followOn) applyFollowOns(target, application, rules.followOn.applied);
  if (effect) announceStored(effect);
  else announceApplied(target, application, 0);
  return effect ? { ok: true, handle: effect.handle } : executed;
}

/** Applies an effect. The application must be this target's own: it is kept, and written to. */
export function applyEffect(target: EffectHost, application: Application, owed = false): EffectResult {
  const { world } = target;
  if (target.destroyed) return refused('destroyed');

  if (!world.cascade.enter(application.rules)) return refused('runaway');
  try {
    return world.side.applyEffect(target, application, owed);
  } finally {
    world.cascade.leave();
  }
}

/** Applies follow-on effects. Their parent has already taken effect, so a fault in one is reported and not thrown. */
export function applyFollowOns(
  target: EffectHost,
  parent: Application,
  effects: readonly EffectRules[] | undefined,
): void {
  for (const rules of effects ?? []) {
    try {
      applyEffect(target, parent.copy(target.world.current(rules)));
    } catch (error) {
      target.world.report(error, target);
    }
  }
}
