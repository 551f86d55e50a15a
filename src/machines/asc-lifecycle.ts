import { commandGroups, type CommandName } from '../api/asc-commands.js';
import { defineLifecycle } from './lifecycle-table.js';

export type AscMove = '@asc.avatarSet' | '@asc.avatarCleared' | '@asc.destroy' | '@asc.lastSpecGone';
type Tag = 'noAvatar' | 'destroyed' | 'dismantled';
type Action = 'leaveWorld' | 'dismantle';

/** Each command runs the action that is named after its group. */
const commands = Object.entries(commandGroups).flatMap(([group, members]) =>
  Object.keys(members).map((command) => [command, { actions: group }]),
);

/** An ASC. A destroyed one takes no command, and waits in `destroying` for abilities that were in mid-step. */
export const ascLifecycle = defineLifecycle<AscMove | CommandName, Tag, Action>({
  id: 'asc',
  initial: 'noAvatar',
  on: Object.fromEntries(commands),
  states: {
    noAvatar: { tags: ['noAvatar'], on: { '@asc.avatarSet': 'ready', '@asc.destroy': 'destroyed' } },
    ready: { on: { '@asc.avatarCleared': 'noAvatar', '@asc.destroy': 'destroyed' } },
    destroyed: {
      tags: ['destroyed'],
      initial: 'destroying',
      on: { '*': {} },
      states: {
        destroying: { entry: 'leaveWorld', on: { '@asc.lastSpecGone': 'dismantled' } },
        dismantled: { tags: ['dismantled'], entry: 'dismantle' },
      },
    },
  },
});
