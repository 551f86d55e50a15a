import type { ClientState } from '../../net/client/client-state.js';
import type { ServerState } from '../../net/server/server-state.js';
import type { WorldState } from '../../world/world-state.js';

/** What the network still holds in a world that has come to rest, and that no public call would show. */
export function leftoversIn(world: WorldState): string[] {
  const { client, server } = world.side as { client?: ClientState; server?: ServerState };
  const { backlog } = (client ?? server)!;
  const peers = [...(server?.peers ?? [])];
  const replicas = [...(client?.replicas.values() ?? [])];
  const twins = (client ? [client] : peers).flatMap((each) => [...each.twins.values()]);
  const counts = {
    'the key of a window': world.key,
    'queues of events': backlog.waiting.size + backlog.interrupted.size,
    'twins of ended activations': twins.filter(({ activation }) => !activation.state.active).length,
    'open keys': peers.reduce((sum, { requests }) => sum + Math.abs(requests.openKeys), 0),
    'views of destroyed ASCs': peers.flatMap(({ sees }) => [...sees]).filter(({ destroyed }) => destroyed).length,
    'replicas of destroyed ASCs': replicas.filter(({ asc }) => asc.destroyed).length,
    predictions: replicas.flatMap(({ predictions }) => predictions).length,
  };
  return Object.entries(counts).flatMap(([what, count]) =>
    count > 0 ? `left on the ${world.role}: ${what}, ${count}` : [],
  );
}
