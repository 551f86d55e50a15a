import { record } from '../../world/replay/record.js';
import type { Recording } from '../../world/replay/replay-types.js';
import type { ExploreFailure } from '../explore-types.js';
import { Game } from './game.js';

/** The server's side of a path, with what its client asked for. */
function recordingOf({ setting, path }: Game): Recording | undefined {
  const game = new Game(setting);
  const { sides } = game.pair;

  try {
    const recorder = record(sides.server.api);
    for (const step of path) game.take(step);
    return recorder.stop();
  } catch {
    // A world need not be saveable to be explored.
    return undefined;
  } finally {
    game.close();
  }
}

/** The failure that is reported for a game with a fault. */
export function failureOf(game: Game): ExploreFailure {
  const steps = game.path.map(({ code }) => code);
  const join = `const net = joinClient(world, { controls: ${JSON.stringify(game.pair.controls)} });`;
  const message = [game.fault!.message, '', 'const world = create();', join, ...steps].join('\n');
  return { ...game.fault!, steps, message, recording: recordingOf(game) };
}
