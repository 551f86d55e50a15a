import { meetsRequirements } from '../tags/tag-query.js';
import type { ActiveEffect } from './active-effect.js';
import { countTags } from './announcer.js';
import { holdCue, removeCue, startCue } from './cues.js';
import type { EffectHost } from './effect-host.js';
import { restartPeriod, runTick } from './effect-timing.js';
import { cueParametersOf } from './execute-effect.js';
import { syncModifiers } from './held-modifiers.js';
import { removeEffect } from './remove-effect.js';

/** Puts in place, or withdraws, the tags, blocks, immunity and shield of an effect. It runs no user code. */
export function setGrants(effect: ActiveEffect, on: boolean): void {
  const { host, rules } = effect;
  effect.on = on;
  effect.switches++;
  countTags(host, effect.grantedTags, on ? 1 : -1);
  if (rules.blockAbilitiesWithTags.length > 0)
    host.world.hooks.blockAbilities(host, host.world.tags.all(rules.blockAbilitiesWithTags), on ? 1 : -1);
  if (rules.immunities.length > 0) (host.immunities ??= new Set())[on ? 'add' : 'delete'](effect);
  if (rules.absorb) (host.shields ??= new Set())[on ? 'add' : 'delete'](effect);
  host.world.touch(host);
}

function holdEffectCues(effect: ActiveEffect): void {
  const { host, rules } = effect;
  if (rules.cues.length === 0) return;
  const parameters = cueParametersOf(effect.application, effect.magnitudes[0]);
  effect.cues = rules.cues.map((name) => holdCue(host, host.world.tags.get(name), parameters, true));
  for (const cue of effect.cues) cue.cause = effect.application;
}

/** Puts an effect's tags, modifiers, cues and abilities in place. Listeners run on the way, and may switch it off again. */
export function switchOn(effect: ActiveEffect): void {
  const { host, rules } = effect;
  setGrants(effect, true);
  const { switches } = effect;
  holdEffectCues(effect);
  const { cues } = effect;
  syncModifiers(effect);
  host.world.announcer.flush();
  for (const cue of cues) startCue(host, cue);
  if (effect.switches === switches) host.world.hooks.effectSwitchedOn(host, rules, effect);
}

export function switchOff(effect: ActiveEffect): void {
  if (!effect.on) return;
  const { host, cues } = effect;
  setGrants(effect, false);
  const { announcer } = host.world;
  syncModifiers(effect);
  // The abilities go before any listener can switch the effect on again, and so grant them twice.
  if (!effect.on && effect.rules.grantedAbilities.length > 0) host.world.hooks.effectSwitchedOff(host, effect);
  for (const cue of cues) removeCue(host, cue);
  announcer.flush();
}

function resume(effect: ActiveEffect): void {
  const { periodInhibition } = effect.rules;
  if (effect.period > 0 && periodInhibition !== 'neverReset') restartPeriod(effect);
  switchOn(effect);
  if (effect.period > 0 && periodInhibition === 'executeAndReset') runTick(effect);
}

const isDueForRemoval = ({ host, rules: { removalRequirements } }: ActiveEffect): boolean =>
  removalRequirements !== undefined && meetsRequirements(host.tags, removalRequirements);

/** Whether an effect's requirements say that it must go, be inhibited or resume. A client is told that by the server. */
export function isOutOfStep(effect: ActiveEffect): boolean {
  const { host, rules } = effect;
  return (
    host.world.side.decidesEffects &&
    (isDueForRemoval(effect) || meetsRequirements(host.tags, rules.ongoingRequirements) !== effect.on)
  );
}

/** Brings an effect in line with its target's tags. */
export function reviewEffect(effect: ActiveEffect): void {
  const { host, rules } = effect;
  const { cascade, announcer } = host.world;
  if (effect.removed || !cascade.enter(rules)) return;
  try {
    if (!isOutOfStep(effect)) {
      if (rules.modifiers.some(({ targetRequirements }) => targetRequirements)) syncModifiers(effect);
    } else if (isDueForRemoval(effect)) removeEffect(effect, false);
    else (effect.on ? switchOff : resume)(effect);
    announcer.flush();
  } finally {
    cascade.leave();
  }
}

/** A tag has come or gone: remove, inhibit or resume the effects that care. */
export function reviewConditions(host: EffectHost): void {
  if (host.conditional?.size && !host.destroyed) for (const effect of [...host.conditional]) reviewEffect(effect);
}
