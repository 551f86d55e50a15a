import { encode, Kind, type ClientLimits, type Request } from '../messages.js';
import { countTargets, findDataFault, keyOf, MAX_NAME_LENGTH } from '../request-size.js';
import type { NameTable } from '../wire/name-table.js';
import { packRequests } from '../wire/packing.js';

/** The most that the header of a message's list takes. */
const HEADER_BYTES = 5;

/** A client's requests on their way out. It lets go of nothing that would pass one of the server's limits. */
export class Outbox {
  /** From the server's welcome. Before that, a client controls nothing and sends only its hello. */
  limits: ClientLimits | undefined;
  /** How high the totals that have been sent may go. */
  allowance = { requests: 1, bytes: Infinity };
  private readonly sent = { requests: 0, bytes: 0 };
  private readonly waiting: Request[] = [];
  private waitingKeys = 0;
  /** The server may still count a key that this client has given up with its rejected parent. */
  private readonly unanswered = new Set<number>();

  constructor(private readonly names: NameTable) {}

  /** Says why a request with a key cannot be sent, or returns undefined if it can. */
  findFault(request: Request): string | undefined {
    const { limits } = this;
    if (!limits) return 'the server has not answered the hello';
    if (this.unanswered.size + this.waitingKeys >= limits.openKeys)
      return `${limits.openKeys} requests have no answer yet, which is the server's limit "openKeys"`;
    const names = request[0] === Kind.activate ? [request[3], request[6]?.['tag']] : [];
    if (names.some((name) => typeof name === 'string' && name.length > MAX_NAME_LENGTH))
      return `the id of its ASC or the tag of its event is longer than ${MAX_NAME_LENGTH} characters`;
    const fault = findDataFault(request.at(-1));
    if (fault) return `its data ${fault}`;
    const targets = countTargets(request);
    if (targets > limits.targets)
      return `it names ${targets} targets, and the server's limit "targets" is ${limits.targets}`;
    const bytes = this.sizeOf(request) + HEADER_BYTES;
    return bytes > limits.messageBytes
      ? `it takes ${bytes} bytes, and the server allows ${limits.messageBytes} in a message`
      : undefined;
  }

  add(request: Request): void {
    this.waiting.push(request);
    if (keyOf(request) > 0) this.waitingKeys++;
  }

  answered(key: number): void {
    this.unanswered.delete(key);
  }

  clear(): void {
    this.waiting.length = this.waitingKeys = 0;
  }

  /** The next message, or undefined if there is nothing to send or it has to wait for the server. */
  takeMessage(): Uint8Array | undefined {
    const { waiting, sent, allowance, unanswered } = this;
    if (waiting.length === 0) return undefined;
    const { messageBytes = Infinity, openKeys = Infinity } = this.limits ?? {};
    let room = Math.min(messageBytes, allowance.bytes - sent.bytes) - HEADER_BYTES;
    let count = 0;
    for (const request of waiting) {
      const key = keyOf(request);
      room -= this.sizeOf(request);
      if (room < 0 || sent.requests + count >= allowance.requests || (key > 0 && unanswered.size >= openKeys)) break;
      count++;
      if (key === 0) continue;
      unanswered.add(key);
      this.waitingKeys--;
    }
    if (count === 0) return undefined;
    const bytes = encode(packRequests(waiting.splice(0, count), this.names));
    sent.requests += count;
    sent.bytes += bytes.length;
    return bytes;
  }

  /** The bytes that a request adds to a message. They never rise while it waits, since names only get shorter. */
  private sizeOf(request: Request): number {
    // No form has so many holes that its list's header takes more than one byte.
    return encode(packRequests([request], this.names)).length - 1;
  }
}
