import * as v from 'valibot';
import { requestEnd } from '../../asc/activation/end.js';
import { refusal } from '../../asc/checks/activation-checks.js';
import { toMicros } from '../../kernel/timer.js';
import { describeDifference } from '../digest.js';
import { createDecoder, encode, Kind, PROTOCOL, type Notice, type Of, type Request } from '../messages.js';
import type { Transport } from '../transports/transport.js';
import type { ClientState } from './client-state.js';
import type { ConnectOptions } from './connect.js';
import { receive } from './receive.js';
import { ServerClock } from './server-clock.js';
import { announceVerdicts, settle, type Verdicts } from './verdicts.js';

const decode = createDecoder(2 ** 24);
const envelope = v.tupleWithRest([v.pipe(v.number(), v.finite())], v.looseTuple([v.picklist(Object.values(Kind))]));

/** One connection of a client world to a server. */
export class Session {
  status: 'connecting' | 'connected' | 'closed' = 'connecting';
  closeReason: string | undefined;
  /** What goes out at the end of the tick. */
  readonly outbox: Request[] = [];
  private readonly greetedAt: number;

  constructor(
    private readonly client: ClientState,
    private readonly transport: Transport,
    private readonly options: ConnectOptions,
  ) {
    const { world, inbox, shared } = client;
    client.session = this;
    client.clock = new ServerClock();
    client.continuous = false;
    this.greetedAt = world.clock.now;
    transport.listen({
      message: (bytes) => inbox.run(() => this.read(bytes)),
      close: () => inbox.run(() => this.lose('The connection was closed.')),
    });
    this.outbox.push([Kind.hello, PROTOCOL, shared.digest]);
    this.flush();
  }

  flush(): void {
    if (this.outbox.length === 0) return;
    const bytes = encode(this.outbox.splice(0));
    try {
      this.transport.send(bytes);
    } catch (error) {
      this.close(`The transport failed: ${String(error)}`);
    }
  }

  close(reason: string): void {
    if (this.status === 'closed') return;
    this.client.world.contain(() => this.transport.close());
    this.lose(reason);
  }

  private read(bytes: Uint8Array): void {
    const { client } = this;
    const { world, clock, shared } = client;
    if (this.status === 'closed') return;
    try {
      const [time, ...notices] = v.parse(envelope, decode(bytes)) as unknown as [number, ...Notice[]];
      if (notices[0]?.[0] === Kind.goodbye) {
        const [, reason, theirs] = notices[0] as Of<Notice, 'goodbye'>;
        return this.close(
          theirs
            ? `The definitions differ from the server's: ${describeDifference(shared.hashes, theirs)}.`
            : String(reason),
        );
      }
      if (this.status === 'connecting') clock.answered(world.clock.now - this.greetedAt);
      this.status = 'connected';
      clock.heard(toMicros(time), world.clock.now);
      receive(client, toMicros(time), notices, this.options);
    } catch (error) {
      this.close(
        `A message from the server could not be used: ${error instanceof Error ? error.message : String(error)}`,
      );
    }
  }

  /** The ASCs keep the server's last word. Nothing can be predicted until the next connection. */
  private lose(reason: string): void {
    if (this.status === 'closed') return;
    const { client } = this;
    const { world, keys, twins, replicas } = client;
    const wasConnecting = this.status === 'connecting';
    this.status = 'closed';
    this.closeReason = reason;
    this.outbox.length = 0;
    client.session = undefined;
    for (const { asc } of replicas.values()) {
      asc.control = 'simulated';
      world.touch(asc);
    }
    const verdicts: Verdicts = new Map(Array.from(keys.values(), (open) => [open, refusal('network', 'Networking')]));
    keys.clear();
    for (const twin of twins.values()) twin.bereft = true;
    settle(verdicts, new Set());
    announceVerdicts(client, verdicts);
    for (const { asc } of [...replicas.values()])
      for (const activation of [...asc.activations]) requestEnd(activation, true, false, 'the loss of the connection');
    // A game that has no handler would otherwise wait in silence for a state that never comes.
    if (this.options.onClose) world.contain(() => this.options.onClose!(reason));
    else if (wasConnecting && !/^The (connection|client)/.test(reason)) world.report(new Error(reason));
  }
}
