import { refusal, type Refusal } from '../../asc/checks/activation-checks.js';
import { getCooldown } from '../../asc/checks/cooldown.js';
import { chargesOf } from '../../asc/checks/cost.js';
import { findSpec, type Spec } from '../../asc/state/spec.js';
import { toMicros } from '../../kernel/timer.js';
import { perform } from '../../world/serving/server-actions.js';
import { ServerTimer } from '../../world/serving/server-timer.js';
import { Kind, type Of, type Ref, type Request } from '../messages.js';
import { clientMayEnd } from '../../asc/checks/net-policy.js';
import { keyOf } from '../request-size.js';
import { AT_END } from '../signal-queue.js';
import { trustedEvent } from './client-payload.js';
import { ACTIVATION_BYTES, heapBytesOf } from './memory-budget.js';
import type { Peer } from './peer.js';
import { redactRefusal } from './redaction.js';
import type { ClientRequest } from './server-side.js';
import type { ServerTwin } from './server-twin.js';

/** A refusal as a client is told it. */
export interface Rejection extends Refusal {
  /** The limit that the request would have passed, in words for the game's developer. */
  readonly limit?: string;
}

/** A request that has yet to be carried out. */
interface Pending<Kind extends Request = Request> {
  readonly request: Kind;
  /** In microseconds. */
  readonly arrived: number;
  /** Its size in memory. */
  readonly bytes: number;
}

const barred = refusal('network', 'Networking');
const overLimit = (limit: string): Rejection => ({ ...barred, limit });

/** What the tag table takes for a name. Each of its ancestors is a tag too. */
const tagBytesOf = (name: string): number => name.split('.').length * (256 + 4 * name.length);

/** Carries out one client's requests in order. One that is slightly early is held, and those behind it wait. */
export class RequestQueue {
  /** Keys that have no answer yet. */
  openKeys = 0;
  /** Events that wait for a task, with a key or without. */
  private queued = 0;
  /** The key of the latest request that the client has said it does not predict. */
  private asked = 0;
  private readonly waiting: Pending[] = [];
  /** The latest rejections, for the keys that depend on them. */
  private readonly rejected = new Map<number, Rejection>();
  private readonly timer: ServerTimer;

  constructor(private readonly peer: Peer) {
    this.timer = new ServerTimer(peer.world, () => this.work());
  }

  add(requests: readonly Request[]): void {
    const arrived = this.peer.world.clock.now;
    for (const request of requests) {
      if (keyOf(request) > 0) this.openKeys++;
      const bytes = heapBytesOf(request);
      this.peer.budget.reserve(bytes);
      this.waiting.push({ request, arrived, bytes });
    }
    this.work();
  }

  /** An activation has ended, which may be what a held request waits for. */
  retrySoon(): void {
    if (this.timer.scheduled) this.timer.start(this.peer.world.clock.now);
  }

  clear(): void {
    this.waiting.length = 0;
    this.timer.stop();
  }

  private work(): void {
    const { world, limits, budget } = this.peer;
    this.timer.stop();
    for (let next; (next = this.waiting.shift());) {
      const { request, arrived, bytes } = next;
      // With no room for the requests behind it, none is held.
      const latest = budget.hasRoomFor(0) ? arrived + toMicros(limits.holdTime) : arrived;
      budget.release(bytes);
      let holdUntil: number | void = undefined;
      try {
        holdUntil = this.carryOut(next, latest);
      } catch (error) {
        world.report(error);
        if (request[0] === Kind.activate) this.answer(request[1], arrived, refusal('custom'));
      }
      if (holdUntil === undefined) continue;
      budget.reserve(bytes);
      this.waiting.unshift(next);
      return this.timer.start(holdUntil);
    }
  }

  /** Returns a time to hold the request until, which is after now and no later than `latest`. */
  private carryOut({ request, ...rest }: Pending, latest: number): number | void {
    if (request[0] === Kind.activate) return this.activate({ request, ...rest }, latest);
    if (request[0] === Kind.signal) return this.signal({ request, ...rest });
    if (request[0] === Kind.end) return this.end(request, latest);
    if (request[0] === Kind.viewDelay) this.peer.sight?.declare(request[1]);
    if (request[0] === Kind.seen) this.peer.sight?.claim(request[1]);
    if (request[0] === Kind.ask) this.asked = request[1];
    if (request[0] === Kind.left) this.pairedTwin(request[1])?.move('clientLeft');
  }

  /** A client can act only on an activation whose copy it still runs. */
  private pairedTwin(ref: Ref): ServerTwin | undefined {
    const twin = this.peer.twins.get(ref);
    return twin?.state.paired ? twin : undefined;
  }

  private answer(key: number, arrived: number, found?: Rejection): void {
    if (key === 0) return;
    this.openKeys--;
    this.peer.answers.push({ key, arrived, refusal: found });
    if (!found) return;
    this.rejected.set(key, { reason: found.reason, tags: found.tags });
    if (this.rejected.size > this.peer.limits.openKeys) this.rejected.delete(this.rejected.keys().next().value!);
  }

  private activate({ request, arrived, bytes }: Pending<Of<Request, 'activate'>>, latest: number): number | void {
    const [, key, parent, id, handle, pressed, payload] = request;
    const { peer } = this;
    const { world } = peer;
    const asc = world.find(id);
    const spec = asc && findSpec(asc, handle);
    if (!spec) {
      if (asc) perform(world, 'refuseHandle', world, id, handle);
      return this.answer(key, arrived, refusal(asc ? 'invalidHandle' : 'destroyed'));
    }
    const event = payload && trustedEvent(peer, spec, payload);
    const newTag = event?.tag !== undefined && !world.tags.find(event.tag) ? event.tag : undefined;
    const tagBytes = newTag === undefined ? 0 : tagBytesOf(newTag);
    const attempt: ClientRequest = {
      origin: 'peer',
      event,
      key,
      asked: key === this.asked,
      bytes: ACTIVATION_BYTES + bytes + tagBytes,
      view: peer.sight?.viewFrom(asc.api, peer.sight.lagAt(arrived), arrived),
    };
    const inherited = this.rejected.get(parent);
    const found =
      inherited ??
      (payload && !event ? barred : (this.findLimit(spec, attempt) ?? perform(world, 'check', spec, attempt)));
    const clearsAt = found && !inherited ? this.whenClear(spec, found, latest) : Infinity;
    if (clearsAt > world.clock.now && clearsAt <= latest) return clearsAt;
    if (found) {
      const told = inherited ?? redactRefusal(peer, spec, event, found);
      perform(world, 'refuse', spec, found);
      return this.answer(key, arrived, told);
    }
    const result = perform(world, 'activate', spec, attempt, pressed);
    // A client that had yet to hear of a patch may have predicted what is no longer predicted. Its copy has no twin here.
    if (spec.rules.netExecution !== 'localPredicted' && !peer.server.catalog.isCommon(spec.rules)) {
      peer.notify([Kind.end, key, true]);
      peer.undone.tell(key, key, { reason: 'cancelled', tags: [] }, false);
    }
    // A request adds no tag to the world's table, but the game's ability may have, by passing the event on.
    if (newTag !== undefined && world.tags.find(newTag)) peer.budget.reserve(tagBytes);
    this.answer(key, arrived, result.ok ? undefined : result);
  }

  private findLimit({ asc }: Spec, { bytes }: ClientRequest): Rejection | undefined {
    const { limits, budget } = this.peer;
    if (asc.activations.size >= limits.activations) return overLimit(`its ASC has ${limits.activations} activations`);
    return budget.hasRoomForActivation(bytes) ? undefined : overLimit(this.tooManyBytes);
  }

  private get tooManyBytes(): string {
    return `it would have passed its share of ${this.peer.limits.heldBytes} held bytes`;
  }

  /**
   * When a refusal may clear, or Infinity. A client runs ahead, so its cooldown or its last cast ends a moment before
   * the server's.
   */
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

  /**
   * A client cannot know what is still queued here, so an event that finds no room is rejected. One without a key
   * cannot be, and the library's client sends none: its sender is dropped.
   */
  private signal({ request: [, key, ref, task, data], arrived, bytes }: Pending<Of<Request, 'signal'>>): void {
    const { peer } = this;
    const { limits, budget } = peer;
    const twin = this.pairedTwin(ref);
    // The signal of an end is for no task, so none can miss it.
    const missed = (): void => void (task !== AT_END && peer.undone.missed(key, ref));
    if (!twin) {
      if (!this.rejected.has(ref)) missed();
      return this.answer(key, arrived, this.rejected.get(ref));
    }
    const refuse = (why: string): void => (key === 0 ? peer.drop(why) : this.answer(key, arrived, overLimit(why)));
    if (!budget.hasRoomFor(bytes)) return refuse(this.tooManyBytes);
    const full =
      twin.signals.size >= limits.queuedEvents
        ? `it queued more than ${limits.queuedEvents} events for one activation`
        : this.queued >= limits.openKeys && `it queued more than ${limits.openKeys} events in all`;
    if (full && key === 0) return refuse(full);
    const release = (): void => {
      this.queued--;
      budget.release(bytes);
    };
    const done = (taken: boolean): void => {
      release();
      if (!taken) missed();
      budget.charge(twin.activation, { data: bytes });
      this.answer(key, arrived);
    };
    const lag = peer.sight?.lagAt(arrived) ?? 0;
    const prepare = (): void => void (twin.view = peer.sight?.viewFrom(twin.activation.asc.api, lag, arrived));
    const signal = { task, data, key: peer.serverKey(key), prepare, done };
    this.queued++;
    budget.reserve(bytes);
    twin.receive(signal);
    if (!full || !twin.signals.withdraw(signal)) return;
    release();
    refuse(full);
  }

  private end([, ref, cancelled, age]: Of<Request, 'end'>, latest: number): number | void {
    const twin = this.pairedTwin(ref);
    if (!twin) return;
    const { activation } = twin;
    // The end is held, up to `holdTime`, until the server's copy has run as long as the client's, so that it does the same work.
    const due = Math.min(twin.startedAt + toMicros(age), latest);
    if (due > this.peer.world.clock.now && ref > 0) return due;
    twin.move('clientLeft');
    if (clientMayEnd(activation.rules) && activation.cancellable)
      perform(activation.world, 'end', activation, cancelled ? 'clientCancelled' : 'clientEnded');
    else if (cancelled && activation.state.active)
      for (const watcher of activation.world.watchers)
        watcher.cancelRefused?.(activation, 'clientCancelled', undefined);
  }
}
