import { nameMatches, tagKey } from '../tags/tag-name.js';
import { matchesQuery, tagRequirements, tagsIn, type TagRequirements } from '../tags/tag-query.js';
import { tagNames } from '../tags/tag-table.js';
import {
  callable,
  count,
  either,
  fail,
  finite,
  flag,
  listOf,
  oneOf,
  ownerName,
  positive,
  rule,
  shape,
  text,
  type Check,
} from '../validation/checks.js';
import { definitionOf, type Definition } from '../validation/definition.js';
import type { AttributeName, TagName } from '../validation/register.js';
import { cueTag } from './cues.js';
import { effectQuery, tagsInEffectQuery } from './effect-query.js';
import type {
  EffectConfig,
  EffectDefinition,
  EffectQuery,
  ExecutedModifier,
  GrantedAbility,
  Stacking,
} from './effect-types.js';
import { modifierOps, type ModifierOp } from './formula.js';
import {
  calculation,
  capturesOf,
  magnitude,
  setByCallerOf,
  type CalculationRules,
  type CaptureRules,
  type MagnitudeRules,
} from './magnitude.js';

export interface ModifierRules {
  readonly attribute: AttributeName;
  readonly op: ModifierOp;
  readonly magnitude: MagnitudeRules;
  readonly channel: number;
  readonly sourceRequirements: TagRequirements | undefined;
  readonly targetRequirements: TagRequirements | undefined;
  /** What it reads live. */
  readonly live: readonly CaptureRules[];
  /** Its name in errors. */
  readonly purpose: string;
}

/** A checked effect definition, with every list present. */
export interface EffectRules extends EffectDefinition, Definition {
  readonly kind: 'effect';
  readonly label: string;
  readonly duration: MagnitudeRules | 'infinite' | undefined;
  readonly period: MagnitudeRules | undefined;
  readonly executeOnApplication: boolean;
  readonly periodInhibition: NonNullable<EffectConfig['periodInhibition']>;
  readonly modifiers: readonly ModifierRules[];
  readonly executions: readonly CalculationRules<readonly ExecutedModifier[] | void>[];
  readonly conditionalEffects: readonly {
    readonly effect: EffectRules;
    readonly sourceRequirements?: TagRequirements;
  }[];
  readonly grantedTags: readonly TagName[];
  readonly grantedAbilities: readonly GrantedAbility[];
  readonly blockAbilitiesWithTags: readonly string[];
  readonly cancelAbilitiesWithTags: readonly string[];
  readonly applicationRequirements: TagRequirements | undefined;
  readonly ongoingRequirements: TagRequirements | undefined;
  readonly removalRequirements: TagRequirements | undefined;
  readonly chance: number | undefined;
  readonly canApply: EffectConfig['canApply'];
  readonly immunities: readonly EffectQuery[];
  readonly removeEffects: readonly EffectQuery[];
  readonly followOn: Readonly<Partial<Record<'applied' | 'expired' | 'removed', readonly EffectRules[]>>> | undefined;
  readonly stacking: Stacking | undefined;
  readonly cues: readonly string[];
  /** Everything that any of its magnitudes and executions reads. */
  readonly captures: readonly CaptureRules[];
  readonly setByCallerNames: readonly string[];
  /** Whether a change of the target's tags can matter to it. */
  readonly watchesTags: boolean;
  /** Its modifier, when it has just one and that is a plain number: the common case, which needs no planning. */
  readonly fixedModifier: ModifierRules | undefined;
}

export const effectDefinition: Check<EffectRules> = definitionOf('effect');
export const inputId: Check<string | number> = either((value) => (typeof value === 'number' ? finite : text));
export const modifierOp: Check<ModifierOp> = oneOf(...modifierOps);

const effects = listOf(effectDefinition);
const time = either((value) => (typeof value === 'number' ? positive : magnitude));
const modifierShape = shape<ModifierRules>(
  {
    attribute: text,
    op: modifierOp,
    magnitude,
    channel: rule('a whole number', Number.isInteger),
    sourceRequirements: tagRequirements,
    targetRequirements: tagRequirements,
  },
  'attribute',
  'op',
  'magnitude',
);

const modifier: Check<ModifierRules> = (value, owner, path) => {
  const {
    attribute,
    op,
    magnitude,
    channel = 0,
    sourceRequirements,
    targetRequirements,
  } = modifierShape(value, owner, path);
  const live = capturesOf(magnitude).filter(({ snapshot }) => !snapshot);
  return {
    attribute,
    op,
    magnitude,
    channel,
    sourceRequirements,
    targetRequirements,
    live,
    purpose: `the magnitude for "${attribute}"`,
  };
};

export const effectFields: Record<keyof EffectConfig, Check> = {
  id: text,
  tags: tagNames,
  duration: either((value) => (typeof value === 'string' ? oneOf('infinite') : time)),
  period: time,
  executeOnApplication: flag,
  periodInhibition: oneOf('neverReset', 'reset', 'executeAndReset'),
  modifiers: listOf(modifier),
  executions: listOf(calculation),
  conditionalEffects: listOf(shape({ effect: effectDefinition, sourceRequirements: tagRequirements }, 'effect')),
  grantedTags: tagNames,
  grantedAbilities: listOf(
    shape(
      { ability: definitionOf('ability'), level: finite, inputId, removal: oneOf('cancel', 'onEnd', 'keep') },
      'ability',
    ),
  ),
  blockAbilitiesWithTags: tagNames,
  cancelAbilitiesWithTags: tagNames,
  applicationRequirements: tagRequirements,
  ongoingRequirements: tagRequirements,
  removalRequirements: tagRequirements,
  chance: rule('a number from 0 to 1', (n: number) => typeof n === 'number' && n >= 0 && n <= 1),
  canApply: callable,
  immunities: listOf(effectQuery),
  removeEffects: listOf(effectQuery),
  followOn: shape({ applied: effects, expired: effects, removed: effects }),
  stacking: shape(
    {
      by: oneOf('target', 'source'),
      limit: count,
      duration: oneOf('refresh', 'never', 'extend'),
      period: oneOf('reset', 'never'),
      expiration: oneOf('clear', 'removeOne', 'refresh'),
      scale: flag,
      overflow: shape({ effects, deny: flag, clear: flag }),
    },
    'by',
  ),
  cues: listOf(cueTag),
};

const none: readonly never[] = Object.freeze([]);

// Every definition gets the same fields in the same order, which keeps the code that reads them fast.
const defaults = {
  kind: 'effect',
  id: '',
  tags: none,
  duration: undefined,
  period: undefined,
  executeOnApplication: false,
  periodInhibition: 'neverReset',
  modifiers: none,
  executions: none,
  conditionalEffects: none,
  grantedTags: none,
  grantedAbilities: none,
  blockAbilitiesWithTags: none,
  cancelAbilitiesWithTags: none,
  applicationRequirements: undefined,
  ongoingRequirements: undefined,
  removalRequirements: undefined,
  chance: undefined,
  canApply: undefined,
  immunities: none,
  removeEffects: none,
  followOn: undefined,
  stacking: undefined,
  cues: none,
} as const;

const lastingOnly = [
  'period',
  'grantedTags',
  'grantedAbilities',
  'blockAbilitiesWithTags',
  'stacking',
  'ongoingRequirements',
  'immunities',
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
    const banned = [...ignore, ...(query?.none ?? [])].filter((term) => typeof term === 'string');
    if (matchesQuery(holder, { any: banned }))
      fail(owner, `it grants "${granted}", which its ongoingRequirements ignore, so it would switch itself off.`);
  }
}

/** Defines an effect: instant, lasting or periodic. Throws for a malformed or contradictory one. */
export function defineEffect(config: EffectConfig): EffectDefinition {
  return compileEffect(config);
}

export function compileEffect(config: EffectConfig, madeUpTag?: string): EffectRules {
  const label = ownerName('Effect', config);
  const rules = { ...defaults, ...shape(effectFields)(config, label, '') } as unknown as EffectRules;
  refuseContradictions(rules, label);
  const { modifiers, conditionalEffects, followOn, stacking } = rules;
  const magnitudes = [
    ...modifiers.map((each) => each.magnitude),
    rules.period,
    rules.duration === 'infinite' ? undefined : rules.duration,
  ];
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
  return Object.freeze({
    ...rules,
    label,
    madeUpTag,
    fixedModifier:
      modifiers.length === 1
        ? modifiers.find(
            (each) => typeof each.magnitude === 'number' && !each.sourceRequirements && !each.targetRequirements,
          )
        : undefined,
    captures: [...magnitudes, ...rules.executions].flatMap(capturesOf),
    setByCallerNames: magnitudes.flatMap(setByCallerOf),
    watchesTags:
      !!(rules.ongoingRequirements || rules.removalRequirements) || modifiers.some((each) => each.targetRequirements),
    mentionedTags: [
      ...[...tagLists, ...requirements].flatMap(tagsIn),
      ...[...rules.immunities, ...rules.removeEffects].flatMap(tagsInEffectQuery),
    ],
    parts: [
      ...conditionalEffects.map((each) => each.effect),
      ...rules.grantedAbilities.map((each) => each.ability),
      ...Object.values(followOn ?? {}).flat(),
      ...(stacking?.overflow?.effects ?? []),
    ] as Definition[],
  });
}
