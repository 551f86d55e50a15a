import { count, shape } from '../../validation/checks.js';

// The limits that came after the first release are optional, so that a whole object written for it still compiles.
/** What a server allows each client. Times are milliseconds of the server world's clock. */
export interface Limits {
  /** The size of one message. Default 32,768. */
  readonly messageBytes: number;
  /** Requests in a second, with room for a burst of five seconds' worth. Default 240. */
  readonly requestsPerSecond: number;
  /** Bytes in a second, with the same room. Default 65,536. */
  readonly bytesPerSecond: number;
  /** Entries and ids in one piece of target data. Default 256. */
  readonly targets: number;
  /** Events that wait for one activation's tasks. Default 64. */
  readonly queuedEvents: number;
  /** Activations on an ASC, at which its client may start no more. Default 256. */
  readonly activations: number;
  /** Prediction keys that have no answer yet, and queued events in all. Default 512. */
  readonly openKeys: number;
  /** The memory that a client's activations, payloads, queued events and held requests take, by an upper estimate. Default 7,000,000. */
  readonly heldBytes?: number;
  /** What a client may leave unread. Default 4,194,304. */
  readonly bufferedBytes: number;
  /** How long a client may take to say hello. Default 10,000. */
  readonly handshakeTimeout: number;
  /** How long the server waits for what a client sends at once, such as an instant targeter's data. Default 5,000. */
  readonly replyTimeout?: number;
  /** How long a request that is slightly early is held, and a press is awaited after a `timeout`. Default 100. */
  readonly holdTime: number;
}

const defaults: Required<Limits> = {
  messageBytes: 32_768,
  requestsPerSecond: 240,
  bytesPerSecond: 65_536,
  targets: 256,
  queuedEvents: 64,
  activations: 256,
  openKeys: 512,
  heldBytes: 7_000_000,
  bufferedBytes: 4_194_304,
  handshakeTimeout: 10_000,
  replyTimeout: 5000,
  holdTime: 100,
};

export function limitsFrom(given: unknown): Required<Limits> {
  return {
    ...defaults,
    ...shape(Object.fromEntries(Object.keys(defaults).map((name) => [name, count])))(given, 'serve', 'limits'),
  };
}
