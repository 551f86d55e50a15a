import { Channel } from './channel.js';
import type { Transport } from './transport.js';

/** The part of a WebSocket that is used. A browser's has it, and so has one from the `ws` package. */
export interface WebSocketLike {
  binaryType: string;
  readonly readyState: number;
  readonly bufferedAmount: number;
  // Bytes over an unshared ArrayBuffer, spelt so because Uint8Array is not generic before TypeScript 5.7.
  send(data: ReturnType<Uint8Array['slice']>): void;
  close(): void;
  terminate?(): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
}

const [CONNECTING, OPEN] = [0, 1];
/** A close waits behind what is unsent. Past this many bytes, the reader is taken to be gone. */
const MOST_TO_FLUSH = 64 * 1024;

export function isClosed({ readyState = OPEN }: Partial<WebSocketLike>): boolean {
  return readyState > OPEN;
}

/** Frees a socket's buffer at once if its reader is gone, and says whether it did. */
export function dropIfClogged(socket: Partial<WebSocketLike>): boolean {
  if (!socket.terminate || (socket.bufferedAmount ?? 0) <= MOST_TO_FLUSH) return false;
  socket.terminate();
  return true;
}

/**
 * A transport over a WebSocket, which need not be open yet. Give a `ws` server a `maxPayload`, so that it never holds a
 * huge message.
 *
 * @example
 * const transport = fromWebSocket(new WebSocket('ws://localhost:8080'));
 * connect(createWorld({ role: 'client', definitions }), transport);
 */
export function fromWebSocket(socket: WebSocketLike): Transport {
  const unsent: Uint8Array[] = [];
  const send = (bytes: Uint8Array): void => {
    if (socket.readyState === OPEN) socket.send(bytes as Uint8Array<ArrayBuffer>);
    else if (socket.readyState === CONNECTING) unsent.push(new Uint8Array(bytes));
  };
  const channel = new Channel({
    send,
    buffered: () => unsent.reduce((sum, { length }) => sum + length, socket.bufferedAmount),
    close: () => void (dropIfClogged(socket) || socket.close()),
  });
  socket.binaryType = 'arraybuffer';
  socket.addEventListener('open', () => unsent.splice(0).forEach(send));
  socket.addEventListener('message', ({ data }) =>
    channel.receive(typeof data === 'string' ? data : new Uint8Array(data as ArrayBuffer)),
  );
  socket.addEventListener('close', () => channel.lose());
  socket.addEventListener('error', () => channel.lose());
  if (isClosed(socket)) channel.lose();
  return channel;
}
