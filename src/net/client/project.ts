import {
  joinsStack,
  runAfterStacking,
  stacksAfterExpiry,
  stacksAfterStacking,
} from '../../effects/definition/stack-rules.js';
import { afterTaking, isSpent, shieldAfterApplying, shieldWithStacks } from '../../effects/hits/shields.js';
import type { CueState, EffectState, Replica } from './replica.js';

/** What an ASC should hold at one moment. */
export interface Projection {
  /** By the client's handle. */
  readonly effects: Map<number, EffectState>;
  /** The handles of those that have run out here. */
  readonly expired: Set<number>;
  /** The attributes in which it may differ from the server's last word. */
  readonly ahead: Set<string>;
}

function moveAhead({ ahead }: Projection, { application }: EffectState): void {
  for (const { attribute } of application.rules.modifiers) ahead.add(attribute);
}

/** Lets the time of anticipated effects run out, as the server will. */
function advance(projection: Projection, now: number): void {
  for (const effect of projection.effects.values()) {
    while (effect.anticipated && effect.endsAt <= now) {
      moveAhead(projection, effect);
      effect.stacks = stacksAfterExpiry(effect.application.rules, effect.stacks);
      if (effect.stacks === 0) {
        projection.effects.delete(effect.handle);
        projection.expired.add(effect.handle);
        break;
      }
      effect.shield = shieldWithStacks(effect.application.rules, effect.shield, effect.stacks);
      effect.endsAt += effect.duration = effect.fullDuration;
    }
  }
}

function stackOnto(held: EffectState, added: EffectState, now: number): EffectState {
  const { rules } = held.application;
  const stacks = stacksAfterStacking(added.application, held.stacks);
  const shield = shieldAfterApplying(added.application, held.shield, added.shield?.amount, stacks);
  return {
    ...added,
    ...runAfterStacking(rules, held, now, added.duration),
    handle: held.handle,
    on: held.on,
    stacks,
    shield,
  };
}

/** The server's effects, with the open predictions played over them in order. */
export function project(replica: Replica, now: number): Projection {
  const effects = new Map<number, EffectState>(
    Array.from(replica.effects.values(), (effect) => [effect.handle, { ...effect }]),
  );
  const projection: Projection = { effects, expired: new Set(), ahead: new Set() };
  for (const prediction of replica.predictions) {
    if (prediction.kind === 'apply') {
      advance(projection, prediction.at);
      const held = [...effects.values()].find(({ application }) =>
        joinsStack(application, prediction.effect.application),
      );
      const effect = held ? stackOnto(held, prediction.effect, prediction.at) : { ...prediction.effect };
      effects.set(effect.handle, effect);
      moveAhead(projection, effect);
    } else if (prediction.kind === 'remove') {
      const held = effects.get(prediction.handle);
      if (held) moveAhead(projection, held);
      if (held && (held.stacks -= prediction.stacks) <= 0) effects.delete(held.handle);
      else if (held) held.shield = shieldWithStacks(held.application.rules, held.shield, held.stacks);
    } else if (prediction.kind === 'absorb') {
      const held = effects.get(prediction.handle);
      if (!held?.shield || !isSpent((held.shield = afterTaking(held.shield, prediction.taken)))) continue;
      moveAhead(projection, held);
      effects.delete(held.handle);
    } else if (prediction.kind === 'execute') {
      for (const { attribute } of prediction.steps) projection.ahead.add(attribute);
    }
  }
  advance(projection, now);
  // Tags that have come or gone here may switch other effects' modifiers.
  if (replica.predictions.length + projection.expired.size > 0)
    for (const { application } of effects.values())
      for (const { attribute, targetRequirements } of application.rules.modifiers)
        if (targetRequirements) projection.ahead.add(attribute);
  return projection;
}

/**
 * The lasting cues that go with a projection. An effect's cue has a place, which is the same whether the server or a
 * prediction holds it, so it runs for as long as the effect does. Any other cue's place is ''.
 */
export function projectCues(replica: Replica, { effects }: Projection): Map<CueState, string> {
  const cues = new Map<CueState, string>();
  const places = new Set<string>();
  const add = (cue: CueState, handle: number | undefined): void => {
    const place = `${handle} ${cue.tag.name}`;
    if (cue.effect === 0) cues.set(cue, '');
    else if (effects.get(handle!)?.on && !places.has(place)) {
      cues.set(cue, place);
      places.add(place);
    }
  };
  for (const cue of replica.cues.values()) add(cue, replica.effects.get(cue.effect)?.handle);
  for (const each of replica.predictions) if (each.kind === 'cue') add(each.cue, each.cue.effect);
  return cues;
}
