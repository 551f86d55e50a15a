import type { Transport } from './transport.js';

/** The part of a WebSocket that is used. A browser's has it, and so has one from the `ws` package. */
export interface WebSocketLike {
  binaryType: string;
  readonly readyState: number;
  readonly bufferedAmount: number;
  send(data: Uint8Array<ArrayBuffer>): void;
  close(): void;
  terminate?(): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
}

const [CONNECTING, OPEN] = [0, 1];
/** A close waits behind what is unsent. Past this many bytes, the reader is taken to be gone. */
const MOST_TO_FLUSH = 64 * 1024;

/** A transport over a WebSocket, which need not be open yet. Give a `ws` server a `maxPayload`, so that it never holds a huge message. */
export function fromWebSocket(socket: WebSocketLike): Transport {
  const unsent: Uint8Array[] = [];
  const unread: Uint8Array[] = [];
  let handlers: Parameters<Transport['listen']>[0] | undefined;
  let closed = socket.readyState > OPEN;
  const send = (bytes: Uint8Array): void => {
    if (socket.readyState === OPEN) socket.send(bytes as Uint8Array<ArrayBuffer>);
    else if (socket.readyState === CONNECTING) unsent.push(bytes);
  };
  const lose = (): void => {
    if (closed) return;
    closed = true;
    handlers?.close();
  };
  socket.binaryType = 'arraybuffer';
  socket.addEventListener('open', () => unsent.splice(0).forEach(send));
  socket.addEventListener('message', ({ data }) => {
    // Text is no message of ours. It is passed on as an empty one, which is refused.
    const bytes = typeof data === 'string' ? new Uint8Array() : new Uint8Array(data as ArrayBuffer);
    if (!handlers) unread.push(bytes);
    else if (!closed) handlers.message(bytes);
  });
  socket.addEventListener('close', lose);
  socket.addEventListener('error', lose);
  return {
    send,
    get buffered() {
      return socket.bufferedAmount;
    },
    listen(given) {
      handlers = given;
      for (const bytes of unread.splice(0)) given.message(bytes);
      if (closed) given.close();
    },
    close() {
      closed = true;
      if (socket.terminate && socket.bufferedAmount > MOST_TO_FLUSH) socket.terminate();
      else socket.close();
    },
  };
}
