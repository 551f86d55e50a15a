import type { EffectRefusal, EffectResult } from '../api/effect-types.js';
import { meetsRequirements } from '../tags/tag-query.js';
import { ActiveEffect, storeEffect } from './active-effect.js';
import { SKIP_ADVICE, type Application } from './application.js';
import { attributeOf } from './attributes/attribute.js';
import type { EffectRules } from './definition/effect-rules.js';
import { calculate, readSetByCaller } from './definition/magnitude.js';
import { stacksAfterStacking } from './definition/stack-rules.js';
import type { EffectHost } from './effect-host.js';
import { durationOf, periodOf, restartPeriod, runTick, setExpiry } from './effect-timing.js';
import { executeInstant } from './execute-effect.js';
import { adoptHolding, planHolding } from './held-modifiers.js';
import { announceBlocked, consumeImmunity, findImmunity } from './hits/immunities.js';
import { Outcome } from './hits/outcome.js';
import { shieldAfterApplying, shieldAmount } from './hits/shields.js';
import { findEffects, removeEffect } from './remove-effect.js';
import { addStack, findStack, stacksOnceApplied } from './stacking.js';
import { switchOn } from './switch-effect.js';

export const refused = (reason: EffectRefusal): EffectResult => ({ ok: false, reason });

/** Throws for a missing attribute or value, so that a lasting effect cannot fail for one later on. */
export function checkInputs(target: EffectHost, application: Application): void {
  const { rules } = application;
  for (const name of rules.setByCallerNames) readSetByCaller(application, name);
  if (application.skipped) application.skipped = application.missingOn(target);
  const held = rules.duration !== undefined && rules.period === undefined;
  for (const { attribute } of rules.modifiers) {
    if (!application.lacks(attribute) && attributeOf(target, attribute, rules, SKIP_ADVICE).rules.meta && held) {
      target.world.warn(
        `${rules.label} holds a modifier on the meta attribute "${attribute}", which never executes. Give it a period, or no duration.`,
        rules,
      );
    }
  }
  if (rules.absorb && !application.lacks(rules.absorb.attribute))
    attributeOf(target, rules.absorb.attribute, rules, SKIP_ADVICE);
  if (rules.captures.length > 0) application.captureTarget(target);
}

export function mayApply(target: EffectHost, application: Application): boolean {
  const { canApply } = application.rules;
  return (
    (application.workedOut?.get(canApply) as boolean | undefined) ??
    !!calculate({ captures: {}, calculate: canApply! }, application, target, 1)
  );
}

/** Keys of `workedOut`: that the application is part of a spell, and that it has passed its roll. */
export const SPELL = 'spell';
const ROLLED = 'rolled';

function passesRoll({ world }: EffectHost, { rules, workedOut }: Application): boolean {
  const passes = workedOut?.has(ROLLED) || world.random() < rules.chance!;
  if (passes) workedOut?.set(ROLLED, true);
  return passes;
}

/** The checks of an application, in order. A cost or a cooldown is `owed`, and no immunity refuses it. */
export function findRefusal(target: EffectHost, application: Application, owed: boolean): EffectRefusal | undefined {
  const { applicationRequirements, removalRequirements, chance, canApply } = application.rules;
  const by = target.immunities && !owed && findImmunity(target, application, false);
  if (by) return (announceBlocked(by, application), 'immune');
  if (applicationRequirements && !meetsRequirements(target.tags, applicationRequirements)) return 'requirements';
  if (removalRequirements && meetsRequirements(target.tags, removalRequirements)) return 'requirements';
  if (chance !== undefined && !passesRoll(target, application)) return 'chance';
  if (canApply && !mayApply(target, application)) return 'custom';
  if (target.destroyed) return 'destroyed';
  // A spell meets the immunities that are consumed as a whole, and not part by part.
  return target.immunities && !owed && !application.workedOut?.has(SPELL)
    ? spendImmunity(target, application)
    : undefined;
}

/** Whether a lasting effect would be over as it began: it has no time, or is a shield of nothing. */
export function lastsNoTime(target: EffectHost, application: Application): boolean {
  if (application.rules.duration === undefined) return false;
  return (
    durationOf(application, target) <= 0 ||
    shieldAmount(target, application, stacksOnceApplied(target, application)) === 0
  );
}

/** The last check, so that an effect that would not have landed spends nothing. */
function spendImmunity(target: EffectHost, application: Application): EffectRefusal | undefined {
  const by = findImmunity(target, application, true);
  if (!by) return undefined;
  if (lastsNoTime(target, application)) return 'duration';
  consumeImmunity(by, [application]);
  return 'immune';
}

function store(
  target: EffectHost,
  application: Application,
  duration: number,
  amount: number | undefined,
  outcome: Outcome | undefined,
): ActiveEffect | EffectRefusal {
  const { world } = target;
  const { rules } = application;
  const period = periodOf(application, target);
  const effect = new ActiveEffect(target, world.nextId(), application);
  const stacks = stacksAfterStacking(application, 0);
  const holding = planHolding(effect, application, stacks, shieldAfterApplying(application, undefined, amount, stacks));
  if (target.destroyed) return 'destroyed';
  adoptHolding(effect, holding);
  storeEffect(effect);
  effect.duration = effect.fullDuration = duration;
  effect.period = period;
  if (period > 0) restartPeriod(effect);
  setExpiry(effect, world.clock.exact + duration);
  if (meetsRequirements(target.tags, rules.ongoingRequirements)) switchOn(effect);
  if (rules.executeOnApplication) runTick(effect, outcome);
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

/** What follows once an application has been executed or stored. */
function finishApplying(target: EffectHost, application: Application, effect: ActiveEffect | undefined): void {
  const { removeEffects, followOn } = application.rules;
  for (let i = 0; i < removeEffects.length; i++)
    for (const other of findEffects(target, removeEffects[i]!)) if (other !== effect) removeEffect(other, false);
  if (followOn) applyFollowOns(target, application, followOn.applied);
  if (effect) announceStored(effect);
  else announceApplied(target, application, 0);
}

function applyLasting(target: EffectHost, application: Application, owed: boolean): EffectResult {
  const { rules, data } = application;
  const duration = durationOf(application, target);
  if (duration <= 0) return refused('duration');
  const amount = rules.absorb && shieldAmount(target, application, stacksOnceApplied(target, application));
  if (amount === 0) return refused('duration');
  let stack;
  // If an earlier application to this stack still owes its `effect.applied`, that is sent first. Its listeners may
  // change the stack, so it is looked up again.
  while ((stack = findStack(target, application)) && !stack.announced) announceStored(stack);
  const outcome = rules.executeOnApplication || data ? new Outcome(owed) : undefined;
  const effect = stack
    ? addStack(stack, application, duration, amount)
    : store(target, application, duration, amount, outcome);
  if (typeof effect === 'string') return refused(effect);
  finishApplying(target, application, effect);
  return outcome ? outcome.toResult(effect.handle, data) : { ok: true, handle: effect.handle };
}

/**
 * Applies an effect in a standalone or a server's world: the checks, executing or storing it, removals, follow-ons,
 * then `effect.applied`.
 */
export function applyOnAuthority(target: EffectHost, application: Application, owed: boolean): EffectResult {
  const { rules } = application;
  if (!rules.fixedResult || application.skipped) checkInputs(target, application);
  const refusal = findRefusal(target, application, owed);
  if (refusal) return refused(refusal);
  if (rules.duration !== undefined) return applyLasting(target, application, owed);
  const result = executeInstant(target, application, owed);
  if (rules.cancelAbilitiesWithTags.length > 0) target.world.hooks.effectSwitchedOn(target, rules, undefined);
  finishApplying(target, application, undefined);
  return result;
}

/** Applies an effect. The application must be this target's own: it is kept, and written to. */
export function applyEffect(target: EffectHost, application: Application, owed = false): EffectResult {
  const { world } = target;
  if (target.destroyed) return refused('destroyed');

  if (!world.cascade.enter(application.rules)) return refused('runaway');
  try {
    const result = world.side.applyEffect(target, application, owed);
    if (!result.ok)
      for (const watcher of world.watchers) watcher.effectRefused?.(target, application.rules, result.reason);
    return result;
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
