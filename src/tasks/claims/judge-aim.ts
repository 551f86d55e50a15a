import { targetIds, type TargetData } from '../../api/target-data.js';
import type { RunningTask } from '../../asc/state/activation.js';
import { text } from '../../validation/checks.js';
import { clientSees, produce, rulesOf, serverProduces, targetingOf, type Run } from '../targeting/aim-task.js';
import { validateRadius, validateUnitTarget } from './body-claims.js';
import { claimedTargets, withoutTargets } from './claimed-targets.js';
import { validateCone } from './cone-claims.js';
import { validateActorPlacement, validateGroundTrace } from './ground-claims.js';
import { validateLineTrace } from './line-claims.js';

const builtInValidators = new Map<string | undefined, (targeting: never, data: TargetData) => boolean>([
  ['radius', validateRadius],
  ['unitTarget', validateUnitTarget],
  ['cone', validateCone],
  ['lineTrace', validateLineTrace],
  ['groundTrace', validateGroundTrace],
  ['actorPlacement', validateActorPlacement],
]);

/** Tells the client that its shot was refused, and the server's game why. */
function refuseClaim(task: Run, reason: string, data?: TargetData): undefined {
  const { activation } = task;
  activation.twin.targetRefused?.();
  const fields = { ...activation.eventFields(), targeter: rulesOf(task).id, reason, data };
  activation.asc.events.emit({ type: 'target.refused', ...fields });
  return undefined;
}

/** What the server makes of a client's confirm: the data to go on with, or undefined to refuse. */
export function judgeAim(given: RunningTask, claimed: unknown): TargetData | undefined {
  const task = given as Run;
  const { twin, world } = task.activation;
  const { view } = twin;
  const spatial = view?.spatialAt(world.clock.now);
  if (serverProduces(task)) return produce(task, undefined, spatial) ?? refuseClaim(task, 'noTarget');
  const rules = rulesOf(task);
  const named = claimedTargets(claimed);
  if (!named) return refuseClaim(task, 'malformed');
  const builtIn = rules.validate ? undefined : builtInValidators.get(rules.builtIn);
  const validate = builtIn ?? rules.validate?.bind(rules);
  const shown = view ? withoutTargets(named, (id) => view.showsDestroyed(id)) : named;
  const hidden = new Set(targetIds(shown).filter((id) => !clientSees(task, id)));
  if (builtIn && hidden.size > 0) return refuseClaim(task, 'hidden', shown);
  // A game's own targeter may want the rest of the data. To the client, a hidden target looks like one that has just died.
  const data = hidden.size > 0 ? withoutTargets(shown, (id) => hidden.has(id)) : shown;
  if (!validate) {
    const warning = `Targeter "${rules.id}" has no "validate", so the server takes a client's data on trust.`;
    world.warn(warning, rules);
    return data;
  }
  let reason: string | undefined;
  const refuse = (why: string): false => {
    reason ??= text(why, task.label, 'the reason of a refusal');
    return false;
  };
  const verdict = validate(Object.assign(targetingOf(task, spatial), { refuse }) as never, data);
  if (verdict) return produce(task, verdict === true ? data : verdict);
  // A targeter is not shown the destroyed targets, so it cannot tell that they are why it has nothing to accept.
  const allGone = targetIds(named).length > 0 && targetIds(data).length === 0;
  return refuseClaim(task, reason ?? (allGone ? 'outOfReach' : 'invalid'), data);
}
