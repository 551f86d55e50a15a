import { abilityDefinition } from '../asc/state/ability-rules.js';
import { tagNames } from '../tags/tag-table.js';
import { callable, count, listOf, object, positive, recordOf, shape, text, type Check } from '../validation/checks.js';
import { json } from '../validation/json.js';
import type { Exploration, ExploreOptions } from './explore-types.js';
import { learnEvents } from './explore/learn-events.js';
import { searchInPhases } from './explore/phases.js';
import { networkOption, withNetwork } from './network/explore-network.js';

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
    network: networkOption,
    maxDepth: count,
    maxStates: count,
  },
  'create',
);

/**
 * Searches the activations, cancels, inputs, events, timers, rolls and the game's own moves on the world that `create`
 * builds, within limits. After each step it checks the invariant, and looks for errors, leaks and stuck abilities.
 *
 * @example
 * const { failure } = explore({
 *   create: createDuel,
 *   invariant: (world) => world.getAscs().every((asc) => asc.getAttribute('mana') >= 0),
 * });
 * if (failure) throw new Error(failure.message);
 */
export function explore(options: ExploreOptions): Exploration {
  const checked = optionsShape(options, 'explore', '');
  const { maxDepth = 12, maxStates = 1000 } = checked;
  const plan = { maxDepth, maxStates, eventsOfType: learnEvents(checked, maxDepth, maxStates) };
  return withNetwork(searchInPhases(checked, plan), checked, plan);
}
