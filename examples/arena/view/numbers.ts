import type { Vector, World } from 'xstate-abilities';
import { bodyOf, floor } from '../game/bodies.js';

const LIFE_MS = 800;
/** The room that a number takes, in metres. */
const size = { x: 1.4, y: 0.8 };

/** Floats the amount of each hit and heal over the field. Returns what moves them on. */
export function showNumbers(field: HTMLElement, world: World): () => void {
  const shown = new Set<{ label: HTMLElement; from: Vector; since: number }>();
  const placeOf = (from: Vector, since: number): Vector => ({ x: from.x, y: from.y - (world.now - since) / LIFE_MS });

  // All rise at one speed, so those that start apart stay apart.
  function freePlace({ x, y }: Vector): Vector {
    const taken = [...shown].map(({ from, since }) => placeOf(from, since));
    for (let slot = 0; ; slot++) {
      const place = { x: x + [0, 1, -1][slot % 3]! * size.x, y: y + Math.floor(slot / 3) * size.y };
      const isApart = (other: Vector): boolean =>
        Math.max(Math.abs(other.x - place.x) / size.x, Math.abs(other.y - place.y) / size.y) > 0.99;
      if (taken.every(isApart)) return place;
    }
  }

  for (const tag of ['GameplayCue.Hit', 'GameplayCue.Burning', 'GameplayCue.Revive'])
    world.onCue(
      tag,
      ({ event, magnitude, target }) => {
        if (event !== 'executed' || !magnitude) return;
        const { position, radius } = bodyOf(target);
        const label = field.appendChild(document.createElement('span'));
        label.className = `number ${magnitude > 0 ? 'heal' : bodyOf(target).kind}`;
        label.textContent = magnitude > 0 ? `+${Math.round(magnitude)}` : `${Math.round(-magnitude)}`;
        shown.add({ label, from: freePlace({ x: position.x, y: position.y - radius - 1 }), since: world.now });
      },
      { bubble: true },
    );

  return () => {
    for (const entry of shown) {
      const { label, from, since } = entry;
      const { x, y } = placeOf(from, since);
      const opacity = 2 - (2 * (world.now - since)) / LIFE_MS;
      Object.assign(label.style, { left: `${(100 * x) / floor.width}%`, top: `${(100 * y) / floor.height}%`, opacity });
      if (opacity > 0) continue;
      label.remove();
      shown.delete(entry);
    }
  };
}
