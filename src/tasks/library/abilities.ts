import type { AscEventOf } from '../../api/asc-events.js';
import type { AbilityDefinition } from '../../api/definition-types.js';
import { tagSetOf } from '../../tags/tag-container.js';
import { matchesQuery, tagQuery, tagsIn, type TagQuery } from '../../tags/tag-query.js';
import { tagNames } from '../../tags/tag-table.js';
import { either } from '../../validation/checks.js';
import { definitionOf } from '../../validation/definition.js';
import type { TagName } from '../../validation/register.js';
import { checkTags, createWait, report, type Wait } from './create-wait.js';

interface Input {
  /** The other ability must have any of these tags, or pass this query. Default: any ability. */
  readonly tags?: readonly TagName[] | TagQuery;
  /** It must have this definition. */
  readonly ability?: AbilityDefinition;
}

type EventType = 'ability.activated' | 'ability.committed' | 'ability.ended';
/** The running instance is left out, since a result may be kept in a context that is saved. So is an end's cause,
 * which may differ between a server and its client. */
type EventData<Type extends EventType> = Omit<AscEventOf<Type>, 'type' | 'instance' | 'cause' | 'resumed'>;

type AbilityWait<Type extends EventType> = Wait<Input, EventData<Type>, Type>;

function abilityWait<Type extends EventType>(id: string, type: Type): AbilityWait<Type> {
  const fields = {
    tags: either((value) => (Array.isArray(value) ? tagNames : tagQuery)),
    ability: definitionOf('ability'),
  };
  return createWait<Input, EventData<Type>, Type>(id, fields, [], (task, asc) => {
    const { tags, ability } = task.input;
    const query = Array.isArray(tags) ? { any: tags } : (tags as TagQuery | undefined);
    checkTags(task, 'tags', tagsIn(query));
    task.on<EventType>(asc, type, (event) => {
      const { type: _type, instance: _instance, cause: _cause, ...fields } = event as AscEventOf<'ability.ended'>;
      if (ability && task.activation.world.current(ability) !== task.activation.world.current(fields.ability)) return;
      if (!query || matchesQuery(tagSetOf(task.activation.world.tags, fields.ability.tags), query))
        report(task, type, fields as unknown as EventData<Type>);
    });
  });
}

/**
 * Finishes when an ability starts. With `repeat` it sends `ability.activated` for each.
 *
 * @example
 * invoke: { src: 'waitAbilityActivate', input: { tags: ['Ability.Attack'] }, onDone: 'revealed' },
 */
export const waitAbilityActivate: AbilityWait<'ability.activated'> = /* @__PURE__ */ abilityWait(
  'waitAbilityActivate',
  'ability.activated',
);

/**
 * Finishes when an ability commits, its own too. With `repeat` it sends `ability.committed` for each.
 *
 * @example
 * invoke: { src: 'waitAbilityCommit', input: { ability: fireball }, onDone: 'echoing' },
 */
export const waitAbilityCommit: AbilityWait<'ability.committed'> = /* @__PURE__ */ abilityWait(
  'waitAbilityCommit',
  'ability.committed',
);

/**
 * Finishes when another ability ends, cancelled or not. With `repeat` it sends `ability.ended` for each.
 *
 * @example
 * invoke: { src: 'waitAbilityEnd', input: { ability: fireball }, onDone: 'followingUp' },
 */
export const waitAbilityEnd: AbilityWait<'ability.ended'> = /* @__PURE__ */ abilityWait(
  'waitAbilityEnd',
  'ability.ended',
);
