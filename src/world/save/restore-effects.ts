import type { AscState } from '../../asc/state/asc-state.js';
import type { ActiveEffect } from '../../effects/active-effect.js';
import { Application } from '../../effects/application.js';
import type { LastingCue } from '../../effects/cues.js';
import { placeTerms, qualifies } from '../../effects/held-modifiers.js';
import { originFrom } from '../../effects/hits/effect-context.js';
import { restoreEffect } from '../../effects/restore-effect.js';
import { filterMap, nothing } from '../../kernel/lists.js';
import { formerTags } from '../../tags/tag-container.js';
import type { TagName } from '../../validation/register.js';
import { agreesWithFormula, isHooked } from '../patch/fit-attributes.js';
import { clearUpAfter, fitEffect, fitMagnitudes, followUp, matchMagnitudes } from '../patch/fit-effect.js';
import { expect, isObsolete, ownerOfDerived } from '../patch/patch.js';
import { discardEffect } from '../patch/settle.js';
import { outlineEffect } from './outlines.js';
import type { Restoration } from './restoration.js';
import type { NextStep } from './restore-activation.js';
import type { AscRecord, EffectRecord } from './save-format.js';

export function cuesWithIds({ cues }: Restoration, asc: AscState, ids: readonly number[]): LastingCue[] {
  return filterMap(ids, (id) => {
    const cue = cues.get(id);
    expect(cue ? asc.cues?.has(cue) : cues.has(id), `${asc.label}: the cue ${id} is missing from the save.`);
    return cue;
  });
}

function applicationIn(restoration: Restoration, saved: EffectRecord): Application {
  const { world, decoder } = restoration;
  const rules = restoration.effect(saved.effect);
  const source = saved.source === undefined || typeof saved.source === 'string' ? undefined : decoder.asc(saved.source);
  const application = new Application(
    rules,
    saved.level,
    source,
    saved.sourceTags ? formerTags(world.tags, saved.sourceTags) : world.noTags,
  );
  if (typeof saved.source === 'string') application.sourceId = saved.source;
  application.sourceValues = saved.sourceValues;
  application.lastSourceValues = saved.lastSourceValues;
  application.targetValues = saved.targetValues;
  application.skipped = saved.skipped;
  application.setByCaller = saved.setByCaller;
  application.tags = saved.tags as TagName[] | undefined;
  application.grantedTags = saved.grantedTags as TagName[] | undefined;
  application.cueParameters = saved.cueParameters;
  application.data = saved.data;
  application.castTags = saved.castTags && formerTags(world.tags, saved.castTags);
  application.origin = originFrom(world, saved.origin);
  return application;
}

function restoreSavedEffect(restoration: Restoration, asc: AscState, saved: EffectRecord): ActiveEffect {
  const { handle, time, period, stacks, magnitudes = [], inhibited } = saved;
  const { clock } = asc.world;
  const application = applicationIn(restoration, saved);
  expect(
    !period || period.start + clock.span((period.done + 1) * period.ms) >= clock.now - 1,
    'its next tick lies in the past.',
  );
  const cues = cuesWithIds(restoration, asc, saved.cues ?? []);
  const progress = {
    handle,
    application,
    magnitudes,
    stacks,
    shield: saved.shield,
    on: !inhibited,
    cues,
    time,
    period,
  };
  return restoreEffect(asc, restoration.exact ? progress : fitEffect(restoration, asc, progress, restoration.refresh));
}

/**
 * Version 1 does not say which modifier a magnitude belonged to. They still fit if they give the saved values. Where a hook, a
 * clamp or a requirement hides the answer, they fit unless a plain number has changed.
 */
function contradictsSave(effect: ActiveEffect): boolean {
  const { host, application, magnitudes, on } = effect;
  return magnitudes.some((saved, index) => {
    const modifier = effect.rules.modifiers[index]!;
    const attribute = host.attributes.get(modifier.attribute);
    if (!attribute) return false;
    const value = attribute.rules.filter || isHooked(attribute) ? NaN : attribute.valueAt(attribute.base);
    const shows = on && qualifies(modifier, application, host) && attribute.clamp(value) === value;
    return shows
      ? !agreesWithFormula(attribute)
      : typeof modifier.magnitude === 'number' && modifier.magnitude !== saved;
  });
}

/** Gives effects their magnitudes and puts them on their attributes. A magnitude may read any tag, so this waits until all are counted. */
function placeEffects(
  restoration: Restoration,
  asc: AscState,
  effects: ReadonlyMap<ActiveEffect, EffectRecord>,
): undefined {
  const { exact, refresh, guesses, version } = restoration;
  if (exact || (version === 1 && !refresh)) for (const effect of effects.keys()) placeTerms(effect);
  if (exact) return;
  const doubtful = new Set(guesses && !refresh ? [...effects.keys()].filter(contradictsSave) : []);
  for (const [effect, { outline, effect: id }] of effects) {
    const { rules, magnitudes: saved } = effect;
    const kept =
      refresh || doubtful.has(effect) ? [] : outline ? matchMagnitudes(restoration, outline, rules, saved) : saved;
    const magnitudes = restoration.attempt(asc, 'effect', id, () => fitMagnitudes(restoration, asc, effect, kept));
    effect.magnitudes = magnitudes ?? nothing;
    const modified = placeTerms(effect).map(({ name }) => name as string);
    const same = magnitudes?.length === saved.length && saved.every((value, index) => value === magnitudes[index]);
    const reshaped = outline && JSON.stringify(outline.modifiers) !== JSON.stringify(outlineEffect(rules).modifiers);
    const before = outline?.modifiers?.map(([name]) => restoration.renamed('attributes', name)) ?? [];
    if (!same || reshaped) for (const name of [...modified, ...before]) restoration.review(asc).attributes.add(name);
    if (!magnitudes) discardEffect(restoration, effect);
    else if (outline || guesses) followUp(restoration, effect, outline);
  }
}

/** Brings back lasting cues and effects, and returns the step that places their modifiers. */
export function restoreEffects(restoration: Restoration, asc: AscState, { cues = [], effects }: AscRecord): NextStep {
  const { world } = restoration;
  const fromEffects = new Set<number>();
  for (const effect of effects) effect.cues?.forEach((id) => fromEffects.add(id));
  for (const { id, tag: name, parameters, waiting } of cues) {
    const fromEffect = fromEffects.has(id);
    // An effect's cues are its definition's, so one that has left the list has left the effect too.
    const tag = fromEffect && !world.tags.allows(name) ? undefined : restoration.tag(asc, name);
    const cue = tag && { id, tag, parameters, key: 0, fromEffect, started: false, late: !waiting };
    if (cue) (asc.cues ??= new Set()).add(cue);
    restoration.cues.set(id, cue);
  }
  const restored = new Map<ActiveEffect, EffectRecord>();
  for (const saved of effects) {
    const id = restoration.renamed('effects', saved.effect);
    const obsolete =
      restoration.refresh &&
      !world.definitions.has('effect', id) &&
      isObsolete(id, world.definitions.find('ability', ownerOfDerived(id) ?? ''));
    const effect =
      !obsolete && restoration.attempt(asc, 'effect', saved.effect, () => restoreSavedEffect(restoration, asc, saved));
    if (effect) restored.set(effect, saved);
    else {
      restoration.lostEffects.add(saved.handle);
      const { attributes, repairs } = restoration.review(asc);
      for (const name of asc.attributes.keys()) attributes.add(name);
      repairs.push(() =>
        clearUpAfter(asc, saved.handle, saved.cues?.flatMap((cue) => restoration.cues.get(cue) ?? []) ?? []),
      );
    }
  }
  return () => placeEffects(restoration, asc, restored);
}
