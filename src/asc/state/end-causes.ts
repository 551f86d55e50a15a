/** What one cause of an end means. */
export interface EndMeaning {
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

const cancel = (by: string): EndMeaning => ({
  cancels: true,
  refusable: true,
  serverTells: true,
  clientTells: 'always',
  by,
});
const fault = (by: string): EndMeaning => ({ cancels: true, serverTells: true, clientTells: 'always', by });
const localCancel = (by: string): EndMeaning => ({ cancels: true, serverTells: false, clientTells: 'never', by });

/** Every way in which an activation can end. */
export const endCauses = {
  /** Its body came to its end. A client that gets there first does not cut the server's copy short. */
  finished: { cancels: false, serverTells: true, clientTells: 'never' },
  /** A new run has replaced it. A client does not send this end, since the server's copy is retriggered too. */
  retriggered: { cancels: false, serverTells: true, clientTells: 'never' },
  ended: { cancels: false, serverTells: true, clientTells: 'ifAllowed' },
  endedLocally: { cancels: false, serverTells: false, clientTells: 'never' },
  removed: { cancels: false, serverTells: true, clientTells: 'always' },
  destroyed: { cancels: 'ifCancellable', serverTells: false, clientTells: 'never', by: 'the destruction of its ASC' },

  ownCancel: cancel('its own cancel'),
  cancelEvent: cancel('an event'),
  cancelAbility: cancel('cancelAbility'),
  cancelAbilities: cancel('cancelAbilities'),
  otherAbility: cancel('the ability'),
  effect: cancel('the effect'),
  effectRemoved: cancel('the end of the effect'),
  tagLost: cancel('the loss of the tag'),

  error: fault('an error'),
  runaway: fault('a runaway cascade'),
  redefined: fault('its redefinition'),
  syncTimeout: fault('the timeout of waitNetSync'),
  replyTimeout: fault('the wait for a reply from its client'),
  overLimit: fault("a limit of the server's"),
  // A failed commit cancels the ability even if it is uncancellable; otherwise it would run unpaid.
  // A client tells the server only inside a prediction window, where the server will try the same commit.
  failedCommit: { cancels: true, serverTells: true, clientTells: 'inWindow', by: 'a failed commit' },
  misfit: fault('new definitions that it did not fit'),

  serverEnded: { cancels: false, serverTells: false, clientTells: 'never' },
  serverCancelled: localCancel('the server'),
  rejected: localCancel("the server's rejection"),
  connectionLost: localCancel('the loss of the connection'),
  clientEnded: { cancels: false, serverTells: true, clientTells: 'never' },
  clientCancelled: fault('its client'),
  clientLost: fault('the loss of its client'),
} as const satisfies Record<string, EndMeaning>;

export type EndCause = keyof typeof endCauses;
