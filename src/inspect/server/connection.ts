import type { WebSocket } from 'ws';
import type { Attachment } from '../session/attachment.js';
import type { Host } from '../session/host.js';
import { Session } from '../session/session.js';
import { parseMessage } from './messages.js';
import { feedReceiver } from './receiver-feed.js';

/** A peer that leaves this many bytes unread is dropped. */
const MAX_UNREAD = 16 * 2 ** 20;
const [INVALID_DATA, INTERNAL_ERROR] = [1007, 1011];

export interface Connection {
  /** Ends it at once. */
  drop(): void;
  /** Goes on with another world. */
  show(attachment: Attachment): void;
}

/** Serves one socket, to our viewer or to an `@xstate/inspect` receiver. */
export function serveSocket(socket: WebSocket, attachment: Attachment, host: Host | undefined): Connection {
  let [probe] = attachment.probes;
  let session = new Session(attachment, host);
  let stopFeed: (() => void) | undefined;
  function drop(): void {
    stopFeed?.();
    session.close();
    socket.terminate();
  }
  function send(message: object): void {
    if (socket.bufferedAmount > MAX_UNREAD) drop();
    else socket.send(JSON.stringify(message));
  }
  socket.on('error', drop).on('close', drop);
  socket.on('message', (data) => {
    if (socket.readyState !== socket.OPEN) return;
    const message = parseMessage(String(data));
    try {
      if (!message) socket.close(INVALID_DATA, 'The inspector did not understand a message.');
      else if ('query' in message) send(session.answer(message));
      else if (message.type === 'xstate.inspecting') stopFeed ??= feedReceiver(probe.world, send);
    } catch (error) {
      // A fault in a view must not take the game's process down.
      probe.world.warn(`serveInspector: a viewer could not be answered: ${String(error)}`, probe);
      socket.close(INTERNAL_ERROR, "The inspector failed. The game's warnings say why.");
    }
  });
  function show(next: Attachment): void {
    stopFeed?.();
    session.close();
    [probe] = next.probes;
    session = new Session(next, host);
    stopFeed &&= feedReceiver(probe.world, send);
  }
  return { drop, show };
}
