import type { Asc, World } from 'xstate-abilities';
import type { ClientState } from '../../../src/net/client/client-state.js';
import { worldStateOf } from '../../../src/world/create-world.js';
import { serverStateOf } from '../limits/raw-client.js';

/**
 * Checks that every undone prediction is announced, without reading the server's answers. A window is undone if its
 * activation was rejected, or if the client committed in it and the server did not commit under the same key.
 */
export function watchAnnouncements(server: World, faults: string[]) {
  const paidOnServer = new Set<string>();
  let payments: { asc: Asc; client: ClientState; key: number; handle: number }[] = [];
  /** Since the last check, each as an ASC's id and a spec's handle, which outlasts a rename. */
  const announced: string[] = [];
  const rejected: string[] = [];

  function expectAnnounced(name: string, what: string): void {
    if (announced.includes(name)) announced.splice(announced.indexOf(name), 1);
    else faults.push(`${name}: ${what} was undone and not announced`);
  }

  return {
    watchServer(asc: Asc): void {
      asc.on('ability.committed', () => {
        const key = serverStateOf(server).controllers.get(asc.id)?.ownKey(worldStateOf(server, 'the simulation').key);
        paidOnServer.add(`${asc.id} ${key}`);
      });
    },

    watchClient(asc: Asc): void {
      const world = worldStateOf(asc.world, 'the simulation');
      const { client } = world.side as unknown as { client: ClientState };
      asc.on('prediction.rejected', ({ handle }) => announced.push(`${asc.id} ${handle}`));
      asc.on('prediction.settled', ({ handle, accepted }) => accepted || rejected.push(`${asc.id} ${handle}`));
      asc.on('ability.committed', ({ handle }) => {
        const { key } = world;
        const predicted = client.replicas.get(asc.id)!.predictions.some((each) => each.key === key);
        if (predicted && !payments.some((each) => each.asc === asc && each.key === key))
          payments.push({ asc, client, key, handle });
      });
    },

    check(): void {
      const all = [...announced];
      for (const name of rejected.splice(0)) expectAnnounced(name, 'an activation');
      announced.splice(0, Infinity, ...all);
      for (const { asc, client, key, handle } of payments) {
        const over = !client.keys.has(key) && asc.world.getAsc(asc.id) === asc;
        if (over && !paidOnServer.has(`${asc.id} ${key}`))
          expectAnnounced(`${asc.id} ${handle}`, `the commit of key ${key}`);
      }
      payments = payments.filter(({ client, key }) => client.keys.has(key));
      announced.length = 0;
    },
  };
}
