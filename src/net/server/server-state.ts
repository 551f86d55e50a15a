import type { Activation, ActivationRequest } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { Network } from '../../asc/state/ports.js';
import type { Spec } from '../../asc/state/spec.js';
import type { WorldState, WorldWatcher } from '../../world/world-state.js';
import { sharedDefinitions, type SharedDefinitions } from '../digest.js';
import { Inbox } from '../inbox.js';
import { Kind } from '../messages.js';
import { packPayload } from '../payload.js';
import { Backlog } from '../signal-queue.js';
import type { Transport } from '../transports/transport.js';
import type { Limits } from './limits.js';
import { Peer } from './peer.js';
import { Replication } from './replication.js';
import type { ClientRequest } from './requests.js';
import type { AcceptOptions } from './serve.js';
import { ServerTwin } from './server-twin.js';

/** A client's number is the upper part of its keys, which have to stay safe integers. */
const PEER_NUMBERS = 2 ** 20;

/** What `serve` adds to a world. */
export class ServerState implements Network, WorldWatcher {
  readonly shared: SharedDefinitions;
  readonly replication = new Replication(this);
  readonly changed = this.replication.changed;
  readonly backlog = new Backlog();
  readonly peers = new Set<Peer>();
  readonly inbox: Inbox;
  closed = false;
  /** By the id of the ASC. */
  private readonly controllers = new Map<string, Peer>();
  private accepted = 0;
  private readonly unwatch: () => void;

  constructor(
    readonly world: WorldState,
    readonly limits: Limits,
  ) {
    this.shared = sharedDefinitions(world);
    this.inbox = new Inbox(world);
    this.unwatch = world.watch(this);
    world.network = this;
    world.onCueExecuted = (host, tag, parameters) => this.replication.cueExecuted(host as AscState, tag, parameters);
  }

  accept(transport: Transport, options: AcceptOptions): Peer {
    const peer = new Peer(this, (this.accepted++ % PEER_NUMBERS) + 1, transport, options);
    for (const id of peer.controls) this.controllers.get(id)?.close(`Another connection took control of "${id}".`);
    for (const id of peer.controls) this.setController(id, peer);
    this.peers.add(peer);
    transport.listen({
      message: (bytes) => this.inbox.run(() => peer.receive(bytes)),
      close: () => this.inbox.run(() => peer.lose('The connection was closed.')),
    });
    return peer;
  }

  remove(peer: Peer): void {
    this.peers.delete(peer);
    for (const id of peer.controls) this.setController(id, undefined);
    for (const asc of [...peer.sees]) this.replication.hide(asc, peer);
  }

  close(reason: string): void {
    if (this.closed) return;
    this.closed = true;
    for (const peer of [...this.peers]) peer.close(reason);
    this.unwatch();
    this.world.network = this.world.onCueExecuted = undefined;
  }

  forward(spec: Spec, { event }: ActivationRequest): void {
    const { asc } = spec;
    const peer = this.controllers.get(asc.id)!;
    // The client's copy of the running ability makes this same call.
    if (this.world.running?.asc === asc && peer.runs(this.world.running)) return;
    peer.notify([Kind.ask, asc.id, spec.handle, ...packPayload(spec, event)]);
  }

  begin(activation: Activation, request: ActivationRequest, start: () => void): void {
    const { asc, spec, rules, event } = activation;
    const { world } = this;
    const peer = this.controllers.get(asc.id);
    if (!peer || rules.netExecution === 'serverOnly') return start();
    if (request.origin !== 'peer' || rules.netExecution !== 'localPredicted') {
      activation.twin = new ServerTwin(peer, activation, -activation.id);
      peer.notify([Kind.start, -activation.id, asc.id, spec.handle, ...packPayload(spec, event)]);
      return start();
    }
    const { key } = request as ClientRequest;
    activation.twin = new ServerTwin(peer, activation, key);
    world.key = activation.key = peer.serverKey(key);
    start();
    world.key = 0;
  }

  ascCreated(asc: AscState): void {
    if (this.controllers.has(asc.id)) asc.control = 'remote';
    this.replication.created.add(asc);
    for (const peer of this.peers) this.replication.review(asc, peer);
  }

  settled(): void {
    this.backlog.resume();
    this.inbox.catchUp();
  }

  tickEnded(): void {
    this.backlog.retry();
    this.settled();
    this.replication.collect();
    for (const peer of this.peers) peer.flush();
  }

  worldDestroyed(): void {
    this.close('The server world was destroyed.');
  }

  private setController(id: string, peer: Peer | undefined): void {
    if (peer) this.controllers.set(id, peer);
    else this.controllers.delete(id);
    const asc = this.world.find(id);
    if (!asc) return;
    asc.control = peer ? 'remote' : 'local';
    this.world.touch(asc);
  }
}
