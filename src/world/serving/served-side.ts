import { clientMayStart, remoteRoute } from '../../asc/checks/net-policy.js';
import { isLocalPolicy } from '../../asc/state/ability-rules.js';
import type { Side } from '../../asc/state/side.js';
import { standalone } from '../sides.js';

/** The side of a served world, and of its replay. */
export interface ServedSide extends Side {
  /** The ids of the ASCs that clients control, which need not exist yet. */
  readonly remote: Set<string>;
}

export const isServed = (side: Side): side is ServedSide => 'remote' in side;

/** It decides as a standalone side does, except for the ASCs that clients control. */
export function createServedSide(): ServedSide {
  const remote = new Set<string>();
  return {
    ...standalone,
    remote,
    controlOf: (id) => (remote.has(id) ? 'remote' : 'local'),
    firesTriggers: ({ asc, rules }) => asc.control === 'local' || !isLocalPolicy(rules.netExecution),

    route({ asc, rules }, request) {
      if (asc.control === 'local') return 'here';
      if (request.origin === 'peer')
        return clientMayStart(rules) && rules.netExecution !== 'localOnly' ? 'here' : 'refused';
      // If its client may not start a predicted ability, the server starts it and tells the client.
      const serverStarts =
        !isLocalPolicy(rules.netExecution) || (rules.netExecution === 'localPredicted' && !clientMayStart(rules));
      return serverStarts ? 'here' : remoteRoute(request);
    },
  };
}
