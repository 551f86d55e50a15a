import type { AnyActorRef, AnyEventObject, AnyMachineSnapshot } from 'xstate';
import { remove } from '../../kernel/lists.js';
import {
  abilityLifecycle,
  ACTIVATE,
  activeNodeOf,
  CANCEL,
  END,
  LIFECYCLE_PREFIX,
} from '../../machines/ability-lifecycle.js';
import { ChartRunner } from '../../machines/xstate/chart-runner.js';
import { isEndlessLoop, reports, stopEvent } from '../../machines/xstate/conventions.js';
import { createDrivenActor, inspect, isInspected, retire } from '../../machines/xstate/driven-actor.js';
import { nodesOf, parentOf, publish, setLogic, setSnapshot, snapshotOf } from '../../machines/xstate/internals.js';
import { isComplete, outputOf } from '../../machines/xstate/nest-chart.js';
import { deepCopy } from '../../validation/json.js';
import { activate } from '../activation/activate.js';
import { abort, moveActivation, requestEnd, takeTurn } from '../activation/end.js';
import { removeSpec } from '../grants/spec-moves.js';
import type { AbilityRules } from '../state/ability-rules.js';
import { plainCall, type Activation, type Ending, type Mail } from '../state/activation.js';
import { handleEvent, type Body } from '../state/ports.js';
import type { Spec } from '../state/spec.js';
import { clearChartTimers } from './chart-timers.js';
import { stopAllChildren, stopChildren, stopUnstarted } from './children.js';

const activateEvent = { type: ACTIVATE };
const freshActivateEvent = { type: ACTIVATE, fresh: true };
const endEvent = { type: END };
const cancelEvent = { type: CANCEL };
const activeWithoutChart = abilityLifecycle.resolveState({ value: 'active', context: {} }) as AnyMachineSnapshot;

/** The actor of an ability, with the mailbox that makes its chart run to completion. */
export class Instance extends ChartRunner implements Body {
  activation: Activation | undefined = undefined;
  successor: Activation | undefined = undefined;
  used = false;
  /** The definition whose chart it runs. After a `redefine` it lags behind its spec's until the cast is over. */
  private rules: AbilityRules;
  /** The arguments of an `adopt` that waits for the cast to be over. */
  adopting: Parameters<Body['adopt']> | undefined = undefined;
  private made: AnyActorRef | undefined = undefined;
  /** Children that the chart has let go of in this step. */
  private released: AnyActorRef[] | undefined = undefined;
  /** The inactive snapshot, held back until `onEnd` has seen the chart as it was. */
  private closed: AnyMachineSnapshot | undefined = undefined;

  constructor(
    readonly spec: Spec,
    readonly id: string,
  ) {
    super();
    this.rules = spec.rules;
    spec.asc.driver.addChild(this);
  }

  get actor(): AnyActorRef {
    if (this.made) return this.made;
    const {
      rules,
      spec: { asc },
    } = this;
    this.made = createDrivenActor(rules.lifecycle, this.id, rules.idle, this, { parent: asc.actor, src: rules.id });
    this.made.start();
    return this.made;
  }

  get marked(): boolean {
    return this.activation?.state.active === false;
  }

  enter(activation: Activation): void {
    const { idle, machine, keepContext } = this.rules;
    const keeps = keepContext && this.used;
    const from = keeps ? snapshotOf(this.actor) : idle;
    const given: unknown = machine?.config.context;
    const context = keeps ? from.context : typeof given === 'object' ? deepCopy(given) : undefined;
    this.activation = activation;
    this.used = true;
    setSnapshot(this.actor, { ...from, context: { ...context, ability: activation.api } });
    this.signal(!keeps && typeof given === 'function' ? freshActivateEvent : activateEvent, false);
  }

  exit(cancelled: boolean): void {
    this.signal(cancelled ? cancelEvent : endEvent, true);
  }

  clearTimers(activation: Activation): void {
    clearChartTimers(activation);
  }

  stopChildren(activation: Activation): void {
    stopAllChildren(activation);
  }

  restore(snapshot?: AnyMachineSnapshot, activation?: Activation): void {
    this.activation = activation;
    this.used = snapshot !== undefined;
    this.finished = activation && 'unknown';
    setSnapshot(this.actor, snapshot ?? this.rules.idle);
  }

  vacate(): void {
    const { context, historyValue } = this.closed ?? snapshotOf(this.actor);
    const event = this.activation!.outcome!.cancelled ? cancelEvent : endEvent;
    this.activation = this.closed = this.released = undefined;
    this.rest();
    publish(this.actor, { ...this.rules.idle, context, historyValue }, event);
    const { adopting } = this;
    this.adopting = undefined;
    if (adopting) this.adopt(...adopting);
  }

  adopt(rules: AbilityRules, keep: (old: AnyMachineSnapshot, spec: Spec) => AnyMachineSnapshot | undefined): void {
    if (this.activation) return void (this.adopting = [rules, keep]);
    const kept =
      this.used && this.rules.keepContext && rules.keepContext ? keep(snapshotOf(this.actor), this.spec) : undefined;
    this.rules = rules;
    if (!this.made) return;
    setLogic(this.made, rules.lifecycle);
    this.restore(kept);
  }

  retire(outcome?: Ending): void {
    if (this.made) retire(this.made, outcome?.cause === 'finished' ? outcome : undefined);
    this.spec.asc.driver.removeChild(this);
  }

  receive(event: AnyEventObject, source: AnyActorRef | undefined): void {
    const { world } = this.spec.asc;
    handleEvent(world, this.actor, event, () => {
      const { activation, spec } = this;
      if (activation && (event.type === CANCEL || event.type === stopEvent.type)) requestEnd(activation, 'cancelEvent');
      else if (!event.type.startsWith(LIFECYCLE_PREFIX)) this.post(event, source);
      else if (event.type === ACTIVATE) activate(spec, plainCall);
      else if (activation && event.type === END && activation.twin.mayEnd) requestEnd(activation, 'ended');
    });
  }

  post(event: AnyEventObject | undefined, source: AnyActorRef | undefined): void {
    const { activation } = this;
    if (!activation?.state.active) return;
    const { world, finishedEarly } = activation;
    let { key } = world;
    if (finishedEarly && finishedEarly.source === source) {
      key = finishedEarly.key;
      activation.finishedEarly = undefined;
    }
    (activation.mailbox ??= []).push({ event, source, key, lineage: world.cascade.lineage });
    if (activation.state.idle) this.drain();
  }

  drain(): void {
    const activation = this.activation!;
    if (!activation.mailbox?.length) return;
    moveActivation(activation, 'step');
    for (let mail; activation.state.active && (mail = activation.mailbox.shift());)
      if (takeTurn(activation, mail.lineage))
        activation.world.inFrame(mail.key, activation, (next: Mail) => this.open(activation, next), mail);
    moveActivation(activation, 'stepped');
  }

  stop(): void {
    const { spec, actor } = this;
    handleEvent(spec.asc.world, actor, stopEvent, () => {
      if (this === spec.instance) removeSpec(spec);
      else if (this.activation) requestEnd(this.activation, 'removed');
    });
  }

  contain(error: unknown): void {
    abort(this.activation!, isEndlessLoop(error) ? new Error(`${this.spec.label}: ${error.message}`) : error);
  }

  protected release(child: AnyActorRef): void {
    (this.released ??= []).push(child);
  }

  protected stopReleased(): void {
    const { released, activation } = this;
    this.released = undefined;
    // Once an end has been asked for, tasks are left to `releaseTasks`, which runs after the exit actions and `onEnd`.
    if (released && activation!.state.active) stopChildren(activation!, released);
  }

  protected review(snapshot: AnyMachineSnapshot, event: AnyEventObject): void {
    const { machine, lifecycle } = this.rules;
    const active = activeNodeOf(lifecycle);
    if (machine && isComplete(active, snapshot))
      requestEnd(this.activation!, 'finished', undefined, outputOf(machine, active, snapshot, event, this.actor));
  }

  private open(activation: Activation, { event, source }: Mail): void {
    if (source && parentOf(source) === this.actor) {
      // What a child sent is dropped once the state or the activation that owned it is over.
      if (!activation.children.includes(source)) return;
      if (!event || reports(event, 'done', source) || reports(event, 'error', source)) {
        remove(activation.children, source);
        this.forget(source);
      }
    }
    if (!event) return publish(this.actor, snapshotOf(this.actor), stopEvent);
    this.take(event, false);
  }

  private signal(event: AnyEventObject, closing: boolean): void {
    if (!isInspected(this.actor)) return this.take(event, closing, this.foreseen(closing));
    inspect({ type: '@xstate.event', sourceRef: this.spec.asc.actor, actorRef: this.actor, event });
    this.take(event, closing);
  }

  /** Where a step of the lifecycle leads, if it has no action to run and no history to keep, and so needs no interpreter. */
  private foreseen(closing: boolean): AnyMachineSnapshot | undefined {
    const { machine, keepContext } = this.rules;
    const snapshot = snapshotOf(this.actor);
    if (!closing) return machine ? undefined : { ...activeWithoutChart, context: snapshot.context };
    return keepContext ||
      nodesOf(snapshot).some(({ config }) => config.exit !== undefined || config.after !== undefined)
      ? undefined
      : snapshot;
  }

  private take(event: AnyEventObject, closing: boolean, foreseen?: AnyMachineSnapshot): void {
    const activation = this.activation!;
    const next = foreseen ?? this.step(this.rules.lifecycle, event);
    if (closing) this.closed = next;
    else setSnapshot(this.actor, next);
    for (let run; (run = this.deferred.shift());) {
      if (!activation.state.active) stopUnstarted(activation);
      try {
        run();
      } catch (error) {
        this.contain(error);
      }
    }
    this.stopReleased();
    if (activation.state.active) activation.twin.deliver();
    if (!closing) publish(this.actor, snapshotOf(this.actor), event);
    activation.world.touch(activation.asc);
  }
}
