// The rules of stacking and expiry, as pure functions. A server applies them to its effects and a client to its
// predictions, and any difference between the two would be a misprediction. Times are microseconds.
import { LAST_MOMENT } from '../../kernel/timer.js';
import type { EffectRules } from './effect-rules.js';

interface Applied {
  readonly rules: EffectRules;
  readonly sourceId: string | undefined;
  readonly stacks: number;
}

interface Run {
  readonly endsAt: number;
  /** The full length of the current run. */
  readonly duration: number;
}

/** Which of an effect's stacks on one target an application belongs to. */
export const stackKey = ({ rules, sourceId }: Applied): string | undefined =>
  rules.stacking?.by === 'source' ? sourceId : undefined;

/** Whether a new application adds to the stack that an earlier one began. */
export const joinsStack = (held: Applied, added: Applied): boolean =>
  held.rules === added.rules && added.rules.stacking !== undefined && stackKey(held) === stackKey(added);

export const isFull = ({ stacking }: EffectRules, stacks: number): boolean => stacks >= (stacking!.limit ?? Infinity);

export const deniesOverflow = (rules: EffectRules, stacks: number): boolean =>
  isFull(rules, stacks) && rules.stacking!.overflow?.deny === true;

/** The count after an application. `held` is 0 for the first. */
export const stacksAfterStacking = ({ rules: { stacking }, stacks }: Applied, held: number): number =>
  Math.min(held + stacks, stacking ? (stacking.limit ?? Number.MAX_SAFE_INTEGER) : 1);

/** A stack's time after one more application, which was made at `now` and would last `duration` by itself. */
export function runAfterStacking(
  { stacking }: EffectRules,
  { endsAt, duration: length }: Run,
  now: number,
  duration: number,
): Run {
  if (stacking!.duration === 'never') return { endsAt, duration: length };
  if (stacking!.duration === 'extend' && duration < Infinity)
    return { endsAt: endsAt + duration, duration: Math.min(length + duration, LAST_MOMENT) };
  return { endsAt: now + duration, duration };
}

/** How many stacks are left when an effect's time runs out. With 0 it goes, and otherwise its time starts again. */
export function stacksAfterExpiry({ stacking }: EffectRules, stacks: number): number {
  return stacking?.expiration === 'refresh' ? stacks : stacking?.expiration === 'removeOne' ? stacks - 1 : 0;
}
