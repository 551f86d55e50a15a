import { isLocalPolicy, type AbilityRules } from '../state/ability-rules.js';
import type { ActivationRequest } from '../state/activation.js';
import type { Spec } from '../state/spec.js';

export const clientMayStart = ({ netSecurity }: AbilityRules): boolean =>
  netSecurity === 'clientOrServer' || netSecurity === 'serverOnlyTermination';
export const clientMayEnd = ({ netSecurity }: AbilityRules): boolean =>
  netSecurity === 'clientOrServer' || netSecurity === 'serverOnlyExecution';

/** Whether this is the side on which an ability's triggers and `onSpawn` fire. */
export function firesHere({ asc, rules }: Spec): boolean {
  return isLocalPolicy(rules.netExecution) ? asc.control === 'local' : asc.world.role === 'authority';
}

/** Where a request is carried out: on this side, by asking the other, or nowhere. */
export function routeOf(
  { asc, rules }: Spec,
  { origin, allowRemoteActivation }: ActivationRequest,
): 'here' | 'forward' | 'refused' {
  const onAuthority = asc.world.role === 'authority';
  if (onAuthority && asc.control === 'local') return 'here';
  if (asc.control === 'simulated') return 'refused';
  const local = isLocalPolicy(rules.netExecution);
  const forward = origin === 'call' && allowRemoteActivation !== false ? 'forward' : 'refused';
  if (!onAuthority) {
    if (origin === 'peer') return 'here';
    return !clientMayStart(rules) ? 'refused' : local ? 'here' : forward;
  }
  if (origin === 'peer') return clientMayStart(rules) && rules.netExecution !== 'localOnly' ? 'here' : 'refused';
  // A client that may not ask for a predicted ability can only follow the server's start of it.
  return !local || (rules.netExecution === 'localPredicted' && !clientMayStart(rules)) ? 'here' : forward;
}
