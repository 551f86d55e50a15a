// Works out an ability's magnitudes where no effect is applied: its values, its maximum of charges, and its tooltip.
import type { CalculationContext } from '../../api/effect-types.js';
import { Application } from '../../effects/application.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import {
  capturesOf,
  failForInput,
  magnitudeOf,
  type CaptureRules,
  type MagnitudeRules,
} from '../../effects/definition/magnitude.js';
import { fail, show } from '../../validation/checks.js';
import { didYouMean } from '../../validation/suggest.js';
import type { AbilityRules } from '../state/ability-rules.js';
import type { AscState } from '../state/asc-state.js';
import type { AscWorld } from '../state/ports.js';
import type { Spec } from '../state/spec.js';

/** A spec, or what one would be. */
export type Caster = Pick<Spec, 'asc' | 'level' | 'setByCaller' | 'rules'>;

const GOLDEN_RATIO = 0.618033988749895;

/** Runs `work` with rolls that are not the world's. The first is 0.5. The rest differ, so that rolling until a success ends. */
export function withoutRolling<T>(world: AscWorld, work: () => T): T {
  const outer = world.standInRoll;
  let rolls = 0;
  const roll = (): number => (0.5 + GOLDEN_RATIO * rolls++) % 1;
  world.standInRoll = roll;
  try {
    return work();
  } finally {
    world.standInRoll = outer;
  }
}

/** An effect with a caster's particulars, and with nothing captured yet. */
export function bareApplication({ asc, level, setByCaller }: Caster, effect: EffectRules): Application {
  const application = new Application(effect, level, asc, asc.tags.snapshot());
  application.setByCaller = setByCaller;
  return application;
}

/** The same magnitude, but a function that looks at its target throws. */
function withoutTarget(rules: Exclude<MagnitudeRules, number>, lacksTarget: () => never): MagnitudeRules {
  if (!('calculate' in rules)) return rules;
  const trap = { get: lacksTarget, enumerable: false };
  const calculate = (context: CalculationContext): number =>
    rules.calculate(Object.defineProperties(context, { target: trap, targetTags: trap }));
  return { ...rules, calculate };
}

/** A magnitude of `effect`, with the caster as its source, and with every attribute as it is now. */
export function ownMagnitude(
  caster: Caster,
  effect: EffectRules,
  rules: MagnitudeRules,
  purpose: string,
  target: AscState | undefined,
  readValue = (name: string): number => valueOf(caster, caster.rules, name, target),
): number {
  if (typeof rules === 'number') return rules;
  const lacksTarget = (): never =>
    failForInput(effect.label, `${purpose} reads the target. Pass one, as in ability.value(name, target).`);
  const application = bareApplication(caster, effect);
  application.readValue = readValue;
  for (const { attribute: name, from } of capturesOf(rules)) {
    const holder = from === 'source' ? caster.asc : (target ?? lacksTarget());
    const { base, current } =
      holder.attributes.get(name) ??
      failForInput(
        effect.label,
        `${purpose} reads the attribute "${name}", which ${holder.label} lacks.${didYouMean(name, holder.attributes.keys())}`,
      );
    const side = from === 'source' ? 'sourceValues' : 'targetValues';
    application[side] = { ...application[side], [name]: [base, current] };
  }
  return magnitudeOf(target ? rules : withoutTarget(rules, lacksTarget), application, target ?? caster.asc, 1, purpose);
}

/** The same magnitude, with each of its captures replaced. */
function mapCaptures(rules: MagnitudeRules, replace: (capture: CaptureRules) => CaptureRules): MagnitudeRules {
  if (typeof rules === 'number') return rules;
  if (!('calculate' in rules)) return { ...rules, capture: rules.capture && replace(rules.capture) };
  const captures = Object.entries(rules.captures).map(([key, capture]) => [key, replace(capture)] as const);
  return { ...rules, captures: Object.fromEntries(captures) };
}

/**
 * One of an ability's `values`. A cast that began before a `redefine` passes the definition that it began with, and `rename`,
 * which puts today's name into a capture.
 */
export function valueOf(
  caster: Caster,
  ability: AbilityRules,
  name: string,
  target: AscState | undefined,
  rename?: (capture: CaptureRules) => unknown,
  known?: Map<string, number>,
): number {
  const { values, asEffect, label } = ability;
  if (!Object.hasOwn(values, name))
    fail(label, `${show(name)} is not among its values.${didYouMean(String(name), Object.keys(values))}`);
  const rules = !rename
    ? values[name]!
    : mapCaptures(values[name]!, (capture) => {
        const renamed = rename({ ...capture }) as CaptureRules;
        // A target's sets may go on using the old name.
        return (capture.from === 'source' ? caster.asc : target)?.attributes.has(renamed.attribute) ? renamed : capture;
      });
  if (typeof rules === 'number') return rules;
  // Each value that a formula reads is worked out once, however many of the others read it too.
  return ownMagnitude(caster, asEffect, rules, `the value "${name}"`, target, (other) => {
    known ??= new Map();
    if (!known.has(other)) known.set(other, valueOf(caster, ability, other, target, rename, known));
    return known.get(other)!;
  });
}
