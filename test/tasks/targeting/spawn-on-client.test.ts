import { expect, test } from 'vitest';
import { createWorld, defineAbility, setupAbility, spawnActor } from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';

test('a predicted spawnActor does not spawn on its client, and spawns once on the server', () => {
  const log: string[] = [];
  const summon = defineAbility({
    id: 'summon',
    machine: setupAbility({ actors: { spawnActor } }).createMachine({
      invoke: { src: 'spawnActor', input: { actor: 'wolf' } },
      on: {
        'spawn.*': { actions: ({ context, event }) => log.push(`${context.ability.asc.world.role} ${event.type}`) },
      },
    }),
  });
  const spawn = (actor: string) => `${actor}${log.push('factory')}`;
  const server = createWorld({ definitions: [summon], spatial: { spawn } });
  const client = createWorld({ definitions: [summon], spatial: { spawn }, role: 'client' });
  server.createAsc({ id: 'druid' }).giveAbility(summon);
  const link = createMemoryLink({ latency: 10 });
  serve(server).accept(link.server, { controls: ['druid'] });
  connect(client, link.client);
  const settle = () => {
    for (let n = 0; n < 10; n++) for (const part of [client, link, server]) part.tick(10);
  };
  settle();
  client.getAsc('druid')!.tryActivateAbility(summon);
  settle();
  expect(log).toEqual(['client spawn.didNotSpawn', 'factory', 'authority spawn.succeeded']);
});
