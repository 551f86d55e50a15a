import type { AbilityRef } from '../api/ability-types.js';
import type { Asc } from '../api/asc-types.js';
import { mayApply } from '../effects/apply-effect.js';
import { execute } from '../effects/attributes/formula.js';
import type { EffectRules } from '../effects/definition/effect-rules.js';
import { qualifies } from '../effects/held-modifiers.js';
import { meetsRequirements } from '../tags/tag-query.js';
import { anything, callable, fail, finite, isObject, recordOf, shape } from '../validation/checks.js';
import type { AttributeName, Meta } from '../validation/register.js';
import { maxCharges } from './checks/cost.js';
import { bareApplication, ownMagnitude, valueOf, type Caster } from './checks/own-magnitudes.js';
import { ifKnown, query } from './describing.js';
import type { AbilityRules } from './state/ability-rules.js';
import { findSpec } from './state/spec.js';

/** The options of `describeAbility`. */
export interface DescribeOptions {
  /** Default: the level that it is granted at, or 1. */
  readonly level?: number;
  /** Merged into those of the grant. */
  readonly setByCaller?: Readonly<Record<string, number>>;
  /** For the values that read a target. */
  readonly target?: Asc;
  /** Writes each number in `text`, given the name in its braces. Default: two decimals at most, and `?` for undefined. */
  readonly format?: (value: number | undefined, name: string) => string;
}

/** An ability's numbers. One is undefined if it reads a target, a set-by-caller value or an attribute that is not there. */
export interface AbilityDescription {
  readonly meta: Meta | undefined;
  readonly level: number;
  /** What a commit takes from each attribute: `{ mana: 55 }`. */
  readonly cost: Readonly<Partial<Record<AttributeName, number | undefined>>>;
  /** Its whole length in milliseconds, or 0 if it has none. Of a list, the longest. */
  readonly cooldown: number | undefined;
  /** Undefined if it has none. `recharge` is milliseconds. */
  readonly charges: { readonly max: number | undefined; readonly recharge: number | undefined } | undefined;
  readonly values: Readonly<Record<string, number | undefined>>;
  /** `meta.description` with each `{name}` filled in, or '' if that is not a string. It is plain text, not HTML. */
  readonly text: string;
}

const OWNER = 'describeAbility';

/** Whether a commit's application of the effect would get past its conditions. A `chance` counts as met. */
function wouldApply(caster: Caster, effect: EffectRules): boolean {
  const { asc } = caster;
  const { applicationRequirements, removalRequirements, canApply } = effect;
  return (
    meetsRequirements(asc.tags, applicationRequirements) &&
    !(removalRequirements && meetsRequirements(asc.tags, removalRequirements)) &&
    (!canApply || ifKnown(asc, () => mayApply(asc, bareApplication(caster, effect))) !== false)
  );
}

function describeCost(caster: Caster, effect: EffectRules): AbilityDescription['cost'] {
  const { asc } = caster;
  const application = bareApplication(caster, effect);
  // NaN carries "not known" through the sums.
  const taken = new Map<string, number>();
  for (const modifier of wouldApply(caster, effect) ? effect.modifiers : []) {
    if (!qualifies(modifier, application, asc)) continue;
    const { attribute, op, purpose } = modifier;
    const magnitude = ifKnown(asc, () => ownMagnitude(caster, effect, modifier.magnitude, purpose, asc)) ?? NaN;
    const before = taken.get(attribute) ?? 0;
    const base = asc.attributes.get(attribute)?.base ?? NaN;
    const isSum = op === 'add' || op === 'addFinal';
    taken.set(attribute, isSum ? before - magnitude : base - execute(base - before, op, magnitude));
  }
  return Object.fromEntries(Array.from(taken, ([name, amount]) => [name, Number.isNaN(amount) ? undefined : amount]));
}

function describeDuration(caster: Caster, effect: EffectRules): number | undefined {
  const { asc } = caster;
  const { duration = 0 } = effect;
  if (!wouldApply(caster, effect)) return 0;
  if (duration === 'infinite') return Infinity;
  return ifKnown(asc, () => Math.max(0, ownMagnitude(caster, effect, duration, 'the duration', asc)));
}

const longest = (times: (number | undefined)[]): number | undefined =>
  times.includes(undefined) ? undefined : Math.max(0, ...(times as number[]));

function formatNumber(value: number | undefined): string {
  if (value === undefined) return '?';
  // The first rounding drops the error of doubles, so that 1.005 rounds up as it is written.
  return value === Infinity ? '∞' : String(Math.round(Number((value * 100).toPrecision(15))) / 100);
}

type Numbers = Omit<AbilityDescription, 'text'>;

/** A place for a number in a description, such as `{cost.mana}`. */
export const PLACEHOLDER = /\{([^{}]+)\}/g;

/** The numbers that a description can show, by their names in its braces. */
export function namedNumbers({ level, cost, cooldown, charges, values }: Numbers): Map<string, number | undefined> {
  const under = (group: string, parts: object = {}): [string, number | undefined][] =>
    Object.entries(parts).map(([name, value]) => [`${group}.${name}`, value]);
  return new Map([
    ...Object.entries({ level, cooldown }),
    ...under('cost', cost),
    ...under('charges', charges),
    ...Object.entries(values),
  ]);
}

/** Braces that name no number stay as they are, for the game's own markup. */
function fillIn(numbers: Numbers, format: NonNullable<DescribeOptions['format']>): string {
  const description: unknown = isObject(numbers.meta) && numbers.meta['description'];
  if (typeof description !== 'string') return '';
  const named = namedNumbers(numbers);
  return description.replace(PLACEHOLDER, (whole, name: string) =>
    named.has(name) ? format(named.get(name), name) : whole,
  );
}

/**
 * An ability's numbers as a cast now would have them, for a tooltip. A definition need not be granted. It changes
 * nothing and draws no random number. Throws for an unknown handle, and for a magnitude that throws or is not finite.
 *
 * @example
 * const { text, cost, cooldown } = describeAbility(mage, fireball, { level: 2 });
 */
export function describeAbility(asc: Asc, ability: AbilityRef, options: DescribeOptions = {}): AbilityDescription {
  return query(asc, OWNER, (owner) => {
    const { world } = owner;
    const fields = { level: finite, setByCaller: recordOf(finite), target: anything, format: callable };
    const given = shape<DescribeOptions>(fields)(options, OWNER, '');
    const target = given.target === undefined ? undefined : world.stateOf(given.target, OWNER, 'target');
    const spec = findSpec(owner, ability, true);
    if (!spec && typeof ability === 'number') fail(OWNER, `${owner.label} has no ability with the handle ${ability}.`);
    // It is not admitted: a shop may show a second definition of an id without making that id ambiguous.
    const rules = world.current(spec?.rules ?? (ability as AbilityRules));
    const level = given.level ?? spec?.level ?? 1;
    const caster = { asc: owner, rules, level, setByCaller: { ...spec?.setByCaller, ...given.setByCaller } };
    const { meta, cost, cooldowns, charges, values } = rules;
    const numbers = {
      meta,
      level,
      cost: cost && !world.ignoreCosts ? describeCost(caster, world.current(cost)) : {},
      cooldown: world.ignoreCooldowns
        ? 0
        : longest(cooldowns.map((each) => describeDuration(caster, world.current(each)))),
      charges: charges && {
        max: ifKnown(owner, () => maxCharges(caster)),
        recharge: describeDuration(caster, world.current(charges)),
      },
      values: Object.fromEntries(
        Object.keys(values).map((name) => [name, ifKnown(owner, () => valueOf(caster, rules, name, target))]),
      ),
    };
    return { ...numbers, text: fillIn(numbers, given.format ?? formatNumber) };
  });
}
