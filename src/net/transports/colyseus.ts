import { Channel } from './channel.js';
import type { Transport } from './transport.js';
import { dropIfClogged, isClosed, type WebSocketLike } from './web-socket.js';

/** The part of a server's Colyseus `Client` that is used. */
export interface ColyseusClientLike {
  readonly state: number;
  readonly ref: { once(event: 'close', listener: () => void): unknown };
  sendBytes(type: string, bytes: Uint8Array): void;
  leave(code?: number): void;
}

/** The part of a server's Colyseus `Room` that is used. */
export interface ColyseusServerRoomLike {
  onMessage(type: string, handler: (client: object, message: unknown) => void): unknown;
  /** Since Colyseus 0.17. */
  onMessageBytes?(type: string, handler: (client: object, message: unknown) => void): unknown;
}

/** The part of a client's `Room` that is used, from `@colyseus/sdk` or colyseus.js. */
export interface ColyseusRoomLike {
  readonly connection: { readonly isOpen: boolean; readonly transport: object; close?(code?: number): void };
  /** Since Colyseus 0.17. */
  readonly reconnection?: { readonly isReconnecting: boolean };
  sendBytes(type: string, bytes: Uint8Array): void;
  onMessage(type: string, handler: (message: unknown) => void): unknown;
  onLeave(handler: () => void): unknown;
  /** Since Colyseus 0.17. */
  onDrop?(handler: () => void): unknown;
  leave(): unknown;
}

/** The one message type that is taken. The game keeps all others. */
const TYPE = 'gas';
/** Colyseus's `ClientState.JOINING`. */
const JOINING = 0;
/** Colyseus's `CloseCode.CONSENTED`. Since 0.17, a close without a code is taken for a drop, and the client comes back. */
const CONSENTED = 4000;
/** Colyseus's `CloseCode.MAY_TRY_RECONNECT`, at which the SDK reports a drop without waiting for the socket to close. */
const MAY_TRY_RECONNECT = 4010;

/** The channel of each client, in which a room's one handler looks up the sender. */
const channels = new WeakMap<object, Channel>();
const routedRooms = new WeakSet<ColyseusServerRoomLike>();

/** Once for a room: since 0.17 a second handler is added to the first, and each message would arrive twice. */
function routeMessages(room: ColyseusServerRoomLike): void {
  if (routedRooms.has(room)) return;
  routedRooms.add(room);
  const route = (sender: object, message: unknown): void => channels.get(sender)?.receive(message);
  // Bytes come to `onMessage` in 0.16, and to `onMessageBytes` since.
  room.onMessage(TYPE, route);
  room.onMessageBytes?.(TYPE, route);
}

/**
 * The room's side, on Colyseus 0.16 to 0.18: a transport to one client, for `accept` in `onJoin` and again in
 * `onReconnect`. It takes the message type "gas", and closing it disconnects the client. Raise the Colyseus transport's
 * `maxPayload` to the server's `messageBytes`.
 *
 * @example
 * serve(world).accept(fromColyseusClient(serverRoom, client), { controls: [client.sessionId] });
 */
export function fromColyseusClient(room: ColyseusServerRoomLike, client: ColyseusClientLike): Transport {
  const { ref } = client;
  const socket = ref as Partial<WebSocketLike>;
  // A client can return before its old socket is seen to close. Colyseus then gives the old `Client` the new socket,
  // which this transport must neither write to nor close.
  const isReplaced = (): boolean => client.ref !== ref;
  // Until a client confirms its join, Colyseus keeps what is sent to it in a list of its own.
  let held = 0;
  const channel = new Channel({
    send(bytes) {
      if (isReplaced()) return socket.terminate?.();
      if (client.state === JOINING) held += bytes.length;
      client.sendBytes(TYPE, bytes);
    },
    buffered: () => (client.state === JOINING ? held : 0) + (socket.bufferedAmount ?? 0),
    close() {
      if (isReplaced()) return socket.terminate?.();
      if (dropIfClogged(socket)) return;
      if (room.onMessageBytes) client.leave(CONSENTED);
      else client.leave();
    },
    abort: () => (socket.terminate ? socket.terminate() : void (isReplaced() || client.leave(MAY_TRY_RECONNECT))),
  });
  channels.set(client, channel);
  routeMessages(room);
  ref.once('close', () => channel.lose());
  if (isClosed(socket)) channel.lose();
  return channel;
}

/**
 * The client's side, on Colyseus 0.16 to 0.18: a transport over a room that has been joined, for `connect`. Closing it
 * leaves the room. A drop ends it, since messages may have been lost: `connect` with a new one in `room.onReconnect`.
 *
 * @example
 * connect(createWorld({ role: 'client', definitions }), fromColyseusRoom(room));
 */
export function fromColyseusRoom(room: ColyseusRoomLike): Transport {
  const channel = new Channel({
    send(bytes) {
      // The SDK would keep what is sent to a closing socket, and deliver it in the middle of the next connection.
      if (room.connection.isOpen) room.sendBytes(TYPE, bytes);
    },
    buffered: () => (room.connection.transport as { ws?: WebSocketLike }).ws?.bufferedAmount ?? 0,
    close: () => void room.leave(),
    abort: () => room.connection.close?.(MAY_TRY_RECONNECT),
  });
  room.onMessage(TYPE, (message) => channel.receive(message));
  room.onLeave(() => channel.lose());
  room.onDrop?.(() => channel.lose());
  if (!room.connection.isOpen || room.reconnection?.isReconnecting) channel.lose();
  return channel;
}
