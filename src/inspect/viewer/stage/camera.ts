import type { Point, StageView } from '../../protocol/stage.js';

/** The point in the middle of the stage, and the pixels to a unit. */
export interface Camera extends Point {
  readonly scale: number;
}

export interface Bounds {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** Pixels around the bodies, for their names. */
const MARGIN = 34;

/** The bounds only grow, so that the picture stays still while bodies move about in it. */
export function grown(bounds: Bounds | undefined, { bodies, auras, rewinds }: StageView): Bounds | undefined {
  const judged = rewinds.map(({ judged: at, radius }) => ({ at, radius }));
  for (const { at, radius } of [...bodies, ...auras, ...judged]) {
    const { left, right, top, bottom } = bounds ?? { left: at.x, right: at.x, top: at.y, bottom: at.y };
    bounds = {
      left: Math.min(left, at.x - radius),
      right: Math.max(right, at.x + radius),
      top: Math.min(top, at.y - radius),
      bottom: Math.max(bottom, at.y + radius),
    };
  }
  return bounds;
}

export function cameraOn({ left, right, top, bottom }: Bounds, width: number, height: number): Camera {
  const room = (pixels: number, units: number): number => Math.max(1, pixels - 2 * MARGIN) / units;
  // Bodies that have no size and stand on one spot give no scale.
  const size = Math.max(right - left, bottom - top) || 10;
  // A row of bodies keeps some floor on either side.
  const scale = Math.min(room(width, Math.max(right - left, size / 2)), room(height, Math.max(bottom - top, size / 2)));
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
}

/** A round length, in units, that is 40 to 100 pixels long. */
export function gridStep({ scale }: Camera): number {
  const power = 10 ** Math.floor(Math.log10(100 / scale));
  return [5, 2, 1].map((digit) => digit * power).find((step) => step * scale <= 100)!;
}
