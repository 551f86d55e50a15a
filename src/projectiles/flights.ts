// When projectiles do things. At the start of a tick each one is swept to the tick's end, and gets a timer for the first
// thing that it meets. So no timer outlasts a tick, and a save holds only the legs.
import type { Asc } from '../api/asc-types.js';
import type { EffectSpec } from '../api/effect-types.js';
import type { AscState } from '../asc/state/asc-state.js';
import type { EffectRules } from '../effects/definition/effect-rules.js';
import { Timer, whole } from '../kernel/timer.js';
import { distance } from '../spatial/vector.js';
import type { FeatureState } from '../world/feature.js';
import type { Redefinition } from '../world/patch/redefinition.js';
import type { Encoder } from '../world/save/encoder.js';
import type { Value } from '../world/save/save-format.js';
import type { WorldState } from '../world/world-state.js';
import { PastView, PresentView, type BodyView } from './body-view.js';
import { fitSpec } from './fit-flight.js';
import { Flight, type FlightChange, type Leg, type ProjectileRules, type Stop } from './flight.js';
import { canHit, endFlight, meet, sourceOf } from './hits.js';
import { saveFlight } from './save-flight.js';
import { contactWith, sweep } from './sweep.js';

/**
 * At one moment, projectiles act after every other timer, oldest first. The order of scheduling would not do, since it
 * depends on where the ticks begin.
 */
const LAST_ORDER = 2 ** 52;
/** A projectile stops this far short of scenery, so that one that is sent on from there does not start inside it. */
const CLEARANCE = 1e-6;

/** The projectiles of one world. */
export class Flights implements FeatureState<Flight> {
  readonly records = new Map<number, Flight>();
  /** For the cascade, which cuts off projectiles that set each other off without end. */
  repeats = 0;
  round = 0;

  /** How many each source has in flight, by its id. */
  private readonly counts = new Map<string, number>();
  /** The homing ones, by target. */
  private readonly chasers = new Map<AscState, Set<Flight>>();
  private readonly present: PresentView;
  /** What has changed in this tick since the projectiles were swept: targets of homing ones, and bodies that were moved. */
  private readonly changedTargets = new Set<AscState>();
  private readonly movedBodies = new Set<Asc>();
  private readonly review = new Timer<Flights>(this, (flights: Flights) => flights.reviewChanges());

  constructor(readonly world: WorldState) {
    this.present = new PresentView(world);
  }

  /** The bodies that a projectile is tested against. Like the present ones, past ones stand all tick where they do at its end. */
  viewOf({ view, rules }: Flight): BodyView {
    const { world, present } = this;
    if (!view || world.current(rules).rewind === false) return present;
    return new PastView(view.spatialAt(world.tickEnd ?? world.clock.now), present);
  }

  countOf({ id }: AscState): number {
    return this.counts.get(id) ?? 0;
  }

  has(flight: Flight): boolean {
    return this.records.get(flight.id) === flight;
  }

  touch(flight: Flight, change: FlightChange): void {
    this.world.touchRecord(this, flight, change);
  }

  /** Makes the record of a projectile. The caller tells the watchers. */
  add(
    id: number,
    rules: ProjectileRules,
    source: AscState | undefined,
    specs: readonly EffectSpec[],
    leg: Leg,
  ): Flight {
    const flight = new Flight(id, rules, undefined, specs, leg);
    this.records.set(id, flight);
    this.setSource(flight, source);
    return flight;
  }

  delete(flight: Flight): void {
    if (!this.records.delete(flight.id)) return;
    this.world.clock.cancel(flight.timer);
    this.setTarget(flight, undefined);
    this.count(flight, -1);
    this.touch(flight, 'ended');
  }

  setSource(flight: Flight, source: AscState | undefined): void {
    this.count(flight, -1);
    flight.source = source;
    this.count(flight, 1);
  }

  setTarget(flight: Flight, target: AscState | undefined): void {
    const { chasers } = this;
    const others = flight.target && chasers.get(flight.target)!;
    if (others?.delete(flight) && others.size === 0) chasers.delete(flight.target!);
    flight.target = target;
    flight.aim = undefined;
    if (target) chasers.set(target, (chasers.get(target) ?? new Set<Flight>()).add(flight));
  }

  /** Sweeps a projectile from now to the end of the tick. Between ticks, that waits for the next one. */
  plan(flight: Flight): void {
    const { world } = this;
    const { tickEnd } = world;
    if (tickEnd === undefined) return;
    try {
      if (!world.side.decidesEffects) return void this.steer(flight);
      const { speed } = world.current(flight.rules);
      if (speed !== flight.leg.speed) {
        flight.continueFrom(world.clock.exact, { speed });
        this.touch(flight, 'turned');
      }
      const lost = flight.target && !(canHit(flight, flight.target.api) && this.steer(flight));
      flight.ahead = lost ? [{ distance: 0, end: 'lost' }] : this.lookAhead(flight, tickEnd);
    } catch (error) {
      // If the game's geometry throws, the projectile meets nothing, but still runs out of range.
      flight.ahead = [{ distance: flight.leg.length, end: 'range' }];
      world.report(error, flight.source);
    }
    this.scheduleNext(flight);
  }

  save(flight: Flight, encoder: Encoder): Value {
    return saveFlight(flight, encoder) as unknown as Value;
  }

  stateKey(flight: Flight, encoder: Encoder): Value {
    const { leg, ...rest } = saveFlight(flight, encoder);
    const startedAt = whole(leg.startedAt) - this.world.clock.now;
    return { ...rest, id: 0, leg: { ...leg, startedAt } } as unknown as Value;
  }

  planPatch(patch: Redefinition): void {
    // A client's projectiles carry no effects.
    if (!this.world.side.decidesEffects) return;
    for (const flight of this.records.values()) {
      const source = sourceOf(flight);
      const specs = patch.attempt(source, 'projectile', flight.rules.id, () =>
        flight.specs.map((spec) =>
          fitSpec(patch, source, spec, patch.next(this.world.definition<EffectRules>('effect', spec.effect))),
        ),
      );
      patch.putOn.push(() => (specs ? (flight.specs = specs) : this.delete(flight)));
    }
  }

  nextMoment(): number {
    let next = Infinity;
    for (const flight of this.records.values()) {
      if (flight.target && !canHit(flight, flight.target.api)) return this.world.clock.now;
      const stops = this.lookAhead(flight, Infinity)!.filter(({ body }) => !body || canHit(flight, body.asc));
      next = Math.min(next, whole(flight.momentAt(stops.at(-1)!.distance)));
    }
    return Math.max(next, this.world.clock.now);
  }

  tickBegan(): void {
    if (this.records.size > 0)
      this.present.inBatch(this.records.size, () => this.records.forEach((flight) => this.plan(flight)));
  }

  changed(asc: AscState): void {
    if (this.world.tickEnd === undefined || !this.chasers.has(asc)) return;
    this.changedTargets.add(asc);
    this.reviewSoon();
  }

  bodyChanged(asc: AscState): void {
    // What moves at the very end of a tick is seen by the next tick's sweep.
    if (this.world.tickEnd === undefined || this.world.tickEnd === this.world.clock.now || this.records.size === 0)
      return;
    this.movedBodies.add(asc.api);
    this.changed(asc);
    this.reviewSoon();
  }

  worldDestroyed(): void {
    for (const flight of this.records.values()) this.delete(flight);
    this.world.clock.cancel(this.review);
  }

  private count({ source }: Flight, by: number): void {
    if (!source) return;
    const count = this.countOf(source) + by;
    if (count > 0) this.counts.set(source.id, count);
    else this.counts.delete(source.id);
  }

  /** Turns a homing projectile to its target. False if that has no body. */
  private steer(flight: Flight): boolean {
    const body = flight.target && this.viewOf(flight).bodyOf(flight.target.api);
    if (body && flight.steer(this.world.clock.exact, body.center)) this.touch(flight, 'steered');
    return body !== undefined;
  }

  /** The stretch is a microsecond longer at each end, so that nothing falls between two ticks when moments are rounded. */
  private lookAhead(flight: Flight, until: number): Stop[] | undefined {
    const { world } = this;
    const from = flight.distanceAt(world.clock.now - 1);
    return sweep(this.viewOf(flight), flight, world.current(flight.rules).radius, from, flight.distanceAt(until + 1));
  }

  private scheduleNext(flight: Flight): void {
    const { clock } = this.world;
    const next = flight.ahead?.at(-1);
    const moment = next ? Math.max(flight.momentAt(next.distance), clock.exact) : Infinity;
    if (whole(moment) > this.world.tickEnd! || !this.has(flight)) return clock.cancel(flight.timer);
    flight.timer ??= new Timer<Flight>(flight, this.arrive);
    clock.schedule(flight.timer, moment, LAST_ORDER + flight.id);
  }

  /** A projectile has reached the nearest thing ahead of it. */
  private readonly arrive = (flight: Flight): void => {
    const { cascade } = this.world;
    // A timer has a lineage only if it was set at this very moment, and then it may be part of a loop.
    if (!cascade.lineage) cascade.nextRound();
    const lineage = cascade.turn(cascade.lineage, flight.rules, this);
    if (!lineage) return this.delete(flight);
    // The timer's own call puts the lineage back.
    cascade.lineage = lineage;
    const ahead = flight.ahead!;
    const stop = ahead.pop()!;
    if (!stop.body && stop.end === 'scenery')
      flight.leg = { ...flight.leg, length: Math.max(0, stop.distance - CLEARANCE) };
    if (!stop.body) return endFlight(this, flight, stop.end);
    const body = this.viewOf(flight).bodyOf(stop.body.asc);
    if (!body || distance(body.center, stop.body.center) > 0) return this.plan(flight);
    meet(this, flight, body);
    if (flight.ahead === ahead) this.scheduleNext(flight);
  };

  private reviewSoon(): void {
    const { clock } = this.world;
    if (!this.review.scheduled) clock.schedule(this.review, clock.exact, LAST_ORDER);
  }

  /** Sweeps again the projectiles whose target has changed, and those into whose way a body has been moved. */
  private reviewChanges(): void {
    const { world, changedTargets, movedBodies } = this;
    const stale = new Set<Flight>();
    for (const target of changedTargets)
      for (const flight of this.chasers.get(target) ?? [])
        if (movedBodies.has(target.api) || !canHit(flight, target.api)) stale.add(flight);
    const moved = [...movedBodies];
    changedTargets.clear();
    movedBodies.clear();
    for (const body of moved.flatMap((asc) => this.present.bodyOf(asc) ?? []))
      for (const flight of this.records.values()) {
        const [from, to] = [flight.distanceAt(world.clock.now), flight.distanceAt(this.world.tickEnd! + 1)];
        if (contactWith(flight, world.current(flight.rules).radius, body, from, to) !== undefined) stale.add(flight);
      }
    for (const flight of stale) this.plan(flight);
  }
}

/** A world's projectiles, if it has ever had one. */
export const findFlights = (world: WorldState): Flights | undefined =>
  world.features.get('projectiles') as Flights | undefined;

export function flightsIn(world: WorldState): Flights {
  if (!findFlights(world)) world.features.set('projectiles', new Flights(world));
  return findFlights(world)!;
}
