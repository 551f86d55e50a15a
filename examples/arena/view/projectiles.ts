import { getProjectiles, type World } from 'xstate-abilities';
import { bodyOf, isAlive } from '../game/bodies.js';
import { colors, type Pen } from './pen.js';

/** Returns what draws the projectiles in flight. */
export function showProjectiles(world: World): (pen: Pen) => void {
  /** The player's own would fly on for a round trip, until the server tells of its hit. It is hidden where it seems to hit. */
  let landed = new Set<number>();

  return (pen) => {
    const before = landed;
    landed = new Set();
    for (const { id, source, position, direction } of getProjectiles(world)) {
      const isOwn = source?.id === 'player';
      const touched = isOwn && world.spatial.overlap(position, 0.2).some((asc) => asc !== source && isAlive(asc));
      if (touched || before.has(id)) {
        landed.add(id);
        continue;
      }
      const color = source ? colors[bodyOf(source).kind] : colors.danger;
      const tail = { x: position.x - direction.x * 0.9, y: position.y - direction.y * 0.9 };
      pen.line([tail, position], color, 0.45, 7);
      pen.disc(position, 0.22, color);
      pen.disc(position, 0.11, colors.white);
    }
  };
}
