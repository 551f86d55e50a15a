import type { AbilityRules } from '../state/ability-rules.js';
import type { ActivationRequest } from '../state/activation.js';

export const clientMayStart = ({ netSecurity }: AbilityRules): boolean =>
  netSecurity === 'clientOrServer' || netSecurity === 'serverOnlyTermination';
export const clientMayEnd = ({ netSecurity }: AbilityRules): boolean =>
  netSecurity === 'clientOrServer' || netSecurity === 'serverOnlyExecution';

/** An ability that belongs to the other side is forwarded only for a call that allows it. A trigger fires over there by itself. */
export const remoteRoute = ({ origin, allowRemoteActivation }: ActivationRequest): 'forward' | 'refused' =>
  origin === 'call' && allowRemoteActivation !== false ? 'forward' : 'refused';
