import { replay, restoreWorld, type Divergence, type Recording, type SavedWorld } from 'xstate-abilities';
import { propsOf, sceneOf, show, worldOptionsOf, type Game } from './game.js';
import { Observer, type Sight } from './observer.js';

/** Restores a save, and looks at the world before and after each of the game's steps. */
export function traceSave(game: Game, save: SavedWorld): Sight[] {
  const props = propsOf(game);
  const world = restoreWorld(save, { ...worldOptionsOf(game), ...props });
  const observer = new Observer();
  observer.onWorld(world);
  world.getAscs().forEach(observer.onAsc);
  const trace = [observer.look(world, 'the restore')];
  for (const [name, step] of Object.entries(game.steps)) {
    const result = step(sceneOf(world, props));
    const sight = observer.look(world, name);
    trace.push(result === undefined ? sight : { ...sight, heard: [...sight.heard, `result ${show(result)}`] });
  }
  return trace;
}

/** Replays a recording without the game's objects, and looks at its start, its middle and its end. */
export function traceRecording(game: Game, recording: Recording): { trace: Sight[]; divergence?: Divergence } {
  const observer = new Observer();
  const played = replay(recording, { ...worldOptionsOf(game), onWorld: observer.onWorld, onAsc: observer.onAsc });
  const { startsAt, endsAt } = played;
  const trace = [startsAt, Math.round((startsAt + endsAt) / 2), endsAt].map((moment) => {
    played.seek(moment);
    return observer.look(played.world, `a seek to ${moment}`);
  });
  return { trace, divergence: played.divergence };
}
