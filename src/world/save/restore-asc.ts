import type { AscOptions } from '../../api/world-types.js';
import { setActorInfo } from '../../asc/grants/asc-moves.js';
import { destroy } from '../../asc/grants/destroy.js';
import { restoreSpec } from '../../asc/grants/grant.js';
import { bindResponses } from '../../asc/grants/tag-responses.js';
import type { AbilityRules } from '../../asc/state/ability-rules.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { blockDirectly, blockInput } from '../../asc/state/blocks.js';
import type { Spec } from '../../asc/state/spec.js';
import { countTag } from '../../effects/announcer.js';
import { attributeOf } from '../../effects/attributes/attribute.js';
import type { AttributeSetRules } from '../../effects/attributes/define-attributes.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { placeTerms } from '../../effects/held-modifiers.js';
import type { TagCount } from '../../tags/tag-counts.js';
import type { Tag } from '../../tags/tag-table.js';
import type { TagName } from '../../validation/register.js';
import { createAsc } from '../create-asc.js';
import type { WorldState } from '../world-state.js';
import { restoreHolds } from './holds.js';
import { expect, type Restoration } from './restoration.js';
import { releaseOrphan, restoreSavedActivation, type NextStep } from './restore-activation.js';
import { historyOf } from './restore-chart.js';
import { restoreEffects } from './restore-effects.js';
import type { AscBasics, AscRecord, SpecRecord, Value } from './save-format.js';

const attributeSet = (world: WorldState, id: string): AttributeSetRules => world.definition('attributes', id);

/** Makes an ASC with its attributes and loose tags, which is all that another may need of it. */
export function restoreBasics(world: WorldState, saved: AscBasics, options?: AscOptions): AscState {
  const sets = saved.attributeSets.map(([id, grants]) => [attributeSet(world, id), grants] as const);
  const asc = createAsc(world, { ...options, id: saved.id, team: saved.team, attributes: sets.map(([set]) => set) });
  for (const [set, grants] of sets) asc.attributeSets.set(set, grants);
  for (const [name, [base, current]] of Object.entries(saved.attributes)) attributeOf(asc, name).restore(base, current);
  for (const [name, count, replicated] of saved.looseTags ?? []) {
    const tag = world.tags.get(name, asc.label);
    // Two old names may be redirected to one tag.
    const held = asc.looseTags?.get(tag) ?? { count: 0, replicated: 0 };
    (asc.looseTags ??= new Map()).set(tag, {
      count: held.count + count,
      replicated: held.replicated + Math.min(count, replicated),
    });
    countTag(asc, tag, count);
  }
  return asc;
}

export function restoreDestroyed(world: WorldState, saved: AscBasics): AscState {
  const asc = restoreBasics(world, saved, { avatar: null });
  destroy(asc);
  return asc;
}

function restoreSettings(world: WorldState, asc: AscState, saved: AscRecord): void {
  const { tagResponses = [], inputTags, montage } = saved;
  const effect = (id: string): EffectRules => world.definition('effect', id);
  const tagSet = (names: readonly string[]): Set<Tag> => new Set(world.tags.all(names, asc.label));
  if (tagResponses.length > 0) {
    const rows = tagResponses.map(({ handle: _handle, ...row }) => ({
      ...row,
      effect: effect(row.effect),
      opposingEffect: row.opposingEffect && effect(row.opposingEffect),
    }));
    asc.responses = bindResponses(asc, rows as never).map((row, index) => ({
      ...row,
      handle: tagResponses[index]!.handle,
    }));
  }
  for (const { handle, attributeSets, specs, effects } of saved.abilitySets ?? []) {
    const attributes = attributeSets.map((id) => attributeSet(world, id));
    (asc.setGrants ??= new Map()).set(handle, { attributes, specs: [...specs], effects: [...effects] });
  }
  for (const [name, count] of saved.blockedTags ?? []) {
    blockDirectly(asc, [world.tags.get(name, asc.label)], count);
  }
  for (const [id, count] of saved.blockedInputs ?? []) blockInput(asc, id, count);
  asc.inhibited = saved.inhibited ?? false;
  asc.boundInputs = saved.boundInputs;
  asc.readBySpecs = saved.readBySpecs ?? false;
  asc.montage = montage && {
    id: montage.id,
    info: { ...montage.info, section: montage.info.section },
    key: 0,
    onInterrupted: undefined,
  };
  if (!inputTags) return;
  asc.inputTags = {
    held: tagSet(inputTags.held),
    pressed: tagSet(inputTags.pressed),
    released: tagSet(inputTags.released),
  };
  world.inputRequests.add(asc);
}

function restoreSavedSpec(asc: AscState, saved: SpecRecord): Spec {
  const { handle, level, inputId, setByCaller, grantedBy, inputPressed, removeOnEnd } = saved;
  const rules = asc.world.definition<AbilityRules>('ability', saved.ability);
  const granter = grantedBy === undefined ? undefined : asc.effects.get(grantedBy);
  expect(
    !granter || granter.rules.grantedAbilities.some(({ ability }) => ability === rules),
    `the effect "${granter?.rules.id}" no longer grants it.`,
  );
  const dynamicTags = saved.dynamicTags as TagName[] | undefined;
  return restoreSpec(asc, rules, {
    handle,
    level,
    inputId,
    dynamicTags,
    setByCaller,
    grantedBy,
    inputPressed,
    removeOnEnd,
  });
}

/** What a spec holds of the game's may refer to anything, so it waits until everything exists. */
function fillSpec(restoration: Restoration, spec: Spec, { sourceObject, kept }: SpecRecord): undefined {
  const { asc, rules, instance } = spec;
  if (sourceObject !== undefined) spec.sourceObject = restoration.decoder.decode(sourceObject);
  if (!kept || !rules.keepContext || instance!.activation) return;
  restoration.attempt(asc, 'activation', rules.id, () => {
    const context = restoration.decoder.decode(kept.context, instance!.actor);
    instance!.restore({ ...rules.idle, context, historyValue: historyOf(rules.lifecycle, kept) });
  });
}

/** Tags come back as counts that everyone has heard already, and modifiers without changing any value. */
function settleQuietly(asc: AscState): void {
  for (const tag of asc.tags.snapshot().tags)
    for (let entry: TagCount | undefined = asc.tags.add(tag, 0); entry; entry = entry.parent)
      entry.announced = entry.total;
  for (const effect of asc.effects.values()) placeTerms(effect);
}

/** Restores the rest of an ASC, and returns the steps that have to wait for all the others. */
export function restoreAsc(restoration: Restoration, asc: AscState, saved: AscRecord): NextStep[] {
  const { decoder, world } = restoration;
  const party = (value: Value | undefined): unknown => (value === undefined ? asc.api : decoder.decode(value));
  setActorInfo(asc, party(saved.owner), party(saved.avatar));
  restoreSettings(world, asc, saved);
  restoreEffects(restoration, asc, saved);
  restoreHolds(asc, saved);
  const steps: NextStep[] = [];
  const dropped = new Set<number>();
  for (const each of saved.specs) {
    const spec = restoration.attempt(asc, 'ability', each.ability, () => restoreSavedSpec(asc, each));
    if (spec) steps.push(() => fillSpec(restoration, spec, each));
    else dropped.add(each.handle);
  }
  for (const each of saved.activations) {
    if (dropped.has(each.spec)) releaseOrphan(restoration, asc, each);
    else steps.push(restoreSavedActivation(restoration, asc, each));
  }
  settleQuietly(asc);
  return steps;
}
