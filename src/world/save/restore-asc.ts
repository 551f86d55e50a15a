import type { AscOptions } from '../../api/world-types.js';
import { setActorInfo } from '../../asc/grants/asc-moves.js';
import { destroy } from '../../asc/grants/destroy.js';
import { keepPress } from '../../asc/input/press-buffer.js';
import type { AbilityRules } from '../../asc/state/ability-rules.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { blockInput } from '../../asc/state/blocks.js';
import type { Spec } from '../../asc/state/spec.js';
import { filterMap } from '../../kernel/lists.js';
import type { TagCount } from '../../tags/tag-counts.js';
import type { Tag } from '../../tags/tag-table.js';
import { createAsc } from '../create-asc.js';
import { fitPassive } from '../patch/fit-ability.js';
import { loseAttribute } from '../patch/fit-attributes.js';
import { StateRenamer } from '../patch/fit-chart.js';
import { fitTagSettings } from '../patch/fit-tags.js';
import { expect } from '../patch/patch.js';
import { restoreHolds } from './holds.js';
import { passiveCause } from './outlines.js';
import type { Restoration } from './restoration.js';
import { releaseOrphan, restoreSavedActivation, type NextStep } from './restore-activation.js';
import { historyOf, ownContext } from './restore-chart.js';
import { restoreEffects } from './restore-effects.js';
import type { AscBasics, AscRecord, SpecRecord, Value } from './save-format.js';

/** Makes an ASC with its attributes, which is all that another may need of it. `lose` is told of each that no longer exists. */
function restoreAttributes(
  restoration: Restoration,
  saved: AscBasics,
  options: AscOptions,
  lose?: (asc: AscState, name: string) => void,
): AscState {
  const sets = saved.attributeSets.map(([id, grants]) => [restoration.attributeSet(id), grants] as const);
  const attributes = filterMap(sets, ([set]) => set);
  const asc = createAsc(restoration.world, {
    id: saved.id,
    team: saved.team,
    attributes,
    replication: options.replication,
    avatar: options.avatar,
  });
  for (const [set, grants] of sets) if (set) asc.attributeSets.set(set, grants);
  const gained = new Set(asc.attributes.values());
  for (const name of Object.keys(saved.attributes)) {
    const [base, current] = saved.attributes[name]!;
    // A rename is for the sets that have made it: another set may go on using the old name.
    const attribute = asc.attributes.get(restoration.renamed('attributes', name)) ?? asc.attributes.get(name);
    attribute?.restore(base, current);
    if (attribute) gained.delete(attribute);
    else if (restoration.refresh || attributes.length === sets.length) lose?.(asc, name);
  }
  // A new attribute starts at its default, within the bounds that the saved ones give it.
  for (const attribute of gained)
    attribute.restore(attribute.clamp(attribute.rules.base), attribute.clamp(attribute.rules.base));
  return asc;
}

export function restoreBasics(restoration: Restoration, saved: AscRecord): AscState {
  const options = { replication: saved.replication, avatar: saved.avatar === null ? null : undefined };
  const asc = restoreAttributes(restoration, saved, options, (each, name) =>
    loseAttribute(restoration, each, name, each.attributes.keys()),
  );
  fitTagSettings(restoration, asc, saved, (id) => restoration.effect(id))();
  restoration.review(asc);
  return asc;
}

/** What a destroyed ASC had and no longer fits is forgotten, since nothing runs on it. */
export function restoreDestroyed(restoration: Restoration, saved: AscBasics): AscState {
  const asc = restoreAttributes(restoration, saved, { avatar: null });
  const looseTags = saved.looseTags?.filter(([name]) => asc.world.tags.allows(name));
  fitTagSettings(restoration, asc, { looseTags }, (id) => restoration.effect(id))();
  destroy(asc);
  return asc;
}

function restoreSettings(restoration: Restoration, asc: AscState, saved: AscRecord): void {
  const { bufferedPress, montage } = saved;
  for (const { handle, attributeSets, specs, effects } of saved.abilitySets ?? []) {
    const attributes = attributeSets.flatMap((id) => restoration.attributeSet(id) ?? []);
    (asc.setGrants ??= new Map()).set(handle, { attributes, specs: [...specs], effects: [...effects] });
  }
  for (const [id, count] of saved.blockedInputs ?? []) blockInput(asc, id, count);
  asc.inhibited = saved.inhibited ?? false;
  asc.boundInputs = saved.boundInputs;
  if (bufferedPress) keepPress(asc, { byTag: false, ...bufferedPress }, ...bufferedPress.ends);
  asc.readBySpecs = saved.readBySpecs ?? false;
  asc.montage = montage && {
    id: montage.id,
    info: { ...montage.info, section: montage.info.section },
    key: 0,
    onInterrupted: undefined,
  };
}

function restoreSavedSpec(restoration: Restoration, asc: AscState, saved: SpecRecord): Spec {
  const { handle, level, inputId, setByCaller, grantedBy, inputPressed, removeOnEnd } = saved;
  const rules = restoration.decoder.definition<AbilityRules>(
    'ability',
    restoration.renamed('abilities', saved.ability),
  );
  const granter = grantedBy === undefined ? undefined : asc.effects.get(grantedBy);
  expect(
    !granter ||
      restoration.exact ||
      restoration.refresh ||
      granter.rules.grantedAbilities.some(({ ability }) => ability === rules),
    `the effect "${granter?.rules.id}" no longer grants it.`,
  );
  const dynamicTags = saved.dynamicTags && restoration.tagNames(asc, saved.dynamicTags);
  const spec = restoration.regrant(asc, rules, {
    handle,
    level,
    inputId,
    dynamicTags,
    setByCaller,
    grantedBy,
    inputPressed,
    removeOnEnd,
  });
  if (restoration.exact) return spec;
  const passive = restoration.version === 1 ? passiveCause(rules) : saved.passive;
  restoration.review(asc).repairs.push(() => fitPassive(restoration, spec, passive, restoration.interrupted.has(spec)));
  return spec;
}

/** What a spec holds of the game's may refer to anything, so it waits until everything exists. */
function fillSpec(restoration: Restoration, spec: Spec, { sourceObject, kept }: SpecRecord): undefined {
  const { asc, rules, instance } = spec;
  // An actor has an id, so as a source object it is saved by that id, never by its place in a chart.
  const kind = (sourceObject as { $?: unknown } | null | undefined)?.$;
  expect(kind !== 'actor' && kind !== 'stoppedActor', `the source object of "${rules.id}" is damaged.`);
  if (sourceObject !== undefined) spec.sourceObject = restoration.decoder.decode(sourceObject);
  if (!kept || !rules.keepContext || instance!.activation) return;
  restoration.attempt(asc, 'activation', rules.id, () => {
    const historyValue = historyOf(rules.lifecycle, new StateRenamer(restoration, rules).memory(kept));
    instance!.restore({ ...rules.idle, context: ownContext(restoration, spec, instance!.actor, kept), historyValue });
  });
}

function forEachEntry(asc: AscState, tag: Tag, change: (entry: TagCount) => void): void {
  for (let entry: TagCount | undefined = asc.tags.add(tag, 0); entry; entry = entry.parent) change(entry);
}

/** Tags that the new definitions give or no longer give are announced, so that triggers and tag responses follow. */
export function noteChangedTags({ world, version }: Restoration, { id, heldTags = [] }: AscRecord): void {
  const asc = world.find(id);
  if (!asc || version === 1) return;
  const surplus = new Map(asc.tags.snapshot().tags.map((tag) => [tag, asc.tags.count(tag, true)]));
  for (const [name, count] of heldTags) {
    const tag = world.tags.allows(name) && world.tags.get(name);
    if (tag) surplus.set(tag, (surplus.get(tag) ?? 0) - count);
  }
  for (const [tag, by] of surplus)
    if (by !== 0) forEachEntry(asc, tag, (entry) => ((entry.announced -= by), world.announcer.note(asc, entry)));
}

/** Restores the rest of an ASC, and returns the steps that have to wait for all the others. */
export function restoreAsc(restoration: Restoration, asc: AscState, saved: AscRecord): NextStep[] {
  const party = (value: Value | undefined): unknown =>
    value === undefined ? asc.api : restoration.decoder.decode(value);
  setActorInfo(asc, party(saved.owner), party(saved.avatar));
  restoreSettings(restoration, asc, saved);
  const steps: NextStep[] = [restoreEffects(restoration, asc, saved)];
  restoreHolds(restoration, asc, saved);
  const specs = saved.specs.map((each) =>
    restoration.attempt(asc, 'ability', each.ability, () => restoreSavedSpec(restoration, asc, each)),
  );
  specs.forEach((spec, index) => spec && steps.push(() => fillSpec(restoration, spec, saved.specs[index]!)));
  const dropped = new Set(filterMap(saved.specs, ({ handle }, index) => (specs[index] ? undefined : handle)));
  for (const each of saved.activations) {
    if (dropped.has(each.spec)) releaseOrphan(restoration, asc, each);
    else steps.push(restoreSavedActivation(restoration, asc, each));
  }
  // Tags come back as counts that everyone has heard already.
  for (const tag of asc.tags.snapshot().tags) forEachEntry(asc, tag, (entry) => (entry.announced = entry.total));
  return steps;
}
