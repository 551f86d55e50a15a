import type { AnyActorRef, InspectionEvent } from 'xstate';
import type { Cue } from '../../../api/cue-types.js';
import { activationOf } from '../../../asc/activation/ability-api.js';
import { activationBehind } from '../../../asc/actors/children.js';
import type { AscState } from '../../../asc/state/asc-state.js';
import type { Subscription } from '../../../kernel/emitter.js';
import type { LifecycleSubject, Move } from '../../../machines/lifecycle-table.js';
import { sourceName } from '../../../machines/xstate/chart-labels.js';
import { isBuiltInName } from '../../../machines/xstate/conventions.js';
import { attachmentOf, logicOf, transitionsOf } from '../../../machines/xstate/internals.js';
import type { Flight } from '../../../projectiles/flight.js';
import type { Tag } from '../../../tags/tag-table.js';
import type { FeatureRecord, FeatureState } from '../../../world/feature.js';
import type { WorldWatcher } from '../../../world/watcher.js';
import type { WorldState } from '../../../world/world-state.js';
import { Connections } from '../connections.js';
import { History } from './history.js';
import { Stage } from '../stage/stage.js';
import { Trails } from '../trails.js';

const inputs = new Set([
  'pressInput',
  'releaseInput',
  'pressInputTag',
  'releaseInputTag',
  'confirmInput',
  'cancelInput',
]);

/** A task's id, or for any other child the name that its parent gave its logic. */
export function childName(actor: AnyActorRef): string {
  const { src } = actor;
  return sourceName(typeof src === 'string' && !isBuiltInName(src) ? src : logicOf(actor));
}

/** Writes down what happens in a world. It runs inside every cast, so it only copies: views are built when asked for. */
export class Probe implements WorldWatcher {
  readonly history: History;
  readonly trails = new Trails();
  readonly connections: Connections;
  readonly stage: Stage;
  private readonly subscriptions = new Map<AscState, Subscription[]>();
  private readonly unwatch: () => void;
  private microsteps = 0;

  constructor(
    readonly world: WorldState,
    readonly limit: number,
  ) {
    this.history = new History(limit, world.clock);
    this.stage = new Stage(world);
    this.connections = new Connections(world, this.trails);
    for (const asc of world.ascs.values()) this.ascCreated(asc);
    this.unwatch = world.watch(this);
  }

  close(): void {
    this.unwatch();
    this.stage.close();
    for (const subscriptions of this.subscriptions.values()) for (const each of subscriptions) each.unsubscribe();
    this.subscriptions.clear();
  }

  cue({ id }: AscState, event: Cue['event'], { name }: Tag): void {
    if (event !== 'whileActive') this.history.add(id, 'cue', name, 0, event);
  }

  recordChanged(feature: FeatureState, record: FeatureRecord, change: string): void {
    if (feature !== this.world.features.get('projectiles') || change === 'steered' || change === 'passed') return;
    const { id, source, rules, hits } = record as Flight;
    this.history.add(source?.id ?? '', 'projectile', rules.id, id, change === 'hit' ? `hit ${hits.at(-1)}` : change);
  }

  moved(subject: LifecycleSubject, move: Move): void {
    this.trails.add(subject, move);
    if (move.event === 'close') this.connections.noteClosed(subject);
  }

  inspect(event: InspectionEvent): void {
    const actor = event.actorRef as AnyActorRef;
    if (event.type === '@xstate.microstep') {
      const activation = activationBehind(actor);
      if (!activation) return;
      this.microsteps++;
      const name = attachmentOf(actor) ? childName(actor) : activation.rules.id;
      for (const transition of transitionsOf(event))
        this.history.add(activation.asc.id, 'transition', name, actor.sessionId, transition, this.microsteps);
    } else if (event.type === '@xstate.actor') this.noteChild(actor, 'taskStarted', 'active');
    else if (event.type === '@xstate.snapshot') {
      if (event.snapshot.status !== 'active') this.noteChild(actor, 'taskEnded', event.snapshot.status);
    } else if (event.type === '@xstate.event' && actor.sessionId === event.rootId && inputs.has(event.event.type))
      this.history.add(actor.id, 'input', event.event.type, 0, event.event['inputId'] ?? event.event['tag']);
  }

  private noteChild(actor: AnyActorRef, kind: 'taskStarted' | 'taskEnded', status: string): void {
    const activation = attachmentOf(actor) ? activationBehind(actor) : undefined;
    if (activation)
      this.history.add(activation.asc.id, kind, childName(actor), actor.sessionId, status, activation.rules.id);
  }

  ascCreated(asc: AscState): void {
    const { history } = this;
    const { id, events } = asc;
    this.subscriptions.set(asc, [
      events.on('ability.activated', (e) =>
        history.add(id, 'activated', e.ability.id, activationOf(e.instance)!.id, e.handle),
      ),
      events.on('ability.committed', (e) => history.add(id, 'committed', e.ability.id, 0)),
      events.on('ability.failed', (e) =>
        history.add(id, 'refused', e.ability?.id ?? `spec ${e.handle}`, 0, e.reason, e.tags),
      ),
      events.on('ability.ended', (e) =>
        history.add(id, 'ended', e.ability.id, activationOf(e.instance)!.id, e.cancelled),
      ),
      events.on('effect.applied', (e) => history.add(id, 'effectApplied', e.effect.id, e.handle, e.source?.id)),
      events.on('effect.removed', (e) => history.add(id, 'effectRemoved', e.effect.id, e.handle, e.expired)),
      events.on('effect.stackChanged', (e) => history.add(id, 'effectStacked', e.effect.id, e.handle, e.from, e.to)),
      events.on('effect.blocked', (e) => history.add(id, 'effectBlocked', e.effect.id, 0)),
      events.on('attribute.changed', (e) => history.add(id, 'attribute', e.attribute, 0, e.from, e.to)),
      events.on('tag.changed', (e) => history.add(id, 'tag', e.tag, 0, e.previous, e.count)),
      events.on('gameplay.event', (e) => history.add(id, 'gameplayEvent', e.tag, 0, e.instigator?.id)),
      events.on('prediction.settled', (e) => history.add(id, 'prediction', e.ability.id, 0, e.accepted)),
      events.on('asc.destroyed', () => this.subscriptions.delete(asc)),
    ]);
  }
}
