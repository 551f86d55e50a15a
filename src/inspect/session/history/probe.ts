import type { AnyActorRef, InspectionEvent } from 'xstate';
import type { Cue } from '../../../api/cue-types.js';
import { activationOf } from '../../../asc/activation/ability-api.js';
import { activationBehind } from '../../../asc/actors/children.js';
import { Activation } from '../../../asc/state/activation.js';
import type { AscState } from '../../../asc/state/asc-state.js';
import type { ActiveEffect } from '../../../effects/active-effect.js';
import type { LastingCue } from '../../../effects/cues.js';
import type { EffectHost } from '../../../effects/effect-host.js';
import type { Subscription } from '../../../kernel/emitter.js';
import type { LifecycleSubject, Move } from '../../../machines/lifecycle-table.js';
import { sourceName } from '../../../machines/xstate/chart-labels.js';
import { isBuiltInName } from '../../../machines/xstate/conventions.js';
import { attachmentOf, logicOf, transitionsOf } from '../../../machines/xstate/internals.js';
import type { Flight } from '../../../projectiles/flight.js';
import type { Tag } from '../../../tags/tag-table.js';
import type { Definition } from '../../../validation/definition.js';
import type { FeatureRecord, FeatureState } from '../../../world/feature.js';
import { changedFields } from '../../../world/public-form.js';
import type { WorldWatcher } from '../../../world/watcher.js';
import type { WorldState } from '../../../world/world-state.js';
import { Connections, isOffline } from '../connections.js';
import { Stage } from '../stage/stage.js';
import { Trails } from '../trails.js';
import { History } from './history.js';
import { Refusals } from './refusals.js';
import { Spans } from './spans.js';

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
  private readonly followed = new Map<AscState, { spans: Spans; subscriptions: Subscription[] }>();
  /** The serial of each destruction that is still in the history, by the ASC's id and oldest first. */
  private readonly destroyed = new Map<string, number>();
  private readonly refusals: Refusals;
  private readonly unwatch: (() => void)[];
  private beforeRedefine: readonly Definition[] = [];
  private microsteps = 0;

  constructor(
    readonly world: WorldState,
    readonly limit: number,
  ) {
    this.history = new History(limit, world.clock);
    this.stage = new Stage(world);
    this.connections = new Connections(world, this.trails);
    this.refusals = new Refusals(this.history, (activation) => this.spansOf(activation.asc)?.get(activation));
    for (const asc of world.ascs.values()) this.follow(asc);
    this.unwatch = [world.watch(this), world.watch(this.refusals)];
  }

  close(): void {
    for (const unwatch of this.unwatch) unwatch();
    this.stage.close();
    for (const { subscriptions } of this.followed.values()) for (const each of subscriptions) each.unsubscribe();
    this.followed.clear();
  }

  spansOf(asc: EffectHost): Spans | undefined {
    return this.followed.get(asc as AscState)?.spans;
  }

  /** The destroyed ASCs that the history still tells of, the latest first. */
  destroyedIds(): string[] {
    this.forgetOldDestroyed();
    return [...this.destroyed.keys()].reverse();
  }

  cue({ id }: AscState, event: Cue['event'], { name }: Tag): void {
    if (event === 'executed') this.history.add(id, 'cue', name, 0, event);
  }

  lastingCue(asc: EffectHost, event: Cue['event'], cue: LastingCue): void {
    const spans = this.spansOf(asc);
    if (event !== 'removed') spans?.open(cue, event === 'whileActive');
    if (event === 'whileActive') return;
    const entry = this.history.add(asc.id, 'cue', cue.tag.name, 0, event);
    if (event === 'removed') entry.span = spans?.close(cue);
  }

  absorbed({ host, rules, handle, shield }: ActiveEffect, taken: number): void {
    this.history.add(host.id, 'absorbed', rules.id, handle, taken, shield!.left);
  }

  redefining(): void {
    this.beforeRedefine = [...this.world.definitions.all];
  }

  redefined(definitions: readonly Definition[]): void {
    const changes = definitions.map((after) => {
      const before = this.beforeRedefine.find(({ kind, id }) => kind === after.kind && id === after.id);
      const former = !before && this.beforeRedefine.find((each) => this.world.current(each) === after);
      const fields = before ? changedFields(before, after).join(', ') : former ? `was ${former.id}` : 'new';
      return `${after.kind} ${after.id}${fields && ` (${fields})`}`;
    });
    if (changes.length > 0 || this.beforeRedefine.length > 0)
      this.history.add('', 'redefined', 'redefine', 0, changes.join(', ') || 'the tags');
    this.beforeRedefine = [];
  }

  recordChanged(feature: FeatureState, record: FeatureRecord, change: string): void {
    if (feature !== this.world.features.get('projectiles') || change === 'steered' || change === 'passed') return;
    const { id, source, rules, hits } = record as Flight;
    this.history.add(source?.id ?? '', 'projectile', rules.id, id, change === 'hit' ? `hit ${hits.at(-1)}` : change);
  }

  moved(subject: LifecycleSubject, move: Move): void {
    this.trails.add(subject, move);
    if (move.event === 'endRequested' && subject instanceof Activation) this.refusals.endRequested(subject);
    if (move.event === 'close') this.connections.noteClosed(subject);
  }

  inspect(event: InspectionEvent): void {
    const actor = event.actorRef as AnyActorRef;
    if (event.type === '@xstate.microstep') {
      const activation = activationBehind(actor);
      if (!activation) return;
      this.microsteps++;
      const name = attachmentOf(actor) ? childName(actor) : activation.rules.id;
      for (const transition of transitionsOf(event)) {
        this.history.add(activation.asc.id, 'transition', name, actor.sessionId, transition, this.microsteps);
        if (transition.eventType === 'nothing' && transition.source.machine.id === 'waitTargetData')
          this.history.add(activation.asc.id, 'noTarget', activation.rules.id, activation.id);
      }
    } else if (event.type === '@xstate.actor') this.noteChild(actor, 'taskStarted', 'active');
    else if (event.type === '@xstate.snapshot') {
      if (event.snapshot.status !== 'active') this.noteChild(actor, 'taskEnded', event.snapshot.status);
    } else if (event.type === '@xstate.event' && actor.sessionId === event.rootId && inputs.has(event.event.type))
      this.history.add(actor.id, 'input', event.event.type, 0, event.event['inputId'] ?? event.event['tag']);
  }

  private noteChild(actor: AnyActorRef, kind: 'taskStarted' | 'taskEnded', status: string): void {
    const activation = attachmentOf(actor) ? activationBehind(actor) : undefined;
    if (!activation) return;
    const spans = this.spansOf(activation.asc);
    const entry = this.history.add(
      activation.asc.id,
      kind,
      childName(actor),
      actor.sessionId,
      status,
      activation.rules.id,
    );
    if (kind === 'taskEnded') entry.span = spans?.close(actor);
    else spans?.open(actor, spans.isResuming(activation));
  }

  ascCreated(asc: AscState): void {
    this.history.add(asc.id, 'created', '', 0);
    this.destroyed.delete(asc.id);
    this.follow(asc, this.world.clock.now);
  }

  private follow(asc: AscState, createdAt?: number): void {
    const { history, world } = this;
    const { id, events } = asc;
    const spans = new Spans(asc);
    /** A client's ASC arrives with the effects that it had on the server. */
    const isArriving = (): boolean => world.role === 'client' && world.clock.now === createdAt;
    const subscriptions = [
      events.on('ability.activated', (e) => {
        const activation = activationOf(e.instance)!;
        spans.open(activation, e.resumed === true);
        history.add(id, 'activated', e.ability.id, activation.id, e.handle, e.resumed);
      }),
      events.on('ability.committed', (e) => history.add(id, 'committed', e.ability.id, 0)),
      events.on('ability.ended', (e) => {
        const activation = activationOf(e.instance)!;
        const { cause, culprit, cancelled } = activation.outcome!;
        // A prediction that is still open when the link goes ends as a rejected one, though the server has said nothing.
        const isLost = cause === 'rejected' && isOffline(world);
        const why = isLost ? { cause: 'connectionLost', cancelled } : { cause, culprit, cancelled };
        history.add(id, 'ended', e.ability.id, activation.id, why).span = spans.close(activation);
      }),
      events.on('effect.applied', (e) => {
        if (e.handle !== 0) spans.open(e.handle, isArriving());
        history.add(id, 'effectApplied', e.effect.id, e.handle, e.source?.id);
      }),
      events.on('effect.removed', (e) => {
        history.add(id, 'effectRemoved', e.effect.id, e.handle, e.expired).span = spans.close(e.handle);
      }),
      events.on('effect.stackChanged', (e) => history.add(id, 'effectStacked', e.effect.id, e.handle, e.from, e.to)),
      events.on('attribute.changed', (e) => history.add(id, 'attribute', e.attribute, 0, e.from, e.to)),
      events.on('tag.changed', (e) => history.add(id, 'tag', e.tag, 0, e.previous, e.count)),
      events.on('gameplay.event', (e) => history.add(id, 'gameplayEvent', e.tag, 0, e.instigator?.id)),
      events.on('asc.destroyed', () => this.noteDestroyed(asc)),
      ...this.refusals.follow(asc),
    ];
    this.followed.set(asc, { spans, subscriptions });
  }

  private noteDestroyed(asc: AscState): void {
    this.followed.delete(asc);
    this.destroyed.set(asc.id, this.history.add(asc.id, 'destroyed', '', 0).serial);
    this.forgetOldDestroyed();
  }

  private forgetOldDestroyed(): void {
    for (const [id, serial] of this.destroyed) {
      if (this.history.has(serial)) return;
      this.destroyed.delete(id);
    }
  }
}
