import type Phaser from 'phaser';
import type { Asc, Vector } from 'xstate-abilities';
import { bodyOf } from '../rules/bodies.js';
import { METRE } from './pen.js';

/** By the key's place on the keyboard, so that every layout has the same shape. */
const inputIds: Record<string, string> = {
  KeyQ: 'Q',
  KeyE: 'E',
  KeyR: 'R',
  KeyF: 'F',
  Space: 'Space',
  Escape: 'Escape',
};

/** Passes buttons to the ASC as input ids. What each one does now is for the abilities to say. */
export function bindControls(input: Phaser.Input.InputPlugin, player: Asc): { heading(): Vector } {
  const aim = ({ x, y }: Phaser.Input.Pointer): void => void (bodyOf(player).aim = { x: x / METRE, y: y / METRE });
  input.on('pointermove', aim);
  input.on('pointerdown', (pointer: Phaser.Input.Pointer) => {
    aim(pointer);
    const inputId = pointer.button === 2 ? 'Escape' : 'Click';
    player.pressInput(inputId);
    player.releaseInput(inputId);
  });

  const held = new Set<string>();
  function release(code: string): void {
    if (held.delete(code) && inputIds[code]) player.releaseInput(inputIds[code]);
  }
  addEventListener('keydown', (event) => {
    const { code, ctrlKey, metaKey } = event;
    if (ctrlKey || metaKey) return;
    // Or else a focused control would act on it too.
    if (code === 'Space' || code.startsWith('Key')) event.preventDefault();
    if (held.has(code)) return;
    held.add(code);
    if (inputIds[code]) player.pressInput(inputIds[code]);
  });
  addEventListener('keyup', ({ code }) => release(code));
  addEventListener('blur', () => held.forEach(release));

  const axis = (less: string, more: string): number => Number(held.has(more)) - Number(held.has(less));
  return { heading: () => ({ x: axis('KeyA', 'KeyD'), y: axis('KeyW', 'KeyS') }) };
}
