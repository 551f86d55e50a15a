import type { AscOptions } from '../api/world-types.js';
import { AscActor } from '../asc/asc-actor.js';
import { createAscApi } from '../asc/asc-api.js';
import { setActorInfo } from '../asc/grants/asc-moves.js';
import { bindResponses } from '../asc/grants/tag-responses.js';
import { AscState } from '../asc/state/asc-state.js';
import { checkRelationships } from '../asc/state/bound-tags.js';
import { teamName } from '../asc/state/team.js';
import { addAttributeSets } from '../effects/attributes/attribute-sets.js';
import type { AttributeSetRules } from '../effects/attributes/define-attributes.js';
import { anything, fail, list, listOf, oneOf, shape, text } from '../validation/checks.js';
import { definitionOf } from '../validation/definition.js';
import type { WorldState } from './world-state.js';

const optionsShape = shape<AscOptions>({
  id: text,
  attributes: listOf(definitionOf('attributes')),
  owner: anything,
  avatar: anything,
  team: teamName,
  tagRelationships: list,
  tagResponses: list,
  replication: oneOf('full', 'mixed', 'minimal'),
});

export function createAsc(world: WorldState, given: AscOptions): AscState {
  const options = optionsShape(given, 'createAsc', '');
  if (world.destroyed) fail('createAsc', 'the world is destroyed.');
  let { id } = options;
  if (id !== undefined && world.ascs.has(id)) fail('createAsc', `the id "${id}" is taken.`);
  while (id === undefined || world.ascs.has(id)) id = `asc${world.nextId()}`;
  const asc = new AscState(world, id);
  asc.api = createAscApi(asc);
  const {
    attributes = [],
    owner = asc.api,
    avatar = asc.api,
    tagRelationships,
    tagResponses,
    replication = 'mixed',
  } = options;
  asc.driver = new AscActor(asc);
  asc.control = world.side.controlOf(id);
  asc.replication = replication;
  asc.team = options.team;
  if (tagResponses) asc.responses = bindResponses(asc, tagResponses);
  if (tagRelationships) asc.relationships = checkRelationships(asc, tagRelationships);
  // The last step that can throw, and the first that watchers hear of.
  addAttributeSets(asc, attributes as AttributeSetRules[]);
  setActorInfo(asc, owner, avatar);
  asc.round = world.cascade.round;
  asc.serial = ++world.ascsMade;
  world.ascs.set(id, asc);
  if (world.snapshotsRead) void asc.actor;
  for (const watcher of world.watchers) watcher.ascCreated?.(asc);
  return asc;
}
