// Movement is the game's job. The library only reads `position`, `aim` and `radius` from an ASC's avatar.
import type { Asc, Vector } from 'xstate-abilities';

/** In metres. */
export const floor = { width: 22, height: 18 };

export interface Body {
  readonly kind: 'player' | 'brute' | 'shaman';
  readonly radius: number;
  readonly home: Vector;
  position: Vector;
  aim: Vector;
}

export const bodyOf = (asc: Asc): Body => asc.avatar as Body;

export const between = (from: Vector, to: Vector): Vector => ({ x: to.x - from.x, y: to.y - from.y });
export const lengthOf = ({ x, y }: Vector): number => Math.hypot(x, y);

function shift(body: Body, heading: Vector, metres: number): void {
  const scale = metres / (lengthOf(heading) || 1);
  const within = (value: number, size: number): number => Math.min(Math.max(value, body.radius), size - body.radius);
  body.position = {
    x: within(body.position.x + heading.x * scale, floor.width),
    y: within(body.position.y + heading.y * scale, floor.height),
  };
}

/** Moves at the speed that the ASC's effects leave it, and not into anyone. */
export function walk(asc: Asc, heading: Vector, ms: number): void {
  if (asc.hasTag('State.Dead')) return;
  const body = bodyOf(asc);
  shift(body, heading, (asc.getAttribute('speed') * ms) / 1000);
  for (const other of asc.world.spatial.overlap(body.position, body.radius)) {
    if (other === asc || other.hasTag('State.Dead')) continue;
    const away = between(bodyOf(other).position, body.position);
    shift(body, away, body.radius + bodyOf(other).radius - lengthOf(away));
  }
}
