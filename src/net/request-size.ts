// How large a request may be. The server drops a client that passes these limits, so a client checks them before it sends.
import { isObject } from '../validation/checks.js';
import { Kind, type Request } from './messages.js';

/** How deeply a payload or a task's data may nest, counting its own level. */
export const MAX_DEPTH = 12;
/** The longest id of an ASC, address of a task or tag of an event. */
export const MAX_NAME_LENGTH = 512;

/** Says why a payload or a task's data may not go to a server, to follow "its data", or returns undefined if it may. */
export function findDataFault(value: unknown, depth = 0): string | undefined {
  if (typeof value !== 'object' || value === null)
    return typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))
      ? 'is not JSON'
      : undefined;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return 'is not JSON';
  if (depth >= MAX_DEPTH) return `is nested more than ${MAX_DEPTH} deep`;
  if (Object.hasOwn(value, '__proto__')) return 'has the key "__proto__"';
  for (const inner of Object.values(value)) {
    const fault = findDataFault(inner, depth + 1);
    if (fault) return fault;
  }
  return undefined;
}

function countEntriesAndIds(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const own =
    isObject(value) && 'kind' in value ? Math.max(1, Array.isArray(value['ids']) ? value['ids'].length : 0) : 0;
  return Object.values(value).reduce<number>((sum, inner) => sum + countEntriesAndIds(inner), own);
}

/** The entries and ids of a request's target data, however deep in it they are. */
export function countTargets(request: Request): number {
  if (request[0] === Kind.activate) return countEntriesAndIds(request[6]?.['targetData']);
  return request[0] === Kind.signal ? countEntriesAndIds(request[4]) : 0;
}

/** The prediction key that the server has to answer, or 0. */
export function keyOf(request: Request): number {
  return request[0] === Kind.activate || request[0] === Kind.signal ? request[1] : 0;
}
