// The forms of the requests and notices that are sent most. The first that fits is used, and one that fits none travels as
// its plain list. A form's number is its place here, so a change to these lists needs a new PROTOCOL.
// `hello` and `goodbye` must never get a form: a peer of any protocol has to be able to read them.
import { Kind, type Notice, type Request } from '../messages.js';
import { any, listOf, name, Packer, pairsOf, type Pattern } from './form.js';
import type { NameTable } from './name-table.js';

const targetsAt = (vector: Pattern): Pattern[] => [
  { kind: 'hit', id: name, point: vector, normal: vector },
  { kind: 'hit', point: vector, normal: vector },
  { kind: 'location', from: vector, to: vector },
];

const targetData = listOf(
  { kind: 'actors', ids: listOf(name) },
  ...targetsAt({ x: any, y: any }),
  ...targetsAt({ x: any, y: any, z: any }),
);

const requests = new Packer([
  [Kind.activate, any, 0, name, any, false],
  [Kind.activate, any, any, name, any, any],
  [Kind.activate, any, any, name, any, any, any],
  [Kind.signal, any, any, any, [any, targetData]],
  [Kind.signal, any, any, any, any],
  [Kind.end, any, false, any],
  [Kind.end, any, true, any],
  [Kind.left, any],
  [Kind.seen, any],
]);

const changes = pairsOf(
  [name, null],
  // An effect that has a source, without details and with them.
  [name, [name, any, any, any, name, {}]],
  [name, [name, any, any, any, name, any]],
  [name, any],
);

const notices = new Packer([
  [Kind.state, name, changes],
  [Kind.state, name, changes, any],
  [Kind.gone, name],
  [Kind.answer, any, any],
  [Kind.start, any, name, any],
  [Kind.end, any, false],
  [Kind.end, any, true],
  [Kind.cue, name, any, name, any],
  [Kind.ping, false],
  [Kind.ping, true],
]);

/** A client's message, ready for MessagePack. */
export const packRequests = (message: readonly Request[], table: NameTable): unknown[] =>
  requests.pack(message, { table, learns: false });

/** The requests of a decoded message, still to be validated. */
export const unpackRequests = (packed: unknown, table: NameTable): unknown[] =>
  requests.unpack(packed, { table, learns: false });

/** A server's message, ready for MessagePack. It has to be sent, because the table has learnt its names. */
export const packNotices = (time: number, message: readonly Notice[], table: NameTable): unknown[] =>
  notices.pack(message, { table, learns: true }, [time]);

/** The time and then the notices of a decoded message. Every message has to pass through here, in order. */
export function unpackNotices(packed: unknown, table: NameTable): unknown[] {
  const message = notices.unpack(packed, { table, learns: true }, 1);
  return [(packed as unknown[])[0], ...message];
}
