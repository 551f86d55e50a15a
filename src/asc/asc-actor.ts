import {
  createActor,
  transition,
  type AnyActorRef,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type InspectionEvent,
} from 'xstate';
import { commandFields, type CommandName } from '../api/asc-commands.js';
import { toMicros } from '../kernel/timer.js';
import { ascMachine } from '../machines/asc-machine.js';
import {
  createDrivenActor,
  inspect,
  isWatched,
  publish,
  retire,
  setSnapshot,
  snapshotOf,
  type Driver,
  type SystemHost,
} from '../machines/xstate/internals.js';
import { fail, finite } from '../validation/checks.js';
import { isDefinition } from '../validation/definition.js';
import { didYouMean } from '../validation/suggest.js';
import { requestEnd } from './activation/end.js';
import { addChartTimer, clearChartTimers } from './actors/chart-timers.js';
import { activationBehind, adoptChild, childStopped } from './actors/children.js';
import { ascCommands } from './asc-commands.js';
import type { AscState } from './state/asc-state.js';
import { handleEvent } from './state/ports.js';

type Move = '@asc.avatarSet' | '@asc.avatarCleared' | '@asc.destroy';

/** The chart has no context, so its few snapshots are worked out once and shared by every ASC. */
const unborn: AnyMachineSnapshot = createActor(ascMachine).getSnapshot();
const after = (snapshot: AnyMachineSnapshot, type: Move): AnyMachineSnapshot =>
  transition(ascMachine, snapshot as never, { type })[0];
const ready = after(unborn, '@asc.avatarSet');
const reachedBy: Record<Move, AnyMachineSnapshot> = {
  '@asc.avatarSet': ready,
  '@asc.avatarCleared': after(ready, '@asc.avatarCleared'),
  '@asc.destroy': after(ready, '@asc.destroy'),
};
const childrenChanged = { type: '@asc.childrenChanged' };

/** An ASC's actor: the root of its own XState system, and the parent of its ability instances. */
export class AscActor implements Driver, SystemHost {
  readonly actor: AnyActorRef;
  private readonly children = new Set<AnyActorRef>();
  /** Whether the snapshot's `children` are behind. They catch up when they are read, so that a cast does not copy them. */
  private stale = false;

  constructor(private readonly asc: AscState) {
    this.actor = createDrivenActor(ascMachine, asc.id, asc.avatar === null ? unborn : ready, this, { host: this });
  }

  get inspectors(): readonly ((event: InspectionEvent) => void)[] {
    return this.asc.world.inspectors;
  }

  inspectorAdded(): void {
    this.asc.inspectedAlone = true;
  }

  get instances(): number {
    return this.children.size;
  }

  move(type: Move): void {
    const event = { type };
    inspect({ type: '@xstate.event', sourceRef: undefined, actorRef: this.actor, event });
    this.refresh();
    publish(this.actor, { ...reachedBy[type], children: snapshotOf(this.actor).children }, event);
  }

  addChild(child: AnyActorRef): void {
    this.children.add(child);
    this.noteChildren();
  }

  removeChild(child: AnyActorRef): void {
    this.children.delete(child);
    this.noteChildren();
  }

  refresh(): void {
    if (!this.stale) return;
    this.stale = false;
    setSnapshot(this.actor, {
      ...snapshotOf(this.actor),
      children: Object.fromEntries(Array.from(this.children, (child) => [child.id, child])),
    });
  }

  /** Shows inspectors a call of a method as the event that it equals. */
  showCommand(type: CommandName, args: readonly unknown[]): void {
    const event: AnyEventObject = { type };
    commandFields[type].forEach(
      (name, index) => (event[name] = isDefinition(args[index]) ? args[index].id : args[index]),
    );
    inspect({ type: '@xstate.event', sourceRef: undefined, actorRef: this.actor, event });
  }

  /** A command decides at once, so there is no mailbox. A mistake in one is reported, since `send` has no caller to tell. */
  receive(event: AnyEventObject): void {
    const { asc } = this;
    const { type, ...given } = event;
    if (type.startsWith('xstate.')) return;
    handleEvent(asc.world, this.actor, event, () => {
      try {
        if (!Object.hasOwn(commandFields, type))
          fail(asc.label, `unknown command "${type}".${didYouMean(type, Object.keys(commandFields))}`);
        const fields: readonly string[] = commandFields[type as CommandName];
        const stray = Object.keys(given).find((name) => !fields.includes(name));
        if (stray)
          fail(asc.label, `the command "${type}" has no field "${stray}". It takes: ${fields.join(', ') || 'none'}.`);
        (ascCommands[type as CommandName] as (asc: AscState, ...args: unknown[]) => unknown)(
          asc,
          ...fields.map((name) => event[name]),
        );
      } catch (error) {
        asc.world.report(error, asc);
      }
    });
  }

  stop(): void {
    this.asc.api.destroy();
  }

  retire(): void {
    this.stale = false;
    retire(this.actor);
  }

  shield(run: () => void): void {
    try {
      run();
    } catch (error) {
      this.asc.world.report(error, this.asc);
    }
  }

  adopt(actor: AnyActorRef, parent: AnyActorRef): void {
    adoptChild(actor, parent);
  }

  /** A child chart runs on XState's own mailbox, which would loop for ever. */
  childStepped(actor: AnyActorRef): void {
    const activation = activationBehind(actor);
    if (!activation || this.asc.world.cascade.repeat(activation)) return;
    requestEnd(activation, true, true, 'a runaway cascade');
    fail(activation.label, `its child "${actor.id}" never settled.`);
  }

  schedule(
    source: AnyActorRef,
    target: AnyActorRef,
    event: AnyEventObject,
    delay: number,
    id: string | undefined,
  ): void {
    const activation = activationBehind(source);
    if (!activation || activation.ending) return;
    const ms = Number.isFinite(delay)
      ? Math.max(0, delay)
      : finite(delay, activation.label, `the delay of "${event.type}"`);
    addChartTimer({ activation, source, target, event, id }, this.asc.world.clock.now + toMicros(ms));
  }

  cancel(source: AnyActorRef, id: string): void {
    const activation = activationBehind(source);
    if (activation) clearChartTimers(activation, (record) => record.source === source && record.id === id);
  }

  cancelAll(actor: AnyActorRef): void {
    const activation = activationBehind(actor);
    if (!activation) return;
    clearChartTimers(activation, (record) => record.source === actor);
    childStopped(activation, actor);
  }

  private noteChildren(): void {
    this.stale = true;
    if (!isWatched(this.actor)) return;
    this.refresh();
    publish(this.actor, snapshotOf(this.actor), childrenChanged);
  }
}
