import type { LifecycleSubject } from '../../machines/lifecycle-table.js';
import type { WorldState } from '../../world/world-state.js';
import type { LifecycleView } from './lifecycle-view.js';
import type { Trails } from './trails.js';

const CLOSED_KEPT = 5;

/** A connection on either side. It is known by its shape, so that an inspector does not bring the network code with it. */
type Connection = LifecycleSubject & { readonly controls?: ReadonlySet<string>; readonly closure?: object };
type NetSide = { server?: { peers: Iterable<Connection> }; client?: { session: Connection | undefined } };

/** Whether it is a client that has lost its connection. That is so already while its open predictions are undone. */
export function isOffline({ side }: Pick<WorldState, 'side'>): boolean {
  const { client } = side as NetSide;
  return client !== undefined && client.session === undefined;
}

export type ConnectionView = LifecycleView & { readonly id: number };

/** A world's open connections, and the last few that have closed. */
export class Connections {
  private readonly ids = new WeakMap<Connection, number>();
  private lastId = 0;
  private closed: ConnectionView[] = [];

  constructor(
    private readonly world: WorldState,
    private readonly trails: Trails,
  ) {}

  noteClosed(connection: Connection): void {
    this.closed = [this.view(connection), ...this.closed].slice(0, CLOSED_KEPT);
  }

  list(): ConnectionView[] {
    const { server, client } = this.world.side as NetSide;
    const open = [...(server?.peers ?? []), ...(client?.session ? [client.session] : [])];
    return [...open.map((each) => this.view(each)), ...this.closed];
  }

  private view(connection: Connection): ConnectionView {
    const { controls, state, closure } = connection;
    if (!this.ids.has(connection)) this.ids.set(connection, ++this.lastId);
    const name = !controls ? 'server' : controls.size > 0 ? `client of ${[...controls].join(', ')}` : 'client';
    const moves = this.trails.own.get(connection)?.moves ?? [];
    return { id: this.ids.get(connection)!, name, state, moves, context: closure };
  }
}
