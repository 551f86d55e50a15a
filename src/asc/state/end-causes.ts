import type { EndCause } from '../../api/asc-events.js';

/** What one cause of an end means. */
export interface EndMeaning {
  /** What `ability.ended` calls it. */
  readonly kind: EndCause['kind'];
  /** Whether the end counts as a cancel. */
  readonly cancels: boolean | 'ifCancellable';
  /** Whether an ability that cannot be cancelled goes on, as does a client's that only the server may end. */
  readonly refusable?: true;
  /** Whether a server tells its client's copy to end too. */
  readonly serverTells: boolean;
  /** When a client asks the server to end its copy too. Otherwise it only says that its own is over. */
  readonly clientTells: 'always' | 'ifAllowed' | 'inWindow' | 'never';
  /** Completes "was cancelled by", for `logCancellation`. The culprit's id follows it, if there is one. */
  readonly by?: string;
}

const cancel = (kind: EndCause['kind'], by: string): EndMeaning => ({
  kind,
  cancels: true,
  refusable: true,
  serverTells: true,
  clientTells: 'always',
  by,
});
const fault = (kind: EndCause['kind'], by: string): EndMeaning => ({
  kind,
  cancels: true,
  serverTells: true,
  clientTells: 'always',
  by,
});
const localCancel = (kind: EndCause['kind'], by: string): EndMeaning => ({
  kind,
  cancels: true,
  serverTells: false,
  clientTells: 'never',
  by,
});

/** Every way in which an activation can end. */
export const endCauses = {
  /** Its body came to its end. A client that gets there first does not cut the server's copy short. */
  finished: { kind: 'finished', cancels: false, serverTells: true, clientTells: 'never' },
  /** Its `activate` function returned, and the last commit that it tried had failed. */
  finishedUnpaid: { kind: 'failedCommit', cancels: false, serverTells: true, clientTells: 'never' },
  /** A new run has replaced it. A client does not send this end, since the server's copy is retriggered too. */
  retriggered: { kind: 'retriggered', cancels: false, serverTells: true, clientTells: 'never' },
  ended: { kind: 'ended', cancels: false, serverTells: true, clientTells: 'ifAllowed' },
  endedLocally: { kind: 'ended', cancels: false, serverTells: false, clientTells: 'never' },
  removed: { kind: 'removed', cancels: false, serverTells: true, clientTells: 'always' },
  destroyed: {
    kind: 'destroyed',
    cancels: 'ifCancellable',
    serverTells: false,
    clientTells: 'never',
    by: 'the destruction of its ASC',
  },

  ownCancel: cancel('cancelled', 'its own cancel'),
  cancelEvent: cancel('cancelled', 'an event'),
  cancelAbility: cancel('cancelled', 'cancelAbility'),
  cancelAbilities: cancel('cancelled', 'cancelAbilities'),
  otherAbility: cancel('ability', 'the ability'),
  effect: cancel('effect', 'the effect'),
  effectRemoved: cancel('effect', 'the end of the effect'),
  tagLost: cancel('tag', 'the loss of the tag'),

  error: fault('error', 'an error'),
  runaway: fault('error', 'a runaway cascade'),
  redefined: fault('redefined', 'its redefinition'),
  syncTimeout: fault('network', 'the timeout of waitNetSync'),
  replyTimeout: fault('network', 'the wait for a reply from its client'),
  overLimit: fault('network', "a limit of the server's"),
  // A failed commit cancels the ability even if it is uncancellable; otherwise it would run unpaid.
  // A client tells the server only inside a prediction window, where the server will try the same commit.
  failedCommit: {
    kind: 'failedCommit',
    cancels: true,
    serverTells: true,
    clientTells: 'inWindow',
    by: 'a failed commit',
  },
  misfit: fault('redefined', 'new definitions that it did not fit'),

  serverEnded: { kind: 'server', cancels: false, serverTells: false, clientTells: 'never' },
  serverCancelled: localCancel('server', 'the server'),
  serverFailedCommit: localCancel('failedCommit', 'a failed commit on the server'),
  rejected: localCancel('rejected', "the server's rejection"),
  connectionLost: localCancel('network', 'the loss of the connection'),
  notResumed: localCancel('network', 'a state of the server that it could not resume from'),
  clientEnded: { kind: 'client', cancels: false, serverTells: true, clientTells: 'never' },
  clientCancelled: fault('client', 'its client'),
  clientLost: fault('network', 'the loss of its client'),
  graceExpired: fault('graceExpired', "the end of its lost client's grace"),
} as const satisfies Record<string, EndMeaning>;

export type EndCauseName = keyof typeof endCauses;
