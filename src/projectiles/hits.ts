// What happens when a projectile meets a body, turns or ends. Each event may remove or redirect it, so each is followed by a check.
import type { Asc } from '../api/asc-types.js';
import type { ProjectileEventData } from '../api/projectile-types.js';
import type { Target, Vector } from '../api/target-data.js';
import { sendGameplayEvent, triggeredBy } from '../asc/grants/gameplay-event.js';
import type { AscState } from '../asc/state/asc-state.js';
import { nothing } from '../kernel/lists.js';
import { add, direction, distance, epsilon } from '../spatial/vector.js';
import { passesFilter } from '../tasks/targeting/filter.js';
import type { Body, Flight } from './flight.js';
import type { Flights } from './flights.js';

const INCOMING = 'Projectile.Incoming';
const HIT = 'Projectile.Hit';
const ENDED = 'Projectile.Ended';
export const eventTags = [INCOMING, HIT, ENDED];

/** A new ASC with the id of a destroyed source takes its place, as it does for an effect spec. */
export function sourceOf({ source }: Flight): AscState {
  return source!.destroyed ? (source!.world.find(source!.id) ?? source!) : source!;
}

export function canHit(flight: Flight, asc: Asc): boolean {
  const source = sourceOf(flight);
  return !asc.destroyed && passesFilter(asc, source.api, source.world.current(flight.rules).filter);
}

/** `place` is a function, so that an event that nobody hears costs little. */
function send(
  to: AscState,
  tag: string,
  flight: Flight,
  hit: number,
  place: () => Target,
  target?: Asc,
  reason?: ProjectileEventData['reason'],
): void {
  const { world } = to;
  if (triggeredBy(to, world.tags.get(tag)).length === 0 && !to.events.hears('gameplay.event')) return;
  const data: ProjectileEventData = { id: flight.id, projectile: flight.rules.id, hit, ...(reason && { reason }) };
  world.contain(
    () => sendGameplayEvent(to, tag, { instigator: sourceOf(flight).api, target, targetData: [place()], data }),
    to,
  );
}

/** Starts a new leg from where the projectile is. A homing one follows `target`. */
export function turn(flights: Flights, flight: Flight, to: Vector, target: AscState | undefined, minLength = 0): void {
  const { world } = flights;
  const { range, speed } = world.current(flight.rules);
  const origin = flight.pointAt(flight.distanceAt(world.clock.exact));
  flight.leg = {
    origin,
    direction: direction(origin, to),
    startedAt: world.clock.exact,
    speed,
    length: Math.max(range, minLength),
  };
  flight.turns++;
  flight.ending = false;
  flight.ahead = undefined;
  flights.setTarget(flight, target);
  flight.aim = target && to;
  flights.touch(flight, 'turned');
  flights.plan(flight);
}

/** Turns to the nearest target not yet hit, counting from the body that was hit last. False if there is none in range. */
function bounce(flights: Flights, flight: Flight, { center }: Body, range: number): boolean {
  const away = (body: Body): number => distance(center, body.center);
  const [next] = flights
    .viewOf(flight)
    .bodiesNear(center, center, range + 2 * epsilon)
    .filter(
      (body) =>
        away(body) <= range + body.radius + epsilon && !flight.hits.includes(body.asc.id) && canHit(flight, body.asc),
    )
    .sort((a, b) => away(a) - away(b) || (a.asc.id < b.asc.id ? -1 : 1));
  if (!next) return false;
  const { world } = flights;
  const target = world.current(flight.rules).homing ? world.find(next.asc.id) : undefined;
  flight.passed = nothing;
  turn(
    flights,
    flight,
    next.center,
    target,
    distance(flight.pointAt(flight.distanceAt(world.clock.exact)), next.center),
  );
  return true;
}

function passThrough(flights: Flights, flight: Flight, { id }: Asc): void {
  if (flight.target) return endFlight(flights, flight, 'lost');
  flight.passed = [...flight.passed, id];
  flights.touch(flight, 'passed');
}

/** The steps of a hit, in order: the filter, `Incoming`, the filter again, the effects, `Hit`, and then a bounce or the end. */
function hitBody(flights: Flights, flight: Flight, body: Body): void {
  const { world } = flights;
  const { asc, center, radius } = body;
  const { turns } = flight;
  const hit = flight.hits.length;
  const onCourse = (): boolean => flights.has(flight) && flight.turns === turns;
  const at = flight.pointAt(flight.distanceAt(world.clock.exact));
  const place = (): Target => {
    const normal = direction(center, at);
    return { kind: 'hit', id: asc.id, point: add(center, normal, radius), normal };
  };

  if (!canHit(flight, asc)) return passThrough(flights, flight, asc);
  send(world.find(asc.id)!, INCOMING, flight, hit, place, asc);
  if (!onCourse()) return;
  // A reaction may have dodged it.
  if (!canHit(flight, asc)) return passThrough(flights, flight, asc);

  const source = sourceOf(flight);
  flight.hits = [...flight.hits, asc.id];
  flights.touch(flight, 'hit');
  if (flight.specs.length > 0) world.contain(() => asc.applyEffect(flight.specs, { setByCaller: { hit } }), source);
  send(source, HIT, flight, hit, place, asc);
  if (!onCourse()) return;

  const rules = world.current(flight.rules);
  const goesOn =
    flight.hits.length < rules.maxHits &&
    (rules.bounce ? bounce(flights, flight, body, rules.bounce.range) : !flight.target);
  if (!goesOn) endFlight(flights, flight, 'spent');
}

export function meet(flights: Flights, flight: Flight, body: Body): void {
  flight.touching = body.asc.id;
  try {
    hitBody(flights, flight, body);
  } finally {
    flight.touching = undefined;
  }
}

/** The source hears of an end while the projectile is still there, so that it can send it on. A removal is final. */
export function endFlight(flights: Flights, flight: Flight, reason: NonNullable<ProjectileEventData['reason']>): void {
  const { ending, leg } = flight;
  const flown = flight.distanceAt(flights.world.clock.exact);
  if (reason === 'removed') flights.delete(flight);
  if (ending) return;
  flight.ending = true;
  const place = (): Target => ({ kind: 'location', from: leg.origin, to: flight.pointAt(flown) });
  send(sourceOf(flight), ENDED, flight, flight.hits.length, place, undefined, reason);
  if (flight.ending) flights.delete(flight);
}
