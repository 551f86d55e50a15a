// Applying, changing and removing effects, and what an execution gives back.
import type { Asc } from '../../api/asc-types.js';
import { modifierOps } from '../../api/attribute-types.js';
import type {
  EffectChanges,
  EffectData,
  EffectDefinition,
  EffectOptions,
  EffectQuery,
  ExecutedModifier,
} from '../../api/effect-types.js';
import { activationOf } from '../../asc/activation/ability-api.js';
import { prepareAbilityEffect } from '../../asc/activation/ability-effects.js';
import { ascStateOf } from '../../asc/asc-api.js';
import { checkInputs } from '../../effects/apply-effect.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { optionsOfPart } from '../../effects/effect-spec.js';
import { fail } from '../../validation/checks.js';
import { withRenames, type Scope } from '../formulas/scope.js';
import type { Cursor } from '../reading/cursor.js';
import { live, oneOrMany } from '../reading/description.js';
import { getterOf } from '../reading/later.js';
import { applicationFields, sourceField } from '../values/application.js';
import { attribute, count, finite, flag, jsonObject, oneOf } from '../values/basics.js';
import { queryFields } from '../values/queries.js';
import { effect } from '../values/references.js';
import {
  action,
  actionOnAsc,
  needing,
  paramsOf,
  recipientsOf,
  toField,
  type ActionTable,
  type ReadParams,
  type Step,
} from './action.js';

/** A spell is passed on just as one effect is. */
type Applied = EffectDefinition;
type Options = EffectOptions & { readonly untilEnd?: boolean };

/** A recipient that lacks an attribute is found before any other is hit. */
function checkRecipients({ ability }: Scope, effect: Applied, hits: readonly (readonly [Asc, Options])[]): void {
  const activation = activationOf(ability!)!;
  const spell = [effect].flat().map((part) => activation.world.current(part as EffectRules));
  for (const [asc, options] of hits)
    for (const part of spell)
      checkInputs(ascStateOf(asc)!, prepareAbilityEffect(activation, part, optionsOfPart(part, spell, options)));
}

function applyEffect(params: ReadParams, at: Cursor): Step {
  const { to, effect, ...rest } = params;
  if ('untilEnd' in rest && (to !== undefined || at.setting.within !== 'cast'))
    fail(
      at.setting.owner,
      `${at.label}.untilEnd is for an ability's effect on its owner. For another, use the task "hold".`,
    );
  const [recipients, effectIn, optionsIn] = [
    recipientsOf(params, at),
    getterOf<Applied>(effect),
    getterOf<Options>(rest),
  ];
  const hasLevel = at.setting.names.includes('level');
  return (scope) => {
    const { ability, owner, source, target } = scope;
    // A client leaves effects on others to the server, and may not be sent what their formulas read.
    const { decidesEffects } = ascStateOf(owner)!.world.side;
    const ascs = decidesEffects ? recipients(scope) : recipients(scope).filter((asc) => asc === owner);
    const hits = ascs.map((asc) => {
      if (ability && to !== undefined) scope.target = asc;
      return [asc, withRenames(scope, optionsIn(scope))] as const;
    });
    scope.target = target;
    if (hits.length === 0) return;
    const applied = effectIn(scope);
    if (ability && hits.length > 1) checkRecipients(scope, applied, hits);
    for (const [asc, options] of hits) {
      if (!ability) asc.applyEffect(applied, { source, level: hasLevel ? scope.level : undefined, ...options });
      else if (to === undefined) ability.applyEffectToOwner(applied, options);
      else ability.applyEffectToTarget(applied, asc, options);
    }
  };
}

/** A `source` that works out to nobody picks no effect, where leaving it out would pick everyone's. */
const picked = (asc: Asc, query: EffectQuery): number[] =>
  'source' in query && !query.source ? [] : asc.getEffects(query).map(({ handle }) => handle);

export const effectActions: ActionTable = {
  applyEffect: {
    about: 'Applies an effect, or a list as one spell.',
    params: paramsOf(
      {
        effect: [oneOrMany(effect), "An effect's id, or a list of them."],
        to: toField,
        source: sourceField,
        ...applicationFields,
        untilEnd: [flag, 'Removes it from the owner when the ability ends.'],
      },
      'effect',
    ),
    step: applyEffect,
  },
  removeEffects: actionOnAsc<EffectQuery & { stacks?: number }>(
    'Removes the lasting effects that match.',
    { ...queryFields, stacks: [count, 'How many stacks of each. Default: all.'] },
    [],
    (asc, { stacks, ...query }) => picked(asc, query).forEach((handle) => asc.removeEffect(handle, { stacks })),
  ),
  updateEffects: actionOnAsc<EffectQuery & EffectChanges>(
    'Changes the lasting effects that match.',
    {
      ...queryFields,
      remaining: [finite, 'Their time left, in milliseconds.'],
      level: [finite, 'Their new level.'],
      setByCaller: applicationFields.setByCaller,
    },
    [],
    (asc, { remaining, level, setByCaller, ...query }) =>
      picked(asc, query).forEach((handle) => asc.updateEffect(handle, { remaining, level, setByCaller })),
  ),
  ...needing('execution', {
    modify: action<ExecutedModifier>(
      "Changes one of the target's attributes when the execution is over.",
      paramsOf(
        {
          attribute: [attribute, "The target's attribute to change."],
          op: [oneOf(...modifierOps), 'How.'],
          magnitude: [finite, 'By how much.'],
        },
        'attribute',
        'op',
        'magnitude',
      ),
      (_, modifier, execution) => execution!.modifiers.push(modifier),
    ),
    addData: action<EffectData>("Adds to this hit's data.", live(jsonObject), (_, data, execution) =>
      execution!.context.addData(data),
    ),
  }),
};
