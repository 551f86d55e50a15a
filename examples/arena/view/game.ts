import Phaser from 'phaser';
import type { Vector } from 'xstate-abilities';
import { floor } from '../game/bodies.js';
import type { Match } from '../game/match.js';
import { showCues } from './cues.js';
import { drawFighter, drawHealthBar } from './fighters.js';
import { drawFloor } from './floor.js';
import { showNumbers } from './numbers.js';
import { METRE, Pen } from './pen.js';
import { showProjectiles } from './projectiles.js';
import { drawReticles } from './reticles.js';

/** After a hidden tab or a hitch, the match goes on from where it was. */
const LONGEST_FRAME_MS = 100;

/** Where the engine meets the rules: each frame reads the input, ticks the match and draws the client's world. */
export function startGame(field: HTMLElement, { client, player, tick }: Match, steer: () => Vector): void {
  const drawCues = showCues(client);
  const drawProjectiles = showProjectiles(client);
  const moveNumbers = showNumbers(field, client);

  function create(this: Phaser.Scene): void {
    drawFloor(new Pen(this.add.graphics()));
    const pen = new Pen(this.add.graphics());
    this.events.on('update', () => {
      tick(Math.min(this.game.loop.rawDelta, LONGEST_FRAME_MS), steer());
      pen.clear();
      drawCues(pen, 'floor');
      drawReticles(pen, player);
      for (const asc of client.getAscs()) drawFighter(pen, asc);
      drawCues(pen, 'air');
      drawProjectiles(pen);
      for (const asc of client.getAscs()) drawHealthBar(pen, asc);
      moveNumbers();
    });
  }

  new Phaser.Game({
    // Plain shapes need no WebGL, so it also runs well without a graphics card.
    type: Phaser.CANVAS,
    parent: field,
    width: floor.width * METRE,
    height: floor.height * METRE,
    input: { keyboard: false, mouse: false, touch: false },
    audio: { noAudio: true },
    banner: false,
    scene: { create },
  });
}
