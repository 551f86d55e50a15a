import { createActor } from 'xstate';
import type { AbilityConfig, AbilityDefinition } from '../../api/definition-types.js';
import type { EffectConfig } from '../../api/effect-types.js';
import { compileEffect, magnitudesOf } from '../../effects/definition/define-effect.js';
import { effectDefinition } from '../../effects/definition/effect-fields.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { checkValuesRead, magnitude } from '../../effects/definition/magnitude.js';
import { abilityLifecycle } from '../../machines/ability-lifecycle.js';
import { nestChart } from '../../machines/xstate/nest-chart.js';
import { tagName, tagNames } from '../../tags/tag-table.js';
import {
  callable,
  count,
  either,
  fail,
  flag,
  isObject,
  listOf,
  nonNegative,
  oneOf,
  ownerName,
  recordOf,
  rule,
  shape,
  text,
  type Check,
} from '../../validation/checks.js';
import { isDefinition } from '../../validation/definition.js';
import { frozenJson } from '../../validation/json.js';
import { activationGroup, isLocalPolicy, tagListNames, type AbilityRules } from '../state/ability-rules.js';
import { delaysOf, replacedNames, suppliedToCharts } from './chart-actions.js';
import { compileCooldowns, cooldown, validTime } from './cooldowns.js';

const byFailureTag: Check = (value, owner, path) => {
  const table = recordOf(text)(value, owner, path);
  tagNames(Object.keys(table), owner, path);
  return table;
};

/** Checks a magnitude in the ability's name, and leaves it as it is for the effect that is made from it. */
const amount: Check = (value, owner, path) => {
  (typeof value === 'number' ? nonNegative : magnitude)(value, owner, path);
  return value;
};

export const abilityFields: Record<keyof AbilityConfig, Check> = {
  ...(Object.fromEntries(tagListNames.map((name) => [name, tagNames])) as Record<
    (typeof tagListNames)[number],
    typeof tagNames
  >),
  id: text,
  meta: frozenJson,
  values: recordOf(magnitude),
  machine: rule(
    'an XState machine, as createMachine returns',
    (value) => isObject(value) && 'getStateNodeById' in value,
  ),
  activate: (value, owner, path) =>
    /Async|Generator/.test((callable(value, owner, path) as object).constructor.name)
      ? fail(owner, 'activate must be a synchronous function, not an async one or a generator. To wait, use a machine.')
      : value,
  cost: either((value) => (isDefinition(value) ? effectDefinition : recordOf(amount))),
  cooldown: either((value) => (Array.isArray(value) ? listOf(cooldown) : cooldown)),
  cooldownStarts: oneOf('commit', 'end'),
  charges: shape(
    {
      max: either((value) => (typeof value === 'number' ? count : magnitude)),
      recharge: (...given) => validTime(...given),
    },
    'max',
    'recharge',
  ),
  additionalCosts: listOf(
    shape({ check: callable, pay: callable, failureTag: tagName, onlyOnHit: flag }, 'check', 'pay'),
  ),
  instancing: oneOf('perActor', 'perExecution', 'nonInstanced'),
  retrigger: flag,
  keepContext: flag,
  replicateContext: flag,
  triggers: listOf(shape({ tag: tagName, source: oneOf('gameplayEvent', 'ownedTagAdded', 'ownedTagPresent') }, 'tag')),
  ignoreInhibition: flag,
  activationPolicy: oneOf('onInputTriggered', 'whileInputActive', 'onSpawn'),
  activationGroup,
  netExecution: oneOf('localPredicted', 'localOnly', 'serverInitiated', 'serverOnly'),
  netSecurity: oneOf('clientOrServer', 'serverOnlyExecution', 'serverOnlyTermination', 'serverOnly'),
  failureMessages: byFailureTag,
  failureAnimations: byFailureTag,
  logCancellation: flag,
  canActivate: callable,
  shouldRespondToEvent: callable,
  onGive: callable,
  onRemove: callable,
  onAvatarSet: callable,
  onCommit: callable,
  onInputPressed: callable,
  onInputReleased: callable,
  onEnd: callable,
};

function compileCost({ id, cost }: AbilityConfig, owner: string): EffectRules | undefined {
  if (isDefinition(cost))
    return (cost as EffectRules).duration === undefined
      ? (cost as EffectRules)
      : fail(owner, `its cost "${cost.id}" must be an instant effect.`);
  const modifiers = Object.entries(cost ?? {}).map(([attribute, amount]) => ({
    attribute,
    op: 'add',
    magnitude: typeof amount === 'number' ? 0 - amount : amount,
  }));
  if (modifiers.length === 0) return undefined;
  const effect = compileEffect({ id: `${id}.cost`, modifiers } as EffectConfig);
  return Object.freeze({
    ...effect,
    modifiers: effect.modifiers.map((each) =>
      typeof each.magnitude === 'number' ? each : { ...each, magnitude: { ...each.magnitude, isPrice: true as const } },
    ),
  });
}

function compileCharges({ id, charges }: AbilityConfig): EffectRules | undefined {
  return (
    charges &&
    compileEffect({
      id: `${id}.charges`,
      duration: charges.recharge,
      stacking: {
        by: 'target',
        limit: typeof charges.max === 'number' ? charges.max : undefined,
        duration: 'never',
        expiration: 'removeOne',
      },
    })
  );
}

function refuseContradictions(
  { machine, activate, instancing = 'perActor', ...config }: AbilityConfig,
  owner: string,
): void {
  if (machine && activate) fail(owner, 'it has both "machine" and "activate". Keep one.');
  if (machine && instancing === 'nonInstanced')
    fail(owner, 'a nonInstanced ability has no actor, so it cannot have a "machine".');
  for (const option of ['retrigger', 'keepContext'] as const) {
    if (config[option] && instancing !== 'perActor') fail(owner, `"${option}" needs instancing "perActor".`);
  }
  for (const name of Object.keys(config.values ?? {})) {
    if (machine && Object.hasOwn(machine.implementations.delays, name))
      fail(owner, `"${name}" is both one of its values and one of its chart's delays. Keep the value.`);
  }
  if (config.cooldownStarts === 'end' && config.cooldown === undefined)
    fail(owner, '"cooldownStarts" needs a "cooldown".');
  if (config.cooldownStarts === 'end' && config.retrigger)
    fail(owner, 'with cooldownStarts "end", a retrigger would start the cooldown and then fail on it. Keep one.');
  if (config.replicateContext && !config.keepContext) fail(owner, '"replicateContext" needs "keepContext".');
}

/**
 * Defines an ability. Throws for a malformed or contradictory one, and for a chart that names what it does not have.
 *
 * @example
 * const ignite = defineAbility({
 *   id: 'ignite',
 *   cost: { mana: 20 },
 *   cooldown: 3000,
 *   activate: (ability) => ability.commit() && ability.applyEffectToTarget(burn, ability.event?.target),
 * });
 */
export function defineAbility(config: AbilityConfig): AbilityDefinition {
  const label = ownerName('Ability', config);
  const given = shape<AbilityConfig>(abilityFields)(config, label, '');
  refuseContradictions(given, label);
  const { triggers = [], additionalCosts = [], machine } = given;
  const values = Object.freeze(given.values ?? {}) as AbilityRules['values'];
  const passive = triggers.length > 0 && !isLocalPolicy(given.netExecution);
  const cooldowns = Object.freeze(compileCooldowns(given, label));
  const effects = {
    cost: compileCost(given, label),
    cooldown: cooldowns.length > 1 ? cooldowns : cooldowns[0],
    charges: compileCharges(given),
  };
  const parts = Object.values(effects)
    .flat()
    .filter((effect) => effect !== undefined);
  const maxCharges = (given.charges?.max ?? 0) as AbilityRules['maxCharges'];
  checkValuesRead([...Object.values(values), maxCharges, ...parts.flatMap(magnitudesOf)], label, values);
  const lifecycle = machine
    ? nestChart(machine, { ...suppliedToCharts, delays: delaysOf(values) }, label)
    : abilityLifecycle;
  const replaced = machine && replacedNames(machine.implementations).join('", "');
  // Every definition gets the same fields in the same order, which keeps the code that reads them fast.
  const blank = Object.fromEntries(
    Object.keys(abilityFields).map((name) => [
      name,
      abilityFields[name as keyof AbilityConfig] === tagNames ? [] : undefined,
    ]),
  );
  return Object.freeze({
    ...blank,
    instancing: 'perActor',
    activationPolicy: 'onInputTriggered',
    activationGroup: 'independent',
    netExecution: passive ? 'serverInitiated' : 'localPredicted',
    netSecurity: passive ? 'serverOnly' : 'clientOrServer',
    ...given,
    ...effects,
    cooldowns,
    cooldownStarts: given.cooldownStarts === 'end' ? 'end' : undefined,
    kind: 'ability',
    label,
    granting: { label },
    values,
    maxCharges,
    asEffect: Object.freeze({ ...compileEffect({ id: given.id, tags: given.tags }), label }),
    paysFixedAmounts:
      !isDefinition(given.cost) &&
      [...Object.values(given.cost ?? {}), ...[given.cooldown ?? 0].flat(), given.charges?.recharge ?? 0].every(
        (part) => typeof part === 'number',
      ),
    triggers,
    additionalCosts,
    lifecycle,
    idle: createActor(lifecycle).getSnapshot(),
    mentionedTags: [
      ...tagListNames.flatMap((name) => given[name] ?? []),
      ...triggers.map(({ tag }) => tag),
      ...additionalCosts.flatMap(({ failureTag }) => failureTag ?? []),
      ...Object.keys({ ...given.failureMessages, ...given.failureAnimations }),
    ],
    parts,
    ...(replaced && {
      warning: `${label}: the library supplies "${replaced}", so the chart's own never runs. Give yours another name.`,
    }),
    toJSON: () => ({ kind: 'ability', id: given.id }),
  } as unknown as AbilityRules);
}
