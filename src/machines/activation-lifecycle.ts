import { defineLifecycle } from './lifecycle-table.js';

type Event =
  'started' | 'step' | 'stepped' | 'endRequested' | 'exited' | 'closed' | 'released' | 'restore' | 'restoreEnded';
/** `active`: no end has been asked for. `idle`: it is between steps. `acts`: its commands work. */
type Tag = 'active' | 'idle' | 'acts' | 'ended';
type Action = 'finishEnd' | 'callOnEnd' | 'releaseTasks' | 'releaseHoldings' | 'announceEnd';

/** One cast. An end that is asked for during its start-up or a step only marks it, and happens when that is over. */
export const activationLifecycle = defineLifecycle<Event, Tag, Action>({
  id: 'activation',
  initial: 'starting',
  states: {
    starting: {
      tags: ['active', 'acts'],
      on: { started: 'queued', endRequested: 'marked', restore: 'stepping', restoreEnded: 'ended' },
    },
    queued: { tags: ['active', 'acts', 'idle'], on: { step: 'stepping', endRequested: 'exiting' } },
    stepping: { tags: ['active', 'acts'], on: { stepped: 'waiting', endRequested: 'marked' } },
    waiting: { tags: ['active', 'acts', 'idle'], on: { step: 'stepping', endRequested: 'exiting' } },
    marked: { on: { started: 'exiting', stepped: 'exiting' } },
    exiting: { entry: 'finishEnd', on: { exited: 'closing' } },
    closing: { tags: ['acts'], entry: 'callOnEnd', on: { closed: 'releasing' } },
    releasing: {
      entry: ['releaseTasks', 'releaseHoldings'],
      on: { released: { target: 'ended', actions: 'announceEnd' } },
    },
    ended: { tags: ['ended'] },
  },
});
