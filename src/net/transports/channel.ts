import type { Transport } from './transport.js';

type Handlers = Parameters<Transport['listen']>[0];

/** What a channel needs of the connection under it. */
interface Wire {
  send(bytes: Uint8Array): void;
  buffered(): number;
  close(): void;
  abort?(): void;
}

/** Holds a real connection to the rules of `Transport`: nothing is missed before `listen`, and nothing passes after the close. */
export class Channel implements Transport {
  private state: 'open' | 'lost' | 'closed' = 'open';
  private handlers: Handlers | undefined;
  private readonly unread: Uint8Array[] = [];

  readonly abort?: () => void;

  constructor(private readonly wire: Wire) {
    if (wire.abort) this.abort = () => this.end(wire.abort!);
  }

  get buffered(): number {
    return this.wire.buffered();
  }

  send(bytes: Uint8Array): void {
    if (this.state === 'open') this.wire.send(bytes);
  }

  listen(handlers: Handlers): void {
    for (let bytes; (bytes = this.unread.shift());) handlers.message(bytes);
    this.handlers = handlers;
    if (this.state === 'lost') handlers.close();
  }

  close(): void {
    this.end(() => this.wire.close());
  }

  private end(closeWire: () => void): void {
    const wasOpen = this.state === 'open';
    this.state = 'closed';
    this.unread.length = 0;
    if (wasOpen) closeWire();
  }

  /** What is not bytes is no message of ours. It is passed on as an empty one, which is refused. */
  receive(message: unknown): void {
    if (this.state !== 'open') return;
    const bytes = ArrayBuffer.isView(message) ? (message as Uint8Array) : new Uint8Array();
    if (this.handlers) this.handlers.message(bytes);
    else this.unread.push(bytes);
  }

  lose(): void {
    if (this.state !== 'open') return;
    this.state = 'lost';
    this.handlers?.close();
  }
}
