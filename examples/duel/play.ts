import { createWorld, type World } from 'xstate-abilities';
import { definitions } from './abilities.js';
import { createFighters } from './fighters.js';
import { duration, frame, perform, script } from './script.js';
import { describe, narrate, summarize } from './timeline.js';

/** Plays the whole duel in one world, and returns that world. */
export function playDuel(print: (line: string) => void): World {
  const world = createWorld({ seed: 1, definitions });
  const fighters = createFighters(world);
  const note = narrate(world, print);
  for (let now = 0; now < duration; now += frame) {
    for (const move of script.filter(({ at }) => at === now)) {
      note(fighters[move.fighter], describe(move));
      perform(fighters[move.fighter], move);
    }
    world.tick(frame);
  }
  for (const line of ['', ...summarize(world)]) print(line);
  return world;
}
