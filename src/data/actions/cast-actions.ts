// What a running ability does to itself.
import type { Ability } from '../../api/ability-types.js';
import type { ActivationGroup } from '../../api/definition-types.js';
import { suppliedToCharts } from '../../asc/authoring/chart-actions.js';
import type { Json } from '../../validation/json.js';
import type { Fields } from '../reading/description.js';
import { flag, json, oneOf, text } from '../values/basics.js';
import { action, needing, paramsOf, type ActionEntry, type ActionTable } from './action.js';

const onAbility = <Params>(
  about: string,
  own: Fields,
  required: readonly string[],
  run: (ability: Ability, params: Params) => unknown,
): ActionEntry => action<Params>(about, paramsOf(own, ...required), ({ ability }, params) => run(ability!, params));

const supplied = (name: keyof typeof suppliedToCharts.actions, about: string): ActionEntry =>
  onAbility(about, {}, [], (ability) => suppliedToCharts.actions[name]({ context: { ability } }));

const name = [text, "The task's name."] as const;

export const castActions: ActionTable = needing('cast', {
  commit: supplied('commit', 'Pays the cost and starts the cooldown, or else cancels the ability.'),
  commitCost: supplied('commitCost', 'Pays the cost alone, or else cancels the ability.'),
  commitCooldown: supplied('commitCooldown', 'Starts the cooldown alone, or else cancels the ability.'),
  end: supplied('end', 'Ends the ability.'),
  cancel: supplied('cancel', 'Ends the ability as cancelled.'),
  endLocally: onAbility('Ends the ability on this side of the network alone.', {}, [], (ability) =>
    ability.endLocally(),
  ),
  setCanBeCancelled: onAbility<{ value: boolean }>(
    'Says whether a cancel ends the ability.',
    { value: [flag, 'While false, cancels do nothing.'] },
    ['value'],
    (ability, { value }) => ability.setCanBeCancelled(value),
  ),
  setShouldBlockOtherAbilities: onAbility<{ value: boolean }>(
    'Withdraws or restores its blockAbilitiesWithTags.',
    { value: [flag, 'Whether it blocks.'] },
    ['value'],
    (ability, { value }) => ability.setShouldBlockOtherAbilities(value),
  ),
  changeActivationGroup: onAbility<{ group: ActivationGroup }>(
    'Moves the ability to another activation group.',
    { group: [oneOf('independent', 'exclusiveReplaceable', 'exclusiveBlocking'), 'The group.'] },
    ['group'],
    (ability, { group }) => ability.changeActivationGroup(group),
  ),
  setCameraMode: onAbility<{ mode?: Json }>(
    "Sets the ASC's camera mode until the ability ends.",
    { mode: [json, 'Default: none.'] },
    [],
    (ability, { mode }) => ability.setCameraMode(mode),
  ),
  confirmTaskByInstanceName: onAbility<{ name: string; endTask?: boolean }>(
    'Confirms the tasks of a name.',
    { name, endTask: [flag, 'Also ends them.'] },
    ['name'],
    (ability, { name, endTask }) => ability.confirmTaskByInstanceName(name, endTask),
  ),
  cancelTaskByInstanceName: onAbility<{ name: string }>(
    'Cancels the tasks of a name.',
    { name },
    ['name'],
    (ability, { name }) => ability.cancelTaskByInstanceName(name),
  ),
  endTaskByInstanceName: onAbility<{ name: string }>(
    'Ends the tasks of a name.',
    { name },
    ['name'],
    (ability, { name }) => ability.endTaskByInstanceName(name),
  ),
});
