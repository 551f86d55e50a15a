import { createWorld, type AnyDefinition, type Asc, type World, type WorldOptions } from 'xstate-abilities';
import {
  connect,
  createMemoryLink,
  serve,
  type AcceptOptions,
  type ClientConnection,
  type ConnectOptions,
  type MemoryLink,
  type MemoryLinkOptions,
  type ServeOptions,
  type ServerConnection,
  type Transport,
} from 'xstate-abilities/net';

/** Counts what passes through a transport's `send`. */
export function metered(transport: Transport) {
  const meter = { bytes: 0, messages: 0 };
  const send = transport.send.bind(transport);
  transport.send = (bytes) => {
    meter.bytes += bytes.length;
    meter.messages++;
    send(bytes);
  };
  return meter;
}

interface Client {
  readonly world: World;
  readonly link: MemoryLink;
  readonly up: ReturnType<typeof metered>;
  readonly down: ReturnType<typeof metered>;
  readonly accepted: ClientConnection;
  readonly connection: ServerConnection;
  /** Its world is not ticked, as in a hidden tab. */
  asleep?: boolean;
  asc(id: string): Asc;
}

/** A server world and its clients, stepped together. With a latency of L, what is sent at time T arrives at T + L + one step. */
export function createStage(
  definitions: readonly AnyDefinition[],
  options: WorldOptions & ServeOptions & { step?: number } = {},
) {
  const { limits, withholdHidden, rewind, pastView, silenceTimeout, step = 10, ...worldOptions } = options;
  const world = createWorld({ definitions, ...worldOptions });
  const server = serve(world, { limits, withholdHidden, rewind, pastView, silenceTimeout });
  const clients: Client[] = [];

  function join(
    controls: string[] = [],
    extras: { link?: MemoryLinkOptions; accept?: AcceptOptions; connect?: ConnectOptions; world?: World } = {},
  ): Client {
    const link = createMemoryLink({ latency: 50, ...extras.link });
    const own = extras.world ?? createWorld({ definitions, ...worldOptions, role: 'client' });
    const [up, down] = [metered(link.client), metered(link.server)];
    const accepted = server.accept(link.server, { controls, ...extras.accept });
    const client = {
      world: own,
      link,
      up,
      down,
      accepted,
      connection: connect(own, link.client, extras.connect),
      asc: (id: string) => own.getAsc(id)!,
    };
    const earlier = clients.findIndex((other) => other.world === own);
    clients.splice(earlier < 0 ? clients.length : earlier, 1, client);
    return client;
  }

  function run(ms: number) {
    for (let left = ms; left > 0; left -= step) {
      const length = Math.min(step, left);
      for (const client of clients) if (!client.asleep) client.world.tick(length);
      world.tick(length);
      for (const client of clients) client.link.tick(length);
    }
  }

  return { world, server, clients, join, run };
}
