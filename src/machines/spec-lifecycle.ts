import { defineLifecycle } from './lifecycle-table.js';

type Event = 'install' | 'installOnce' | 'removeOnEnd' | 'keep' | 'remove' | 'unlocked' | 'idle';
/** `installed`: input and triggers reach it. `pendingRemoval`: it is on its way out, or gone. */
type Tag = 'pending' | 'installed' | 'removeOnEnd' | 'pendingRemoval' | 'leaving';
type Action = 'install' | 'discard' | 'queueRemoval' | 'endActivations' | 'uninstall';

/** One grant of an ability. Both its arrival and its removal wait for the lock on the ASC's list of specs. */
export const specLifecycle = defineLifecycle<Event, Tag, Action>({
  id: 'spec',
  initial: 'pending',
  states: {
    pending: {
      tags: ['pending'],
      on: {
        install: { target: 'granted', actions: 'install' },
        installOnce: { target: 'lastRun', actions: 'install' },
        remove: { target: 'gone', actions: 'discard' },
      },
    },
    granted: { tags: ['installed'], on: { removeOnEnd: 'lastRun', remove: 'removalQueued' } },
    lastRun: {
      tags: ['installed', 'removeOnEnd'],
      on: { keep: 'granted', remove: 'removalQueued', idle: 'removalQueued' },
    },
    removalQueued: {
      tags: ['installed', 'pendingRemoval'],
      entry: 'queueRemoval',
      on: { unlocked: 'leaving', remove: {} },
    },
    leaving: {
      tags: ['pendingRemoval', 'leaving'],
      entry: 'endActivations',
      on: { idle: { target: 'gone', actions: 'uninstall' }, remove: {} },
    },
    gone: { tags: ['pendingRemoval'], on: { remove: {} } },
  },
});
