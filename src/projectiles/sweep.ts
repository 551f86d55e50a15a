// What a projectile meets along a stretch of its leg. It is geometry alone: the filter is asked at the moment of contact.
import { add, distance, dot, epsilon } from '../spatial/vector.js';
import type { BodyView } from './body-view.js';
import type { Body, Flight, Stop } from './flight.js';

/** How far along its leg a projectile first touches a body, if it touches it anywhere between two distances. */
export function contactWith({ leg }: Flight, radius: number, body: Body, from: number, to: number): number | undefined {
  const offset = add(body.center, leg.origin, -1);
  const ahead = dot(offset, leg.direction);
  const aside = add(offset, leg.direction, -ahead);
  const reach = radius + body.radius;
  const gap = Math.sqrt(dot(aside, aside));
  if (gap > reach + epsilon) return undefined;
  const halfChord = Math.sqrt(Math.max(0, reach * reach - gap * gap));
  const inStretch = ahead + halfChord >= from - epsilon && ahead - halfChord <= to + epsilon;
  return inStretch ? Math.max(0, Math.min(ahead - halfChord, leg.length)) : undefined;
}

/** Of two bodies that are met at once, the one with the nearer centre comes first, and then the lower id. */
function nearestLast({ leg: { origin } }: Flight): (a: Stop, b: Stop) => number {
  return (a, b) =>
    b.distance - a.distance ||
    distance(origin, b.body!.center) - distance(origin, a.body!.center) ||
    (b.body!.asc.id < a.body!.asc.id ? -1 : 1);
}

/** What lies between two distances, nearest last, up to the first thing that stops the projectile. Undefined for nothing. */
export function sweep(view: BodyView, flight: Flight, radius: number, from: number, to: number): Stop[] | undefined {
  const { leg, target, hits, passed } = flight;
  let end: Stop | undefined = to >= leg.length ? { distance: leg.length, end: 'range' } : undefined;
  let bodies: readonly Body[];
  if (target) {
    const body = view.bodyOf(target.api);
    bodies = body ? [body] : [];
  } else {
    const start = flight.pointAt(from);
    const finish = flight.pointAt(to);
    const wall = view.scenery(start, finish);
    if (wall) end = { distance: (to = distance(leg.origin, wall)), end: 'scenery' };
    bodies = view.bodiesNear(start, finish, radius + 2 * epsilon);
  }
  let stops: Stop[] | undefined;
  for (const body of bodies) {
    const along = contactWith(flight, radius, body, from, to);
    if (along !== undefined && !hits.includes(body.asc.id) && !passed.includes(body.asc.id))
      (stops ??= []).push({ distance: along, body });
  }
  if (stops && stops.length > 1) stops.sort(nearestLast(flight));
  return end ? [end, ...(stops ?? [])] : stops;
}
