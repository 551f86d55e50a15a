import type { Asc, Vector } from 'xstate-abilities';
import { between, bodyOf, floor, isAlive, lengthOf } from './bodies.js';

const DECISION_MS = 150;
const buttons = ['Click', 'Click', 'Click', 'Click', 'Click', 'Click', 'Q', 'E', 'R', 'F', 'Space'];

/** Plays from what the client draws, the same way for the same seed. Call it before each tick, for the heading. */
export function createAutopilot(player: Asc, seed = 1): () => Vector {
  const random = (): number => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const body = bodyOf(player);
  const towards = (asc: Asc): Vector => between(body.position, bodyOf(asc).position);
  let heading = { x: 0, y: 0 };
  let decidedAt = -Infinity;
  let held: string | undefined;

  return () => {
    if (player.world.now < decidedAt + DECISION_MS) return heading;
    decidedAt = player.world.now;
    const foes = player.world.getAscs().filter((asc) => asc !== player && isAlive(asc));
    const [nearest] = foes.sort((a, b) => lengthOf(towards(a)) - lengthOf(towards(b)));
    if (nearest) body.aim = bodyOf(nearest).position;
    if (random() < 0.2) heading = between(body.position, { x: random() * floor.width, y: random() * floor.height });

    if (held) player.releaseInput(held);
    held = player.getTargetPreviews().length > 0 ? 'Click' : buttons[Math.floor(random() * buttons.length)];
    if (nearest && held) player.pressInput(held, { buffer: DECISION_MS });
    return heading;
  };
}
