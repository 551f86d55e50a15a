// Why an activation or a commit was refused, copied at that moment. No function of the game's is called: it might count its
// calls, or draw a random number. So a check of the game's own is among the reasons only if it was the one that refused.
import type { FailedCheck, GameplayEvent, TagHolder } from '../../../api/ability-types.js';
import { findTagFaults, type Refusal } from '../../../asc/checks/activation-checks.js';
import { isOnCooldown } from '../../../asc/checks/cooldown.js';
import { chargesOf, findShortfalls } from '../../../asc/checks/cost.js';
import { explainBlocks, explainTag } from '../../../asc/checks/explain-activation.js';
import { findGroupBlocker, isGroupBlocked } from '../../../asc/checks/group-blocks.js';
import { withoutRolling } from '../../../asc/checks/own-magnitudes.js';
import type { AbilityRules } from '../../../asc/state/ability-rules.js';
import { blocksOn } from '../../../asc/state/blocks.js';
import { anyUnder } from '../../../asc/state/bound-tags.js';
import type { Spec } from '../../../asc/state/spec.js';
import { formulaOf, type MagnitudeRules } from '../../../effects/definition/magnitude.js';
import { toMillis } from '../../../kernel/timer.js';
import { madeFrom } from '../../../validation/made-from.js';
import { figure } from '../figure.js';
import { readableTags } from '../readable-tag.js';

export type Shortfalls = NonNullable<FailedCheck['shortfalls']>;

export interface Reason {
  readonly reason: string;
  readonly tags?: readonly string[];
  readonly holders?: readonly TagHolder[];
  readonly shortfalls?: Shortfalls;
  /** Milliseconds until a cooldown ends or a charge is back. */
  readonly remaining?: number | undefined;
  readonly note?: string | undefined;
}

/** A formula may do so through a function that it was given, or through one of the ability's values. */
function callsGame(magnitude: MagnitudeRules | undefined, values: AbilityRules['values']): boolean {
  if (typeof magnitude !== 'object' || !('calculate' in magnitude)) return false;
  const formula = formulaOf(magnitude);
  return (
    !formula ||
    (madeFrom(magnitude.calculate) as unknown[]).some((part) => typeof part === 'function') ||
    formula.values.some((name) => callsGame(values[name], values))
  );
}

function cooldownReason(spec: Spec): Reason | undefined {
  if (!isOnCooldown(spec)) return undefined;
  const { asc, tags, world } = spec;
  let last;
  for (const effect of asc.effects.values())
    if (effect.on && anyUnder(effect.grantedTags, tags.cooldown) && !(last && last.endsAt > effect.endsAt))
      last = effect;
  if (last && last.endsAt < Infinity)
    return { reason: 'cooldown', remaining: toMillis(Math.max(0, last.endsAt - world.clock.now)), note: last.rules.id };
  return { reason: 'cooldown', holders: tags.cooldown.flatMap(({ name }) => explainTag(asc, name)) };
}

function costReason(spec: Spec, known: Shortfalls | undefined): Reason | undefined {
  const { rules, world } = spec;
  if (world.ignoreCosts) return undefined;
  const mayWorkOut =
    rules.cost && !world.current(rules.cost).modifiers.some(({ magnitude }) => callsGame(magnitude, rules.values));
  const shortfalls = known ?? (mayWorkOut ? withoutRolling(world, () => findShortfalls(spec)) : []);
  const charges = rules.charges && !callsGame(rules.maxCharges, rules.values) ? chargesOf(spec) : undefined;
  if (charges?.count === 0)
    return {
      reason: 'cost',
      shortfalls,
      note: 'no charge',
      remaining: charges.max > 0 ? charges.remaining : undefined,
    };
  return shortfalls.length > 0 ? { reason: 'cost', shortfalls } : undefined;
}

function addTagReasons(reasons: Reason[], spec: Spec, event: GameplayEvent | undefined): void {
  const { asc, tags } = spec;
  const mayFail =
    asc.blocks?.size ||
    (event && tags.asksOfParties) ||
    tags.activationRequiredTags.length > 0 ||
    asc.tags.hasAny(tags.activationBlockedTags);
  if (!mayFail) return;
  const { blocked, missing } = findTagFaults(spec, event);
  if (blocked.length > 0) {
    const holders = asc.blocks?.size ? explainBlocks(asc, blocksOn(asc, tags.tags)) : [];
    for (const { name } of tags.activationBlockedTags) if (asc.tags.has(name)) holders.push(...explainTag(asc, name));
    reasons.push({ reason: 'tagsBlocked', tags: blocked, holders });
  }
  if (missing.length > 0) reasons.push({ reason: 'tagsMissing', tags: missing });
}

function addStateReasons(reasons: Reason[], { asc, rules, inputId, instance, activations }: Spec): void {
  if (asc.inhibited && !rules.ignoreInhibition) reasons.push({ reason: 'inhibited' });
  if (asc.blockedInputs?.has(inputId!)) reasons.push({ reason: 'inputBlocked', note: `input ${inputId}` });
  if (isGroupBlocked(asc, rules.activationGroup, rules.retrigger ? activations[0] : undefined))
    reasons.push({ reason: 'activationGroup', note: `${findGroupBlocker(asc)?.rules.id} is running` });
  if (instance && activations.length > 0 && !rules.retrigger) reasons.push({ reason: 'alreadyActive' });
}

/** A refusal with nothing added, as when the state that explains it is the server's. */
export const bareReason = ({ reason, tags, limit }: Pick<Reason, 'reason' | 'tags'> & { limit?: string }): Reason => ({
  reason,
  tags: tags ?? [],
  note: limit,
});

/** The reason that was given, then every other check that fails now. `known` is what the check of the cost found lacking. */
export function reasonsFor(
  spec: Spec,
  found: Refusal,
  checks: 'activation' | 'both' | 'cost' | 'cooldown',
  event: GameplayEvent | undefined,
  known: Shortfalls | undefined,
): Reason[] {
  const reasons: Reason[] = [];
  try {
    const cooldown = checks !== 'cost' && cooldownReason(spec);
    if (cooldown) reasons.push(cooldown);
    if (checks === 'activation') {
      addTagReasons(reasons, spec, event);
      addStateReasons(reasons, spec);
    }
    const cost = checks !== 'cooldown' && costReason(spec, known);
    if (cost) reasons.splice(cooldown ? 1 : 0, 0, cost);
  } catch {
    // A check that the game never reached may be faulty. The game meets that fault when it does reach it.
  }
  const given = reasons.findIndex(({ reason }) => reason === found.reason);
  if (given !== 0) reasons.unshift(given > 0 ? reasons.splice(given, 1)[0]! : bareReason(found));
  return reasons;
}

export const holderName = ({ kind, id }: TagHolder): string => (id === undefined ? kind : `${kind} ${id}`);

export const holderWords = (holder: TagHolder): string => `${readableTags(holder.tag)} (${holderName(holder)})`;

/** Why an activation goes on after it was asked to cancel. */
export const whyNotCancelled = ({ cancellable }: { readonly cancellable: boolean }): string =>
  cancellable ? 'only the server may end it' : 'it cannot be cancelled now';

const meanings: Record<string, string> = {
  custom: 'canActivate',
  eventRefused: 'shouldRespondToEvent',
  invalidHandle: 'not granted',
};

function wordsOf({ reason, tags = [], holders = [], shortfalls = [], remaining, note }: Reason): string {
  // Most of the library's own failure tags only repeat the reason.
  const unheld = tags.filter(
    (name) => !/^Ability\.ActivateFail\.\w+$/.test(name) && !holders.some(({ tag }) => tag === name),
  );
  const wait = remaining === undefined ? '' : ` for ${figure(remaining)} ms more`;
  const parts = [
    ...shortfalls.map(({ attribute, short }) => `${figure(short)} ${attribute} short`),
    `${note ?? meanings[reason] ?? ''}${wait}`,
    ...holders.map(holderWords),
    ...unheld.map((name) => readableTags(name)),
  ].filter(Boolean);
  return parts.length > 0 ? `${reason}, ${parts.join(', ')}` : reason;
}

export const reasonWords = (reasons: readonly Reason[]): string => reasons.map(wordsOf).join('; ');
