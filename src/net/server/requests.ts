import type { GameplayEvent } from '../../api/ability-types.js';
import { announceFailure, begin } from '../../asc/activation/activate.js';
import { requestEnd } from '../../asc/activation/end.js';
import { firstRefusal, refusal, type Refusal } from '../../asc/checks/activation-checks.js';
import { getCooldown } from '../../asc/checks/cooldown.js';
import { chargesOf } from '../../asc/checks/cost.js';
import { eventFrom } from '../../asc/state/event-payload.js';
import { findSpec, type Spec } from '../../asc/state/spec.js';
import { Timer, toMicros } from '../../kernel/timer.js';
import { nameMatches } from '../../tags/tag-name.js';
import { claimedTargets } from '../../tasks/targeting/claimed-targets.js';
import type { WorldState } from '../../world/world-state.js';
import { Kind, type Of, type Ref, type Request, type WirePayload } from '../messages.js';
import { clientMayEnd } from '../net-policy.js';
import type { Peer } from './peer.js';
import { keyOf } from './request-validator.js';
import type { ClientRequest } from './server-side.js';
import type { ServerTwin } from './server-twin.js';

/** The event of a client's payload, or undefined if it may not send it. The parties' tags are the server's own. */
function trustedEvent(
  spec: Spec,
  { instigatorTags: _ours, targetTags: _theirs, ...payload }: WirePayload,
): GameplayEvent | undefined {
  const { rules, asc } = spec;
  const { tag, targetData } = payload;
  if (targetData !== undefined && !claimedTargets(targetData)) return undefined;
  try {
    if ((asc.world as WorldState).options.tags && !asc.world.tags.find(tag as string)) return undefined;
    const event = eventFrom(asc, payload);
    const triggered = rules.triggers.some(
      ({ tag: trigger, source = 'gameplayEvent' }) =>
        source === 'gameplayEvent' && nameMatches(tag as string, asc.world.tags.get(trigger).name),
    );
    return rules.netExecution === 'localPredicted' && triggered ? event : undefined;
  } catch {
    return undefined;
  }
}

/** Carries out one client's requests in order. One that is slightly early is held, and those behind it wait. */
export class RequestQueue {
  /** Keys that have no answer yet. */
  openKeys = 0;
  /** Events that wait for a task, with a key or without. */
  private queued = 0;
  private readonly waiting: { readonly request: Request; readonly arrived: number }[] = [];
  /** The latest rejections, for the keys that depend on them. */
  private readonly rejected = new Map<number, Refusal>();
  private readonly timer = new Timer<RequestQueue>(this, (queue: RequestQueue) => queue.work());

  constructor(private readonly peer: Peer) {}

  add(requests: readonly Request[]): void {
    const arrived = this.peer.world.clock.now;
    for (const request of requests) {
      if (keyOf(request) > 0) this.openKeys++;
      this.waiting.push({ request, arrived });
    }
    this.work();
  }

  /** An activation has ended, which may be what a held request waits for. */
  retrySoon(): void {
    const { clock } = this.peer.world;
    if (this.timer.scheduled) clock.schedule(this.timer, clock.now);
  }

  clear(): void {
    this.waiting.length = 0;
    this.peer.world.clock.cancel(this.timer);
  }

  private work(): void {
    const { world, limits } = this.peer;
    world.clock.cancel(this.timer);
    for (let next; (next = this.waiting.shift());) {
      const { request, arrived } = next;
      const latest = arrived + toMicros(limits.holdTime);
      let holdUntil: number | void = undefined;
      try {
        holdUntil = this.carryOut(request, arrived, latest);
      } catch (error) {
        world.report(error);
        if (request[0] === Kind.activate) this.answer(request[1], arrived, refusal('custom'));
      }
      if (holdUntil === undefined) continue;
      this.waiting.unshift(next);
      return world.clock.schedule(this.timer, holdUntil);
    }
  }

  /** Returns a time to hold the request until, which is after now and no later than `latest`. */
  private carryOut(request: Request, arrived: number, latest: number): number | void {
    if (request[0] === Kind.activate) return this.activate(request, arrived, latest);
    if (request[0] === Kind.signal) return this.signal(request, arrived);
    if (request[0] === Kind.end) return this.end(request, latest);
    if (request[0] === Kind.left) this.pairedTwin(request[1])?.move('clientLeft');
  }

  /** A client can act only on an activation whose copy it still runs. */
  private pairedTwin(ref: Ref): ServerTwin | undefined {
    const twin = this.peer.twins.get(ref);
    return twin?.state.paired ? twin : undefined;
  }

  private answer(key: number, arrived: number, found?: Refusal): void {
    if (key === 0) return;
    this.openKeys--;
    this.peer.answers.push({ key, arrived, refusal: found });
    if (!found) return;
    this.rejected.set(key, found);
    if (this.rejected.size > this.peer.limits.openKeys) this.rejected.delete(this.rejected.keys().next().value!);
  }

  private activate(
    [, key, parent, id, handle, pressed, payload]: Of<Request, 'activate'>,
    arrived: number,
    latest: number,
  ): number | void {
    const { world, limits } = this.peer;
    const asc = world.find(id);
    const spec = asc && findSpec(asc, handle);
    if (!spec) return this.answer(key, arrived, refusal(asc ? 'invalidHandle' : 'destroyed'));
    const event = payload && trustedEvent(spec, payload);
    const request: ClientRequest = { origin: 'peer', event, key };
    const barred = (payload && !event) || spec.asc.activations.size >= limits.activations;
    const found =
      this.rejected.get(parent) ?? (barred ? refusal('network', 'Networking') : firstRefusal(spec, request));
    const clearsAt = found && !this.rejected.has(parent) ? this.whenClear(spec, found, latest) : Infinity;
    if (clearsAt > world.clock.now && clearsAt <= latest) return clearsAt;
    if (!found) spec.inputPressed = pressed;
    const result = found ? announceFailure(spec.asc, spec.rules, handle, found) : begin(spec, request);
    this.answer(key, arrived, result.ok ? undefined : result);
  }

  /** The client runs ahead: its cooldown has ended, or its last cast has, a moment before the server's. */
  private whenClear(spec: Spec, { reason }: Refusal, latest: number): number {
    const { asc } = spec;
    const { now } = asc.world.clock;
    if (reason === 'cooldown') return now + toMicros(getCooldown(asc, spec.handle).remaining);
    if (reason === 'cost') return chargesOf(spec).count === 0 ? now + toMicros(chargesOf(spec).remaining) : Infinity;
    const byActivation = reason === 'alreadyActive' || reason === 'tagsBlocked' || reason === 'activationGroup';
    return byActivation &&
      [...this.peer.twins.values()].some(({ state, activation }) => state.left && activation.asc === asc)
      ? latest
      : Infinity;
  }

  private signal([, key, ref, task, data]: Of<Request, 'signal'>, arrived: number): void {
    const { peer } = this;
    const twin = this.pairedTwin(ref);
    if (!twin) return this.answer(key, arrived, this.rejected.get(ref));
    if (twin.signals.size >= peer.limits.queuedEvents)
      return peer.drop(`it queued more than ${peer.limits.queuedEvents} events for one activation`);
    if (++this.queued > peer.limits.openKeys)
      return peer.drop(`it queued more than ${peer.limits.openKeys} events in all`);
    const done = (): void => {
      this.queued--;
      this.answer(key, arrived);
    };
    twin.receive({ task, data, key: peer.serverKey(key), done });
  }

  private end([, ref, cancelled, age]: Of<Request, 'end'>, latest: number): number | void {
    const twin = this.pairedTwin(ref);
    if (!twin) return;
    const { activation } = twin;
    // What the client's copy did before it ended, the server's gets the time to do too.
    const due = Math.min(twin.startedAt + toMicros(age), latest);
    if (due > this.peer.world.clock.now && ref > 0) return due;
    twin.move('clientLeft');
    if (clientMayEnd(activation.rules) && activation.cancellable)
      requestEnd(activation, cancelled ? 'clientCancelled' : 'clientEnded');
  }
}
