import Phaser from 'phaser';
import type { Match } from '../rules/match.js';
import { bindControls } from './controls.js';
import { showCues } from './cues.js';
import { drawFighter, drawHealthBar } from './fighters.js';
import { drawFloor } from './floor.js';
import { createHud } from './hud.js';
import { Pen } from './pen.js';
import { drawReticles } from './reticles.js';

/** After a hidden tab or a hitch, the match goes on from where it was. */
const LONGEST_FRAME_MS = 100;

/** Where the engine meets the rules: each frame reads the input, ticks the match and draws the client's world. */
export class ArenaScene extends Phaser.Scene {
  constructor(private readonly match: Match) {
    super();
  }

  create(): void {
    const { client, player, tick } = this.match;
    drawFloor(new Pen(this.add.graphics()));
    const pen = new Pen(this.add.graphics());
    const controls = bindControls(this.input, player);
    const drawCues = showCues(this, client);
    const updateHud = createHud(this.match);

    this.events.on('update', () => {
      tick(Math.min(this.game.loop.rawDelta, LONGEST_FRAME_MS), controls.heading());
      pen.clear();
      drawReticles(pen, player);
      for (const asc of client.getAscs()) drawFighter(pen, asc);
      drawCues(pen);
      for (const asc of client.getAscs()) drawHealthBar(pen, asc);
      updateHud();
    });
  }
}
