import type { Application } from '../../effects/application.js';
import { applyEffect } from '../../effects/apply-effect.js';
import { workOut } from '../../effects/work-out.js';
import { nothing } from '../../kernel/lists.js';
import { affordable, offCooldown, refusal, type Refusal } from '../checks/activation-checks.js';
import { ownApplication } from '../checks/cost.js';
import type { Activation } from '../state/activation.js';
import { abort, requestEnd } from './end.js';

export type CommitPart = 'both' | 'cost' | 'cooldown';

function findCommitRefusal(activation: Activation, part: CommitPart): Refusal | undefined {
  const { spec, twin } = activation;
  if (activation.asc.destroyed) return refusal('destroyed');
  // A client's commit passes unchecked when the server's copy has run first: the server's cost and cooldown may have
  // arrived already, and would fail the check.
  if (twin.serverIsAhead) return undefined;
  const found =
    (part === 'cost' ? undefined : offCooldown(spec)) ??
    (part === 'cooldown' ? undefined : affordable(spec, activation));
  if (found) for (const watcher of spec.world.watchers) watcher.commitRefused?.(activation, found, part);
  return found;
}

export const canCommit = (activation: Activation, part: CommitPart): boolean =>
  activation.acts && !findCommitRefusal(activation, part);

/** Cancels an ability whose commit has just returned false. One that was never checked was cut off as an endless loop. */
export function cancelUnpaid(activation: Activation): void {
  requestEnd(activation, 'failedCommit', activation.commitRefusal ?? refusal('runaway'));
}

/** The effects that a commit applies: the cooldown, the cost, then a charge. Throws for one that cannot be worked out. */
function planPayment({ spec, asc, world }: Activation, part: CommitPart): Application[] {
  // A cast that began before a `redefine` pays what it was checked against: the new price.
  const { rules } = spec;
  const owed: Application[] = [];
  if (part !== 'cost' && rules.cooldownStarts !== 'end' && !world.ignoreCooldowns)
    for (const cooldown of rules.cooldowns) owed.push(ownApplication(spec, cooldown));
  if (part !== 'cooldown' && !world.ignoreCosts) {
    if (rules.cost) owed.push(ownApplication(spec, rules.cost));
    if (rules.charges) owed.push(ownApplication(spec, rules.charges));
  }
  if (owed.length > 1 && !rules.paysFixedAmounts) for (const application of owed) workOut(asc, application);
  return owed;
}

/** Runs the game's code in a commit that is already paid. A throw cancels the ability, and the rest of the payment goes on. */
function afterPaying(activation: Activation, run: () => void): void {
  try {
    run();
  } catch (error) {
    abort(activation, error);
  }
}

/**
 * Checks, works everything out, then pays. On false nothing has changed. On a client, effects outside a prediction window
 * are left to the server.
 */
export function commit(activation: Activation, part: CommitPart): boolean {
  // `pay` and `onCommit` can commit again.
  return activation.world.cascade.hook(activation.rules, () => checkAndPay(activation, part), false);
}

function checkAndPay(activation: Activation, part: CommitPart): boolean {
  const { spec, asc, rules, twin, world, event, hit } = activation;
  activation.castTags ??= asc.tags.snapshot();
  activation.triedCommit = true;
  if (!activation.acts) return false;
  const found = (activation.commitRefusal = findCommitRefusal(activation, part));
  twin.commitChecked?.(found);
  if (found) return false;
  try {
    const owed = twin.serverIsAhead ? nothing : planPayment(activation, part);
    // This comes first, since a listener of the payment may end the ability.
    if (part !== 'cost' && spec.rules.cooldownStarts === 'end') activation.owesCooldown = true;
    for (const application of owed) {
      // The cost's source tags include those of the cooldown before it.
      application.sourceTags = asc.tags.snapshot();
      applyEffect(asc, application, true);
    }
  } catch (error) {
    abort(activation, error);
    return false;
  }
  if (part !== 'cooldown' && !world.ignoreCosts && world.side.changesGame)
    for (const { pay, onlyOnHit } of spec.rules.additionalCosts)
      if (hit || !onlyOnHit) afterPaying(activation, () => pay(spec.context(event)));
  if (part !== 'both') return true;
  if (rules.onCommit) afterPaying(activation, () => rules.onCommit!(activation.api));
  if (asc.events.hears('ability.committed'))
    asc.events.emit({ type: 'ability.committed', ...activation.eventFields() });
  return true;
}
