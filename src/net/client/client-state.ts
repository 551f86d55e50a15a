import type { GameplayEvent } from '../../api/ability-types.js';
import type { RejectionReason } from '../../api/asc-events.js';
import type { ActivationRequest } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { Spec } from '../../asc/state/spec.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { toMicros } from '../../kernel/timer.js';
import type { Flight } from '../../projectiles/flight.js';
import type { Tag } from '../../tags/tag-table.js';
import type { FeatureRecord, FeatureState } from '../../world/feature.js';
import type { WorldWatcher } from '../../world/watcher.js';
import type { WorldState } from '../../world/world-state.js';
import { Inbox } from '../inbox.js';
import { Kind, LARGEST_KEY, type Ref, type Request } from '../messages.js';
import { packPayload, previewPayload } from '../payload.js';
import { Backlog } from '../signal-queue.js';
import { Agreement } from './patch/agreement.js';
import { createClientSide } from './client-side.js';
import type { ClientTwin } from './client-twin.js';
import { followOwnPatch, liftEffects } from './patch/follow-patch.js';
import { ProjectileReplicas } from './projectile-replicas.js';
import { reconcile } from './reconcile.js';
import { writeContexts } from './replica-specs.js';
import type { Replica } from './replica.js';
import { ServerClock } from './clock/server-clock.js';
import type { Session } from './session.js';

/** A cue that this client has removed comes back if the server still holds it after this long. */
const DISMISSAL_MS = 2000;

/** Leaves out the instigator's and the target's tags, which a server takes from its own ASCs and never from a client. */
function withoutPartyTags(event: GameplayEvent | undefined): GameplayEvent | undefined {
  if (!event) return undefined;
  const { instigatorTags: _ours, targetTags: _theirs, ...rest } = event;
  return rest;
}

/** A request that has no answer yet. */
export interface OpenKey {
  readonly key: number;
  /** The key that it depends on, or 0. If that one is rejected, so is this. */
  readonly parent: number;
  /** The window that was open when this one was opened, as an activation's is for its instant aim. */
  readonly outer: OpenKey | undefined;
  readonly replica: Replica;
  readonly spec: Spec;
  /** In microseconds. */
  readonly openedAt: number;
  /** The clock's `lag` then. */
  readonly lag: number | undefined;
  purpose: 'signal' | 'prediction' | 'request' | 'end';
  /** The activation whose start or input opened it. */
  ref: Ref;
  /** Whether that activation committed in its window. */
  paid: boolean;
  /** Why the server did not do the same in its window, though it accepts the key. */
  undone: { readonly reason: RejectionReason; readonly tags: readonly string[] } | undefined;
  /** The one-off cues that were played in its window. */
  readonly playedCues: Tag[];
}

/** What `connect` adds to a world. It outlasts a connection, so that the next one changes only what differs. */
export class ClientState implements WorldWatcher {
  readonly agreement: Agreement;
  readonly inbox: Inbox;
  readonly replicas = new Map<string, Replica>();
  readonly keys = new Map<number, OpenKey>();
  readonly twins = new Map<Ref, ClientTwin>();
  readonly backlog = new Backlog();
  /** For effects, by id, with the outline that each was made from. */
  readonly standIns = new Map<string, { readonly text: string; readonly rules: EffectRules }>();
  readonly projectiles = new ProjectileReplicas(this);
  private readonly touched = new Set<AscState>();
  /** The `untilEnd` effects of what has ended in this call, outside a window. A retrigger's new window predicts their removal. */
  readonly leftovers = new Map<Spec, readonly number[]>();
  /** The specs that the message in hand resumes. The state that comes with it must not trigger them again. */
  readonly resuming = new Set<Spec>();
  clock = new ServerClock();
  session: Session | undefined;

  private lastKey = 0;
  private readonly warnings = new WeakMap<Spec, { readonly problem: string; readonly at: number }>();

  constructor(readonly world: WorldState) {
    this.agreement = new Agreement(world);
    this.inbox = new Inbox(world);
    world.side = createClientSide(this);
    world.watch(this);
  }

  /** Whether the server has another definition of a spec's ability, or of something that it refers to. */
  differs({ asc, rules, handle }: Spec): boolean {
    const { agreement, replicas } = this;
    if (agreement.ids.length === 0) return false;
    const id = replicas.get(asc.id)?.specs.get(handle)?.id ?? rules.id;
    return id !== rules.id || agreement.differs(rules);
  }

  send(request: Request): void {
    this.session?.reports.precede(request);
    this.session?.outbox.add(request);
  }

  /** Whether a request that needs a key is within the server's limits. If it is not, the game is warned. */
  maySend(spec: Spec, request: Request): boolean {
    const fault = this.session?.outbox.findFault(request);
    if (fault) this.warnOfLimit(spec, `a request was not sent to the server, because ${fault}`);
    return !fault;
  }

  /** Whether `request` can be called for this attempt. */
  mayRequest(spec: Spec, { event }: ActivationRequest): boolean {
    const payload = previewPayload(spec, withoutPartyTags(event));
    return this.maySend(spec, [Kind.activate, LARGEST_KEY, LARGEST_KEY, spec.asc.id, spec.handle, false, ...payload]);
  }

  /** A button that is held meets the same limit in every frame, so a warning is not repeated until a second has passed. */
  warnOfLimit(spec: Spec, problem: string): void {
    const { now } = this.world.clock;
    const last = this.warnings.get(spec);
    if (last?.problem === problem && now - last.at < toMicros(1000)) return;
    this.warnings.set(spec, { problem, at: now });
    this.world.warn(`${spec.label}: ${problem}.`);
  }

  openKey(spec: Spec, parent: number): OpenKey {
    const replica = this.replicas.get(spec.asc.id)!;
    const open: OpenKey = {
      key: ++this.lastKey,
      parent: this.keys.has(parent) ? parent : 0,
      outer: this.keys.get(this.world.key),
      replica,
      spec,
      openedAt: this.world.clock.now,
      lag: this.clock.lag,
      purpose: 'signal',
      ref: this.lastKey,
      paid: false,
      undone: undefined,
      playedCues: [],
    };
    this.keys.set(open.key, open);
    return open;
  }

  changed(asc: AscState): void {
    this.touched.add(asc);
  }

  redefining(): void {
    liftEffects(this);
  }

  redefined(): void {
    this.agreement.revise();
    this.inbox.run(followOwnPatch(this));
  }

  recordChanged(feature: FeatureState, record: FeatureRecord, change: string): void {
    const flight = record as Flight;
    if (feature === this.world.features.get('projectiles') && change === 'launched' && flight.cast)
      this.projectiles.predict(flight);
  }

  settled(): void {
    this.leftovers.clear();
    this.resuming.clear();
    this.backlog.resume();
    this.inbox.catchUp();
  }

  tickEnded(): void {
    this.backlog.retry();
    this.settled();
    const touched = [...this.touched];
    this.touched.clear();
    for (const asc of touched) {
      const replica = this.replicas.get(asc.id);
      if (replica?.asc !== asc) continue;
      writeContexts(replica);
      this.restoreDismissedCues(replica);
    }
    this.projectiles.tickEnded();
    this.session?.flush();
  }

  worldDestroyed(): void {
    this.session?.leave('The client world was destroyed.');
  }

  /** Asks the server to activate a spec, and returns the key that it will answer. */
  request(spec: Spec, { event }: ActivationRequest, purpose: OpenKey['purpose']): number {
    const { key: window, running } = this.world;
    const payload = packPayload(spec, withoutPartyTags(event));
    const open = this.openKey(spec, window || ((running?.twin as Partial<ClientTwin> | undefined)?.ref ?? 0));
    open.purpose = purpose;
    if (purpose === 'request' && this.differs(spec)) this.send([Kind.ask, open.key]);
    this.send([Kind.activate, open.key, open.parent, spec.asc.id, spec.handle, spec.inputPressed, ...payload]);
    return open.key;
  }

  private restoreDismissedCues(replica: Replica): void {
    const { asc } = replica;
    const { now } = this.world.clock;
    for (const cue of replica.cues.values()) {
      if (!cue.local || !replica.startedCues.has(cue.local) || asc.cues!.has(cue.local)) continue;
      this.touched.add(asc);
      if (now - (cue.dismissedAt ??= now) < toMicros(DISMISSAL_MS)) continue;
      cue.local = cue.dismissedAt = undefined;
      reconcile([replica]);
    }
  }
}
