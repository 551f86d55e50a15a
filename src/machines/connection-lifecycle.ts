import { defineLifecycle } from './lifecycle-table.js';

type Event = 'greeted' | 'synced' | 'close';
type Tag = 'connecting' | 'connected' | 'syncing' | 'closed';
type Action = 'beginSync' | 'abandonHandshake' | 'release';

/** A connection, on either side. It is `syncing` from the handshake until the first whole state has been sent, or read. */
export const connectionLifecycle = defineLifecycle<Event, Tag, Action>({
  id: 'connection',
  initial: 'connecting',
  states: {
    connecting: {
      tags: ['connecting'],
      on: { greeted: 'syncing', close: { target: 'closed', actions: 'abandonHandshake' } },
    },
    syncing: { tags: ['connected', 'syncing'], entry: 'beginSync', on: { synced: 'live', close: 'closed' } },
    live: { tags: ['connected'], on: { close: 'closed' } },
    closed: { tags: ['closed'], entry: 'release' },
  },
});
