// An ability that runs on both a server and its client has a twin on each side. A twin's state is what it knows of the other.
import { defineLifecycle } from './lifecycle-table.js';

/** `paired`: the client's copy is running. `away`: the client may come back. `solitary`: nothing more is expected of it. */
type ServerTag = 'paired' | 'left' | 'away' | 'solitary' | 'disconnected';

/**
 * The server's twin. A client's copy usually ends a moment earlier, so the server allows a grace before it is `alone`.
 * A `drop` is a lost link that has a grace of its own, and `resume` gives a new connection a new copy.
 */
export const serverTwinLifecycle = defineLifecycle<
  'clientLeft' | 'graceOver' | 'drop' | 'disconnect' | 'resume',
  ServerTag,
  'startGrace' | 'goOnAlone' | 'awaitReturn' | 'noteExpiry' | 'pairAgain'
>({
  id: 'serverTwin',
  initial: 'paired',
  states: {
    paired: { tags: ['paired'], on: { clientLeft: 'left', drop: 'away', disconnect: 'disconnected' } },
    left: { tags: ['left'], entry: 'startGrace', on: { graceOver: 'alone', drop: 'away', disconnect: 'disconnected' } },
    alone: { tags: ['solitary'], entry: 'goOnAlone', on: { drop: 'away', disconnect: 'disconnected' } },
    away: {
      tags: ['away'],
      entry: 'awaitReturn',
      on: {
        resume: { target: 'paired', actions: 'pairAgain' },
        graceOver: { target: 'disconnected', actions: 'noteExpiry' },
        disconnect: 'disconnected',
      },
    },
    disconnected: {
      tags: ['solitary', 'disconnected'],
      entry: 'goOnAlone',
      on: { resume: { target: 'paired', actions: 'pairAgain' } },
    },
  },
});

/** The client's twin. It is `orphaned` once the server's copy is known to be over, or never to have begun. */
export const clientTwinLifecycle = defineLifecycle<'accepted' | 'orphan', 'predicted' | 'orphaned', 'tellTasks'>({
  id: 'clientTwin',
  initial: 'predicted',
  states: {
    predicted: { tags: ['predicted'], on: { accepted: 'confirmed', orphan: 'orphaned' } },
    confirmed: { entry: 'tellTasks', on: { orphan: 'orphaned' } },
    orphaned: { tags: ['orphaned'], on: { orphan: {} } },
  },
});
