import type { Cue, World } from 'xstate-abilities';
import { bodyOf } from '../game/bodies.js';
import { auras, flashes, FLASH_MS, type Scene } from './cue-art.js';
import { angleTo, type Pen } from './pen.js';

/** Listens to a world's cues, and returns what draws them. They age on the world's clock, so they pause with it. */
export function showCues(world: World): (pen: Pen, layer: 'floor' | 'air') => void {
  const playing = new Set<{ cue: Cue; scene: Scene; since: number }>();

  world.onCue('GameplayCue', (cue) => {
    const body = bodyOf(cue.target);
    const { position: origin, aim } = body;
    const scene = { ...cue, body, origin, location: cue.location ?? origin, facing: angleTo(origin, aim) };
    if (cue.event === 'executed' || cue.event === 'whileActive')
      playing.add({ cue, scene: scene as unknown as Scene, since: world.now });
    if (cue.event === 'removed') {
      const isSame = ({ event, tag, target }: Cue): boolean =>
        event === 'whileActive' && tag === cue.tag && target === cue.target;
      playing.delete([...playing].find((entry) => isSame(entry.cue))!);
    }
  });

  return (pen, layer) => {
    for (const entry of playing) {
      const { cue, scene, since } = entry;
      // What lasts in one place lies under the fighters.
      if (layer !== (cue.event === 'whileActive' && cue.location ? 'floor' : 'air')) continue;
      const [name, age] = [cue.tag.replace('GameplayCue.', ''), world.now - since];
      if (cue.event === 'whileActive') auras[name]?.(pen, scene, age);
      else if (age < FLASH_MS) flashes[name]?.(pen, scene, age / FLASH_MS);
      else playing.delete(entry);
    }
  };
}
