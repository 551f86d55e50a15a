import type { AnyActorRef, AnyEventObject, AnyMachineSnapshot } from 'xstate';
import { ACTIVATE, activeNodeOf, CANCEL, END, LIFECYCLE_PREFIX } from '../../machines/ability-lifecycle.js';
import { ChartRunner } from '../../machines/xstate/chart-runner.js';
import {
  createDrivenActor,
  inspect,
  isInspected,
  parentOf,
  publish,
  retire,
  setSnapshot,
  snapshotOf,
} from '../../machines/xstate/internals.js';
import { isComplete, outputOf } from '../../machines/xstate/nest-chart.js';
import { deepCopy } from '../../validation/json.js';
import { activate } from '../activation/activate.js';
import { cancelActivation, mayEnd } from '../activation/cancel.js';
import { abort, finishEnd, markFinished, requestEnd } from '../activation/end.js';
import { removeSpec } from '../grants/grant.js';
import { plainCall, type Activation, type Mail } from '../state/activation.js';
import { handleEvent } from '../state/ports.js';
import type { Spec } from '../state/spec.js';
import { forgetChild, stopChildren, stopUnstarted } from './children.js';

const activateEvent = { type: ACTIVATE };
const freshActivateEvent = { type: ACTIVATE, fresh: true };
const endEvent = { type: END };
const cancelEvent = { type: CANCEL };

/** The actor of an ability, with the mailbox that makes its chart run to completion. */
export class Instance extends ChartRunner {
  readonly actor: AnyActorRef;
  /** The activation that its chart is running. */
  activation: Activation | undefined = undefined;
  /** A retriggered activation that waits for that one to end. */
  successor: Activation | undefined = undefined;
  /** Whether its context has been filled, which `keepContext` does only once. */
  used = false;
  /** Children that the chart has let go of in this step. */
  private released: AnyActorRef[] | undefined = undefined;
  /** The inactive snapshot, held back until `onEnd` has seen the chart as it was. */
  private closed: AnyMachineSnapshot | undefined = undefined;

  constructor(
    readonly spec: Spec,
    id: string,
  ) {
    super();
    const { asc, rules } = spec;
    this.actor = createDrivenActor(rules.lifecycle, id, rules.idle, this, { parent: asc.actor, src: rules.id });
    this.actor.start();
    asc.driver.addChild(this.actor);
  }

  get marked(): boolean {
    return this.activation?.ending !== undefined;
  }

  /** The first step of an activation. */
  enter(activation: Activation): void {
    const { idle, machine, keepContext } = this.spec.rules;
    const keeps = keepContext && this.used;
    const from = keeps ? snapshotOf(this.actor) : idle;
    const given: unknown = machine?.config.context;
    const context = keeps ? from.context : typeof given === 'object' ? deepCopy(given) : undefined;
    this.activation = activation;
    this.used = true;
    setSnapshot(this.actor, { ...from, context: { ...context, ability: activation.api } });
    this.signal(!keeps && typeof given === 'function' ? freshActivateEvent : activateEvent, false);
  }

  /** Runs the chart's exit actions. */
  exit(cancelled: boolean): void {
    this.signal(cancelled ? cancelEvent : endEvent, true);
  }

  /** Becomes inactive, even if the chart could not be left in good order. */
  vacate(): void {
    const { context, historyValue } = this.closed ?? snapshotOf(this.actor);
    const event = this.activation!.ending!.cancelled ? cancelEvent : endEvent;
    this.activation = this.closed = this.released = undefined;
    this.rest();
    publish(this.actor, { ...this.spec.rules.idle, context, historyValue }, event);
  }

  retire(): void {
    retire(this.actor);
    this.spec.asc.driver.removeChild(this.actor);
  }

  receive(event: AnyEventObject, source: AnyActorRef | undefined): void {
    const { world } = this.spec.asc;
    handleEvent(world, this.actor, event, () => {
      const { activation, spec } = this;
      if (!event.type.startsWith(LIFECYCLE_PREFIX)) this.post({ event, source, key: world.key });
      else if (event.type === ACTIVATE) activate(spec, plainCall);
      else if (activation && event.type === CANCEL) cancelActivation(activation, 'an event');
      else if (activation && event.type === END && mayEnd(activation)) requestEnd(activation, false, true);
    });
  }

  /** An idle chart takes its mail at once, and a busy one when its step is over. */
  post(mail: Mail): void {
    const { activation } = this;
    if (!activation || activation.ending) return;
    (activation.mailbox ??= []).push(mail);
    if (!activation.busy) this.drain();
  }

  drain(): void {
    const activation = this.activation!;
    if (!activation.mailbox?.length) return;
    const { world } = activation.asc;
    const { key, running } = world;
    activation.busy = true;
    world.running = activation;
    for (let mail; !activation.ending && (mail = activation.mailbox.shift());) {
      world.key = mail.key;
      if (world.cascade.repeat(activation)) this.open(activation, mail);
      else requestEnd(activation, true, true, 'a runaway cascade');
    }
    world.key = key;
    world.running = running;
    activation.busy = false;
    if (activation.ending) finishEnd(activation);
  }

  stop(): void {
    const { spec, actor } = this;
    handleEvent(spec.asc.world, actor, { type: 'xstate.stop' }, () => {
      if (this === spec.instance) removeSpec(spec);
      else if (this.activation) requestEnd(this.activation, false, true);
    });
  }

  contain(error: unknown): void {
    const loops = error instanceof Error && error.message.startsWith('Infinite loop detected');
    abort(this.activation!, loops ? new Error(`${this.spec.label}: ${error.message}`) : error);
  }

  protected release(child: AnyActorRef): void {
    (this.released ??= []).push(child);
  }

  protected stopReleased(): void {
    const { released, activation } = this;
    this.released = undefined;
    // After the mark, tasks stay until the end's own step for them.
    if (released && !activation!.ending) stopChildren(activation!, released);
  }

  protected review(snapshot: AnyMachineSnapshot, event: AnyEventObject): void {
    const { machine, lifecycle } = this.spec.rules;
    const active = activeNodeOf(lifecycle);
    if (machine && isComplete(active, snapshot))
      markFinished(this.activation!, outputOf(machine, active, snapshot, event, this.actor));
  }

  private open(activation: Activation, { event, source }: Mail): void {
    if (source && parentOf(source) === this.actor) {
      // What a child sent is dropped once the state or the activation that owned it is over.
      if (!activation.children.includes(source)) return;
      if (!event || event.type === `xstate.done.actor.${source.id}` || event.type === `xstate.error.actor.${source.id}`)
        forgetChild(activation, source);
    }
    if (!event) return publish(this.actor, snapshotOf(this.actor), { type: 'xstate.stop' });
    const { lifecycle } = this.spec.rules;
    try {
      const unhandled =
        event.type.startsWith('xstate.error.actor') &&
        lifecycle.getTransitionData(snapshotOf(this.actor), event).length === 0;
      if (unhandled) throw event['error'];
    } catch (error) {
      return this.contain(error);
    }
    this.take(event, false);
  }

  private signal(event: AnyEventObject, closing: boolean): void {
    if (isInspected(this.actor))
      inspect({ type: '@xstate.event', sourceRef: this.spec.asc.actor, actorRef: this.actor, event });
    this.take(event, closing);
  }

  private take(event: AnyEventObject, closing: boolean): void {
    const activation = this.activation!;
    const next = this.step(this.spec.rules.lifecycle, event);
    if (closing) this.closed = next;
    else setSnapshot(this.actor, next);
    for (let run; (run = this.deferred.shift());) {
      if (activation.ending) stopUnstarted(activation);
      try {
        run();
      } catch (error) {
        this.contain(error);
      }
    }
    this.stopReleased();
    if (!activation.ending) activation.twin?.deliver();
    if (!closing) publish(this.actor, snapshotOf(this.actor), event);
    activation.asc.world.touch(activation.asc);
  }
}
