import { requestEnd } from '../../asc/activation/end.js';
import type { Activation } from '../../asc/state/activation.js';
import { endCauses } from '../../asc/state/end-causes.js';
import type { AscWorld } from '../../asc/state/ports.js';
import type { Refusal } from '../../asc/state/refusal.js';
import type { Twin } from '../../asc/state/side.js';
import { toMillis } from '../../kernel/timer.js';
import { runLifecycle } from '../../machines/lifecycle-table.js';
import { clientTwinLifecycle } from '../../machines/twin-lifecycles.js';
import type { Json } from '../../validation/json.js';
import { Kind, LARGEST_KEY, type Ref } from '../messages.js';
import { clientMayEnd } from '../../asc/checks/net-policy.js';
import { addressOf, AT_END, SignalQueue } from '../signal-queue.js';
import type { ClientState } from './client-state.js';

/** The client's side of an activation that also runs on the server. */
export class ClientTwin implements Twin {
  private static readonly run = runLifecycle<ClientTwin>({
    tellTasks: ({ activation }: ClientTwin) => [...activation.tasks].forEach((task) => task.receive('accepted')),
  });

  readonly side = 'client';
  readonly takesInput = true;
  state = clientTwinLifecycle.initial;
  readonly signals: SignalQueue;
  private behind: boolean;
  private readonly startedAt: number;

  constructor(
    private readonly client: ClientState,
    readonly activation: Activation,
    readonly ref: Ref,
  ) {
    this.behind = ref < 0;
    this.startedAt = client.world.clock.now;
    this.signals = new SignalQueue(activation, client.backlog);
    client.twins.set(ref, this);
    // The server started this one, so there is nothing to predict.
    if (ref < 0) this.move('accepted');
  }

  get world(): AscWorld {
    return this.activation.world;
  }

  get label(): string {
    return `${this.activation.label}, on the client`;
  }

  get mayEnd(): boolean {
    return clientMayEnd(this.activation.rules);
  }

  get accepted(): boolean {
    return !this.state.predicted;
  }

  move(event: keyof ClientTwin['state']['on']): void {
    ClientTwin.run(this, event);
  }

  /**
   * False inside a window that one of this ability's signals opened, since the server's copy waits for that signal.
   * True while the server has another definition, whose price only it knows.
   */
  get serverIsAhead(): boolean {
    if (this.client.differs(this.activation.spec)) return true;
    const window = this.client.keys.get(this.client.world.key);
    return this.behind && !(window?.purpose === 'signal' && window.spec === this.activation.spec);
  }

  set serverIsAhead(behind: boolean) {
    this.behind = behind;
  }

  signal(task: string, data: Json, then?: () => void): void {
    const { client, activation, ref } = this;
    if (this.state.orphaned || !activation.state.active) return then?.();
    const address = addressOf(task);
    // The two copies cannot go on together if the server is not told.
    if (!client.maySend(activation.spec, [Kind.signal, LARGEST_KEY, ref, address, data]))
      return requestEnd(activation, 'overLimit');
    const open = client.openKey(activation.spec, ref);
    const { key } = open;
    open.ref = ref;
    client.send([Kind.signal, key, ref, address, data]);
    if (then) this.world.inFrame(key, this.world.running, then);
  }

  /**
   * An end by a timer or a cancel lies in no prediction window, so this opens one. Its signal is for no task: the server
   * keeps it queued, and answers it in the same message that tells of its own copy's end.
   */
  predictEnd(work: () => void): void {
    const { client, activation, ref, world } = this;
    if (this.state.orphaned) return;
    if (client.keys.get(world.key)?.replica.asc === activation.asc) return work();
    if (!client.maySend(activation.spec, [Kind.signal, LARGEST_KEY, ref, AT_END, null])) return;
    const open = client.openKey(activation.spec, ref);
    open.purpose = 'end';
    client.send([Kind.signal, open.key, ref, AT_END, null]);
    world.inFrame(open.key, world.running, work);
  }

  commitChecked(refusal: Refusal | undefined): void {
    const window = this.client.keys.get(this.world.key);
    if (!refusal && window?.ref === this.ref) window.paid = true;
  }

  deliver(): void {
    this.signals.deliver();
  }

  ended(): void {
    const { client, activation, ref } = this;
    const { cause, cancelled, key } = activation.outcome!;
    const tells = { always: true, ifAllowed: this.mayEnd, inWindow: key !== 0, never: false }[
      endCauses[cause].clientTells
    ];
    client.twins.delete(ref);
    this.signals.drop();
    if (this.state.orphaned) return;
    if (activation.effects && !client.keys.has(client.world.key))
      client.leftovers.set(activation.spec, [...activation.effects]);
    client.send(
      tells ? [Kind.end, ref, cancelled, toMillis(client.world.clock.now - this.startedAt)] : [Kind.left, ref],
    );
  }
}
