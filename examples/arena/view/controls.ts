import type { Asc, Vector } from 'xstate-abilities';
import { bodyOf, floor } from '../game/bodies.js';

/** A press that comes this much too early, as in a cooldown or a stun, fires as soon as it can. */
const BUFFER_MS = 300;

/** Keys go by their place on the keyboard, so that every layout has the same shape. */
const inputIds: Record<string, string> = {
  Mouse0: 'Click',
  Mouse2: 'Escape',
  KeyQ: 'Q',
  KeyE: 'E',
  KeyR: 'R',
  KeyF: 'F',
  Space: 'Space',
  Escape: 'Escape',
};

/**
 * Passes buttons to the ASC as input ids. What each one does now is for the abilities to say. Returns what to call before
 * each tick, for the way that the player walks.
 */
export function bindControls(field: HTMLElement, player: Asc, isPaused: () => boolean): () => Vector {
  /** The buttons that are down, and those that the ASC believes to be. In a pause it is told nothing. */
  const [held, pressed] = [new Set<string>(), new Set<string>()];
  let firing = false;

  function press(code: string): void {
    const inputId = inputIds[code];
    if (held.has(code)) return;
    held.add(code);
    if (!inputId || isPaused()) return;
    if (inputId === 'Click') firing = player.getTargetPreviews().length === 0;
    pressed.add(code);
    player.pressInput(inputId, inputId === 'Escape' ? {} : { buffer: BUFFER_MS });
  }

  function release(code: string): void {
    held.delete(code);
    if (!isPaused() && pressed.delete(code)) player.releaseInput(inputIds[code]!);
  }

  function aim({ clientX, clientY }: MouseEvent): void {
    const { x, y, width, height } = field.getBoundingClientRect();
    bodyOf(player).aim = { x: ((clientX - x) / width) * floor.width, y: ((clientY - y) / height) * floor.height };
  }

  /** A text box keeps its keys, and a focused button its Space. */
  function isForPage(event: KeyboardEvent): boolean {
    const target = event.composedPath()[0] as Element;
    if (event.ctrlKey || event.metaKey || event.altKey) return true;
    if (target === field || target === document.body) return false;
    return event.code === 'Space' || target.matches('select, textarea, input:not([type=range], [type=checkbox])');
  }

  field.focus();
  field.addEventListener('contextmenu', (event) => event.preventDefault());
  field.addEventListener('mousedown', (event) => {
    field.focus({ preventScroll: true });
    aim(event);
    press(`Mouse${event.button}`);
  });
  addEventListener('mousemove', aim);
  addEventListener('mouseup', ({ button }) => release(`Mouse${button}`));
  addEventListener('keydown', (event) => {
    if (isForPage(event)) return;
    // Or else it would scroll the page.
    if (event.code === 'Space') event.preventDefault();
    press(event.code);
  });
  addEventListener('keyup', ({ code }) => release(code));
  // No keyup will come. The aim is given up first, since letting go would confirm it.
  addEventListener('blur', () => {
    player.cancelInput();
    held.forEach(release);
  });

  const axis = (less: string, more: string): number => Number(held.has(more)) - Number(held.has(less));
  return () => {
    for (const code of pressed) if (!held.has(code)) release(code);
    const bolt = player.getAbilities().find(({ inputId }) => inputId === 'Click')?.handle;
    if (firing && held.has('Mouse0') && !isPaused() && bolt && player.canActivateAbility(bolt))
      player.tryActivateAbility(bolt);
    return { x: axis('KeyA', 'KeyD'), y: axis('KeyW', 'KeyS') };
  };
}
