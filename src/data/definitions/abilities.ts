import type { Ability, GameplayEvent } from '../../api/ability-types.js';
import type { AbilityConfig, AbilityHookContext, AbilitySetConfig } from '../../api/definition-types.js';
import * as checks from '../../validation/checks.js';
import { actionsHook, formulaHook, type HookPlace } from '../actions/hooks.js';
import type { Name } from '../formulas/compile.js';
import { abilityScope, grantScope } from '../formulas/scope.js';
import {
  either,
  fields,
  has,
  listOf,
  named,
  oneOrMany,
  recordOf,
  type Description,
  type Field,
} from '../reading/description.js';
import {
  checkAttribute,
  finite,
  flag,
  formulaSchema,
  json,
  looksLikeFormula,
  nameOrNumber,
  oneOf,
  tag,
  tags,
  text,
} from '../values/basics.js';
import { magnitude } from '../values/magnitudes.js';
import { ability as abilityById, attributeSet, effect, idOr } from '../values/references.js';
import { chart } from './chart.js';
import { aboveZero } from './effects.js';

const names: readonly Name[] = ['level', 'values', 'caller', 'source', 'target', 'cast'];
const withEvent: readonly Name[] = [...names, 'event'];

const ofGrant: HookPlace<[AbilityHookContext]> = { noun: "an ability's hook", names: withEvent, scopeOf: grantScope };
const ofCast: HookPlace<[Ability]> = {
  noun: "an ability's actions",
  names: withEvent,
  within: 'cast',
  scopeOf: (ability) => abilityScope(ability, {}, ability.event),
};
const grantCheck = formulaHook(ofGrant);
const grantActions = actionsHook(ofGrant);
const castActions = actionsHook(ofCast);
const onEnd = actionsHook<[boolean, Ability]>({
  ...ofCast,
  scopeOf: (cancelled, ability) => abilityScope(ability, {}, { ...ability.event, cancelled }),
});
const shouldRespond = formulaHook<[GameplayEvent, AbilityHookContext]>({
  ...ofGrant,
  scopeOf: (event, context) => grantScope({ ...context, event }),
});

const amount = magnitude(checks.nonNegative, { type: 'number', minimum: 0 });
const cost = either({ effect, amounts: recordOf(amount, (name, at) => checkAttribute(name, at, true)) }, (value) =>
  typeof value === 'string' ? 'effect' : 'amounts',
);

/** In code, a cooldown that is worked out is written `{ duration }`. */
const workedOut: typeof amount = {
  ...amount,
  read: (value, at) => (typeof value === 'number' ? amount.read(value, at) : { duration: amount.read(value, at) }),
};
const shared = fields(
  { duration: [aboveZero, 'In milliseconds.'], tags: [tags, 'Abilities that share a tag share the cooldown.'] },
  'duration',
);
/** An effect's id may have a digit in it, as a formula does. */
const idOrFormula: Description<string> = {
  read: (value, at) =>
    at.catalog.effectIds.has(value as string) || !looksLikeFormula(value)
      ? effect.read(value, at)
      : workedOut.read(value, at),
  schema: (writer) => ({ anyOf: [effect.schema(writer), formulaSchema] }),
};
const cooldown = either({ workedOut, shared, idOrFormula }, (value) =>
  typeof value === 'string' ? 'idOrFormula' : has(value, 'duration') || has(value, 'tags') ? 'shared' : 'workedOut',
);

const charges = fields(
  {
    max: [magnitude(checks.count, { type: 'integer', minimum: 1 }), 'How many it can hold.'],
    recharge: [aboveZero, 'Milliseconds for each to come back.'],
  },
  'max',
  'recharge',
);
const additionalCost = fields(
  {
    check: [grantCheck, 'A formula that says whether it can be paid.'],
    pay: [grantActions, 'The actions that pay it.'],
    failureTag: [tag, "Added to a refusal's tags."],
    onlyOnHit: [flag, "Pays only if the cast's latest target data names an ASC."],
  },
  'check',
  'pay',
);
const trigger = fields(
  {
    tag: [tag, "The event's or the held tag."],
    source: [
      oneOf('gameplayEvent', 'ownedTagAdded', 'ownedTagPresent'),
      'Default gameplayEvent. ownedTagPresent also cancels the ability when the tag goes.',
    ],
  },
  'tag',
);

const abilityShape = fields(
  {
    id: [text, 'The name by which code, saves and other data refer to it.'],
    meta: [json, "Any JSON, for the game's interface. A description may hold {name} for each value."],
    values: [
      recordOf(magnitude(checks.finite, { type: 'number' })),
      'Named numbers, for formulas, delays and tooltips.',
    ],
    tags: [tags, 'Describe the ability, for blocking and cancelling. Its owner does not get them.'],
    machine: [chart, 'The body as a statechart, which runs until a final state, an end or a cancel.'],
    activate: [castActions, 'The body as a list of actions, after which the ability ends.'],
    cost: [cost, "Amounts to take from attributes, or an instant effect's id."],
    cooldown: [
      oneOrMany(cooldown),
      "Milliseconds, a formula, { duration, tags } or an effect's id. A list starts them all.",
    ],
    cooldownStarts: [oneOf('commit', 'end'), 'Default commit.'],
    charges: [charges, 'Uses that come back one at a time.'],
    additionalCosts: [listOf(additionalCost), 'Costs that are not attributes.'],
    instancing: [oneOf('perActor', 'perExecution', 'nonInstanced'), 'Default perActor, which runs one cast at a time.'],
    retrigger: [flag, 'A second activation ends the first instead of being refused.'],
    keepContext: [flag, 'The chart keeps its context from one cast to the next.'],
    replicateContext: [flag, "With keepContext, the server's context replaces the client's between casts."],
    activationOwnedTags: [tags, 'Held by the owner while the ability is active.'],
    activationRequiredTags: [tags, 'The owner must have all of these.'],
    activationBlockedTags: [tags, 'The owner must have none of these.'],
    sourceRequiredTags: [tags, "The event's instigator must have all of these."],
    sourceBlockedTags: [tags, "The event's instigator must have none of these."],
    targetRequiredTags: [tags, "The event's target must have all of these."],
    targetBlockedTags: [tags, "The event's target must have none of these."],
    blockAbilitiesWithTags: [tags, 'Abilities that cannot start while this one is active.'],
    cancelAbilitiesWithTags: [tags, 'Abilities that are cancelled when this one starts.'],
    triggers: [listOf(trigger), 'What starts it by itself.'],
    ignoreInhibition: [flag, 'Lets it start while user activation is inhibited.'],
    activationPolicy: [
      oneOf('onInputTriggered', 'whileInputActive', 'onSpawn'),
      'Default onInputTriggered. onSpawn makes a passive.',
    ],
    activationGroup: [
      oneOf('independent', 'exclusiveReplaceable', 'exclusiveBlocking'),
      'How it shares its owner with other abilities. Default independent.',
    ],
    netExecution: [
      oneOf('localPredicted', 'localOnly', 'serverInitiated', 'serverOnly'),
      'Where it runs. Default localPredicted, or serverInitiated with triggers.',
    ],
    netSecurity: [
      oneOf('clientOrServer', 'serverOnlyExecution', 'serverOnlyTermination', 'serverOnly'),
      'Whether a client may start and end it.',
    ],
    failureMessages: [recordOf(text), 'A message for the player, by failure tag.'],
    failureAnimations: [recordOf(text), "An animation's name, by failure tag."],
    logCancellation: [flag, 'Warns of who cancelled it.'],
    canActivate: [grantCheck, 'A formula that must hold for it to start.'],
    shouldRespondToEvent: [shouldRespond, 'A formula that must hold for an event to start it.'],
    onGive: [grantActions, 'Actions for when it is granted.'],
    onRemove: [grantActions, 'Actions for when it is taken away.'],
    onAvatarSet: [grantActions, 'Actions for when its owner has a new avatar.'],
    onCommit: [castActions, 'Actions for when a whole commit has succeeded.'],
    onInputPressed: [castActions, 'Actions for when its button is pressed again.'],
    onInputReleased: [castActions, 'Actions for when its button is let go.'],
    onEnd: [onEnd, 'Actions for when it ends. event.cancelled says how.'],
  } satisfies Record<keyof AbilityConfig, Field>,
  'id',
);

export const ability = named('ability', (): typeof abilityShape => ({
  ...abilityShape,
  read(value, at) {
    const { values } = value as { values?: unknown };
    const known = new Set(checks.isObject(values) ? Object.keys(values) : []);
    return abilityShape.read(value, at.with({ noun: "an ability's number", names, values: known }));
  },
}));

const level = [finite, 'Default 1.'] as const;
const grant = fields(
  {
    ability: [abilityById, "An ability's id."],
    level,
    inputId: [nameOrNumber, 'The input that activates it.'],
    inputTag: [tag, 'The input tag that activates it.'],
  },
  'ability',
);

export const abilitySet = fields(
  {
    id: [text, 'The name by which code, saves and other data refer to it.'],
    attributes: [listOf(attributeSet), 'Ids of attribute sets.'],
    abilities: [
      listOf(idOr('ability', abilityById, grant)),
      'The abilities that it grants: ids, or { ability, level }.',
    ],
    effects: [
      listOf(idOr('effect', effect, fields({ effect: [effect, "An effect's id."], level }, 'effect'))),
      'The effects that it applies: ids, or { effect, level }.',
    ],
  } satisfies Record<keyof AbilitySetConfig, Field>,
  'id',
);
