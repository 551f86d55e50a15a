import * as v from 'valibot';
import { requestEnd } from '../../asc/activation/end.js';
import { refusal } from '../../asc/checks/activation-checks.js';
import { toMicros } from '../../kernel/timer.js';
import { connectionLifecycle } from '../../machines/connection-lifecycle.js';
import { runLifecycle } from '../../machines/lifecycle-table.js';
import { messageOf } from '../../validation/checks.js';
import type { WorldState } from '../../world/world-state.js';
import { lost, requested, type Closure } from '../connection.js';
import { describeDifference, type SharedDefinitions } from '../digest.js';
import { createDecoder, farewell, Kind, PROTOCOL, type Notice, type Of } from '../messages.js';
import type { Transport } from '../transports/transport.js';
import { NameTable } from '../wire/name-table.js';
import { unpackNotices } from '../wire/packing.js';
import type { ClientState } from './client-state.js';
import type { ConnectOptions } from './connect.js';
import { awaitAnswer } from '../pings/heartbeat.js';
import { LagReports } from '../pings/lag-reports.js';
import { Outbox } from './outbox.js';
import { receive } from './receive.js';
import { ServerClock } from './clock/server-clock.js';
import { announceVerdicts, settle, type Verdicts } from './verdicts.js';

const decode = createDecoder(2 ** 24);
const envelope = v.tupleWithRest([v.pipe(v.number(), v.finite())], v.looseTuple([v.picklist(Object.values(Kind))]));

/** One connection of a client world to a server. */
export class Session {
  private static readonly move = runLifecycle<Session>({
    beginSync: ({ client, world, greetedAt }: Session) => client.clock.answered(world.clock.now - greetedAt),
    // A game that has no handler would otherwise wait in silence for a state that never comes.
    abandonHandshake({ options, world, closure }) {
      if (!options.onClose && (closure!.cause === 'refused' || closure!.cause === 'failed'))
        world.report(new Error(closure!.reason));
    },
    release: (session) => session.release(),
  });

  readonly label = 'The connection to the server';
  readonly world: WorldState;
  state = connectionLifecycle.initial;
  closure: Closure | undefined;
  readonly names = new NameTable();
  /** What goes out at the end of the tick. */
  readonly outbox = new Outbox(this.names);
  readonly reports = new LagReports(this);
  /** The definitions that the hello named. */
  readonly offered: SharedDefinitions;
  private readonly greetedAt: number;
  /** Ends the wait of `handshakeTimeout`. */
  private stopWaiting: (() => void) | undefined;

  constructor(
    readonly client: ClientState,
    private readonly transport: Transport,
    readonly options: ConnectOptions,
  ) {
    const { world, inbox, agreement } = client;
    const { digest } = (this.offered = agreement.ours);
    this.world = world;
    client.session = this;
    client.clock = new ServerClock();

    this.greetedAt = world.clock.now;
    if (options.handshakeTimeout !== undefined)
      this.stopWaiting = awaitAnswer(options.handshakeTimeout, (closure) => inbox.run(() => this.abort(closure)));
    transport.listen({
      message: (bytes) => inbox.run(() => this.read(bytes)),
      close: () => inbox.run(() => this.lose(lost)),
    });
    this.outbox.add(
      agreement.last ? [Kind.hello, PROTOCOL, digest, agreement.last.digest] : [Kind.hello, PROTOCOL, digest],
    );
    this.flush();
  }

  flush(): void {
    for (let bytes; (bytes = this.outbox.takeMessage());) this.send(bytes);
  }

  /** Sends a message at once. */
  send(bytes: Uint8Array): void {
    try {
      this.transport.send(bytes);
    } catch (error) {
      this.close({ cause: 'failed', reason: `The transport failed: ${String(error)}` });
    }
  }

  /** The first state has been read, so the replicas are up to date. */
  synced(): void {
    if (this.state.syncing) Session.move(this, 'synced');
  }

  /** Closes on purpose, and says so. */
  leave(reason: string): void {
    try {
      if (this.state.connected) this.transport.send(farewell());
    } catch {
      // The server then takes the close for a drop.
    }
    this.close(requested(reason));
  }

  /** Closes in such a way that a transport which reconnects by itself does so. */
  abort(closure: Closure): void {
    const { transport } = this;
    if (!transport.abort || this.state.closed) return this.close(closure);
    this.world.contain(() => transport.abort!());
    this.lose(closure);
  }

  close(closure: Closure): void {
    if (this.state.closed) return;
    this.client.world.contain(() => this.transport.close());
    this.lose(closure);
  }

  private read(bytes: Uint8Array): void {
    const { client } = this;
    const { world, clock } = client;
    if (this.state.closed) return;
    this.stopWaiting?.();
    this.stopWaiting = undefined;
    try {
      const message = unpackNotices(decode(bytes), this.names);
      const [time, ...notices] = v.parse(envelope, message) as unknown as [number, ...Notice[]];
      if (notices[0]?.[0] === Kind.goodbye) {
        const [, reason, theirs] = notices[0] as Of<Notice, 'goodbye'>;
        return this.close({
          cause: 'refused',
          reason: theirs
            ? `The definitions differ from the server's: ${describeDifference(this.offered.hashes, theirs)}.`
            : String(reason),
        });
      }
      this.reports.hear(notices);
      if (this.closure || notices[0]?.[0] === Kind.heartbeat) return;
      if (this.state.connecting) Session.move(this, 'greeted');
      clock.heard(toMicros(time), world.clock.now);
      for (const notice of notices) this.readLimits(notice);
      receive(this, toMicros(time), notices);
    } catch (error) {
      this.close({ cause: 'failed', reason: `A message from the server could not be used: ${messageOf(error)}` });
    }
  }

  /** Takes from a notice what it says about the room that this client has on the server. */
  private readLimits(notice: Notice): void {
    const { outbox, client } = this;
    if (notice[0] === Kind.welcome)
      outbox.limits = { messageBytes: notice[1], targets: notice[2], openKeys: notice[3] };
    if (notice[0] === Kind.allowance) outbox.allowance = { requests: notice[1], bytes: notice[2] };
    if (notice[0] !== Kind.answer) return;
    const [, key, , , , limit] = notice;
    const open = client.keys.get(key);
    outbox.answered(key);
    if (open && limit) client.warnOfLimit(open.spec, `the server rejected a request, because ${limit}`);
  }

  private lose(closure: Closure): void {
    if (this.state.closed) return;
    this.closure = closure;
    Session.move(this, 'close');
  }

  /** The ASCs keep the server's last word. Nothing can be predicted until the next connection. */
  private release(): void {
    const { client } = this;
    const { world, keys, twins, replicas } = client;
    this.outbox.clear();
    this.reports.stop();
    this.stopWaiting?.();
    client.session = undefined;
    for (const { asc } of replicas.values()) {
      asc.control = 'simulated';
      world.touch(asc);
    }
    const verdicts: Verdicts = new Map(Array.from(keys.values(), (open) => [open, refusal('network', 'Networking')]));
    keys.clear();
    for (const twin of twins.values()) twin.move('orphan');
    settle(verdicts, new Set());
    announceVerdicts(client, verdicts);
    for (const { asc } of [...replicas.values()])
      for (const activation of [...asc.activations]) requestEnd(activation, 'connectionLost');
    client.projectiles.clear();
    world.contain(() => this.options.onClose?.(this.closure!.reason));
  }
}
