import type { EffectSpec } from '../api/effect-types.js';
import type { Vector } from '../api/target-data.js';
import type { Encoder } from '../world/save/encoder.js';
import { copy, lean, some } from '../world/save/records.js';
import type { Value } from '../world/save/save-format.js';
import type { Flight, Leg } from './flight.js';

/** A projectile, as a save holds it under `features.projectiles`. */
export interface FlightRecord {
  readonly id: number;
  readonly projectile: string;
  /** References to ASCs, which may have been destroyed. */
  readonly source: Value;
  readonly target?: Value;
  readonly aim?: Vector;
  readonly leg: Leg;
  readonly specs?: readonly EffectSpec[];
  readonly hits?: readonly string[];
  readonly passed?: readonly string[];
}

export function saveFlight(
  { id, rules, source, target, aim, leg, specs, hits, passed }: Flight,
  encoder: Encoder,
): FlightRecord {
  return lean<FlightRecord>({
    id,
    projectile: encoder.idOf(rules),
    source: encoder.encode(source!.api, rules.label, 'source'),
    target: target && encoder.encode(target.api, rules.label, 'target'),
    aim: copy(aim),
    leg: copy(leg),
    specs: some(specs, copy),
    hits: some(hits),
    passed: some(passed),
  });
}
