import { nothing } from '../../kernel/lists.js';
import { toMicros } from '../../kernel/timer.js';
import type { Flight, Leg, ProjectileRules } from '../../projectiles/flight.js';
import type { Flights } from '../../projectiles/flights.js';
import { add, direction, distance, epsilon } from '../../spatial/vector.js';
import type { ProjectileEntry } from '../entries.js';
import { Kind, type Notice, type Ref } from '../messages.js';
import type { ClientState } from './client-state.js';
import type { ClientTwin } from './client-twin.js';
import { CLOCK_SLACK } from './clock/server-clock.js';
import type { Verdicts } from './verdicts.js';

/** A launch outside a prediction window has no answer of its own. It is given up after two round trips and this long. */
const PATIENCE_MS = 250;

/** A projectile that this client has launched, and that the server has yet to name. */
interface Prediction {
  readonly ref: Ref;
  /** The window that it was launched in, or 0. */
  readonly key: number;
  /** In microseconds. */
  readonly at: number;
}

/** A client's copies of the server's projectiles, and its predictions of its own. They fly, and hit nothing. */
export class ProjectileReplicas {
  /** By the server's id. */
  private readonly followed = new Map<number, Flight>();
  /** For each of those, what was added to the server's time of its leg's start. In microseconds. */
  private readonly shifts = new WeakMap<Flight, number>();
  /** Oldest first. */
  private readonly predicted = new Map<Flight, Prediction>();
  /** For each cast, the ids of the definitions that the server's copy has launched before this client's. */
  private readonly serverFirst = new WeakMap<ClientTwin, string[]>();

  constructor(private readonly client: ClientState) {}

  private get flights(): Flights {
    return this.client.world.features.get('projectiles') as Flights;
  }

  /** This client's copy of an ability has launched a projectile. */
  predict(flight: Flight): void {
    const { world, keys, agreement } = this.client;
    const twin = flight.cast!.twin as ClientTwin;
    const shown = this.serverFirst.get(twin) ?? [];
    const at = shown.indexOf(flight.rules.id);
    if (at >= 0) shown.splice(at, 1);
    if (at >= 0 || twin.state.orphaned || agreement.differs(flight.rules)) return this.flights.delete(flight);
    this.predicted.set(flight, { ref: twin.ref, key: keys.has(world.key) ? world.key : 0, at: world.clock.now });
  }

  /** Reads a message's projectiles, and then takes away each prediction that the message would have named if it were right. */
  receive(notices: readonly Notice[], verdicts: Verdicts): void {
    for (const notice of notices) if (notice[0] === Kind.projectile) this.read(notice[1], notice[2]);
    if (this.predicted.size === 0) return;
    const answered = new Map(Array.from(verdicts, ([{ key }, refusal]) => [key, refusal]));
    const ended = new Set(notices.flatMap((notice) => (notice[0] === Kind.end ? notice[1] : [])));
    this.withdraw(({ key, ref }) => answered.has(key) || answered.get(ref) !== undefined || ended.has(ref));
  }

  tickEnded(): void {
    if (this.predicted.size === 0) return;
    const { world, clock, keys } = this.client;
    const launchedBy = world.clock.now - 2 * clock.roundTripTime - toMicros(PATIENCE_MS);
    this.withdraw(({ key, ref, at }) => at < launchedBy && !keys.has(key) && !keys.has(ref));
  }

  /** Moves on those that are late, because this client's clock has stood still. */
  catchUp(highestShift: number): void {
    if (highestShift === Infinity) return;
    for (const flight of this.followed.values()) {
      const late = this.shifts.get(flight)! - highestShift;
      if (late <= CLOCK_SLACK) continue;
      flight.leg = { ...flight.leg, startedAt: flight.leg.startedAt - late };
      this.shifts.set(flight, highestShift);
    }
  }

  /** With no connection, no end would ever be heard of. */
  clear(): void {
    this.withdraw(() => true);
    for (const flight of this.followed.values()) this.flights.delete(flight);
    this.followed.clear();
  }

  private withdraw(isWrong: (prediction: Prediction) => boolean): void {
    for (const [flight, prediction] of this.predicted) {
      if (!isWrong(prediction)) continue;
      this.predicted.delete(flight);
      this.flights.delete(flight);
    }
  }

  private read(id: number, entry: ProjectileEntry | undefined): void {
    const { world, clock } = this.client;
    const known = this.followed.get(id);
    if (!entry) return void (this.followed.delete(id) && this.flights.delete(known!));
    const [name, sourceId, targetId, origin, heading, startedAt, speed, length, turns, ref] = entry;
    // A client that has yet to be given a new definition has nothing to draw.
    const rules = world.definitions.find('projectile', name) as ProjectileRules | undefined;
    if (!rules) return;
    const flights = rules.feature.stateIn(world);
    const leg: Leg = { origin, direction: heading, startedAt: startedAt * 1000 + clock.shift, speed, length };
    const own = known ? undefined : this.claim(ref, name);
    const flight = known ?? own ?? flights.add(id, rules, undefined, nothing, leg);
    const turned = flight.turns !== turns || flight.leg.speed !== speed;
    if (turned) Object.assign(flight, { leg, turns });
    if (turned || !known) this.shifts.set(flight, clock.shift);
    if (!turned && own && targetId === null) this.converge(own, leg);
    this.followed.set(id, flight);
    flights.setSource(flight, sourceId === null ? undefined : world.find(sourceId));
    const target = targetId === null ? undefined : world.find(targetId);
    if (turned || target !== flight.target) flights.setTarget(flight, target);
    if (!known && !own) flights.touch(flight, 'launched');
    else if (turned) flights.touch(flight, 'turned');
  }

  /** The oldest prediction of this cast and this definition. If there is none, the cast's next such launch is not shown again. */
  private claim(ref: Ref, name: string): Flight | undefined {
    for (const [flight, prediction] of this.predicted)
      if (prediction.ref === ref && flight.rules.id === name && this.predicted.delete(flight)) return flight;
    const twin = this.client.twins.get(ref);
    if (twin) this.serverFirst.set(twin, [...(this.serverFirst.get(twin) ?? []), name]);
    return undefined;
  }

  /** A prediction keeps its place and its head start. If the server's path differs, it heads for where that one ends. */
  private converge(flight: Flight, { origin, direction: heading, length }: Leg): void {
    const end = add(origin, heading, length);
    const { exact } = this.client.world.clock;
    const flown = flight.distanceAt(exact);
    if (flown >= flight.leg.length || distance(flight.pointAt(flight.leg.length), end) <= epsilon) return;
    const here = flight.pointAt(flown);
    flight.continueFrom(exact, { direction: direction(here, end), length: distance(here, end) });
  }
}
