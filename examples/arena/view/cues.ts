import type Phaser from 'phaser';
import type { Cue, World } from 'xstate-abilities';
import { bodyOf } from '../rules/bodies.js';
import { auras, flashes, type Scene } from './cue-art.js';
import { angleTo, METRE, type Pen } from './pen.js';

const FLASH_MS = 550;

interface Playing {
  readonly cue: Cue;
  readonly name: string;
  readonly scene: Scene;
  readonly since: number;
  readonly label?: Phaser.GameObjects.Text;
}

/** Listens to a world's cues, and returns what draws them. They age on the world's clock, so they pause with it. */
export function showCues({ add }: Phaser.Scene, world: World): (pen: Pen) => void {
  const playing = new Set<Playing>();

  function labelFor({ magnitude = 0 }: Cue): Phaser.GameObjects.Text | undefined {
    if (magnitude === 0) return undefined;
    const style = { font: 'bold 22px sans-serif', stroke: '#0b0e17', strokeThickness: 5 };
    const [text, color] = magnitude > 0 ? [`+${magnitude}`, '#86efac'] : [`${-magnitude}`, '#ffffff'];
    return add.text(0, 0, text, { ...style, color }).setOrigin(0.5);
  }

  world.onCue('GameplayCue', (cue) => {
    const body = bodyOf(cue.target);
    const { position: origin, aim } = body;
    const scene = { ...cue, body, origin, location: cue.location ?? origin, facing: angleTo(origin, aim) };
    const begun = {
      cue,
      name: cue.tag.replace('GameplayCue.', ''),
      scene: scene as unknown as Scene,
      since: world.now,
    };
    if (cue.event === 'executed') playing.add({ ...begun, label: labelFor(cue) });
    if (cue.event === 'whileActive') playing.add(begun);
    if (cue.event === 'removed') {
      const isSame = ({ cue: { event, tag, target } }: Playing): boolean =>
        event === 'whileActive' && tag === cue.tag && target === cue.target;
      playing.delete([...playing].find(isSame)!);
    }
  });

  return (pen) => {
    for (const entry of playing) {
      const { cue, name, scene, since, label } = entry;
      const age = world.now - since;
      if (cue.event === 'whileActive') auras[name]?.(pen, scene, age);
      else if (age < FLASH_MS) {
        const time = age / FLASH_MS;
        flashes[name]?.(pen, scene, time);
        const { x, y } = scene.body.position;
        label?.setPosition(x * METRE, (y - 1.7 - time) * METRE).setAlpha(2 - 2 * time);
      } else {
        label?.destroy();
        playing.delete(entry);
      }
    }
  };
}
