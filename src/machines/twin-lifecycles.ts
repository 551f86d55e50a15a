// An ability that runs on both a server and its client has a twin on each side. A twin's state is what it knows of the other.
import { defineLifecycle } from './lifecycle-table.js';

/** `paired`: the client's copy is running. `solitary`: nothing more will come from the client. */
type ServerTag = 'paired' | 'left' | 'solitary' | 'disconnected';

/** The server's twin. A client's copy usually ends a moment earlier, so the server allows a grace before it is `alone`. */
export const serverTwinLifecycle = defineLifecycle<
  'clientLeft' | 'graceOver' | 'disconnect',
  ServerTag,
  'startGrace' | 'goOnAlone'
>({
  id: 'serverTwin',
  initial: 'paired',
  states: {
    paired: { tags: ['paired'], on: { clientLeft: 'left', disconnect: 'disconnected' } },
    left: { tags: ['left'], entry: 'startGrace', on: { graceOver: 'alone', disconnect: 'disconnected' } },
    alone: { tags: ['solitary'], entry: 'goOnAlone', on: { disconnect: 'disconnected' } },
    disconnected: { tags: ['solitary', 'disconnected'], entry: 'goOnAlone' },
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
