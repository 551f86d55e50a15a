import type { AnyActorRef, AnyEventObject, AnyMachineSnapshot } from 'xstate';
import { isCommand } from '../api/asc-commands.js';
import { ascEventTypes } from '../api/asc-events.js';
import type { AscContext, AscSnapshot } from '../api/asc-snapshot.js';
import type { Subscription } from '../kernel/emitter.js';
import { ascLifecycle } from '../machines/asc-lifecycle.js';
import { isBuiltInName } from '../machines/xstate/conventions.js';
import { createDrivenActor, inspect, isObserved, retire } from '../machines/xstate/driven-actor.js';
import { isStopped, publish, setSnapshot, snapshotOf, type Driver } from '../machines/xstate/internals.js';
import { didYouMean } from '../validation/suggest.js';
import { AscSystem } from './actors/asc-system.js';
import { runCommand } from './asc-commands.js';
import { contextOf } from './asc-context.js';
import { callOf } from './command-events.js';
import type { AscState } from './state/asc-state.js';
import { handleEvent, type AscDriver, type Body } from './state/ports.js';

const settled = { type: '@asc.settled' };
export const takesCommands = (event: AnyEventObject): boolean => isCommand(event?.type);
const takesNothing = (): boolean => false;

/**
 * An ASC's actor: the root of its own XState system, and the parent of its ability instances. The actor is made when it
 * is first needed, and its snapshot is built when it is read, so an ASC that nobody watches pays for neither.
 */
export class AscActor implements Driver, AscDriver {
  private made: AnyActorRef | undefined = undefined;
  private readonly children = new Set<Body>();
  /** The ASC's version that the snapshot shows, or -1 when it is behind for another reason. */
  private shown = -1;
  /** The snapshot that subscribers know. */
  private published: AnyMachineSnapshot | undefined = undefined;

  constructor(private readonly asc: AscState) {}

  get actor(): AnyActorRef {
    if (this.made) return this.made;
    const { asc } = this;
    const host = new AscSystem(asc, () => this.observe());
    this.made = createDrivenActor(ascLifecycle.chart, asc.id, this.withState(asc.state.snapshot), this, { host });
    if (asc.world.snapshotsRead) this.published = this.refresh();
    this.made.start();
    if (asc.state.dismantled) retire(this.made);
    return this.made;
  }

  get instances(): number {
    return this.children.size;
  }

  addChild(child: Body): void {
    this.children.add(child);
    this.shown = -1;
    // An inspector is told of each actor at the moment when it comes to be.
    if (this.asc.observed || this.asc.world.snapshotsRead) void child.actor;
  }

  removeChild(child: Body): void {
    this.children.delete(child);
    this.shown = -1;
  }

  /** Brings the snapshot up to date. It stays the same object unless something in it has changed. */
  refresh(): AnyMachineSnapshot {
    const { asc, actor } = this;
    if (this.shown === asc.version && snapshotOf(actor).value === this.value) return snapshotOf(actor);
    const actors = Array.from(this.children, (child) => child.actor);
    const last = snapshotOf(actor);
    const context = contextOf(asc, last.context as AscContext);
    const known = Object.values(last.children);
    const sameChildren = known.length === actors.length && actors.every((child) => last.children[child.id] === child);
    this.shown = asc.version;
    if (sameChildren && context === last.context && last.value === this.value) return last;
    const children = sameChildren ? last.children : Object.fromEntries(actors.map((child) => [child.id, child]));
    setSnapshot(actor, { ...this.withState(last), context, children });
    return snapshotOf(actor);
  }

  observe(): void {
    if (!this.asc.observed) this.published ??= this.refresh();
    this.asc.observed = true;
  }

  on(type: string, handler: (event: AnyEventObject) => void): Subscription {
    const { asc } = this;
    const types = ascEventTypes.filter((each) => type === '*' || type === each);
    if (types.length === 0) asc.world.warn(`${asc.label} never emits "${type}".${didYouMean(type, ascEventTypes)}`);
    const subscriptions = types.map((each) => asc.events.on(each, handler));
    return { unsubscribe: () => subscriptions.forEach((each) => each.unsubscribe()) };
  }

  showEvent(event: AnyEventObject): void {
    if (this.made) inspect({ type: '@xstate.event', sourceRef: undefined, actorRef: this.made, event });
  }

  publish(): void {
    const { asc, actor } = this;
    if (isStopped(actor)) return;
    asc.observed = isObserved(actor);
    if (!asc.observed && !asc.world.snapshotsRead) return void (this.published = undefined);
    // A restore and a client's first state write values without counting them as changes.
    this.shown = -1;
    const snapshot = this.refresh();
    if (snapshot !== this.published) publish(actor, (this.published = snapshot), settled);
  }

  /** A command decides at once, so there is no mailbox. A mistake in one is reported, since `send` has no caller to tell. */
  receive(event: AnyEventObject): void {
    const { asc } = this;
    if (isBuiltInName(event.type)) return;
    handleEvent(asc.world, this.actor, event, () =>
      asc.world.contain(() => runCommand(asc, ...callOf(asc, event)), asc),
    );
  }

  stop(): void {
    this.asc.api.destroy();
  }

  retire(): void {
    if (!this.made) return;
    this.publish();
    retire(this.made);
  }

  /** Users see `destroying` and `dismantled` as one state. */
  private get value(): AscSnapshot['value'] {
    const { destroyed, name } = this.asc.state;
    return destroyed ? 'destroyed' : (name as AscSnapshot['value']);
  }

  private withState({ status }: AnyMachineSnapshot): AnyMachineSnapshot {
    const { snapshot, destroyed } = this.asc.state;
    return {
      ...snapshot,
      status,
      value: this.value,
      can: destroyed ? takesNothing : takesCommands,
    } as AnyMachineSnapshot;
  }
}
