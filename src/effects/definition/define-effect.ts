import type { EffectConfig, EffectDefinition } from '../../api/effect-types.js';
import { nothing } from '../../kernel/lists.js';
import { nameMatches, tagKey } from '../../tags/tag-name.js';
import { matchesQuery, tagsIn } from '../../tags/tag-query.js';
import { fail, ownerName, shape } from '../../validation/checks.js';
import type { Definition } from '../../validation/definition.js';
import { resultOfChange } from '../hits/outcome.js';
import { effectFields } from './effect-fields.js';
import { tagsInEffectQuery } from './effect-query.js';
import type { EffectRules } from './effect-rules.js';
import { capturesOf, checkValuesRead, setByCallerOf, type MagnitudeRules } from './magnitude.js';

// Every definition gets the same fields in the same order, which keeps the code that reads them fast.
const defaults = {
  kind: 'effect',
  id: '',
  meta: undefined,
  tags: nothing,
  duration: undefined,
  period: undefined,
  executeOnApplication: false,
  periodInhibition: 'neverReset',
  modifiers: nothing,
  executions: nothing,
  conditionalEffects: nothing,
  grantedTags: nothing,
  grantedAbilities: nothing,
  blockAbilitiesWithTags: nothing,
  cancelAbilitiesWithTags: nothing,
  applicationRequirements: undefined,
  ongoingRequirements: undefined,
  removalRequirements: undefined,
  chance: undefined,
  canApply: undefined,
  immunities: nothing,
  absorb: undefined,
  removeEffects: nothing,
  followOn: undefined,
  stacking: undefined,
  cues: nothing,
  replication: undefined,
} as const;

const lastingOnly = [
  'period',
  'grantedTags',
  'grantedAbilities',
  'blockAbilitiesWithTags',
  'stacking',
  'ongoingRequirements',
  'immunities',
  'absorb',
  'replication',
] as const;

function refuseContradictions(rules: EffectRules, owner: string): void {
  const has = (key: keyof EffectRules): boolean => (Array.isArray(rules[key]) ? rules[key].length > 0 : !!rules[key]);
  const needs = (option: string, other: string): never => fail(owner, `${option} needs ${other}.`);
  const { duration, period, stacking, followOn, grantedTags, ongoingRequirements, removalRequirements } = rules;
  if (duration === undefined) {
    for (const key of lastingOnly)
      if (has(key)) needs(key, `a duration: an instant effect is never stored. Add one, or 'infinite'`);
    if (followOn?.expired || followOn?.removed) needs('followOn.expired or followOn.removed', 'a duration');
  } else if (period === undefined) {
    for (const key of ['executions', 'conditionalEffects'] as const)
      if (has(key)) needs(key, 'a period, or no duration: a held effect never executes');
  }
  if (period === undefined && rules.executeOnApplication) needs('executeOnApplication', 'a period');
  if (period === undefined && rules.periodInhibition !== 'neverReset') needs('periodInhibition', 'a period');
  if (stacking?.overflow && !stacking.limit) needs('stacking.overflow', 'stacking.limit');
  if (stacking?.overflow?.clear && !stacking.overflow.deny) needs('stacking.overflow.clear', 'stacking.overflow.deny');
  if (removalRequirements && tagsIn(removalRequirements).length === 0)
    needs('removalRequirements', 'a tag: empty ones are always met');
  for (const granted of grantedTags) {
    const holder = {
      has: (name: string, exact?: boolean) => (exact ? tagKey(name) === tagKey(granted) : nameMatches(granted, name)),
    };
    const { ignore = [], query } = ongoingRequirements ?? {};
    const banned = query?.none?.filter((term) => typeof term === 'string') ?? [];
    if (matchesQuery(holder, { any: [...ignore, { any: banned, exact: query?.exact ?? false }] }))
      fail(owner, `it grants "${granted}", which its ongoingRequirements ignore, so it would switch itself off.`);
  }
}

/**
 * Defines an effect: instant, lasting or periodic. Throws for a malformed or contradictory one.
 *
 * @example
 * const burn = defineEffect({
 *   id: 'burn',
 *   duration: 3000,
 *   period: 1000,
 *   modifiers: [{ attribute: 'health', op: 'add', magnitude: -5 }],
 * });
 */
export function defineEffect(config: EffectConfig): EffectDefinition {
  const rules = compileEffect(config);
  checkValuesRead(magnitudesOf(rules), rules.label);
  return rules;
}

export function magnitudesOf({ modifiers, period, absorb, duration }: EffectRules): (MagnitudeRules | undefined)[] {
  return [
    ...modifiers.map((each) => each.magnitude),
    period,
    absorb?.amount,
    duration === 'infinite' ? undefined : duration,
  ];
}

export function compileEffect(config: EffectConfig, madeUpTag?: string): EffectRules {
  const label = ownerName('Effect', config);
  const rules = { ...defaults, ...shape(effectFields)(config, label, '') } as unknown as EffectRules;
  refuseContradictions(rules, label);
  const { modifiers, conditionalEffects, followOn, stacking } = rules;
  const magnitudes = magnitudesOf(rules);
  const requirements = [
    rules.applicationRequirements,
    rules.ongoingRequirements,
    rules.removalRequirements,
    ...modifiers.flatMap((each) => [each.sourceRequirements, each.targetRequirements]),
    ...conditionalEffects.map((each) => each.sourceRequirements),
  ];
  const tagLists = [
    rules.tags,
    rules.grantedTags,
    rules.blockAbilitiesWithTags,
    rules.cancelAbilitiesWithTags,
    rules.cues,
  ];
  const [only] = modifiers;
  const isFixed =
    modifiers.length === 1 &&
    typeof only!.magnitude === 'number' &&
    !only!.sourceRequirements &&
    !only!.targetRequirements;
  return Object.freeze({
    ...rules,
    label,
    madeUpTag,
    fixedModifier: isFixed ? only : undefined,
    fixedResult:
      isFixed && rules.duration === undefined && rules.executions.length === 0
        ? resultOfChange(only!.attribute, (only!.magnitude as number) + 0)
        : undefined,
    captures: [...magnitudes, ...rules.executions].flatMap(capturesOf),
    setByCallerNames: [...magnitudes, ...rules.executions].flatMap(setByCallerOf),
    watchesTags:
      !!(rules.ongoingRequirements || rules.removalRequirements) || modifiers.some((each) => each.targetRequirements),
    mentionedTags: [
      ...[...tagLists, ...requirements].flatMap(tagsIn),
      ...[...rules.immunities, ...rules.removeEffects, rules.absorb?.query ?? {}].flatMap(tagsInEffectQuery),
    ],
    parts: [
      ...conditionalEffects.map((each) => each.effect),
      ...rules.grantedAbilities.map((each) => each.ability),
      ...Object.values(followOn ?? {}).flat(),
      ...(stacking?.overflow?.effects ?? []),
    ] as Definition[],
  });
}
