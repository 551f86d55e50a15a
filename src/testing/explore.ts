import { abilityDefinition } from '../asc/state/ability-rules.js';
import { tagNames } from '../tags/tag-table.js';
import { callable, count, listOf, object, positive, recordOf, shape, text, type Check } from '../validation/checks.js';
import { json } from '../validation/json.js';
import type { Exploration, ExploreOptions } from './explore-types.js';
import { searchInPhases } from './explore/phases.js';

const event: Check = (value, owner, path) => (
  text(object(value, owner, path)['type'], owner, `${path}.type`),
  json(value, owner, path)
);
const optionsShape = shape<ExploreOptions>(
  {
    create: callable,
    invariant: callable,
    moves: recordOf(callable),
    events: listOf(event),
    skip: callable,
    lasting: tagNames,
    endless: listOf(abilityDefinition),
    buffer: positive,
    maxDepth: count,
    maxStates: count,
  },
  'create',
);

/**
 * Searches the activations, cancels, inputs, events, timers, rolls and the game's own moves on the world that `create`
 * builds, within limits. After each step it checks the invariant, and looks for errors, leaks and stuck abilities.
 */
export function explore(options: ExploreOptions): Exploration {
  const checked = optionsShape(options, 'explore', '');
  return searchInPhases(checked);
}
