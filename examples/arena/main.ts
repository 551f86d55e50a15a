import Phaser from 'phaser';
import { mountInspector, type MountedInspector } from 'xstate-abilities/inspect';
import { floor } from './rules/bodies.js';
import { createMatch } from './rules/match.js';
import { ArenaScene } from './view/arena-scene.js';
import { METRE } from './view/pen.js';

const match = createMatch();

new Phaser.Game({
  // Plain shapes need no WebGL, so it also runs well without a graphics card.
  type: Phaser.CANVAS,
  parent: 'game',
  width: floor.width * METRE,
  height: floor.height * METRE,
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  audio: { noAudio: true },
  disableContextMenu: true,
  banner: false,
  scene: new ArenaScene(match),
});

/** Applies a control's value now and at each change. */
function follow(selector: string, apply: (value: string) => void): void {
  const control = document.querySelector<HTMLInputElement>(selector)!;
  control.addEventListener('input', () => apply(control.value));
  apply(control.value);
}

follow('#latency', (ms) => {
  match.link.configure({ latency: Number(ms) });
  document.querySelector('#one-way')!.textContent = `${ms} ms`;
});

let inspector: MountedInspector | undefined;
follow('#side', (side) => {
  inspector?.close();
  const isClient = side === 'client';
  const dock = document.querySelector('#inspector')!;
  inspector = mountInspector(isClient ? match.client : match.server, dock, { theme: 'dark', controls: isClient });
});
