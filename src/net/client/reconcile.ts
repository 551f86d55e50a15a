import type { AscState } from '../../asc/state/asc-state.js';
import { ActiveEffect, storeEffect, unstoreEffect } from '../../effects/active-effect.js';
import { countTag } from '../../effects/announcer.js';
import type { Application } from '../../effects/application.js';
import type { Attribute } from '../../effects/attributes/attribute.js';
import { execute } from '../../effects/attributes/formula.js';
import { baseAfterMaxChange } from '../../effects/attributes/pools.js';
import { holdCue, removeCue, startCue, type LastingCue } from '../../effects/cues.js';
import { setExpiry } from '../../effects/effect-timing.js';
import { adoptHolding, placeTerms } from '../../effects/held-modifiers.js';
import { setGrants } from '../../effects/switch-effect.js';
import type { Tag } from '../../tags/tag-table.js';
import { project, projectCues, type Projection } from './project.js';
import type { EffectState, Prediction, Replica } from './replica.js';
import { serverTag } from './patch/stand-ins.js';

/** `replaced` is what the ASC held under this handle before a patch. To listeners it is the same effect. */
function writeEffect(asc: AscState, state: EffectState, replaced: ActiveEffect | undefined): void {
  const { events } = asc;
  const known = asc.effects.get(state.handle);
  const effect = known ?? new ActiveEffect(asc, state.handle, state.application);
  const { magnitudes, application, shield } = effect;
  const from = (replaced ?? effect).stacks;
  if (!known) storeEffect(effect);
  adoptHolding(effect, state);
  effect.announced = true;
  effect.duration = state.duration;
  effect.fullDuration = state.fullDuration;
  if (effect.expiry?.exact !== state.endsAt) setExpiry(effect, state.endsAt);
  const switched = effect.on !== state.on;
  if (switched) setGrants(effect, state.on);
  if (switched || from !== state.stacks || magnitudes !== state.magnitudes || application !== state.application) {
    placeTerms(effect);
    asc.world.touch(asc);
  }
  if (shield?.left !== state.shield?.left) asc.world.touch(asc);
  if ((known ?? replaced) && from !== state.stacks)
    events.post({
      type: 'effect.stackChanged',
      ...state.application.eventFields(asc, effect.handle),
      from,
      to: state.stacks,
    });
  if (!(known ?? replaced) || from < state.stacks)
    events.post({ type: 'effect.applied', ...state.application.eventFields(asc, effect.handle) });
}

function writeEffects(replica: Replica, projection: Projection): void {
  const { asc, expired, reread } = replica;
  const replaced = new Map<number, ActiveEffect>();
  replica.reread = false;
  for (const effect of [...asc.effects.values()]) {
    const { handle, application } = effect;
    const rules = projection.effects.get(handle)?.application.rules;
    if (rules === effect.rules && !reread) continue;
    unstoreEffect(effect);
    if (effect.on) setGrants(effect, false);
    placeTerms(effect);
    if (rules && (reread || rules.id === effect.rules.id)) replaced.set(handle, effect);
    else
      asc.events.post({
        type: 'effect.removed',
        ...application.eventFields(asc, handle),
        expired: projection.expired.has(handle) || expired.has(handle),
      });
  }
  expired.clear();
  for (const state of projection.effects.values()) writeEffect(asc, state, replaced.get(state.handle));
}

function writeTags({ asc, tags: byName }: Replica): void {
  const tags = new Map<Tag, number>();
  for (const [name, count] of byName) {
    const tag = serverTag(asc.world.tags, name);
    tags.set(tag, (tags.get(tag) ?? 0) + count);
  }
  const held = (asc.serverTags ??= new Map());
  for (const tag of new Set([...held.keys(), ...tags.keys()])) {
    const count = tags.get(tag) ?? 0;
    if (count !== (held.get(tag) ?? 0)) countTag(asc, tag, count - (held.get(tag) ?? 0));
    if (count > 0) held.set(tag, count);
    else held.delete(tag);
  }
}

function changes({ effects }: Replica, prediction: Prediction, name: string): boolean {
  if (prediction.kind === 'cue') return false;
  if (prediction.kind === 'execute') return prediction.steps.some(({ attribute }) => attribute === name);
  const effect =
    prediction.kind === 'apply'
      ? prediction.effect
      : [...effects.values()].find(({ handle }) => handle === prediction.handle);
  return !!effect?.application.rules.modifiers.some(({ attribute }) => attribute === name);
}

/** The server's base, with the predicted executions played over it. A pool moves with its maximum where that first changed. */
function predictBase(
  replica: Replica,
  attribute: Attribute,
  base: number,
): { base: number; cause: Application | undefined } {
  const { maxFrom, min, max } = attribute;
  /** The server's maximum, until the pool has followed the predicted one. */
  let sentMax = maxFrom && attribute.rules.onMaxChange && replica.attributes.get(maxFrom.name)?.[1];
  const followMax = (): void => {
    if (sentMax !== undefined) base = attribute.clamp(baseAfterMaxChange(attribute, base, sentMax, max));
    sentMax = undefined;
  };
  let cause: Application | undefined;
  for (const prediction of replica.predictions) {
    if (sentMax !== undefined && changes(replica, prediction, maxFrom!.name)) followMax();
    if (prediction.kind !== 'execute') continue;
    for (const step of prediction.steps) {
      if (step.attribute !== attribute.name) continue;
      base = Math.max(min, Math.min(execute(base, step.op, step.magnitude), sentMax ?? max));
      cause = prediction.application;
    }
  }
  followMax();
  return { base, cause };
}

/** Unless a prediction bears on it, an attribute is exactly the server's. Otherwise it is worked out from base and modifiers. */
function writeAttributes(replica: Replica, { ahead: moved }: Projection): void {
  const { asc, attributes, header } = replica;
  const written = new Set<Attribute>();
  const write = (attribute: Attribute | undefined): void => {
    const sent = attribute && attributes.get(attribute.name);
    if (!sent || written.has(attribute)) return;
    written.add(attribute);
    write(attribute.minFrom);
    write(attribute.maxFrom);
    const ahead = [attribute, attribute.minFrom, attribute.maxFrom].some((each) => each && moved.has(each.name));
    if (ahead) moved.add(attribute.name);
    const { base, cause } = predictBase(replica, attribute, sent[0]);
    attribute.given = undefined;
    // A client that is sent no effects can only add its own changes to what the server's modifiers gave.
    if (!ahead || !header.effects) attribute.given = sent[1] + (ahead ? attribute.valueAt(base) - sent[0] : 0);
    attribute.recompute(cause, base);
  };
  for (const attribute of asc.attributes.values()) write(attribute);
}

/** Holds the cues that are new, and returns what tells handlers of them and of those that go. */
function writeCues(replica: Replica, projection: Projection): () => void {
  const { asc, startedCues } = replica;
  const wanted = projectCues(replica, projection);
  const running = new Map(Array.from(startedCues, ([cue, place]) => [place, cue]));
  const leaving = new Set(startedCues.keys());
  const starting: LastingCue[] = [];
  for (const [state, place] of wanted) {
    if (place !== '') state.local = running.get(place);
    if (!state.local || !leaving.delete(state.local)) {
      state.local = holdCue(asc, state.tag, state.parameters, state.effect !== 0);
      state.local.late = state.late;
      starting.push(state.local);
    }
    startedCues.set(state.local, place);
  }
  for (const cue of leaving) startedCues.delete(cue);
  return () => {
    for (const cue of leaving) removeCue(asc, cue);
    for (const cue of starting) startCue(asc, cue);
  };
}

/** Brings ASCs in line with their replicas in one step: everything is written before any listener hears of it. */
export function reconcile(replicas: Iterable<Replica>): void {
  writeReplicas(replicas)();
}

/** The first half of `reconcile`. Returns what tells listeners of the effects, and handlers of the cues. */
export function writeReplicas(replicas: Iterable<Replica>): () => void {
  const live = [...replicas].filter(({ asc }) => !asc.destroyed);
  if (live.length === 0) return () => {};
  const { announcer, clock } = live[0]!.asc.world;
  const cueChanges: (() => void)[] = [];
  announcer.together(() => {
    for (const replica of live) {
      const projection = project(replica, clock.now);
      writeTags(replica);
      writeEffects(replica, projection);
      writeAttributes(replica, projection);
      cueChanges.push(writeCues(replica, projection));
    }
  });
  return () => {
    for (const { asc } of live) asc.events.deliver();
    for (const change of cueChanges) change();
  };
}
