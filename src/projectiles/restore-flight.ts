import { specShape } from '../effects/effect-spec.js';
import { nothing } from '../kernel/lists.js';
import { distance, origin, vector } from '../spatial/vector.js';
import { fail, finite, listOf, nonNegative, object, positive, text } from '../validation/checks.js';
import { fields, wholeNumber } from '../world/save/check-save.js';
import type { Restoration } from '../world/save/restoration.js';
import type { Value } from '../world/save/save-format.js';
import { MAX_FLIGHTS } from './commands.js';
import { fitSpec } from './fit-flight.js';
import type { ProjectileRules } from './flight.js';
import { flightsIn } from './flights.js';
import type { FlightRecord } from './save-flight.js';

const DAMAGED = 'the save is damaged';

function checkRecord(saved: Value, path: string, lastId: number): FlightRecord {
  const leg = fields({ origin: vector, direction: vector, startedAt: finite, speed: positive, length: nonNegative });
  const record = fields<FlightRecord>(
    { id: wholeNumber(1, lastId), projectile: text, source: object, leg },
    { target: object, aim: vector, specs: listOf(specShape), hits: listOf(text), passed: listOf(text) },
  )(saved, DAMAGED, path);
  if (Math.abs(distance(origin, record.leg.direction) - 1) > 1e-6)
    fail(DAMAGED, `${path}.leg.direction must have a length of 1.`);
  return record;
}

export function restoreFlight(restoration: Restoration, saved: Value, path: string, lastId: number): void {
  const { world, decoder } = restoration;
  const flights = flightsIn(world);
  const {
    id,
    projectile,
    leg,
    aim,
    specs = nothing,
    hits = nothing,
    passed = nothing,
    ...parties
  } = restoration.exact ? (saved as unknown as FlightRecord) : checkRecord(saved, path, lastId);
  if (flights.records.has(id)) fail(DAMAGED, `${path}.id is ${id}, which something else has already.`);
  if (flights.records.size >= MAX_FLIGHTS) fail(DAMAGED, `it has more than ${MAX_FLIGHTS} projectiles.`);
  const source = decoder.asc(parties.source);
  const target = parties.target === undefined ? undefined : decoder.asc(parties.target);
  restoration.attempt(source, 'projectile', projectile, () => {
    const rules = decoder.definition<ProjectileRules>('projectile', projectile);
    const fitted = restoration.exact
      ? specs
      : specs.map((spec) => fitSpec(restoration, source, spec, restoration.effect(spec.effect)));
    const flight = flights.add(id, rules, source, fitted, leg);
    flights.setTarget(flight, target);
    Object.assign(flight, { aim, hits, passed });
  });
}
