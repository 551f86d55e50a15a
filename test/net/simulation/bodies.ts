// The players' bodies pace up and down. A client draws the others late, as a real one does, and aims at one of them.
import type { Vector, World } from 'xstate-abilities';
import { avatarOf as roguesAvatarOf, inRoguesCorner } from './rogue.js';

export const VIEW_DELAY = 100;
const LAP_MS = 2400;

/** Each has a lane of its own, 6 units long, and walks it at 5 units a second. */
function placeAt(lane: number, time: number): Vector {
  const phase = (Math.max(0, time) + lane * 700) % LAP_MS;
  return { x: Math.abs(phase - LAP_MS / 2) / 200 - 3, y: 1.5 * lane - 2 };
}

export function createBodies(ids: readonly string[]) {
  const avatars = new Map<World, { position: Vector; aim: Vector; radius: number }[]>();
  function avatarsIn(side: World) {
    if (!avatars.has(side))
      avatars.set(
        side,
        ids.map((_, lane) => ({ position: placeAt(lane, 0), aim: { x: 0, y: 0 }, radius: 0.5 })),
      );
    return avatars.get(side)!;
  }
  return {
    avatarOf: (side: World, id: string) => (inRoguesCorner(id) ? roguesAvatarOf(id) : avatarsIn(side)[ids.indexOf(id)]),

    /** Puts the side's own body where it is at `now`, and the others where they were `late` ms before. Each aims at the next. */
    move(side: World, now: number, own?: string, late = 0): void {
      const all = avatarsIn(side);
      all.forEach((avatar, lane) => (avatar.position = placeAt(lane, ids[lane] === own ? now : now - late)));
      all.forEach((avatar, lane) => (avatar.aim = all[(lane + 1) % all.length]!.position));
    },
  };
}
