import { ownMagnitude, valueOf } from '../../../asc/checks/own-magnitudes.js';
import type { Spec } from '../../../asc/state/spec.js';
import type { ActiveEffect } from '../../../effects/active-effect.js';
import type { EffectRules } from '../../../effects/definition/effect-rules.js';
import { formulaOf, magnitudeOf, type MagnitudeRules } from '../../../effects/definition/magnitude.js';
import { toMillis } from '../../../kernel/timer.js';
import type { FormulaView } from '../../protocol/asc.js';
import { figure } from '../figure.js';

type Rules = Parameters<typeof formulaOf>[0];

/** Empty unless `rules` is a formula. One that lacks an input here, such as a target, has no value. */
function formula(name: string, rules: Rules | 'infinite', work: () => number | undefined): FormulaView[] {
  const text = rules === 'infinite' ? undefined : formulaOf(rules)?.text;
  if (text === undefined) return [];
  try {
    const value = work();
    return [{ name, text, value: value === undefined ? undefined : figure(value) }];
  } catch {
    return [{ name, text, value: undefined }];
  }
}

/** As a cast would work them out now. */
export function abilityFormulas(spec: Spec): FormulaView[] {
  const { asc, world, rules } = spec;
  const { values, cooldowns, maxCharges, asEffect } = rules;
  function own(name: string, effect: EffectRules, magnitude: EffectRules['duration']): FormulaView[] {
    const given = magnitude as MagnitudeRules;
    // A price is negated, to be added to its attribute.
    const sign = typeof given === 'object' && given.isPrice ? -1 : 1;
    return formula(name, magnitude, () => sign * ownMagnitude(spec, effect, given, name, asc));
  }
  const length = (name: string, effect: EffectRules): FormulaView[] =>
    own(name, world.current(effect), world.current(effect).duration);
  const cost = rules.cost && world.current(rules.cost);
  return [
    ...(cost?.modifiers.flatMap(({ attribute, magnitude }) => own(`${attribute} cost`, cost, magnitude)) ?? []),
    ...cooldowns.flatMap((each) => length('cooldown', each)),
    ...(rules.charges ? [...own('charges', asEffect, maxCharges), ...length('recharge', rules.charges)] : []),
    ...Object.keys(values).flatMap((name) => formula(name, values[name], () => valueOf(spec, rules, name, undefined))),
  ];
}

/** With the values that it holds, for one stack. A periodic effect's are what its next tick would use. */
export function effectFormulas(effect: ActiveEffect): FormulaView[] {
  const { rules, magnitudes, application, host, stacks, fullDuration, period, shield } = effect;
  // A client is not sent all that a periodic effect reads.
  const next = (magnitude: MagnitudeRules, count = stacks): number | undefined =>
    host.world.side.decidesEffects ? magnitudeOf(magnitude, application.copy(), host, count, 'a tick') : undefined;
  /** A number that was worked out once says so, unless its formula still gives it: a level or a patch may have come since. */
  const kept = (name: string, magnitude: Rules | 'infinite', value: number | undefined, count = 1): FormulaView[] => {
    const [now] = formula(name, magnitude, () => next(magnitude as MagnitudeRules, count));
    const held = value === undefined ? undefined : figure(value);
    if (!now) return [];
    const note = held === now.value ? '' : now.value === undefined ? ' (earlier)' : ` (earlier; now ${now.value})`;
    return [{ ...now, value: held && held + note }];
  };
  return [
    ...rules.modifiers.flatMap(({ attribute, magnitude }, index) =>
      formula(attribute, magnitude, () => magnitudes[index] ?? next(magnitude)),
    ),
    ...kept('duration', rules.duration, toMillis(fullDuration)),
    ...kept('period', rules.period, period || undefined),
    ...kept('absorbs', rules.absorb?.amount, shield?.amount, stacks),
  ];
}
