import { modifierOps } from '../../api/attribute-types.js';
import type { Absorb, EffectConfig, GrantedAbility, Modifier, Stacking } from '../../api/effect-types.js';
import { effectFields, modifierFields } from '../../effects/definition/effect-fields.js';
import { finite as checkFinite, positive as checkPositive } from '../../validation/checks.js';
import { either, fields, listOf, named, within, withSchema, type Field, type Schema } from '../reading/description.js';
import {
  attribute,
  count,
  cueTag,
  finite,
  flag,
  json,
  looksLikeFormula,
  nameOrNumber,
  number,
  oneOf,
  tags,
  text,
} from '../values/basics.js';
import { magnitude } from '../values/magnitudes.js';
import { effectQuery, queryFields, requirements } from '../values/queries.js';
import { ability, effect as effectById, idOr } from '../values/references.js';
import { canApply, effectNames, executions } from './executions.js';

export const aboveZero = magnitude(checkPositive, { type: 'number', exclusiveMinimum: 0 });
const effects = listOf(effectById);

const having = (properties: Schema, ...required: string[]): Schema => ({ type: 'object', properties, required });
const lacking = (name: string): Schema => ({ not: having({}, name) });
const empty = { type: 'array', maxItems: 0 };

const modifier = named('modifier', () =>
  fields(
    {
      attribute: [attribute, "The target's attribute to change."],
      op: [
        oneOf(...modifierOps),
        'Held modifiers give (base + add) × multiplyAdditive ÷ divideAdditive × multiplyCompound + addFinal. The earliest override wins.',
      ],
      magnitude: [magnitude(checkFinite, { type: 'number' }), 'A number or a formula, such as -0.5 * source.power.'],
      channel: [
        number(modifierFields.channel, { type: 'integer' }),
        'Channels are combined in ascending order. Default 0.',
      ],
      sourceRequirements: [requirements, 'It counts only if the source met these when the spec was made.'],
      targetRequirements: [requirements, 'It counts only while the target meets these.'],
    } satisfies Record<keyof Modifier, Field>,
    'attribute',
    'op',
    'magnitude',
  ),
);

const grantedAbility = named('grantedAbility', () =>
  fields(
    {
      ability: [ability, "An ability's id."],
      level: [finite, "Default: the effect's level."],
      inputId: [nameOrNumber, 'The input that activates it.'],
      removal: [
        oneOf('cancel', 'onEnd', 'keep'),
        'When the effect goes: cancel and remove it (the default), remove it onEnd, or keep it.',
      ],
    } satisfies Record<keyof GrantedAbility, Field>,
    'ability',
  ),
);

const overflow = named('overflow', () =>
  withSchema(
    fields({
      effects: [effects, 'Ids of effects to apply.'],
      deny: [flag, 'Refuse the application, so that it refreshes nothing. Default false.'],
      clear: [flag, 'Remove the whole stack too. Needs deny. Default false.'],
    }),
    { if: having({ clear: { const: true } }, 'clear'), then: having({ deny: { const: true } }, 'deny') },
  ),
);

const stacking = named('stacking', () =>
  withSchema(
    fields(
      {
        by: [oneOf('target', 'source'), 'One stack on the target, or one for each source.'],
        limit: [count, 'The most stacks. Default: no limit.'],
        duration: [
          oneOf('refresh', 'never', 'extend'),
          'What a further application does to the time left. Default refresh.',
        ],
        period: [oneOf('reset', 'never'), 'What a further application does to the period. Default reset.'],
        expiration: [
          oneOf('clear', 'removeOne', 'refresh'),
          'When time runs out: all stacks go (clear, the default), one goes, or the duration restarts.',
        ],
        scale: [flag, 'Whether modifiers grow with the stacks. Default true.'],
        overflow: [overflow, 'For an application at the limit.'],
      } satisfies Record<keyof Stacking, Field>,
      'by',
    ),
    { dependencies: { overflow: ['limit'] } },
  ),
);

const absorb = fields(
  {
    attribute: [attribute, 'The attribute whose losses it takes from.'],
    amount: [aboveZero, 'What each stack absorbs.'],
    query: [effectQuery, 'The effects that it guards against. Default: all.'],
  } satisfies Record<keyof Absorb, Field>,
  'attribute',
  'amount',
);

const conditionalEffect = named('conditionalEffect', () =>
  fields(
    {
      effect: [effectById, "An effect's id."],
      sourceRequirements: [requirements, 'What the source must have met when the spec was made.'],
    },
    'effect',
  ),
);
const immunity = named('immunity', () =>
  fields({
    ...queryFields,
    consume: [flag, 'Stops the whole spell, and spends a stack of this effect. Default false.'],
  }),
);
const followOn = named('followOn', () =>
  fields({
    applied: [effects, 'Ids of effects to apply with this one.'],
    expired: [effects, 'Ids of effects to apply when its time runs out.'],
    removed: [effects, 'Ids of effects to apply when it is removed early.'],
  }),
);
const duration = either({ aboveZero, infinite: oneOf('infinite') }, (value) =>
  typeof value === 'string' && !looksLikeFormula(value) ? 'infinite' : 'aboveZero',
);

const effectShape = fields(
  {
    id: [text, 'The name by which code, saves and other data refer to it.'],
    meta: [json, "Any JSON, for the game's interface: a name, an icon. No rule reads it."],
    tags: [tags, 'Describe the effect, for queries. The target does not get them.'],
    duration: [duration, 'Milliseconds, or "infinite". Leave it out for an instant effect.'],
    period: [
      aboveZero,
      'Milliseconds between executions. A periodic effect changes base values and holds no modifiers.',
    ],
    executeOnApplication: [flag, 'Adds a tick at the start. Default false.'],
    periodInhibition: [
      oneOf('neverReset', 'reset', 'executeAndReset'),
      'What the end of inhibition does to the period. Default neverReset.',
    ],
    modifiers: [listOf(modifier), "Changes to the target's attributes."],
    executions: [
      executions,
      'Actions that run at each execution, after the modifiers, or names of executions from code.',
    ],
    conditionalEffects: [listOf(conditionalEffect), 'Applied to the target after each execution.'],
    grantedTags: [tags, 'Held by the target while the effect applies.'],
    grantedAbilities: [
      listOf(idOr('ability', ability, grantedAbility)),
      'Given to the target while the effect applies.',
    ],
    blockAbilitiesWithTags: [tags, 'Abilities that cannot start while the effect applies.'],
    cancelAbilitiesWithTags: [tags, 'Abilities that are cancelled when it begins to apply.'],
    applicationRequirements: [requirements, 'The target must meet these for the effect to be applied.'],
    ongoingRequirements: [requirements, 'While the target fails these, the effect does nothing and its time runs on.'],
    removalRequirements: [requirements, 'Meeting these removes the effect, and refuses it.'],
    chance: [
      number(effectFields.chance, { type: 'number', minimum: 0, maximum: 1 }),
      'From 0 to 1, rolled once for each application.',
    ],
    canApply: [canApply, 'A formula that must hold for the effect to be applied.'],
    immunities: [listOf(immunity), 'While it applies, new effects that match any of these are refused.'],
    absorb: [absorb, 'Makes it a shield, which goes when it is spent.'],
    removeEffects: [listOf(effectQuery), "On application, removes the target's other effects that match any of these."],
    followOn: [followOn, 'Further effects for the same target, with the same level and source.'],
    stacking: [stacking, 'How applications combine. Without it, each is a copy of its own.'],
    cues: [listOf(cueTag), 'Cosmetic events: tags under GameplayCue.'],
    replication: [oneOf('all'), "Sends it to every client that sees the target, whatever the ASC's replication."],
  } satisfies Record<keyof EffectConfig, Field>,
  'id',
);

/** What `defineEffect` refuses as contradictory, as far as a schema can say it. */
const contradictions: Schema = {
  dependencies: Object.fromEntries(
    ['period', 'stacking', 'absorb', 'replication', 'ongoingRequirements'].map((name) => [name, ['duration']]),
  ),
  allOf: [
    {
      if: lacking('duration'),
      then: having({
        grantedTags: empty,
        grantedAbilities: empty,
        blockAbilitiesWithTags: empty,
        immunities: empty,
        followOn: having({ expired: false, removed: false }),
      }),
    },
    {
      if: lacking('period'),
      then: having({ executeOnApplication: { const: false }, periodInhibition: { const: 'neverReset' } }),
    },
    {
      if: { ...having({}, 'duration'), ...lacking('period') },
      then: having({ conditionalEffects: empty, executions: empty }),
    },
  ],
};

export const effect = named('effect', () =>
  within({ noun: "an effect's magnitude", names: effectNames }, withSchema(effectShape, contradictions)),
);
