import type { ModifierOp } from '../../api/attribute-types.js';
import type { ActiveEffect } from '../active-effect.js';
import type { Application } from '../application.js';
import { execute } from '../attributes/formula.js';
import { matchesEffect } from '../definition/effect-query.js';
import type { EffectRules } from '../definition/effect-rules.js';
import { capturesOf, magnitudeOf } from '../definition/magnitude.js';
import type { EffectHost } from '../effect-host.js';

/** The state of an effect with `absorb`. */
export interface Shield {
  /** What one stack absorbs. */
  readonly amount: number;
  readonly left: number;
}

/** What one shield takes of one loss. */
export interface Absorption {
  readonly effect: ActiveEffect;
  readonly taken: number;
}

/** Sums of doubles miss by a hair, which must not keep a spent shield up. */
const TOLERANCE = 1e-9;

export const isSpent = ({ left }: Shield): boolean => left <= 0;

export const afterTaking = ({ amount, left }: Shield, taken: number): Shield => ({
  amount,
  left: left - taken > TOLERANCE ? left - taken : 0,
});

const capacity = ({ stacking }: EffectRules, amount: number, stacks: number): number =>
  Math.min(stacking?.scale === false ? amount : amount * stacks, Number.MAX_VALUE);

/** What one stack of an application would absorb, or undefined if it is no shield on this target. */
export function shieldAmount(target: EffectHost, application: Application, stacks: number): number | undefined {
  const { absorb } = application.rules;
  if (!absorb || application.lacks(absorb.attribute) || application.skips(capturesOf(absorb.amount))) return undefined;
  return Math.max(0, magnitudeOf(absorb.amount, application, target, stacks, 'the amount to absorb'));
}

/** An application adds its amount to what is left, up to what the stacks can hold. So at the limit it refills. */
export function shieldAfterApplying(
  { rules, stacks: added }: Application,
  before: Shield | undefined,
  amount: number | undefined,
  stacks: number,
): Shield | undefined {
  if (amount === undefined) return undefined;
  return { amount, left: Math.min((before?.left ?? 0) + amount * added, capacity(rules, amount, stacks)) };
}

/** Fewer stacks hold less. */
export const shieldWithStacks = (rules: EffectRules, shield: Shield | undefined, stacks: number): Shield | undefined =>
  shield && { amount: shield.amount, left: Math.min(shield.left, capacity(rules, shield.amount, stacks)) };

/** A shield whose amount is worked out again keeps the share that it had left. An effect that was no shield starts full. */
export function resizeShield(
  target: EffectHost,
  application: Application,
  before: Shield | undefined,
  stacks: number,
): Shield | undefined {
  const amount = shieldAmount(target, application, stacks);
  if (amount === undefined) return undefined;
  const full = capacity(application.rules, amount, stacks);
  if (!before?.amount) return { amount, left: full };
  return {
    amount,
    left: Math.min(full, amount === before.amount ? before.left : (before.left * amount) / before.amount),
  };
}

/** How much an executed modifier would take from a base, before any clamp. */
export const lossOf = (base: number, op: ModifierOp, magnitude: number): number =>
  op === 'add' || op === 'addFinal' ? -magnitude : base - execute(base, op, magnitude);

/**
 * Shares a loss among a target's shields, the one that expires first before the others, and returns the rest of it.
 * Nothing is written.
 */
export function planAbsorption(
  target: EffectHost,
  application: Application,
  attribute: string,
  loss: number,
): { readonly absorptions: Absorption[]; readonly rest: number } {
  const fields = application.eventFields(target, 0);
  const shields = [...(target.shields ?? [])]
    .filter(
      ({ rules: { absorb } }) =>
        absorb!.attribute === attribute && matchesEffect(target.world, absorb!.query ?? {}, fields),
    )
    .sort((a, b) => (a.endsAt === b.endsAt ? a.handle - b.handle : a.endsAt - b.endsAt));
  const absorptions: Absorption[] = [];
  let rest = loss;
  for (const effect of shields) {
    const taken = Math.min(rest, effect.shield?.left ?? 0);
    if (taken <= 0) continue;
    absorptions.push({ effect, taken });
    rest = rest - taken > TOLERANCE ? rest - taken : 0;
  }
  return { absorptions, rest };
}

export function drainShields(absorptions: readonly Absorption[]): void {
  for (const { effect, taken } of absorptions) {
    effect.shield = afterTaking(effect.shield!, taken);
    effect.host.world.touch(effect.host);
  }
}

export function removeIfSpent(effect: ActiveEffect): void {
  if (effect.shield && isSpent(effect.shield) && !effect.removed) effect.host.world.side.removeEffect(effect, Infinity);
}
