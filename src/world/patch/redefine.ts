import type { AnyDefinition, World } from '../../api/world-types.js';
import { renameCueHandlers } from '../../effects/cues.js';
import { reviseTags, type TagRevision } from '../../tags/derived-tables.js';
import { fail, listOf, messageOf, shape } from '../../validation/checks.js';
import { worldFields, worldStateOf } from '../create-world.js';
import { anyDefinition, checkMentionedTags, definitionKey, replaceDefinition } from '../definitions.js';
import { renameCaptured } from './fit-effect.js';
import type { RedefineOptions } from './patch-types.js';
import { derivedParts, patchFields } from './patch.js';
import { planAttributes } from './plan-attributes.js';
import { planEffects } from './plan-effects.js';
import { losesResponse, planSpec, planTags, planTasks } from './plan-specs.js';
import { Redefinition } from './redefinition.js';
import { runRepairs, settleValues } from './settle.js';

/** Checks the patch against every ASC, and writes down what to do. It leaves the world as it found it. */
function plan(patch: Redefinition): void {
  const { world, incoming, retags, undo } = patch;
  const inForce = retags ? world.definitions.all.map((each) => patch.next(each)) : [];
  for (const definition of new Set([...incoming.values(), ...inForce])) {
    try {
      checkMentionedTags(world.tags, definition);
    } catch (error) {
      patch.refuse(error);
    }
  }
  const ascs = [...world.ascs.values()];
  try {
    for (const asc of ascs) undo.push(planAttributes(patch, asc));
    const namesChange = retags || patch.renames.attributes !== undefined || patch.losesAttributes;
    for (const asc of ascs) {
      if (retags || losesResponse(patch, asc)) planTags(patch, asc);
      // A client's effects are copies of the server's, which sends them anew.
      if (world.side.decidesEffects) planEffects(patch, asc, namesChange);
      for (const spec of asc.specs) planSpec(patch, spec);
      if (namesChange || patch.renames.effects) for (const activation of asc.activations) planTasks(patch, activation);
    }
    for (const feature of world.features.values()) feature.planPatch(patch);
  } finally {
    for (const each of undo) each?.();
  }
  patch.conclude();
}

function swap(patch: Redefinition, revision: TagRevision | undefined): void {
  const { world, incoming, changed } = patch;
  for (const step of patch.takeOff) step();
  revision?.apply();
  if (revision) renameCueHandlers(world.cueHandlers, ({ name }) => world.tags.find(name));
  for (const [key, definition] of incoming)
    replaceDefinition(world.definitions, key.slice(definition.kind.length + 1), definition);
  world.boundTags = new WeakMap();
  for (const [id, values] of world.departed) world.departed.set(id, renameCaptured(patch, values)!);
  for (const step of patch.putOn) step();
  for (const watcher of world.watchers) watcher.redefined?.([...changed]);
}

/**
 * Puts new definitions in force in a running world, and brings its running effects, attributes and grants in line with
 * them. Casts in progress finish on their old charts. From then on, an older definition stands for the newest of its
 * id. Returns the ids of those that differ from what the world had. Throws inside a callback, and for what does not
 * fit, with nothing changed.
 *
 * @example
 * const { changed } = redefine(world, parseDefinitions(json).all);
 */
export function redefine(
  world: World,
  definitions: readonly AnyDefinition[],
  options: RedefineOptions = {},
): { readonly changed: string[] } {
  const state = worldStateOf(world, 'redefine');
  const given = listOf(anyDefinition)(definitions, 'redefine', 'definitions');
  const checked = shape<RedefineOptions>({ ...patchFields(), tags: worldFields.tags })(options, 'redefine', '');
  if (state.depth > 0) fail('redefine', 'it cannot be called from inside a tick or any other callback of the world.');
  if (state.destroyed) fail('redefine', 'the world is destroyed.');
  return state.call(() => {
    let patch: Redefinition;
    let revision: TagRevision | undefined;
    try {
      patch = new Redefinition(state, given, checked);
      revision = patch.retags ? reviseTags(state.tags, checked.tags, checked.renames?.tags) : undefined;
      revision?.apply();
      plan(patch);
    } catch (cause) {
      throw new Error(`redefine: ${messageOf(cause)}`, { cause });
    } finally {
      revision?.undo();
    }
    for (const definition of given) state.definitions.passed.set(definitionKey(definition), definition);
    if (patch.changed.size > 0 || patch.retags) for (const watcher of state.watchers) watcher.redefining?.();
    settleValues(patch, () => swap(patch, revision));
    runRepairs(patch);
    const parts = new Set([...patch.changed].flatMap(derivedParts));
    return { changed: [...patch.changed].flatMap((each) => (parts.has(each) ? [] : each.id)) };
  });
}
