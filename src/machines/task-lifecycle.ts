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
      exit: 'stop',
      on: {
        confirm: [{ guard: 'endTask', target: 'finished', actions: 'confirm' }, { actions: 'confirm' }],
        cancel: { target: 'finished', actions: 'cancel' },
        finish: { target: 'finished', actions: 'sendOutput' },
        end: 'finished',
      },
    },
    finished: { type: 'final' },
  },
});
