import * as v from 'valibot';
import { isObject } from '../../validation/checks.js';
import { createDecoder, Kind, LARGEST_KEY, type Notice, type Request } from '../messages.js';
import { countTargets, findDataFault, keyOf, MAX_NAME_LENGTH } from '../request-size.js';
import type { NameTable } from '../wire/name-table.js';
import { unpackRequests } from '../wire/packing.js';
import type { Limits } from './limits.js';
import { RateLimit } from './rate-limit.js';

/**
 * Whether a MessagePack message has a byte for each entry that its headers claim. The decoder makes room for a list
 * when it reads the header, so 32 kB of nested headers would otherwise take 100 MB.
 */
function claimsFit(bytes: Uint8Array): boolean {
  let at = 0;
  const size = (width: number): number => bytes.subarray(at, (at += width)).reduce((sum, byte) => sum * 256 + byte, 0);
  for (let claimed = 1; claimed > 0; claimed--) {
    if (claimed > bytes.length - at) return false;
    const head = bytes[at++]!;
    let skipped = 0;
    if (head >= 0x80 && head <= 0x8f) claimed += 2 * (head - 0x80);
    else if (head >= 0x90 && head <= 0x9f) claimed += head - 0x90;
    else if (head === 0xdc || head === 0xdd) claimed += size(2 << (head - 0xdc));
    else if (head === 0xde || head === 0xdf) claimed += 2 * size(2 << (head - 0xde));
    // Strings, then numbers. Binary data and extensions are no part of a request.
    else if (head >= 0xa0 && head <= 0xbf) skipped = head - 0xa0;
    else if (head >= 0xd9 && head <= 0xdb) skipped = size(1 << (head - 0xd9));
    else if (head >= 0xca && head <= 0xd3) skipped = 1 << (head % 4);
    else if (head >= 0xc4 && head <= 0xd8) return false;
    at += skipped;
  }
  return true;
}

const whole = v.pipe(v.number(), v.safeInteger());
const key = v.pipe(whole, v.minValue(0), v.maxValue(LARGEST_KEY));
const name = v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH));
const data = v.custom((value) => value !== undefined && !findDataFault(value));
const payload = v.custom((value) => isObject(value) && !findDataFault(value));
const activation = [v.literal(Kind.activate), v.pipe(key, v.minValue(1)), key, name, whole, v.boolean()] as const;

const message = v.pipe(
  v.array(
    v.union([
      v.strictTuple([v.literal(Kind.hello), whole, whole]),
      v.strictTuple([v.literal(Kind.hello), whole, whole, whole]),
      v.strictTuple([v.literal(Kind.ask), key]),
      v.strictTuple(activation),
      v.strictTuple([...activation, payload]),
      v.strictTuple([v.literal(Kind.signal), key, whole, name, data]),
      v.strictTuple([v.literal(Kind.end), whole, v.boolean(), v.pipe(v.number(), v.finite(), v.minValue(0))]),
      v.strictTuple([v.literal(Kind.left), whole]),
      v.strictTuple([v.literal(Kind.viewDelay), v.pipe(v.number(), v.finite(), v.minValue(0))]),
      v.strictTuple([v.literal(Kind.seen), v.pipe(v.number(), v.finite())]),
    ]),
  ),
  v.minLength(1),
);

/** The one way in for a client's messages. It passes a whole message or none of it, and touches no game state. */
export class RequestValidator {
  private readonly decode: (bytes: Uint8Array) => unknown;
  private readonly requestRate: RateLimit;
  private readonly byteRate: RateLimit;
  private lastKey = 0;
  private greeted = false;

  constructor(
    private readonly limits: Required<Limits>,
    private readonly controls: ReadonlySet<string>,
    private readonly names: NameTable,
    now: number,
  ) {
    this.decode = createDecoder(limits.messageBytes);
    this.requestRate = new RateLimit(limits.requestsPerSecond, now);
    this.byteRate = new RateLimit(limits.bytesPerSecond, now);
  }

  /** The notice that tells a client its limits. A message that its allowance might never cover counts as too large. */
  welcome(): Notice {
    const { messageBytes, targets, openKeys } = this.limits;
    return [Kind.welcome, Math.min(messageBytes, this.byteRate.assured), targets, openKeys];
  }

  /** A new allowance, when the client has earned enough to be worth telling. */
  allowance(now: number): Notice | undefined {
    const { requestRate, byteRate } = this;
    return requestRate.isGrantDue(now) || byteRate.isGrantDue(now)
      ? [Kind.allowance, requestRate.grant(), byteRate.grant()]
      : undefined;
  }

  /** The requests of a message, or the reason to refuse it. `now` is in milliseconds. */
  admit(bytes: Uint8Array, now: number, openKeys: number): readonly Request[] | string {
    const { limits } = this;
    if (bytes.length > limits.messageBytes)
      return `a message of ${bytes.length} bytes is over the limit of ${limits.messageBytes}`;
    const requests = this.read(bytes);
    if (!requests) return 'a message was malformed';
    if (!this.requestRate.spend(requests.length, now))
      return `it sent more than ${limits.requestsPerSecond} requests a second`;
    if (!this.byteRate.spend(bytes.length, now)) return `it sent more than ${limits.bytesPerSecond} bytes a second`;
    for (const request of requests) {
      const fault = this.findFault(request);
      if (fault) return fault;
      if (keyOf(request) > 0 && ++openKeys > limits.openKeys)
        return `it had more than ${limits.openKeys} open prediction keys`;
    }
    return requests;
  }

  private read(bytes: Uint8Array): readonly Request[] | undefined {
    if (!claimsFit(bytes)) return undefined;
    try {
      const decoded = unpackRequests(this.decode(bytes), this.names);
      return v.is(message, decoded) ? (decoded as unknown as Request[]) : undefined;
    } catch {
      return undefined;
    }
  }

  private findFault(request: Request): string | undefined {
    const { limits, greeted, lastKey } = this;
    this.greeted = true;
    if (greeted === (request[0] === Kind.hello))
      return greeted ? 'it said hello twice' : 'it sent a request before its hello';
    if (countTargets(request) > limits.targets) return `it named more than ${limits.targets} targets`;
    if (request[0] === Kind.activate && !this.controls.has(request[3]))
      return 'it tried to act on an ASC that it does not control';
    const own = keyOf(request);
    if (own === 0) return undefined;
    this.lastKey = own;
    return own <= lastKey || (request[0] === Kind.activate && request[2] >= own)
      ? 'a prediction key was out of turn'
      : undefined;
  }
}
