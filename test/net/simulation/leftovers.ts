import type { World } from 'xstate-abilities';
import { leftoversIn } from '../../../src/testing/network/leftovers.js';
import { worldStateOf } from '../../../src/world/create-world.js';
import { serverStateOf } from '../limits/raw-client.js';

/** What the network still holds in a world that has come to rest, and that no public call would show. */
export const findLeftovers = (side: World): string[] => leftoversIn(worldStateOf(side, 'the simulation'));

/** About what V8 takes for decoded data. It owes nothing to the server's own estimate. */
function measure(value: unknown): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? 16 + value.length : 0;
  let sum = 56;
  if (Array.isArray(value)) for (const item of value) sum += 8 + measure(item);
  else for (const name in value) sum += 8 + measure(value[name as keyof object]);
  return sum;
}

const sizes = new WeakMap<object, number>();

function sizeOf(value: unknown): number {
  if (typeof value !== 'object' || value === null) return measure(value);
  if (!sizes.has(value)) sizes.set(value, measure(value));
  return sizes.get(value)!;
}

/** The bytes of a client's data that a server has in payloads, queued events and held requests, found by looking. */
export function heldBytes(side: World, id: string): number {
  const world = worldStateOf(side, 'the simulation');
  const peer = serverStateOf(side).controllers.get(id);
  return [
    ...Array.from(world.find(id)!.activations, ({ event }) => event?.data),
    ...[...(peer?.twins.values() ?? [])].flatMap(({ signals }) => signals['waiting'].map(({ data }) => data)),
    ...(peer?.requests['waiting'].map(({ request }) => request) ?? []),
  ].reduce<number>((sum, value) => sum + sizeOf(value), 0);
}
