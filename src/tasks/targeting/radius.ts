import { nonNegative, shape } from '../../validation/checks.js';
import { createTargeter, type TargeterFactory, type Targeting } from './define-targeter.js';

interface Params {
  readonly radius: number;
}

function inReach({ asc, world: { spatial }, params }: Targeting<Params>): string[] {
  return spatial.overlap(spatial.positionOf(asc), params.radius).flatMap((other) => (other === asc ? [] : other.id));
}

/** Every other ASC within a distance of the caster. */
export const radius: TargeterFactory<Params> = /* @__PURE__ */ createTargeter<Params>(
  {
    id: 'radius',
    produce: (targeting) => [{ kind: 'actors', ids: inReach(targeting) }],
    validate: (targeting) => [{ kind: 'actors', ids: inReach(targeting) }],
  },
  /* @__PURE__ */ shape({ radius: nonNegative }, 'radius'),
);
