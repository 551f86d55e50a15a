import { setup } from 'xstate';

/** An ASC's life. Any event that does not move it is a command: a call of the method that the event's type names. */
export const ascMachine = setup({ actions: { runCommand: () => {} } }).createMachine({
  id: 'asc',
  initial: 'noAvatar',
  states: {
    noAvatar: { on: { '@asc.avatarSet': 'ready', '@asc.destroy': 'destroyed', '*': { actions: 'runCommand' } } },
    ready: { on: { '@asc.avatarCleared': 'noAvatar', '@asc.destroy': 'destroyed', '*': { actions: 'runCommand' } } },
    destroyed: {},
  },
});
