import type { InspectionEvent } from 'xstate';
import type { World, WorldOptions } from '../../api/world-types.js';
import { finishStep } from '../../asc/activation/body.js';
import { filterMap } from '../../kernel/lists.js';
import type { TargetingContext } from '../../machines/wait-target-data-machine.js';
import { reviseTags } from '../../tags/derived-tables.js';
import { callable, either, fail, flag, messageOf, object, shape } from '../../validation/checks.js';
import { createWorld, openWorldLike, worldFields, worldStateOf } from '../create-world.js';
import { replaceDefinition } from '../definitions.js';
import { featuresOf } from '../feature.js';
import { renameCaptured } from '../patch/fit-effect.js';
import { expect, patchFields } from '../patch/patch.js';
import { renamedDefinitions } from '../patch/renames.js';
import { runRepairs, settleValues } from '../patch/settle.js';
import type { WorldState } from '../world-state.js';
import { checkSave } from './check-save.js';
import { Decoder } from './decoder.js';
import { linkHolds } from './holds.js';
import { Restoration } from './restoration.js';
import type { NextStep } from './restore-activation.js';
import { noteChangedTags, restoreAsc, restoreBasics, restoreDestroyed } from './restore-asc.js';
import { publishFinished } from './restore-children.js';
import type { RestoreOptions } from './restore-types.js';
import type { WorldRecord } from './save-format.js';

/** The checks of `RestoreOptions`. */
export function restoreFields(): Record<string, ReturnType<typeof either>> {
  const gameObjects = either((value) => (typeof value === 'function' ? callable : object));
  return {
    ...worldFields,
    avatars: gameObjects,
    owners: gameObjects,
    sourceObjects: gameObjects,
    refresh: flag,
    ...patchFields(),
  };
}

function restoreFeatures(restoration: Restoration, { features = {}, lastId }: WorldRecord): void {
  const known = featuresOf(restoration.world.definitions.all);
  for (const [name, records] of Object.entries(features)) {
    const feature = known.find((each) => each.name === name);
    expect(feature, `the save holds ${name}, and "definitions" has none. Add their definitions.`);
    records.forEach((record, index) => feature.restore(restoration, record, `features.${name}[${index}]`, lastId));
  }
}

/** Builds all the state, and runs none of the game's definitions. */
function build(restoration: Restoration, saved: WorldRecord): void {
  const { world, decoder } = restoration;
  Object.assign(world.clock, saved.clock);
  world.clock.moveTo(saved.clock.now, saved.clock.now + saved.clock.carry);
  world.generator.state = [...saved.random];
  if (restoration.renames.tags) reviseTags(world.tags, undefined, restoration.renames.tags).apply();
  // What the game keeps in a context may name a definition by its old id too.
  for (const [id, definition] of renamedDefinitions(restoration, (kind, each) => world.definitions.find(kind, each)))
    if (!world.definitions.has(definition.kind, id)) replaceDefinition(world.definitions, id, definition);
  // The destroyed go first, since a living ASC may have taken the id of one.
  for (const each of saved.destroyed ?? []) decoder.destroyed.push(restoreDestroyed(restoration, each));
  for (const [id, values] of saved.departed ?? []) world.departed.set(id, renameCaptured(restoration, values)!);
  const ascs = saved.ascs.map((each) => restoreBasics(restoration, each));
  let steps: NextStep[] = [];
  for (const [index, asc] of ascs.entries())
    for (const step of restoreAsc(restoration, asc, saved.ascs[index]!)) steps.push(step);
  while (steps.length > 0) steps = filterMap(steps, (step) => step?.());
  linkHolds(restoration);
  restoreFeatures(restoration, saved);
  restoration.conclude();
  world.lastId = saved.lastId;
  world.announcer.flush();
  world.lateCues = new Set(ascs.filter(({ cues }) => cues));
}

/** Resumes tasks oldest first, so that they hear events and ticks in the same order as before. If one fails, all are stopped. */
function resumeTasks({ world, tasks }: Restoration): void {
  const errors: unknown[] = [];
  const { onError } = world.options;
  Object.assign(world.options, { onError: (error: unknown) => errors.push(error) });
  tasks.sort((a, b) => a.serial - b.serial);
  for (const [index, task] of tasks.entries()) {
    task.begin('resume');
    if (errors.length === 0) continue;
    for (const resumed of tasks.slice(0, index + 1).reverse()) resumed.end();
    throw new Error(`${task.activation.asc.label}, ${task.label} could not resume: ${messageOf(errors[0])}`, {
      cause: errors[0],
    });
  }
  Object.assign(world.options, { onError });
}

/** Lets the charts hear whatever their tasks did on resuming. */
function release({ world, tasks, activations }: Restoration): void {
  publishFinished(tasks);
  // An instant aim can only have been saved while it waited for a client.
  for (const task of tasks)
    if (
      task.rules.id === 'waitTargetData' &&
      task.activation.twin.takesInput &&
      (task.actor.getSnapshot().context as TargetingContext).confirmation === 'instant'
    )
      task.confirm(false);
  for (const activation of activations) finishStep(activation);
  // Coming back is no change, so no check of the game's runs for a buffered press.
  world.pressesToRetry.clear();
}

/** An inspector hears nothing of a world until it is sure to exist. Returns what lets it catch up. */
function holdBackInspectors(world: WorldState): () => void {
  const { watchers } = world;
  const held: InspectionEvent[] = [];
  if (world.inspected) world.setWatchers([{ inspect: (event) => held.push(event), readsSnapshots: true }]);
  return () => {
    world.setWatchers(watchers);
    for (const event of held) world.inspect(event);
  };
}

/** The world that a save is put into. With an `original`, it has that world's tags and definitions. */
export function emptyWorld(options: RestoreOptions, caller: string, original?: WorldState): WorldState {
  if (options.role === 'client') fail(caller, 'a save holds the authority, so the role cannot be "client".');
  const own = Object.fromEntries(Object.entries(options).filter(([name]) => name in worldFields)) as WorldOptions;
  return original ? openWorldLike(original, own) : worldStateOf(createWorld(own), caller);
}

/** Fills an empty world from records, and sets it going. */
export function rebuild(restoration: Restoration, saved: WorldRecord, caller: string): void {
  const { world } = restoration;
  const catchUp = holdBackInspectors(world);
  world.call(() => {
    try {
      build(restoration, saved);
      resumeTasks(restoration);
    } catch (cause) {
      throw new Error(`${caller}: ${messageOf(cause)}`, { cause });
    }
    catchUp();
    if (!restoration.exact)
      settleValues(restoration, () => saved.ascs.forEach((each) => noteChangedTags(restoration, each)));
    release(restoration);
    runRepairs(restoration);
  });
}

/**
 * Makes a world that carries on from a result of `world.save()`. `definitions` must hold whatever the save names.
 * Lasting cues send `whileActive` in its first tick. Throws for a save that is damaged, is newer, or no longer fits.
 *
 * @example
 * const json = JSON.stringify(world.save());
 * const restored = restoreWorld(JSON.parse(json), { definitions, avatars });
 */
export function restoreWorld(saved: unknown, options: RestoreOptions = {}): World {
  const checked = shape<RestoreOptions>(restoreFields())(options, 'restoreWorld', '');
  const record = checkSave(saved, 'restoreWorld');
  const world = emptyWorld(checked, 'restoreWorld');
  rebuild(
    new Restoration(new Decoder(world, checked), checked, record.version, record.version === 1),
    record,
    'restoreWorld',
  );
  return world.api;
}
