// Movement is the game's job. The library only reads `position`, `aim` and `radius` from an ASC's avatar.
import type { Asc, Vector } from 'xstate-abilities';

/** In metres. */
export const floor = { width: 22, height: 18 };

const radii = { player: 0.55, brute: 0.75, wisp: 0.45, shaman: 0.55 };
export type Kind = keyof typeof radii;

export interface Body {
  readonly kind: Kind;
  readonly radius: number;
  position: Vector;
  aim: Vector;
}

/** An id starts with its kind, as in `brute-1`. */
export function createBody(id: string, position: Vector): Body {
  const kind = id.split('-')[0] as Kind;
  return { kind, radius: radii[kind], position, aim: { x: floor.width / 2, y: floor.height / 2 } };
}

export const bodyOf = (asc: Asc): Body => asc.avatar as Body;
export const isAlive = (asc: Asc): boolean => !asc.hasTag('State.Dead');

export const between = (from: Vector, to: Vector): Vector => ({ x: to.x - from.x, y: to.y - from.y });
export const lengthOf = ({ x, y }: Vector): number => Math.hypot(x, y);

/** Moves a body along a heading of any length, as far as the walls allow. */
export function shift(body: Body, heading: Vector, metres: number): void {
  const scale = metres / (lengthOf(heading) || 1);
  const within = (value: number, size: number): number => Math.min(Math.max(value, body.radius), size - body.radius);
  body.position = {
    x: within(body.position.x + heading.x * scale, floor.width),
    y: within(body.position.y + heading.y * scale, floor.height),
  };
}

/** How far an ASC gets in this time, at the speed that its effects leave it. */
export const strideOf = (asc: Asc, ms: number): number => (asc.getAttribute('speed') * ms) / 1000;
