import { requestEnd } from '../../asc/activation/end.js';
import { clientMayEnd } from '../../asc/checks/net-policy.js';
import { runInputHook } from '../../asc/input/input.js';
import type { Activation } from '../../asc/state/activation.js';
import type { Twin } from '../../asc/state/ports.js';
import { Timer, toMicros } from '../../kernel/timer.js';
import type { TaskRun } from '../../tasks/task-run.js';
import type { Json } from '../../validation/json.js';
import { Kind, type Ref } from '../messages.js';
import { addressOf, SignalQueue, type Signal } from '../signal-queue.js';
import type { Peer } from './peer.js';

/** A client's copy usually ends a moment before the server's. After this long, it is taken to have gone its own way. */
const GRACE_MS = 1000;

/** The server's side of an activation that also runs on its controlling client. */
export class ServerTwin implements Twin {
  readonly side = 'server';
  follows = false;
  readonly accepted = true;
  /** In microseconds. */
  readonly startedAt: number;
  readonly signals: SignalQueue;
  /** `left` while the client's copy is over and the grace runs, and `alone` after it. */
  company: 'paired' | 'left' | 'alone' | 'disconnected' = 'paired';
  /** Whether the client has ended a task with no result, which may leave the chart with nothing to wait for. */
  private cutShort = false;
  private readonly grace = new Timer<ServerTwin>(this, (twin: ServerTwin) => twin.goOnAlone('alone'));

  constructor(
    readonly peer: Peer,
    readonly activation: Activation,
    readonly ref: Ref,
  ) {
    this.startedAt = activation.asc.world.clock.now;
    this.signals = new SignalQueue(activation, peer.server.backlog);
    peer.twins.set(ref, this);
  }

  signal(task: string, data: Json, then?: () => void): void {
    if (this.company === 'paired') this.peer.notify([Kind.signal, this.ref, addressOf(task), data]);
    then?.();
  }

  receive(signal: Signal): void {
    this.cutShort ||= signal.data === 'end';
    if (signal.task !== '') return this.signals.add(signal);
    const { activation } = this;
    const { world } = activation.asc;
    world.key = signal.key;
    activation.spec.inputPressed = signal.data === true;
    runInputHook(activation, signal.data === true);
    world.key = 0;
    signal.done?.();
  }

  deliver(): void {
    this.signals.deliver();
    if (this.company === 'alone' || this.company === 'disconnected') this.cancelIfStranded();
  }

  clientLeft(): void {
    if (this.company !== 'paired') return;
    const { clock } = this.activation.asc.world;
    this.company = 'left';
    clock.schedule(this.grace, clock.now + toMicros(GRACE_MS));
  }

  goOnAlone(company: 'alone' | 'disconnected'): void {
    const { asc } = this.activation;
    this.company = company;
    asc.world.clock.cancel(this.grace);
    asc.world.touch(asc);
    this.cancelIfStranded();
  }

  ended(): void {
    const { peer, ref, activation } = this;
    const { replicate, cancelled } = activation.ending!;
    activation.asc.world.clock.cancel(this.grace);
    peer.twins.delete(ref);
    this.signals.drop();
    if (replicate && this.company === 'paired') peer.notify([Kind.end, ref, cancelled]);
    peer.requests.retrySoon();
  }

  /**
   * Nothing more will come from the client, so a wait for it would last for ever. While it is connected, a timer may
   * still end the wait, and its leaving must not do what its cancel may not.
   */
  private cancelIfStranded(): void {
    const { activation, company } = this;
    const tasks = activation.tasks as TaskRun[];
    if (activation.mailbox?.length) return;
    const holding = activation.spec.inputPressed && activation.rules.onInputReleased !== undefined;
    const timed = activation.timers?.length || tasks.some((task) => task.timers?.length);
    const listens = tasks.some((task) => task.inputs !== undefined || task.rules.receive !== undefined);
    const waits = holding || listens || (this.cutShort && !timed);
    const mayEnd = clientMayEnd(activation.rules) && activation.cancellable;
    if (waits && (company === 'disconnected' || (mayEnd && !timed)))
      requestEnd(activation, true, true, 'the loss of its client');
  }
}
