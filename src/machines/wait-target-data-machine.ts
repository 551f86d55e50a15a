import { assign, raise, setup } from 'xstate';

/** What makes `waitTargetData` produce its data. */
export type Confirmation = 'instant' | 'userConfirmed' | 'custom' | 'customMulti';

export interface TargetingContext {
  readonly confirmation: Confirmation;
  /** Whether the confirm in hand asked for the task to end. */
  readonly endTask: boolean;
}

export type TargetingEvent =
  /** `remote` on a server, for an ASC that a client controls. */
  | { type: 'activate'; remote: boolean }
  | { type: 'confirm'; endTask: boolean }
  | { type: 'confirmInput' | 'cancelInput' | 'cancel' | 'targeter.cancel' | 'nothing' | 'client.cancel' | 'client.end' }
  | { type: 'client.refused'; endTask: boolean }
  | { type: 'targeter.confirm' | 'produced'; data?: unknown }
  | { type: 'client.data'; data?: unknown; endTask: boolean };

const none = (): void => {};

/** The chart of `waitTargetData`. `produce` answers by raising `produced` or `nothing`. */
export const waitTargetDataMachine = setup({
  types: {
    context: {} as TargetingContext,
    events: {} as TargetingEvent,
    input: {} as { confirmation?: Confirmation } | undefined,
  },
  actions: {
    startTargeter: none,
    produce: none,
    sendValid: none,
    sendCancelled: none,
    endTask: none,
    noteEndTask: assign({ endTask: ({ event }) => 'endTask' in event && event.endTask }),
    confirmAtOnce: raise({ type: 'confirm', endTask: false }),
  },
  guards: {
    isRemote: ({ event }) => event.type === 'activate' && event.remote,
    isInstant: ({ context }) => context.confirmation === 'instant',
    inputIsBound: ({ context }) => context.confirmation === 'userConfirmed',
    goesOn: ({ context, event }) =>
      context.confirmation === 'customMulti' && !('endTask' in event ? event.endTask : context.endTask),
    endAsked: ({ context }) => context.endTask,
  },
}).createMachine({
  id: 'waitTargetData',
  context: ({ input }) => ({ confirmation: input?.confirmation ?? 'instant', endTask: false }),
  initial: 'awaitingActivation',
  states: {
    awaitingActivation: {
      on: {
        activate: [
          { guard: 'isRemote', target: 'awaitingClient', actions: 'startTargeter' },
          { guard: 'isInstant', target: 'aiming', actions: ['startTargeter', 'confirmAtOnce'] },
          { target: 'aiming', actions: 'startTargeter' },
        ],
      },
    },
    aiming: {
      on: {
        confirm: 'producing',
        confirmInput: { guard: 'inputIsBound', target: 'producing' },
        'targeter.confirm': 'producing',
        cancel: 'cancelled',
        cancelInput: { guard: 'inputIsBound', target: 'cancelled' },
        'targeter.cancel': 'cancelled',
      },
    },
    producing: {
      entry: ['noteEndTask', 'produce'],
      on: {
        produced: [
          { guard: 'goesOn', target: 'aiming', actions: 'sendValid' },
          { target: 'finished', actions: 'sendValid' },
        ],
        nothing: [
          { guard: 'isInstant', target: 'cancelled' },
          { guard: 'endAsked', target: 'ended' },
          { target: 'aiming' },
        ],
      },
    },
    awaitingClient: {
      on: {
        'client.data': [
          { guard: 'goesOn', actions: 'sendValid' },
          { target: 'finished', actions: 'sendValid' },
        ],
        'client.refused': [{ guard: 'goesOn', actions: 'sendCancelled' }, { target: 'cancelled' }],
        'client.cancel': 'cancelled',
        'client.end': 'ended',
        cancel: 'cancelled',
      },
    },
    finished: { type: 'final' },
    // These two are not final, since only valid data may fire the ability's `onDone`.
    cancelled: { entry: ['sendCancelled', 'endTask'] },
    ended: { entry: 'endTask' },
  },
});
