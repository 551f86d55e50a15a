// The commands of an ASC, and of the world's projectiles.
import type { AbilityRef, EventPayload, GrantOptions } from '../../api/ability-types.js';
import type { Asc, Team } from '../../api/asc-types.js';
import type { CueParameters } from '../../api/cue-types.js';
import type { AbilityDefinition, AbilitySet } from '../../api/definition-types.js';
import type { LaunchOptions, ProjectileDefinition, RedirectOptions } from '../../api/projectile-types.js';
import type { Vector } from '../../api/target-data.js';
import { launchProjectile, redirectProjectile, removeProjectile } from '../../projectiles/commands.js';
import { vector } from '../../spatial/vector.js';
import { fail } from '../../validation/checks.js';
import type { TagName } from '../../validation/register.js';
import { listOf, type Fields } from '../reading/description.js';
import { applicationFields } from '../values/application.js';
import {
  attribute,
  count,
  cueTag,
  finite,
  flag,
  json,
  jsonObject,
  nameOrNumber,
  oneAsc,
  point,
  tag,
  tags,
} from '../values/basics.js';
import { ability, abilitySet, projectile } from '../values/references.js';
import { action, actionOnAsc, paramsOf, type ActionEntry, type ActionTable } from './action.js';

/** A command about one ability, which inside an ability is by default that one. */
function aboutAbility<Params = object>(
  about: string,
  own: Fields,
  required: readonly string[],
  run: (asc: Asc, ability: AbilityRef, params: Params) => unknown,
): ActionEntry {
  const entry = actionOnAsc<Params & { ability?: AbilityDefinition }>(
    about,
    { ability: [ability, "An ability's id. Default: this one."], ...own },
    required,
    (asc, { ability: named, ...params }, scope) => {
      const spec = named ? undefined : scope.ability!.spec;
      run(asc, named ?? (asc === scope.owner ? spec!.handle : spec!.ability), params as Params);
    },
  );
  const step: ActionEntry['step'] = (params, at) =>
    'ability' in params || at.setting.within === 'cast'
      ? entry.step!(params, at)
      : fail(at.setting.owner, `${at.label}.ability is required outside a running ability.`);
  return { ...entry, step };
}

const ms = { ms: [finite, 'In milliseconds. A negative time shortens it.'] } as const;
const grant = {
  level: [finite, 'Its level.'],
  inputId: [nameOrNumber, 'The input that activates it.'],
  dynamicTags: [tags, 'What input tags are matched against.'],
  setByCaller: applicationFields.setByCaller,
} as const;
const payload = {
  instigator: [oneAsc, 'Default: source.'],
  target: [oneAsc, 'Default: target.'],
  magnitude: [finite, 'A number for those who hear it.'],
  targetData: [listOf(jsonObject), 'Target data, such as =event.data.'],
  data: [json, 'Anything else.'],
} as const;
const cue = { tag: [cueTag, 'A tag under GameplayCue.'] } as const;
const cueWithParameters = { ...cue, parameters: [jsonObject, "For the cue's handler."] } as const;
const looseTag = { tag: [tag, 'The tag.'], count: [count, 'Default 1.'] } as const;
const flightId = [finite, "The projectile's number, such as =event.data.id."] as const;
const aim = [json, 'Where to: a point, an ASC or target data. If it is nothing, nothing happens.'] as const;

interface Cueing {
  readonly tag: TagName;
  readonly parameters?: CueParameters;
}

/** An ability plays the cues on its own ASC itself, so that they are predicted, and a lasting one ends with it. */
const cueAction = (name: 'executeCue' | 'addCue' | 'removeCue', about: string, own: Fields): ActionEntry =>
  actionOnAsc<Cueing>(about, own, ['tag'], (asc, { tag, parameters }, { ability }) =>
    (ability?.asc === asc ? ability : asc)[name](tag, parameters),
  );

export const ascActions: ActionTable = {
  sendGameplayEvent: actionOnAsc<EventPayload & { tag: TagName }>(
    'Sends a gameplay event, which starts the abilities that it triggers.',
    { tag: [tag, "The event's tag."], ...payload },
    ['tag'],
    (asc, { tag, ...given }, { source, target }) =>
      asc.sendGameplayEvent(tag, { instigator: source, target, ...given }),
  ),
  executeCue: cueAction('executeCue', 'Plays a one-off cue.', cueWithParameters),
  addCue: cueAction(
    'addCue',
    "Starts a lasting cue. On an ability's owner, it ends with the ability.",
    cueWithParameters,
  ),
  removeCue: cueAction('removeCue', 'Stops a lasting cue.', cue),
  addTag: actionOnAsc<{ tag: TagName }>(
    'Adds a loose tag, which stays until removeTag.',
    { ...looseTag, replicate: [flag, 'Sends it to clients.'] },
    ['tag'],
    (asc, { tag, ...options }) => asc.addTag(tag, options),
  ),
  removeTag: actionOnAsc<{ tag: TagName }>('Takes back a loose tag.', looseTag, ['tag'], (asc, { tag, ...options }) =>
    asc.removeTag(tag, options),
  ),
  setBaseAttribute: actionOnAsc<{ attribute: never; value: number }>(
    "Sets an attribute's base value.",
    { attribute: [attribute, 'The attribute.'], value: [finite, 'Its new base.'] },
    ['attribute', 'value'],
    (asc, { attribute, value }) => asc.setBaseAttribute(attribute, value),
  ),
  setPosition: actionOnAsc<{ position: Vector }>(
    'Puts a body at a point at once, through spatial.move.',
    { position: [point, 'Where, such as =positionOf(event.data).'] },
    ['position'],
    (asc, { position }, { world }) => world.spatial.move(asc, vector(position, 'setPosition', 'position')),
  ),
  setTeam: actionOnAsc<{ team?: Team }>(
    'Moves an ASC to another team.',
    { team: [nameOrNumber, 'Default: none.'] },
    [],
    (asc, { team }) => asc.setTeam(team),
  ),
  destroy: actionOnAsc('Destroys an ASC.', {}, [], (asc) => asc.destroy()),

  adjustCooldown: aboutAbility<{ ms: number }>('Lengthens a running cooldown.', ms, ['ms'], (asc, which, { ms }) =>
    asc.adjustCooldown(which, ms),
  ),
  adjustRecharge: aboutAbility<{ ms: number }>("Lengthens a charge's recharge.", ms, ['ms'], (asc, which, { ms }) =>
    asc.adjustRecharge(which, ms),
  ),
  tryActivateAbility: aboutAbility<{ payload?: EventPayload }>(
    'Starts an ability, if its checks pass.',
    { payload: [paramsOf(payload), 'What it gets as its event.'] },
    ['ability'],
    (asc, which, options) => asc.tryActivateAbility(which, options),
  ),
  cancelAbility: aboutAbility('Cancels an ability.', {}, [], (asc, which) => asc.cancelAbility(which)),
  endAbility: aboutAbility('Ends an ability, not as cancelled.', {}, [], (asc, which) => asc.endAbility(which)),
  cancelAbilities: actionOnAsc<object>(
    'Cancels running abilities, but never this one.',
    {
      withTags: [tags, 'Those with any of these. Default: all.'],
      withoutTags: [tags, 'Spares those with any of these.'],
    },
    [],
    (asc, filter, { ability }) => asc.cancelAbilities({ ...filter, except: ability }),
  ),
  giveAbility: aboutAbility<GrantOptions>('Grants an ability.', grant, ['ability'], (asc, which, options) =>
    asc.giveAbility(which as AbilityDefinition, options),
  ),
  updateAbility: aboutAbility<GrantOptions>('Changes a grant.', grant, [], (asc, which, changes) =>
    asc.updateAbility(which, changes),
  ),
  clearAbility: aboutAbility('Ends an ability and takes it away.', {}, [], (asc, which) => asc.clearAbility(which)),
  giveAbilitySet: actionOnAsc<{ set: AbilitySet }>(
    'Grants an ability set.',
    { set: [abilitySet, "The set's id."] },
    ['set'],
    (asc, { set }) => asc.giveAbilitySet(set),
  ),

  launchProjectile: {
    ...action<LaunchOptions & { projectile: ProjectileDefinition }>(
      'Launches a projectile. Its other parameters are for the effects.',
      paramsOf(
        {
          projectile: [projectile, "A projectile's id."],
          to: aim,
          from: [point, 'Default: the caster.'],
          ...applicationFields,
        },
        'projectile',
        'to',
      ),
      ({ ability }, { projectile, ...options }) => options.to && launchProjectile(ability!, projectile, options),
    ),
    needs: 'cast',
  },
  redirectProjectile: action<RedirectOptions & { id: number }>(
    'Sends a projectile another way.',
    paramsOf({ id: flightId, to: aim, source: [oneAsc, 'Whose it is from now on. Default: no change.'] }, 'id', 'to'),
    ({ world }, { id, ...options }) => options.to && redirectProjectile(world, id, options),
  ),
  removeProjectile: action<{ id: number }>(
    'Ends a projectile.',
    paramsOf({ id: flightId }, 'id'),
    ({ world }, { id }) => removeProjectile(world, id),
  ),
};
