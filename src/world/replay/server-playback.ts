import type { GameplayEvent } from '../../api/ability-types.js';
import type { Activation } from '../../asc/state/activation.js';
import { eventFrom } from '../../asc/state/event-payload.js';
import { noTwin, type ClientView, type Twin } from '../../asc/state/side.js';
import type { Spec } from '../../asc/state/spec.js';
import type { Timer } from '../../kernel/timer.js';
import { judgeAim } from '../../tasks/claims/judge-aim.js';
import type { TaskRun } from '../../tasks/task-run.js';
import { fail } from '../../validation/checks.js';
import { createServedSide } from '../serving/served-side.js';
import { serverActions, type ServerAction } from '../serving/server-actions.js';
import { askTwin, recordedView } from '../serving/server-hooks.js';
import { ServerTimer } from '../serving/server-timer.js';
import type { ServerHook } from '../serving/server-watcher.js';
import type { WorldState } from '../world-state.js';
import type { ServedRecord, ServerStep } from './recording-format.js';
import { HookCounter, type ActionTarget } from './server-recorder.js';

/** Stands in for the server in a replay: in each hook it does what the server did there. */
export class ServerPlayback {
  private readonly side = createServedSide();
  private readonly hooks = new HookCounter();
  /** What is left of the call in progress, by hook. */
  private readonly steps = new Map<string | undefined, ServerStep[]>();
  private readonly timers = new Map<number, ServerTimer>();
  private readonly timerIds = new WeakMap<Timer, number>();
  private readonly view: ClientView;

  constructor(
    private readonly world: WorldState,
    private readonly run: (step: ServerStep) => void,
  ) {
    this.view = recordedView(world, { spatialAt: () => world.api.spatial, showsDestroyed: () => false });
    world.side = Object.assign(this.side, {
      begin: (activation: Activation, _request: unknown, start: (activation: Activation) => void) => {
        const isShared = activation.asc.control === 'remote' && activation.rules.netExecution !== 'serverOnly';
        if (isShared) activation.twin = this.twinFor(activation);
        start(activation);
      },
    });
    world.watch({
      ascCreated: () => this.answer('ascCreated'),
      tickEnded: () => this.answer('tickEnded'),
      worldDestroyed: () => this.answer('worldDestroyed'),
    });
  }

  readonly idOf = (timer: Timer): number => this.timerIds.get(timer)!;

  /** Runs when the world's records are back, and before its tasks resume. */
  restore({ remote, rewound, timers }: ServedRecord): void {
    const { world } = this;
    for (const id of remote) serverActions.control(world, id, true);
    for (const { records } of world.features.values())
      for (const id of rewound) if (records.has(id)) records.get(id)!.view = this.view;
    for (const [id, exact, order] of timers) world.clock.schedule(this.timer(id), exact, order);
  }

  beginCall(steps: readonly ServerStep[] = []): void {
    this.hooks.reset();
    this.steps.clear();
    for (const step of steps) {
      if (!this.steps.has(step.hook)) this.steps.set(step.hook, []);
      this.steps.get(step.hook)!.push(step);
    }
  }

  /** Takes the steps that belong to no hook. */
  endCall(): void {
    if (this.steps.has(undefined)) this.world.call(() => this.takeSteps(undefined));
    this.steps.clear();
  }

  act({ name, on }: ServerStep, [first, ...rest]: unknown[]): void {
    if (!Object.hasOwn(serverActions, name)) fail('replay', `a server has no action "${name}".`);
    const target = this.find((on ?? {}) as ActionTarget);
    let given = first;
    if (name === 'pair') given = this.twinFor(target as Activation);
    else if (name === 'check' || name === 'activate') {
      const { event } = first as { event?: GameplayEvent };
      given = { origin: 'peer', event: event && eventFrom((target as Spec).asc, event) };
    }
    Reflect.apply(serverActions[name as ServerAction], undefined, [target, given, ...rest]);
  }

  private answer(hook: ServerHook): void {
    if (this.steps.size > 0) this.takeSteps(this.hooks.next(hook));
  }

  private takeSteps(hook: string | undefined): void {
    for (const step of this.steps.get(hook) ?? []) this.run(step);
  }

  private find({ asc: id, spec, activation, task, timer }: ActionTarget): unknown {
    if (timer !== undefined) return this.timer(timer);
    if (id === undefined) return this.world;
    const asc = this.world.find(id);
    const running = [...(asc?.activations ?? [])].find((each) => each.id === activation);
    const found =
      spec !== undefined
        ? asc?.specsByHandle.get(spec)
        : task !== undefined
          ? running?.tasks.find((each) => (each as TaskRun).serial === task)
          : running;
    return found ?? fail('replay', `ASC "${id}" no longer has what the server acted on.`);
  }

  private timer(id: number): ServerTimer {
    if (!this.timers.has(id)) {
      const timer = new ServerTimer(this.world, () => this.answer('timer'));
      this.timers.set(id, timer);
      this.timerIds.set(timer, id);
    }
    return this.timers.get(id)!;
  }

  /** Its own answers count only once a replay has diverged, and the recording has none. */
  twinFor(activation: Activation): Twin {
    const { view } = this;
    return {
      ...noTwin,
      side: 'server',
      takesInput: false,
      judgeAim,
      get view() {
        return askTwin(activation, 'rewinds', () => false) ? view : undefined;
      },
      get holdTime() {
        return askTwin(activation, 'holdTime', () => 0);
      },
      get awaitsReturn() {
        return askTwin(activation, 'awaitsReturn', () => false);
      },
      clientSees: (id) => askTwin(activation, 'clientSees', () => true, id),
      expectReply: () => this.answer('expectReply'),
      replied: () => this.answer('replied'),
      giveUpOnReply: () => this.answer('giveUpOnReply'),
      deliver: () => this.answer('deliver'),
      ended: () => this.answer('ended'),
    };
  }
}
