import { Channel } from './channel.js';
import type { Transport } from './transport.js';
import { dropIfClogged, isClosed, type WebSocketLike } from './web-socket.js';

/** The part of a server's Colyseus `Client` that is used. */
export interface ColyseusClientLike {
  readonly state: number;
  readonly ref: { once(event: 'close', listener: () => void): unknown };
  sendBytes(type: string, bytes: Uint8Array): void;
  leave(): void;
}

/** The part of a server's Colyseus `Room` that is used. */
export interface ColyseusServerRoomLike {
  onMessage(type: string, handler: (client: object, message: unknown) => void): unknown;
}

/** The part of a `Room` of colyseus.js that is used. */
export interface ColyseusRoomLike {
  readonly connection: { readonly isOpen: boolean; readonly transport: object };
  sendBytes(type: string, bytes: Uint8Array): void;
  onMessage(type: string, handler: (message: unknown) => void): unknown;
  onLeave(handler: () => void): unknown;
  leave(): unknown;
}

/** The one message type that is taken. The game keeps all others. */
const TYPE = 'gas';
/** Colyseus's `ClientState.JOINING`. */
const JOINING = 0;

/** A room has one handler for a type, so that handler looks up the sender. */
const channels = new WeakMap<object, Channel>();

/**
 * The room's side: a transport to one client, for `accept` in `onJoin`. It takes the message type "gas", and closing it
 * disconnects the client. Raise the Colyseus transport's `maxPayload` to the server's `messageBytes`.
 */
export function fromColyseusClient(room: ColyseusServerRoomLike, client: ColyseusClientLike): Transport {
  const socket = client.ref as Partial<WebSocketLike>;
  // Until a client confirms its join, Colyseus keeps what is sent to it in a list of its own.
  let held = 0;
  const channel = new Channel({
    send(bytes) {
      if (client.state === JOINING) held += bytes.length;
      client.sendBytes(TYPE, bytes);
    },
    buffered: () => (client.state === JOINING ? held : 0) + (socket.bufferedAmount ?? 0),
    close: () => void (dropIfClogged(socket) || client.leave()),
  });
  channels.set(client, channel);
  room.onMessage(TYPE, (sender, message) => channels.get(sender)?.receive(message));
  client.ref.once('close', () => channel.lose());
  if (isClosed(socket)) channel.lose();
  return channel;
}

/** The client's side: a transport over a room that has been joined, for `connect`. Closing it leaves the room. */
export function fromColyseusRoom(room: ColyseusRoomLike): Transport {
  const channel = new Channel({
    send: (bytes) => room.sendBytes(TYPE, bytes),
    buffered: () => (room.connection.transport as { ws?: WebSocketLike }).ws?.bufferedAmount ?? 0,
    close: () => void room.leave(),
  });
  room.onMessage(TYPE, (message) => channel.receive(message));
  room.onLeave(() => channel.lose());
  if (!room.connection.isOpen) channel.lose();
  return channel;
}
