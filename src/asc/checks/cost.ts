import type { GameplayEvent } from '../../api/ability-types.js';
import type { Application } from '../../effects/application.js';
import { attributeOf, type Attribute } from '../../effects/attributes/attribute.js';
import { execute } from '../../effects/attributes/formula.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { applicationOf } from '../../effects/effect-spec.js';
import { baseAfter, planSteps } from '../../effects/execute-effect.js';
import { nothing } from '../../kernel/lists.js';
import { toMillis, whole } from '../../kernel/timer.js';
import type { AttributeName } from '../../validation/register.js';
import type { Spec } from '../state/spec.js';
import { ownMagnitude, withoutRolling, type Caster } from './own-magnitudes.js';

/** A shortfall up to this size is rounding error, and is ignored: ten costs of 0.1 must be payable from 1. */
const TOLERANCE = 1e-9;

/** An ability's own cost, cooldown or charges, ready to apply. */
export function ownApplication(spec: Spec, rules: EffectRules): Application {
  const { asc, level, setByCaller } = spec;
  const application = applicationOf(asc.world, rules, asc, level);
  application.setByCaller = setByCaller;
  application.origin = spec;
  return application;
}

/** How far a new base would leave base or current below the minimum. A value that does not fall is never short. */
function shortBy(attribute: Attribute, base: number): number {
  if (base >= attribute.base) return 0;
  const { min } = attribute;
  const short = (min === -Infinity ? 0 : min) - Math.min(base, attribute.valueAt(base));
  return short > TOLERANCE ? short : 0;
}

export function findShortfalls(spec: Spec): { attribute: AttributeName; short: number }[] {
  if (!spec.rules.cost) return [];
  const application = ownApplication(spec, spec.rules.cost);
  application.captureTarget(spec.asc);
  const steps = planSteps(spec.asc, application, 1);
  const shortfalls = new Map<AttributeName, number>();
  steps.forEach(({ attribute }, index) => {
    // A clamp on the way hides what the earlier steps lacked, so their shortfalls add up.
    const short = shortBy(attribute, baseAfter(steps, index));
    if (short > 0) shortfalls.set(attribute.name, short + (shortfalls.get(attribute.name) ?? 0));
  });
  return Array.from(shortfalls, ([attribute, short]) => ({ attribute, short }));
}

function canPayAttributes(spec: Spec, cost: EffectRules): boolean {
  const only = cost.fixedModifier;
  if (!only) {
    const shortfalls = findShortfalls(spec);
    if (shortfalls.length === 0) return true;
    for (const watcher of spec.world.watchers) watcher.costFellShort?.(spec, shortfalls);
    return false;
  }
  const attribute = attributeOf(spec.asc, only.attribute, cost);
  return shortBy(attribute, execute(attribute.base, only.op, only.magnitude as number)) === 0;
}

/** How many charges an ability holds when none is spent, as things are now: a whole number, and 0 if it has none. */
export function maxCharges(spec: Caster): number {
  const { maxCharges: max, asEffect } = spec.rules;
  if (typeof max === 'number') return max;
  // Any query may ask, so it must not move the generator.
  const exact = withoutRolling(spec.asc.world, () => ownMagnitude(spec, asEffect, max, 'charges.max', spec.asc));
  return Math.max(0, Math.floor(exact + TOLERANCE));
}

/** What is kept is the number spent. So a higher maximum gives its charges at once, and a lower one forgives none. */
export function chargesOf(spec: Spec | undefined): { count: number; max: number; remaining: number } {
  const rules = spec?.rules.charges;
  if (!rules) return { count: 0, max: 0, remaining: 0 };
  const spent = spec.asc.stacks?.get(rules)?.get(undefined)?.[0];
  const max = maxCharges(spec);
  if (!spent || max === 0) return { count: max, max, remaining: 0 };
  const overdrawn = Math.max(0, spent.stacks - max);
  const backAt = spent.endsAt + whole(overdrawn * spent.fullDuration);
  return {
    count: Math.max(0, max - spent.stacks),
    max,
    remaining: toMillis(Math.max(0, backAt - spec.asc.world.clock.now)),
  };
}

/** Undefined when everything can be paid, and otherwise the failure tags of the first cost that cannot. */
export function findUnpaidCost(spec: Spec, event: GameplayEvent | undefined): readonly string[] | undefined {
  const { cost, charges, additionalCosts } = spec.rules;
  if (spec.asc.world.ignoreCosts) return undefined;
  if (cost && !canPayAttributes(spec, spec.world.current(cost))) return nothing;
  if (charges && chargesOf(spec).count === 0) return ['Ability.ActivateFail.Cost.Charges'];
  for (let i = 0; i < additionalCosts.length; i++) {
    const { check, failureTag } = additionalCosts[i]!;
    if (!spec.runHook(() => check(spec.context(event)), false)) return failureTag ? [failureTag] : nothing;
  }
  return undefined;
}
