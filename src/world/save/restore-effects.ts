import { clearAbilities } from '../../asc/grants/grant.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { ActiveEffect } from '../../effects/active-effect.js';
import { Application } from '../../effects/application.js';
import { attributeOf } from '../../effects/attributes/attribute.js';
import { removeCue, type LastingCue } from '../../effects/cues.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { readSetByCaller } from '../../effects/definition/magnitude.js';
import { restoreEffect } from '../../effects/restore-effect.js';
import { reviewConditions } from '../../effects/switch-effect.js';
import { whole } from '../../kernel/timer.js';
import { tagSetOf } from '../../tags/tag-container.js';
import type { TagName } from '../../validation/register.js';
import type { Decoder } from './decoder.js';
import { expect, type Restoration } from './restoration.js';
import type { AscRecord, EffectRecord } from './save-format.js';

export function cuesWithIds({ cues }: Restoration, asc: AscState, ids: readonly number[]): LastingCue[] {
  return ids.map((id) => {
    const cue = cues.get(id);
    expect(cue && asc.cues?.has(cue), `${asc.label}: the cue ${id} is missing from the save.`);
    return cue;
  });
}

function applicationIn(decoder: Decoder, saved: EffectRecord): Application {
  const { world } = decoder;
  const rules = world.definition<EffectRules>('effect', saved.effect);
  const source = saved.source === undefined || typeof saved.source === 'string' ? undefined : decoder.asc(saved.source);
  const application = new Application(
    rules,
    saved.level,
    source,
    saved.sourceTags ? tagSetOf(world.tags, saved.sourceTags) : world.noTags,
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
  return application;
}

/** Throws now for whatever would make the effect fail later. */
function checkFit(asc: AscState, application: Application, { time, period, magnitudes = [] }: EffectRecord): void {
  const { rules } = application;
  expect(
    rules.duration !== undefined && (rules.duration === 'infinite') === !time,
    'it no longer has the kind of duration that was saved.',
  );
  expect(
    (rules.period === undefined) === !period,
    `it ${period ? 'no longer has a period' : 'was saved without a period'}.`,
  );
  expect(
    magnitudes.length === (period ? 0 : rules.modifiers.length),
    'it no longer has the modifiers that were saved.',
  );
  expect(
    !period || whole(period.start + asc.world.clock.span((period.done + 1) * period.ms)) >= asc.world.clock.now - 1,
    'its next tick lies in the past.',
  );
  for (const { attribute } of rules.modifiers) if (!application.lacks(attribute)) attributeOf(asc, attribute, rules);
  for (const name of rules.setByCallerNames) readSetByCaller(application, name);
  for (const capture of rules.captures) if (!application.skips([capture])) application.read(capture, asc);
  asc.world.tags.all(application.allTags(), rules.label);
}

function restoreSavedEffect(restoration: Restoration, asc: AscState, saved: EffectRecord): ActiveEffect {
  const { handle, time, period, stacks, magnitudes = [], inhibited } = saved;
  const application = applicationIn(restoration.decoder, saved);
  checkFit(asc, application, saved);
  const cues = cuesWithIds(restoration, asc, saved.cues ?? []);
  return restoreEffect(asc, { handle, application, magnitudes, stacks, on: !inhibited, cues, time, period });
}

/** Takes away what a dropped effect has left in the save: its share of the attributes, its cues and its abilities. */
function clearUpAfter(asc: AscState, { handle, cues = [] }: EffectRecord): void {
  for (const attribute of asc.attributes.values()) attribute.recompute(undefined);
  for (const cue of [...(asc.cues ?? [])]) if (cues.includes(cue.id)) removeCue(asc, cue);
  clearAbilities(asc, ({ grantedBy }) => grantedBy === handle);
  asc.world.announcer.flush();
}

/** Brings back lasting cues and effects. Their modifiers are placed later, when all tags are counted. */
export function restoreEffects(restoration: Restoration, asc: AscState, { cues = [], effects }: AscRecord): void {
  const { world } = restoration;
  const fromEffects = new Set(effects.flatMap((effect) => effect.cues ?? []));
  for (const { id, tag, parameters, waiting } of cues) {
    const cue = {
      id,
      tag: world.tags.get(tag, asc.label),
      parameters,
      key: 0,
      fromEffect: fromEffects.has(id),
      started: false,
      late: !waiting,
    };
    (asc.cues ??= new Set()).add(cue);
    restoration.cues.set(id, cue);
  }
  for (const saved of effects) {
    if (!restoration.attempt(asc, 'effect', saved.effect, () => restoreSavedEffect(restoration, asc, saved)))
      restoration.repairs.push(() => (clearUpAfter(asc, saved), reviewConditions(asc)));
  }
}
