import type { Activation } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { noteRecent } from '../../kernel/lists.js';
import { toMicros, toMillis } from '../../kernel/timer.js';
import { connectionLifecycle } from '../../machines/connection-lifecycle.js';
import { runLifecycle } from '../../machines/lifecycle-table.js';
import { perform } from '../../world/serving/server-actions.js';
import { ServerTimer } from '../../world/serving/server-timer.js';
import type { WorldState } from '../../world/world-state.js';
import type { Closure } from '../connection.js';
import {
  encode,
  isFarewell,
  isPong,
  Kind,
  PROTOCOL,
  type Notice,
  type Of,
  type Ref,
  type Request,
} from '../messages.js';
import type { Transport } from '../transports/transport.js';
import { NameTable } from '../wire/name-table.js';
import { packNotices } from '../wire/packing.js';
import type { Limits } from './limits.js';
import { MemoryBudget } from './memory-budget.js';
import { Pings } from '../pings/pings.js';
import { RequestValidator } from './request-validator.js';
import { RequestQueue, type Rejection } from './requests.js';
import type { AcceptOptions, ClientConnection } from './serve.js';
import { Sight } from './rewind/sight.js';
import type { ServerState } from './server-state.js';
import { awaitsClient, ServerTwin } from './server-twin.js';
import { UndoneWindows } from './undone-windows.js';
import type { Controller } from './view.js';

const KEYS_PER_PEER = 2 ** 32;

/** One client, as the server sees it. */
export class Peer implements Controller {
  private static readonly move = runLifecycle<Peer>({
    beginSync(peer: Peer) {
      peer.handshake.stop();
      peer.states.push(peer.validator.welcome());
      for (const asc of peer.world.ascs.values()) peer.server.replication.review(asc, peer);
      peer.server.projectiles.review(peer);
      peer.pings.start();
    },
    abandonHandshake: (peer) => peer.handshake.stop(),
    release: (peer) => peer.release(),
  });

  readonly world: WorldState;
  readonly limits: Required<Limits>;
  /** When it last saw each ASC that it has lately lost sight of, oldest first. */
  private readonly lostAt = new Map<string, number>();
  readonly controls: ReadonlySet<string>;
  readonly label = 'A connection to a client';
  state = connectionLifecycle.initial;
  closure: Closure | undefined = undefined;
  readonly twins = new Map<Ref, ServerTwin>();
  readonly requests: RequestQueue;
  readonly undone = new UndoneWindows(this);
  readonly budget: MemoryBudget;
  readonly pings = new Pings(this);
  /** Only a server that rewinds has one. */
  readonly sight: Sight | undefined;
  /** What the game holds. */
  connection!: ClientConnection;
  /** The ASCs that it is sent. */
  readonly sees = new Set<AscState>();
  /** Those of them that it was sent without the source of an effect or a cue. */
  readonly redacted = new Set<AscState>();
  /** What goes out at the end of the tick. State goes first, so that what follows can name it. */
  readonly states: Notice[] = [];
  readonly answers: { key: number; arrived: number; refusal: Rejection | undefined }[] = [];
  private readonly notices: Notice[] = [];
  private readonly names = new NameTable();
  private readonly validator: RequestValidator;
  /** Whether the client has said that it is closing on purpose. The close is left to it, so that its transport says so too. */
  private leaving = false;
  private readonly handshake: ServerTimer;

  constructor(
    readonly server: ServerState,
    private readonly number: number,
    private readonly transport: Transport,
    readonly options: AcceptOptions,
  ) {
    const { world, limits } = server;
    this.world = world;
    this.limits = limits;
    this.controls = new Set(options.controls);
    this.requests = new RequestQueue(this);
    this.sight = server.past && new Sight(this, server.past);
    this.validator = new RequestValidator(limits, this.controls, this.names, world.api.now);
    this.budget = new MemoryBudget(limits.heldBytes, server.charges);
    for (const id of this.controls)
      for (const activation of world.find(id)?.activations ?? []) this.budget.charge(activation);
    this.handshake = new ServerTimer(world, () => this.drop('it did not say hello in time'));
    this.handshake.start(world.clock.now + toMicros(limits.handshakeTimeout));
  }

  /** Each client counts its keys from 1, so on the server they carry the client's number too. */
  serverKey(key: number): number {
    return key && this.number * KEYS_PER_PEER + key;
  }

  ownKey(key: number): number {
    return Math.floor(key / KEYS_PER_PEER) === this.number ? key % KEYS_PER_PEER : 0;
  }

  runs(activation: Activation | undefined): boolean {
    const twin = activation?.twin;
    return twin instanceof ServerTwin && twin.peer === this && !twin.state.solitary;
  }

  /** Whether `isRelevant` keeps an ASC from this client. An id that names nothing counts as hidden too, to look the same. */
  isHidden(id: string): boolean {
    return this.options.isRelevant !== undefined && !this.controls.has(id) && !this.sees.has(this.world.find(id)!);
  }

  /** Notes that an ASC has been hidden or destroyed. A request that is on its way may still name it. */
  loseSightOf({ id }: AscState): void {
    if (this.options.isRelevant) noteRecent(this.lostAt, id, this.world.api.now, this.limits.replyTimeout);
  }

  sawLately(id: string): boolean {
    return this.world.api.now - (this.lostAt.get(id) ?? -Infinity) <= this.limits.replyTimeout;
  }

  notify(notice: Notice): void {
    if (!this.state.closed) this.notices.push(notice);
  }

  receive(bytes: Uint8Array): void {
    if (this.state.closed) return;
    if (isPong(bytes) && this.pings.answered()) return;
    if (isFarewell(bytes) && this.state.connected && !this.leaving) return void (this.leaving = true);
    const requests = this.validator.admit(bytes, this.world.api.now, this.requests.openKeys);
    if (typeof requests === 'string') return this.drop(requests);
    if (requests[0]![0] === Kind.hello) this.greet(requests[0] as Of<Request, 'hello'>);
    if (this.state.connected) this.requests.add(requests);
  }

  /** Sends the tick's one message, if there is anything to say. */
  flush(): void {
    const { states, answers, notices, world, transport } = this;
    if (!this.state.connected) return;
    const allowance = this.validator.allowance(world.api.now);
    if (allowance) notices.push(allowance);
    this.pings.pingIfDue();
    if (states.length + answers.length + notices.length === 0) return;
    const replies = answers.splice(0).map(({ key, arrived, refusal }): Notice => {
      const age = toMillis(world.clock.now - arrived);
      if (!refusal) return [Kind.answer, key, age];
      const { reason, tags, limit } = refusal;
      return limit ? [Kind.answer, key, age, reason, tags, limit] : [Kind.answer, key, age, reason, tags];
    });
    if ((transport.buffered ?? 0) > this.limits.bufferedBytes)
      return this.giveUp(`it left more than ${this.limits.bufferedBytes} bytes unread`);
    if (this.state.syncing) Peer.move(this, 'synced');
    this.send([...states.splice(0), ...replies, ...notices.splice(0)]);
  }

  /** Sends a message at once. */
  send(notices: readonly Notice[]): void {
    const bytes = encode(packNotices(this.world.api.now, notices, this.names));
    try {
      this.transport.send(bytes);
    } catch (error) {
      this.giveUp(`its transport failed: ${String(error)}`);
    }
  }

  /** Disconnects an offender. The others play on. */
  drop(offence: string, ...definitions: [] | [ServerState['shared']['hashes']]): void {
    this.close({ cause: 'refused', reason: `The server dropped the client: ${offence}.` }, ...definitions);
  }

  close(closure: Closure, ...definitions: [] | [ServerState['shared']['hashes']]): void {
    if (this.state.closed) return;
    try {
      this.transport.send(encode([this.world.api.now, [Kind.goodbye, closure.reason, ...definitions]]));
    } catch {
      // The reason is a courtesy, and a broken transport must still be closed.
    }
    this.world.contain(() => this.transport.close());
    this.lose(closure);
  }

  /** Closes in such a way that a transport which reconnects by itself does so. */
  abort(closure: Closure): void {
    const { transport } = this;
    if (!transport.abort || this.state.closed) return this.close(closure);
    this.world.contain(() => transport.abort!());
    this.lose(closure);
  }

  lose(closure: Closure): void {
    if (this.state.closed) return;
    this.closure = closure;
    Peer.move(this, 'close');
  }

  /** Closes a link that no longer carries anything. Unlike an offender, its client gets its grace. */
  private giveUp(fault: string): void {
    this.close({ cause: 'lost', reason: `The server dropped the client: ${fault}.` });
  }

  private release(): void {
    const mayReturn = this.closure!.cause === 'lost' && !this.leaving && (this.options.grace ?? 0) > 0;
    this.requests.clear();
    this.pings.stop();
    this.server.remove(this);
    for (const twin of [...this.twins.values()])
      if (!twin.state.disconnected) twin.move(mayReturn ? 'drop' : 'disconnect');
    for (const id of this.controls)
      for (const spec of this.world.find(id)?.specs ?? [])
        if (spec.inputPressed && !awaitsClient(spec)) perform(this.world, 'release', spec);
    this.states.length = this.answers.length = this.notices.length = 0;
    this.server.runCallback(() => this.options.onClose?.(this.closure!.reason));
  }

  private greet([, protocol, digest, agreed]: Of<Request, 'hello'>): void {
    const { shared, digests } = this.server.catalog;
    if (protocol !== PROTOCOL) return this.drop(`it speaks protocol ${protocol}, and the server ${PROTOCOL}`);
    // A client that comes back is no further from this server than one that stayed connected through the same patches.
    const returns = agreed !== undefined && digests.has(agreed);
    if (digest !== shared.digest && !returns) return this.drop('its definitions differ', shared.hashes);
    Peer.move(this, 'greeted');
    if (digest !== shared.digest) this.states.push([Kind.definitions, shared.hashes, []]);
  }
}
