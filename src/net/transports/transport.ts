import { fail, isObject } from '../../validation/checks.js';

/** A reliable, ordered channel of whole messages. */
export interface Transport {
  /** After the close it does nothing. */
  send(bytes: Uint8Array): void;
  /** What was sent before is still delivered, if the channel allows. Safe to call twice. */
  close(): void;
  /** Closes a link that has gone silent, for a channel that reconnects after a drop but not after a `close`. */
  abort?(): void;
  /** Called once. `close` is for a close by the other side, or a failure. */
  listen(handlers: { message(bytes: Uint8Array): void; close(): void }): void;
  /** The bytes that were sent and have not left yet. By this a server knows a client that has stopped reading. */
  readonly buffered?: number;
}

export function checkTransport(transport: Transport, owner: string): void {
  const complete =
    isObject(transport) &&
    (['send', 'close', 'listen'] as const).every((name) => typeof transport[name] === 'function');
  if (!complete)
    fail(owner, 'the transport needs send, close and listen. For a WebSocket, pass fromWebSocket(socket).');
}
