// The real Colyseus is tested in examples/colyseus. These stand-ins reach the edges.
import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { fromColyseusClient, fromColyseusRoom } from 'xstate-abilities/net';
import { bytes, record } from './ends.js';

function serverRoom() {
  const handlers = new Map<string, (client: object, message: unknown) => void>();
  const room = { onMessage: handlers.set.bind(handlers) };
  const join = (readyState = 1) => {
    const ref = Object.assign(new EventEmitter(), { readyState, bufferedAmount: 0, terminate: vi.fn() });
    const client = { state: 1, ref, sendBytes: vi.fn(), leave: vi.fn() };
    return { client, transport: fromColyseusClient(room, client) };
  };
  return { join, deliver: (client: object, message: unknown) => handlers.get('gas')!(client, message) };
}

function clientRoom(isOpen = true) {
  const events = new EventEmitter();
  const room = {
    connection: { isOpen, transport: { ws: { bufferedAmount: 7 } } },
    sendBytes: vi.fn(),
    leave: vi.fn(),
    onMessage: events.on.bind(events),
    onLeave: (handler: () => void) => events.on('leave', handler),
  };
  return { room, events, transport: fromColyseusRoom(room) };
}

test('each client of a room hears its own messages and its own close, and what is not bytes is empty', () => {
  const { join, deliver } = serverRoom();
  const [first, second] = [join(), join()];
  const heard = [record(first.transport), record(second.transport)];
  deliver(first.client, bytes(1));
  deliver(second.client, { length: 3 });
  deliver({}, bytes(9));
  first.client.ref.emit('close');
  deliver(first.client, bytes(2));
  expect(heard).toEqual([['1', 'close'], ['']]);
});

test('what Colyseus holds for a client that has not confirmed its join counts as buffered', () => {
  const { client, transport } = serverRoom().join();
  client.state = 0;
  client.ref.bufferedAmount = 10;
  transport.send(bytes(1, 2, 3));
  expect([transport.buffered, client.sendBytes.mock.calls]).toEqual([13, [['gas', bytes(1, 2, 3)]]]);
  client.state = 1;
  expect(transport.buffered).toBe(10);
});

test.each([
  [0, [1, 0]],
  [1_000_000, [0, 1]],
])('with %i bytes unread, a close asks to leave or cuts the socket: %j', (unread, calls) => {
  const { client, transport } = serverRoom().join();
  client.ref.bufferedAmount = unread;
  transport.close();
  transport.close();
  transport.send(bytes(1));
  expect([client.leave, client.ref.terminate, client.sendBytes].map(({ mock }) => mock.calls.length)).toEqual([
    ...calls,
    0,
  ]);
});

test("the client's side keeps what came before it listened, and leaves the room once", () => {
  const { room, events, transport } = clientRoom();
  events.emit('gas', bytes(1));
  const heard = record(transport);
  transport.send(bytes(2));
  transport.close();
  transport.close();
  events.emit('leave');
  expect([heard, room.sendBytes.mock.calls, room.leave.mock.calls, transport.buffered]).toEqual([
    ['1'],
    [['gas', bytes(2)]],
    [[]],
    7,
  ]);
});

test('a connection that is gone already is reported as closed', () => {
  const left = clientRoom();
  left.events.emit('leave');
  for (const { transport } of [left, clientRoom(false), serverRoom().join(3)])
    expect(record(transport)).toEqual(['close']);
});

test('a room that adds up its handlers, and has one for bytes, delivers each message once', () => {
  const events = new EventEmitter();
  const room = {
    onMessage: events.on.bind(events),
    onMessageBytes: (type: string, handler: (client: object, message: unknown) => void) =>
      events.on(`bytes ${type}`, handler),
  };
  const clients = [1, 2].map(() => ({ state: 1, ref: new EventEmitter(), sendBytes: vi.fn(), leave: vi.fn() }));
  const heard = clients.map((client) => record(fromColyseusClient(room, client)));
  events.emit('bytes gas', clients[0], bytes(1));
  events.emit('gas', clients[1], 'text');
  expect(heard).toEqual([['1'], ['']]);
});

test('a transport leaves alone the new socket that a reconnection gives its client, and cuts the old one', () => {
  const { client, transport } = serverRoom().join();
  const old = client.ref;
  client.ref = serverRoom().join().client.ref;
  transport.send(bytes(1));
  transport.close();
  for (const call of [client.sendBytes, client.leave, client.ref.terminate]) expect(call).not.toHaveBeenCalled();
  expect(old.terminate).toHaveBeenCalled();
});

test('a drop ends the transport without leaving the room, and one made while reconnecting is closed', () => {
  const { room: base, events } = clientRoom();
  const reconnection = { isReconnecting: false };
  const room = { ...base, reconnection, onDrop: (handler: () => void) => events.on('drop', handler) };
  const transport = fromColyseusRoom(room);
  const heard = record(transport);
  room.connection.isOpen = false;
  transport.send(bytes(1));
  events.emit('drop');
  room.connection.isOpen = reconnection.isReconnecting = true;
  events.emit('gas', bytes(2));
  transport.close();
  expect([heard, record(fromColyseusRoom(room))]).toEqual([['close'], ['close']]);
  expect([room.sendBytes.mock.calls, room.leave.mock.calls]).toEqual([[], []]);
});
