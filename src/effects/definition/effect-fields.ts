import { modifierOps, type ModifierOp } from '../../api/attribute-types.js';
import type { EffectConfig, Modifier } from '../../api/effect-types.js';
import { tagRequirements } from '../../tags/tag-query.js';
import { tagNames } from '../../tags/tag-table.js';
import {
  callable,
  count,
  either,
  finite,
  flag,
  listOf,
  oneOf,
  positive,
  rule,
  shape,
  text,
  type Check,
} from '../../validation/checks.js';
import { definitionOf } from '../../validation/definition.js';
import { frozenJson } from '../../validation/json.js';
import { cueTag } from '../cues.js';
import { effectQuery, immunity } from './effect-query.js';
import type { EffectRules, ModifierRules } from './effect-rules.js';
import { calculation, capturesOf, magnitude } from './magnitude.js';

export const effectDefinition: Check<EffectRules> = definitionOf('effect');
export const inputId: Check<string | number> = either((value) => (typeof value === 'number' ? finite : text));
export const modifierOp: Check<ModifierOp> = oneOf(...modifierOps);

const effects = listOf(effectDefinition);
const aboveZero = either((value) => (typeof value === 'number' ? positive : magnitude));
export const modifierFields: Record<keyof Modifier, Check> = {
  attribute: text,
  op: modifierOp,
  magnitude,
  channel: rule('a whole number', Number.isInteger),
  sourceRequirements: tagRequirements,
  targetRequirements: tagRequirements,
};
const modifierShape = shape<ModifierRules>(modifierFields, 'attribute', 'op', 'magnitude');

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
  meta: frozenJson,
  tags: tagNames,
  duration: either((value) => (typeof value === 'string' ? oneOf('infinite') : aboveZero)),
  period: aboveZero,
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
  immunities: listOf(immunity),
  absorb: shape({ attribute: text, amount: aboveZero, query: effectQuery }, 'attribute', 'amount'),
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
  replication: oneOf('all'),
};
