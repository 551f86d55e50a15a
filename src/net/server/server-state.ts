import type { Cue, CueParameters } from '../../api/cue-types.js';
import type { Activation } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { Tag } from '../../tags/tag-table.js';
import type { Definition } from '../../validation/definition.js';
import type { Flight, FlightChange } from '../../projectiles/flight.js';
import type { FeatureRecord, FeatureState } from '../../world/feature.js';
import { perform } from '../../world/serving/server-actions.js';
import { inHook } from '../../world/serving/server-hooks.js';
import { standalone } from '../../world/sides.js';
import type { WorldWatcher } from '../../world/watcher.js';
import type { WorldState } from '../../world/world-state.js';
import { lost, requested, type Closure } from '../connection.js';
import type { SharedDefinitions } from '../digest.js';
import { Inbox } from '../inbox.js';
import { Kind } from '../messages.js';
import { handOver } from '../resume/hand-over.js';
import { Backlog } from '../signal-queue.js';
import type { Transport } from '../transports/transport.js';
import { Catalog } from './catalog.js';
import type { Limits } from './limits.js';
import type { Charge } from './memory-budget.js';
import { Peer } from './peer.js';
import { ProjectileFeed } from './projectile-feed.js';
import { Replication } from './replication.js';
import type { Past } from './rewind/past.js';
import type { AcceptOptions } from './serve.js';
import { createServerSide } from './server-side.js';
import { ServerTwin } from './server-twin.js';

const replacedOn = (id: string): Closure => ({ cause: 'lost', reason: `Another connection took control of "${id}".` });

/** A client's number is the upper part of its keys, which have to stay safe integers. */
const PEER_NUMBERS = 2 ** 20;

/** What `serve` adds to a world. */
export class ServerState implements WorldWatcher {
  readonly catalog: Catalog;
  readonly replication = new Replication(this);
  readonly projectiles = new ProjectileFeed(this);

  readonly backlog = new Backlog();
  readonly peers = new Set<Peer>();
  private readonly inbox: Inbox;
  closed = false;
  /** By the id of the ASC. */
  readonly controllers = new Map<string, Peer>();
  readonly charges = new WeakMap<Activation, Charge>();
  private accepted = 0;
  private readonly unwatch: () => void;

  constructor(
    readonly world: WorldState,
    readonly limits: Required<Limits>,
    readonly withholdHidden: boolean,
    /** Undefined without `rewind`. */
    readonly past: Past | undefined,
    readonly silenceTimeout: number | undefined,
  ) {
    this.catalog = new Catalog(world);
    this.inbox = new Inbox(world);
    this.unwatch = world.watch(this);
    world.side = createServerSide(this);
  }

  get shared(): SharedDefinitions {
    return this.catalog.shared;
  }

  /** Runs the server's own work as a call of the world, once the call in progress has settled. */
  run(work: () => void): void {
    this.inbox.run(() => (this.wake(), work()));
  }

  /** Runs a callback of `accept`. No replay will have it, so what it does to the world is recorded as if it came from outside. */
  runCallback(callback: () => void): void {
    const { world } = this;
    const { outsideDepth } = world;
    world.outsideDepth = world.depth;
    world.contain(callback);
    world.outsideDepth = outsideDepth;
  }

  accept(transport: Transport, options: AcceptOptions): Peer {
    this.wake();
    const peer = new Peer(this, (this.accepted++ % PEER_NUMBERS) + 1, transport, options);
    // A client may be back before its old link is seen to be lost.
    for (const id of peer.controls) this.controllers.get(id)?.close(replacedOn(id));
    // A callback of that close may have accepted yet another connection, which is then the newest.
    const taken = [...peer.controls].find((id) => this.controllers.has(id));
    if (taken !== undefined) {
      peer.close(replacedOn(taken));
      return peer;
    }
    for (const id of peer.controls) this.setController(id, peer);
    this.peers.add(peer);
    transport.listen({
      message: (bytes) => this.run(() => peer.receive(bytes)),
      close: () => this.run(() => peer.lose(lost)),
    });
    return peer;
  }

  remove(peer: Peer): void {
    this.peers.delete(peer);
    for (const id of peer.controls) if (this.controllers.get(id) === peer) this.setController(id, undefined);
    for (const asc of [...peer.sees]) this.replication.hide(asc, peer);
  }

  close(reason: string): void {
    if (this.closed) return;
    this.closed = true;
    for (const peer of [...this.peers]) peer.close(requested(reason));
    for (const asc of [...this.world.ascs.values()])
      for (const { twin } of [...asc.activations])
        if (twin instanceof ServerTwin && twin.state.away) twin.move('disconnect');
    this.unwatch();
    this.world.side = standalone;
  }

  changed(asc: AscState): void {
    this.replication.changed.add(asc);
  }

  recordChanged(feature: FeatureState, record: FeatureRecord, change: string): void {
    if (feature === this.world.features.get('projectiles'))
      this.projectiles.note(record as Flight, change as FlightChange);
  }

  cue(asc: AscState, event: Cue['event'], tag: Tag, parameters: CueParameters): void {
    if (event === 'executed') this.replication.cueExecuted(asc, tag, parameters);
  }

  ascCreated(asc: AscState): void {
    this.replication.created.add(asc);
    inHook(this.world, 'ascCreated', () => {
      for (const peer of this.peers) this.replication.review(asc, peer);
    });
  }

  redefined(changed: readonly Definition[]): void {
    const { digest } = this.shared;
    this.catalog.revise();
    const abilities = changed.flatMap(({ kind, id }) => (kind === 'ability' ? id : []));
    if (digest === this.shared.digest && abilities.length === 0) return;
    for (const peer of this.peers) {
      if (peer.state.connected) peer.states.push([Kind.definitions, this.shared.hashes, abilities]);
      for (const asc of peer.sees) this.changed(asc);
    }
  }

  settled(): void {
    this.wake();
    this.backlog.resume();
    this.inbox.catchUp();
  }

  tickEnded(): void {
    inHook(this.world, 'tickEnded', () => {
      this.backlog.retry();
      this.settled();
      for (const peer of this.peers) if (peer.state.syncing) handOver(peer);
      this.past?.tickEnded();
      this.projectiles.collect();
      this.replication.collect();
      for (const peer of this.peers) peer.flush();
    });
  }

  worldDestroyed(): void {
    inHook(this.world, 'worldDestroyed', () => this.close('The server world was destroyed.'));
  }

  private wake(): void {
    for (const watcher of this.world.watchers) watcher.server?.woke();
  }

  private setController(id: string, peer: Peer | undefined): void {
    if (peer) this.controllers.set(id, peer);
    else this.controllers.delete(id);
    perform(this.world, 'control', this.world, id, peer !== undefined);
  }
}
