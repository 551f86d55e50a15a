// What travels. Each message is one MessagePack list, and each part of it is a list that starts with its kind.
// These are the shapes before `wire/packing.ts` shortens them.
import { Decoder, Encoder, ExtensionCodec } from '@msgpack/msgpack';
import type { Json } from '../validation/json.js';
import type { ProjectileEntry } from './entries.js';
import type { Resumption } from './resume/resumption.js';

/** Changes whenever two releases could misread each other. */
export const PROTOCOL = 2;

export const Kind = {
  hello: 0,
  activate: 1,
  signal: 2,
  end: 3,
  left: 4,
  welcome: 5,
  goodbye: 6,
  state: 7,
  gone: 8,
  answer: 9,
  start: 10,
  ask: 11,
  cue: 12,
  allowance: 13,
  definitions: 14,
  projectile: 15,
  undone: 16,
  ping: 20,
  heartbeat: 21,
  pong: 22,
  viewDelay: 23,
  seen: 24,
  resume: 25,
} as const;
type Is<Name extends keyof typeof Kind> = (typeof Kind)[Name];

export const LARGEST_KEY = 2 ** 32 - 1;

/** Names an activation: by its prediction key if the client started it, and else by the server's id, negated. */
export type Ref = number;

/** A gameplay event, with ids in place of ASCs. */
export type WirePayload = Readonly<Record<string, Json | undefined>>;

/** A client's message is a list of these. */
export type Request =
  /** A client that comes back adds the last digest that it and its server both had. */
  | readonly [Is<'hello'>, protocol: number, digest: number, agreed?: number]
  /** The client has not predicted the `activate` with this key, which comes next. The server starts both copies. */
  | readonly [Is<'ask'>, key: number]
  | readonly [
      Is<'activate'>,
      key: number,
      parentKey: number,
      asc: string,
      spec: number,
      pressed: boolean,
      payload?: WirePayload,
    ]
  | readonly [Is<'signal'>, key: number, ref: Ref, task: string, data: Json]
  /** `age` is how many milliseconds the client's copy had run. */
  | readonly [Is<'end'>, ref: Ref, cancelled: boolean, age: number]
  /** How far behind the client draws other bodies, in milliseconds. Only the first counts. */
  | readonly [Is<'viewDelay'>, ms: number]
  /** The server's time that the client was seeing when it made the requests that follow. */
  | readonly [Is<'seen'>, time: number]
  /** The client's copy is over, and the server's may go on. */
  | readonly [Is<'left'>, ref: Ref];

/** Names and values in turn. Null takes an entry away. */
export type Changes = readonly Json[];

/** The limits that a client has to keep by itself. It keeps the rates by its allowance. */
export interface ClientLimits {
  readonly messageBytes: number;
  readonly targets: number;
  readonly openKeys: number;
}

/** A server's message is its time in milliseconds, then these. */
export type Notice =
  | readonly [Is<'welcome'>, messageBytes: number, targets: number, openKeys: number]
  /** Asks for a pong, to measure the round trip. */
  | readonly [Is<'ping'>, rewinds: boolean]
  /** Asks for a pong, to show that the link is alive. It is a message of its own, sent whether or not the world ticks. */
  | readonly [Is<'heartbeat'>, timeout: number]
  /** How many requests and bytes the client may have sent in all, since it connected. */
  | readonly [Is<'allowance'>, requests: number, bytes: number]
  /** The hashes of all that the server shares now, and the abilities that a patch has just changed, if only in a function. */
  | readonly [Is<'definitions'>, hashes: readonly (readonly [string, number])[], changed: readonly string[]]
  | readonly [Is<'goodbye'>, reason: string, definitions?: readonly (readonly [string, number])[]]
  /** A whole state is of an ASC that the client was not being sent: one made in this tick, or an older one. */
  | readonly [Is<'state'>, asc: string, changes: Changes, whole?: 'new' | 'old']
  | readonly [Is<'gone'>, asc: string]
  /** `age` is how many milliseconds ago the request arrived. With a reason, the key is rejected, and `limit` says if a limit was why. */
  | readonly [Is<'answer'>, key: number, age: number, reason?: string, tags?: readonly string[], limit?: string]
  | readonly [Is<'start'>, ref: Ref, asc: string, spec: number, payload?: WirePayload]
  /** A running activation, for a client that has just joined to carry on with. */
  | readonly [Is<'resume'>, ref: Ref, asc: string, resumption: Resumption]
  | readonly [Is<'ask'>, asc: string, spec: number, payload?: WirePayload]
  | readonly [Is<'signal'>, ref: Ref, task: string, data: Json]
  /** With a reason, a failed commit cancelled it. */
  | readonly [Is<'end'>, ref: Ref, cancelled: boolean, reason?: string, tags?: readonly string[]]
  /**
   * The server's copy did not do what the client's did under a key that is accepted, so what depends on the key stands.
   * It comes no later than the answer. With `ifPaid` the two differ only if the client's copy committed in that window.
   */
  | readonly [Is<'undone'>, key: number, ref: Ref, reason: string, tags: readonly string[], ifPaid: boolean]
  /** A launch or a turn, or without an entry an end. */
  | readonly [Is<'projectile'>, id: number, entry?: ProjectileEntry]
  | readonly [Is<'cue'>, asc: string, key: number, tag: string, parameters: WirePayload];

export type Of<Union, Name extends keyof typeof Kind> = Extract<Union, readonly [Is<Name>, ...unknown[]]>;

/** MessagePack's decoder refuses the key `__proto__`, so an object that has it travels to a client as JSON text. */
const extensionCodec = new ExtensionCodec();
extensionCodec.register({
  type: 0,
  encode: (value) =>
    Object.hasOwn(value as object, '__proto__') ? new TextEncoder().encode(JSON.stringify(value)) : null,
  decode: (bytes) => JSON.parse(new TextDecoder().decode(bytes)) as unknown,
});

// A game's values have been checked for depth where they were given.
const encoder = new Encoder({ ignoreUndefined: true, extensionCodec, maxDepth: Infinity });

export function encode(message: readonly unknown[]): Uint8Array {
  return encoder.encode(message);
}

/** The answer to a ping or a heartbeat. It is a whole message and no request, so it never waits for an allowance. */
export const pong = (): Uint8Array => Uint8Array.of(Kind.pong);
export const isPong = (bytes: Uint8Array): boolean => bytes.length === 1 && bytes[0] === Kind.pong;

/** A client's last message when it closes on purpose, so that the server does not wait for its return. */
export const farewell = (): Uint8Array => Uint8Array.of(Kind.goodbye, PROTOCOL);
export const isFarewell = (bytes: Uint8Array): boolean =>
  bytes.length === 2 && bytes[0] === Kind.goodbye && bytes[1] === PROTOCOL;

/** A header can claim a list far longer than the message, and the decoder would make room for it. */
export function createDecoder(longestList: number): (bytes: Uint8Array) => unknown {
  const options = { maxArrayLength: longestList, maxMapLength: longestList, extensionCodec };
  // A decoder that has thrown keeps what it had read, so each message gets its own.
  return (bytes) => new Decoder(options).decode(bytes);
}
