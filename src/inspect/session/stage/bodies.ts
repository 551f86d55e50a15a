import type { Vector } from '../../../api/target-data.js';
import { withoutRolling } from '../../../asc/checks/own-magnitudes.js';
import type { AscState } from '../../../asc/state/asc-state.js';
import type { WorldState } from '../../../world/world-state.js';
import type { Body, Point } from '../../protocol/stage.js';

export const pointOf = ({ x, y }: Vector): Point | undefined => (Number.isFinite(x + y) ? { x, y } : undefined);

/** A recording keeps this many digits of a coordinate. */
export const rounded = (value: number): number => Number(value.toPrecision(7));

export const isSamePlace = (a: Point, b: Point): boolean =>
  rounded(a.x) === rounded(b.x) && rounded(a.y) === rounded(b.y);

/** Undefined for an ASC that is nowhere. The default geometry would say that it is at the origin, and aims along x. */
export function readBody(asc: AscState): Body | undefined {
  const world = asc.world as WorldState;
  const { spatial, replaced } = world.geometry;
  const avatar = Object(asc.avatar) as { position?: unknown; aim?: unknown; facing?: unknown };
  if (asc.avatar === null || !(replaced.has('positionOf') || avatar.position)) return undefined;
  let body: Body | undefined;
  // An aim may have a random spread.
  const unseen = (work: () => void): void => world.withSpatialUnwatched(() => withoutRolling(world, work));
  unseen(() => {
    try {
      const at = pointOf(spatial.positionOf(asc.api));
      const aims = replaced.has('aimOf') || avatar.aim || avatar.facing;
      body = at && {
        at,
        radius: spatial.radiusOf(asc.api) || 0,
        aim: aims ? pointOf(spatial.aimOf(asc.api)) : undefined,
      };
    } catch {
      // An engine may have no body for this ASC, and never be asked for one by the game.
    }
  });
  return body;
}
