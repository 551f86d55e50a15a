import type { Activation, RunningTask } from '../../asc/state/activation.js';
import { endCauses } from '../../asc/state/end-causes.js';
import type { AscWorld } from '../../asc/state/ports.js';
import type { Refusal } from '../../asc/state/refusal.js';
import type { ClientView, Reply, Twin } from '../../asc/state/side.js';
import type { Spec } from '../../asc/state/spec.js';
import { toMicros } from '../../kernel/timer.js';
import { runLifecycle } from '../../machines/lifecycle-table.js';
import { serverTwinLifecycle } from '../../machines/twin-lifecycles.js';
import { judgeAim } from '../../tasks/claims/judge-aim.js';
import type { TaskRun } from '../../tasks/task-run.js';
import type { Json } from '../../validation/json.js';
import { perform } from '../../world/serving/server-actions.js';
import { askTwin, inHook, recordedView } from '../../world/serving/server-hooks.js';
import { ServerTimer } from '../../world/serving/server-timer.js';
import { Kind, type Ref } from '../messages.js';
import { clientMayEnd } from '../../asc/checks/net-policy.js';
import { addressOf, SignalQueue, type Signal } from '../signal-queue.js';
import type { Peer } from './peer.js';
import { redactRefusal } from './redaction.js';
import { ReplyDeadlines } from './reply-deadlines.js';

/** A client's copy usually ends a moment before the server's. After this long, it is taken to have gone its own way. */
const GRACE_MS = 1000;

/** Whether any activation of a spec waits for a lost client to come back. */
export const awaitsClient = ({ activations }: Spec): boolean =>
  activations.some(({ twin }) => twin instanceof ServerTwin && twin.state.away);

/** The server's side of an activation that also runs on its controlling client. */
export class ServerTwin implements Twin {
  private static readonly run = runLifecycle<ServerTwin>({
    startGrace: ({ world: { clock }, grace }: ServerTwin) => grace.start(clock.now + toMicros(GRACE_MS)),
    goOnAlone(twin) {
      twin.grace.stop();
      perform(twin.world, 'touch', twin.activation);
      twin.cancelIfStranded();
    },
    awaitReturn(twin) {
      const { clock } = twin.world;
      twin.grace.start(clock.now + toMicros(twin.peer.options.grace ?? 0));
      // The client has undone these inputs, and can send no reply.
      twin.signals.drop();
      twin.deadlines().pause();
    },
    noteExpiry: (twin) => void (twin.lossCause = 'graceExpired'),
    pairAgain(twin) {
      twin.grace.stop();
      twin.signals.drop();
      twin.replies?.resume();
      twin.lossCause = 'clientLost';
      twin.cutShort = false;
      twin.resumed = true;
    },
  });

  readonly side = 'server';
  readonly mayEnd = true;
  readonly takesInput = false;
  readonly accepted = true;
  readonly judgeAim = judgeAim;
  serverIsAhead = false;
  state = serverTwinLifecycle.initial;
  /** In microseconds. */
  readonly startedAt: number;
  readonly signals: SignalQueue;

  /** Whether the client has ended a task with no result, which may leave the chart with nothing to wait for. */
  private cutShort = false;
  /** Whether the client was given its copy on joining. It may be unable to run that. */
  private resumed = false;
  /** Whether `lastView` dates from an earlier connection. */
  private viewIsOld = false;
  private lossCause: 'clientLost' | 'graceExpired' = 'clientLost';
  private readonly grace: ServerTimer;
  private replies: ReplyDeadlines | undefined = undefined;

  constructor(
    public peer: Peer,
    readonly activation: Activation,
    public ref: Ref,
    private lastView: ClientView | undefined,
  ) {
    this.startedAt = activation.world.clock.now;
    this.grace = new ServerTimer(activation.world, () => this.move('graceOver'));
    this.signals = new SignalQueue(activation, peer.server.backlog);
    peer.twins.set(ref, this);
  }

  /** Gives a twin to an activation that began with no client. It waits to be resumed, as after a drop. */
  static unpaired(peer: Peer, activation: Activation): ServerTwin {
    const twin = new ServerTwin(peer, activation, -activation.id, undefined);
    perform(activation.world, 'pair', activation, twin);
    twin.move('drop');
    return twin;
  }

  get world(): AscWorld {
    return this.activation.world;
  }

  get label(): string {
    return `${this.activation.label}, on the server`;
  }

  /** After a resume, the old connection's view stands in until the new one's lag is known. */
  get view(): ClientView | undefined {
    const view = (this.viewIsOld && this.peer.sight?.expectedView(this.activation.asc.api)) || this.lastView;
    return askTwin(this.activation, 'rewinds', () => view !== undefined) ? recordedView(this.world, view!) : undefined;
  }

  set view(view: ClientView | undefined) {
    this.lastView = view;
    this.viewIsOld = false;
  }

  get holdTime(): number {
    return askTwin(this.activation, 'holdTime', () => (this.state.paired ? this.peer.limits.holdTime : 0));
  }

  get awaitsReturn(): boolean {
    return askTwin(this.activation, 'awaitsReturn', () => this.state.away);
  }

  move(event: keyof ServerTwin['state']['on']): void {
    const { spec } = this.activation;
    const { away } = this.state;
    ServerTwin.run(this, event);
    // A button stays down while its client may come back.
    if (away && this.state.disconnected && !awaitsClient(spec)) perform(this.world, 'release', spec);
  }

  /** Pairs it with the copy that a new connection has been sent. */
  resume(peer: Peer): void {
    this.peer.twins.delete(this.ref);
    this.peer = peer;
    this.ref = -this.activation.id;
    this.viewIsOld = this.lastView !== undefined;
    peer.twins.set(this.ref, this);
    this.move('resume');
  }

  owedReplies(): [RunningTask, Reply][] {
    return this.replies?.list() ?? [];
  }

  signal(task: string, data: Json, then?: () => void): void {
    if (this.state.paired) this.peer.notify([Kind.signal, this.ref, addressOf(task), data]);
    then?.();
  }

  clientSees(id: string): boolean {
    return askTwin(this.activation, 'clientSees', () => !this.peer.isHidden(id), id);
  }

  expectReply(task: RunningTask, which: Reply): void {
    inHook(this.world, 'expectReply', () => this.deadlines().expect(task, which));
  }

  replied(task: RunningTask): void {
    inHook(this.world, 'replied', () => this.deadlines().replied(task));
  }

  giveUpOnReply(): void {
    inHook(this.world, 'giveUpOnReply', () => perform(this.world, 'end', this.activation, 'replyTimeout'));
  }

  commitChecked(refusal: Refusal | undefined): void {
    if (!refusal) return;
    const { peer, ref, world, activation } = this;
    peer.undone.tell(peer.ownKey(world.key), ref, redactRefusal(peer, activation.spec, undefined, refusal), true);
  }

  targetRefused(): void {
    const { peer, ref, world } = this;
    peer.undone.tell(peer.ownKey(world.key), ref, { reason: 'targetRefused', tags: [] }, false);
  }

  receive(signal: Signal): void {
    this.cutShort ||= signal.data === 'end';
    if (signal.task !== '') return this.signals.add(signal);
    const { activation, world } = this;
    signal.prepare?.();

    world.inFrame(signal.key, world.running, () => perform(world, 'input', activation, signal.data === true));
    signal.done?.(true);
  }

  deliver(): void {
    inHook(this.world, 'deliver', () => {
      this.signals.deliver();
      if (this.state.solitary) this.cancelIfStranded();
    });
  }

  ended(): void {
    inHook(this.world, 'ended', () => this.release());
  }

  private release(): void {
    const { peer, ref, activation } = this;
    const { cause, cancelled } = activation.outcome!;
    this.grace.stop();
    this.replies?.clear();
    peer.twins.delete(ref);
    const { reason, tags } = peer.undone.noteEnd(ref, activation);
    this.signals.drop();
    if (endCauses[cause].serverTells && this.state.paired)
      peer.notify(cause === 'failedCommit' ? [Kind.end, ref, cancelled, reason, tags] : [Kind.end, ref, cancelled]);
    peer.requests.retrySoon();
  }

  private deadlines(): ReplyDeadlines {
    return (this.replies ??= new ReplyDeadlines(this.activation, this.peer.limits.replyTimeout));
  }

  /**
   * Nothing more will come from the client, so a wait for it would last for ever. While it is connected, a timer may
   * still end the wait, and its leaving must not do what its cancel may not.
   */
  private cancelIfStranded(): void {
    const { activation, state } = this;
    const tasks = activation.tasks as TaskRun[];
    if (activation.mailbox?.length) return;
    const holding = activation.spec.inputPressed && activation.rules.onInputReleased !== undefined;
    const timed = activation.timers?.length || tasks.some((task) => task.timers?.length);
    const listens = tasks.some((task) => task.inputs !== undefined || task.rules.receive !== undefined);
    const waits = holding || listens || (this.cutShort && !timed);
    const mayEnd = clientMayEnd(activation.rules) && activation.cancellable;
    if (waits && (state.disconnected || this.resumed || (mayEnd && !timed)))
      perform(this.world, 'end', activation, this.lossCause);
  }
}
