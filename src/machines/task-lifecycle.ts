import { setup } from 'xstate';

/** The life of every task. Tasks from `defineTask` do not run on the interpreter: model-based tests hold them to this chart. */
export const taskLifecycle = setup({
  types: { events: {} as { type: 'activate' | 'finish' | 'end' | 'cancel' } | { type: 'confirm'; endTask: boolean } },
  actions: { start: () => {}, stop: () => {}, confirm: () => {}, cancel: () => {}, sendOutput: () => {} },
  guards: { endTask: ({ event }) => event.type === 'confirm' && event.endTask },
}).createMachine({
  id: 'task',
  initial: 'awaitingActivation',
  states: {
    awaitingActivation: { on: { activate: 'active', end: 'finished' } },
    active: {
      entry: 'start',
      // Not an exit action, which would run first: `confirm` and `cancel` may still send events.
      on: {
        confirm: [{ guard: 'endTask', target: 'finished', actions: ['confirm', 'stop'] }, { actions: 'confirm' }],
        cancel: { target: 'finished', actions: ['cancel', 'stop'] },
        finish: { target: 'finished', actions: ['stop', 'sendOutput'] },
        end: { target: 'finished', actions: 'stop' },
      },
    },
    finished: { type: 'final' },
  },
});
