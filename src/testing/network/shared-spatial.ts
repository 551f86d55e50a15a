import type { Spatial } from '../../api/spatial-types.js';
import type { World } from '../../api/world-types.js';
import { ascStateOf } from '../../asc/asc-api.js';
import type { WorldState } from '../../world/world-state.js';

type Query = (...args: unknown[]) => unknown;

/** An ASC, a list of them or a raycast's hit, with each ASC swapped for its copy in a world. */
function copyIn(world: World, value: unknown): unknown {
  const asc = ascStateOf(value);
  if (asc) return world.getAsc(asc.id);
  if (Array.isArray(value)) return value.flatMap((each) => copyIn(world, each) ?? []);
  const hit = (value as { asc?: unknown } | undefined)?.asc;
  return hit ? { ...(value as object), asc: copyIn(world, hit) } : value;
}

/** A game's own `spatial` knows only the server's ASCs, so a client in the same process asks through this. */
export function sharedSpatial({ api: server, geometry }: WorldState, client: () => World): Partial<Spatial> {
  const queries = Array.from(geometry.replaced, (name) => [name, server.spatial[name] as Query] as const);
  const ask = (query: Query, args: unknown[]): unknown =>
    copyIn(client(), query(...args.map((arg) => copyIn(server, arg))));
  return Object.fromEntries(queries.map(([name, query]) => [name, (...args: unknown[]) => ask(query, args)]));
}
