// How a running effect meets a new definition. `fitEffect` and `fitMagnitudes` only work it out, and throw for a misfit.
import { grantedBy, grantOne } from '../../asc/grants/effect-grants.js';
import { clearAbilities } from '../../asc/grants/grant.js';
import { removeSpec } from '../../asc/grants/spec-moves.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { underLock } from '../../asc/state/list-lock.js';
import { ActiveEffect, unstoreEffect } from '../../effects/active-effect.js';
import type { Application, CapturedValues } from '../../effects/application.js';
import { attributeOf } from '../../effects/attributes/attribute.js';
import { holdCue, removeCue, startCue, type LastingCue } from '../../effects/cues.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { readSetByCaller } from '../../effects/definition/magnitude.js';
import { durationOf, periodOf } from '../../effects/effect-timing.js';
import { cueParametersOf } from '../../effects/execute-effect.js';
import { dropDependencies, placeTerms, planHolding } from '../../effects/held-modifiers.js';
import { resizeShield, shieldWithStacks } from '../../effects/hits/shields.js';
import type { EffectProgress } from '../../effects/restore-effect.js';
import { setGrants } from '../../effects/switch-effect.js';
import { nothing, takeFirst } from '../../kernel/lists.js';
import { outlineEffect, type EffectOutline } from '../save/outlines.js';
import { expect, type Patch } from './patch.js';

export function renameCaptured(patch: Patch, values: CapturedValues | undefined): CapturedValues | undefined {
  return (
    values &&
    Object.fromEntries(Object.entries(values).map(([name, value]) => [patch.renamed('attributes', name), value]))
  );
}

/** Takes the snapshots that a new definition reads and the old one did not. Those that were taken then stay. */
function captureMissing(asc: AscState, application: Application): void {
  const { sourceValues, targetValues } = application;
  application.captureSource();
  application.captureTarget(asc);
  application.sourceValues &&= { ...application.sourceValues, ...sourceValues };
  application.targetValues &&= { ...application.targetValues, ...targetValues };
}

/** Throws now for whatever would make the effect fail later. */
function checkApplication(asc: AscState, application: Application): void {
  const { rules } = application;
  for (const { attribute } of rules.modifiers) if (!application.lacks(attribute)) attributeOf(asc, attribute, rules);
  if (rules.absorb && !application.lacks(rules.absorb.attribute)) attributeOf(asc, rules.absorb.attribute, rules);
  for (const name of rules.setByCallerNames) readSetByCaller(application, name);
  for (const capture of rules.captures) if (!application.skips([capture])) application.read(capture, asc);
  asc.world.tags.all([...application.allTags(), ...rules.grantedTags], rules.label);
}

/** A changed duration keeps the time left, up to the new length. One that is computed stays as it came out. */
function fitTime(asc: AscState, { application, time }: EffectProgress): EffectProgress['time'] {
  const { duration } = application.rules;
  if (duration === 'infinite') return undefined;
  if (time && typeof duration !== 'number') return time;
  const length = durationOf(application, asc);
  expect(length > 0, 'its new duration is not above 0.');
  if (time && Math.abs(length - time.fullDuration) < 1) return time;
  // A run that stacks or the game have extended is as many lengths long as before.
  const run = length * Math.max(1, time ? time.duration / time.fullDuration : 1);
  const latest = asc.world.clock.exact + run;
  return { duration: run, fullDuration: length, ends: time && time.ends[0] <= latest ? time.ends : [latest] };
}

/** The same for the time until the next tick. The new period counts from that tick. */
function fitPeriod(asc: AscState, { application, period }: EffectProgress): EffectProgress['period'] {
  const { clock } = asc.world;
  const given = application.rules.period;
  if (given === undefined) return undefined;
  if (period && (typeof given !== 'number' || given === period.ms)) return period;
  const ms = periodOf(application, asc);
  const due = period ? period.start + clock.span((period.done + 1) * period.ms) : Infinity;
  return { ms, start: Math.min(due, clock.after(ms)), done: -1, order: period?.order };
}

/** A shield keeps the share that it had left of a changed amount. One that is computed stays as it came out. */
function fitShield(
  asc: AscState,
  { application, shield, stacks }: EffectProgress,
  refresh: boolean,
): EffectProgress['shield'] {
  const { rules } = application;
  if (!rules.absorb) return undefined;
  const stays = !asc.world.side.decidesEffects || (shield && !(refresh && typeof rules.absorb.amount === 'number'));
  if (stays) return shieldWithStacks(rules, shield, stacks);
  const resized = resizeShield(asc, application, shield, stacks);
  expect(resized?.amount !== 0, 'its new amount to absorb is not above 0.');
  return resized;
}

/** Fits everything but the magnitudes. The application is the effect's own copy, and already has the new definition. */
export function fitEffect(patch: Patch, asc: AscState, before: EffectProgress, refresh: boolean): EffectProgress {
  const { application, time, period, magnitudes } = before;
  const { rules } = application;
  const sameDuration = (rules.duration === 'infinite') === !time;
  expect(
    rules.duration !== undefined && (refresh || sameDuration),
    'it no longer has the kind of duration that was saved.',
  );
  expect(
    refresh || (rules.period === undefined) === !period,
    `it ${period ? 'no longer has a period' : 'was saved without a period'}.`,
  );
  expect(
    refresh || magnitudes.length === (period ? 0 : rules.modifiers.length),
    'it no longer has the modifiers that were saved.',
  );
  for (const field of ['sourceValues', 'lastSourceValues', 'targetValues'] as const)
    application[field] = renameCaptured(patch, application[field]);
  application.skipped &&= application.skipped.map((name) => patch.renamed('attributes', name));
  for (const field of ['tags', 'grantedTags'] as const) application[field] &&= patch.tagNames(asc, application[field]);
  if (refresh) application.skipped &&= [...new Set([...application.skipped, ...application.missingOn(asc)])];
  if (refresh) captureMissing(asc, application);
  checkApplication(asc, application);
  const stacks = Math.min(before.stacks, rules.stacking ? (rules.stacking.limit ?? Infinity) : 1);
  const shield = patch.consult(() => fitShield(asc, { ...before, stacks }, refresh));
  if (!refresh) return { ...before, stacks, shield };
  return patch.consult(() => ({
    ...before,
    stacks,
    shield,
    time: fitTime(asc, before),
    period: fitPeriod(asc, before),
  }));
}

/**
 * The magnitudes that an effect holds under its new definition. `kept` gives the old one for a modifier that keeps it, and the
 * rest are worked out from the effect's own level, set-by-caller values and snapshots.
 */
export function fitMagnitudes(
  patch: Patch,
  asc: AscState,
  progress: Pick<EffectProgress, 'handle' | 'application' | 'stacks'>,
  kept: readonly (number | undefined)[],
): readonly number[] {
  const { handle, application, stacks } = progress;
  const { period, modifiers } = application.rules;
  if (period !== undefined) return nothing;
  if (modifiers.every((_, index) => kept[index] !== undefined)) return kept as number[];
  const { magnitudes } = patch.consult(() =>
    planHolding(new ActiveEffect(asc, handle, application), application, stacks),
  );
  return magnitudes.map((value, index) => kept[index] ?? value);
}

/** For each new modifier, the old magnitude of one that differs from it in its numbers at most. */
export function matchMagnitudes(
  patch: Patch,
  { modifiers = [] }: EffectOutline,
  rules: EffectRules,
  magnitudes: readonly number[],
): (number | undefined)[] {
  const unmatched = modifiers.map(([attribute, form]) => [patch.renamed('attributes', attribute), form].join());
  return (outlineEffect(rules).modifiers ?? []).map((modifier) => {
    const at = unmatched.indexOf(modifier.join());
    unmatched[at] = '';
    return magnitudes[at];
  });
}

/** Takes a running effect off its ASC without a word. Its tags are announced, and its attributes recomputed, when the ASC is settled. */
export function takeOff(patch: Patch, effect: ActiveEffect): void {
  const { attributes } = patch.review(effect.host as AscState);
  unstoreEffect(effect);
  dropDependencies(effect);
  if (effect.on) setGrants(effect, false);
  for (const { name } of placeTerms(effect)) attributes.add(patch.renamed('attributes', name));
}

/** Takes away what an effect that did not fit has left behind: its cues and its abilities. No follow-on effect is applied. */
export function clearUpAfter(asc: AscState, handle: number, cues: readonly LastingCue[]): void {
  for (const cue of cues) removeCue(asc, cue);
  clearAbilities(asc, ({ grantedBy }) => grantedBy === handle);
}

function fitCues(patch: Patch, effect: ActiveEffect): void {
  const { host, rules, cues } = effect;
  const wanted = host.world.tags.all(rules.cues);
  if (!effect.on || (wanted.length === cues.length && cues.every(({ tag }, index) => tag === wanted[index]))) return;
  const parameters = cueParametersOf(effect.application, effect.magnitudes[0]);
  const spare = [...cues];
  const held = (effect.cues = wanted.map((tag) => {
    const at = spare.findIndex((cue) => cue.tag === tag);
    return at >= 0 ? spare.splice(at, 1)[0]! : holdCue(host, tag, parameters, true);
  }));
  for (const cue of spare) removeCue(host, cue);
  // A restored world has no handlers yet, so its cues wait for the first tick.
  const { lateCues } = patch.world;
  if (lateCues) lateCues.add(host as AscState);
  for (const cue of held.filter((each) => !cues.includes(each))) {
    if (lateCues) cue.late = true;
    else startCue(host, cue);
  }
}

/** `before` is undefined if it is not known what the effect granted, and then whatever it lacks is granted. */
function fitGrants(patch: Patch, asc: AscState, effect: ActiveEffect, before: EffectOutline | undefined): void {
  const { grantedAbilities } = effect.rules;
  if (grantedAbilities.length === 0 && before && !before.grants) return;
  const specs = grantedBy(asc, effect);
  const earlier = [...(before?.grants ?? [])];
  underLock(asc, () => {
    for (const granted of grantedAbilities) {
      const { id } = asc.world.current(granted.ability);
      const was = takeFirst(
        earlier,
        ({ ability }) => patch.renamed('abilities', ability) === id || ability === granted.ability.id,
      );
      const spec = takeFirst(specs, ({ rules }) => rules.id === id);
      if (!spec && !was && effect.on) grantOne(asc, effect, granted);
      else if (spec && was && patch.refresh && (was.level !== granted.level || was.inputId !== granted.inputId)) {
        spec.change({ level: granted.level ?? effect.application.level, inputId: granted.inputId });
        spec.announce('spec.changed');
      }
    }
    specs.forEach(removeSpec);
  });
}

/** Gives an effect the cues and abilities of its new definition, once its ASC has been settled. */
export function followUp(patch: Patch, effect: ActiveEffect, before: EffectOutline | undefined): void {
  const asc = effect.host as AscState;
  patch.review(asc).repairs.push(() => {
    if (!effect.removed) fitCues(patch, effect);
    if (!effect.removed) fitGrants(patch, asc, effect, before);
  });
}
