// What the two players do, as data. Times are milliseconds, and multiples of `frame`.
import type { Asc, Vector } from 'xstate-abilities';
import type { Body, FighterId } from './fighters.js';

type Button = 'fireball' | 'nova' | 'chargedShot' | 'trap';

/** Over a network, a move goes to the client that controls its fighter. A `walk` is the engine's, and goes to every world. */
export type Move = { readonly at: number; readonly fighter: FighterId } & (
  | { readonly do: 'tap' | 'hold' | 'release'; readonly button: Button }
  | { readonly do: 'confirm' }
  | { readonly do: 'aim' | 'walk'; readonly to: Vector }
);

export const frame = 50;
/** By then everything has run out. */
export const duration = 11_000;

export const script: readonly Move[] = [
  // A fireball lands, and its cooldown keeps the nova from following it.
  { at: 0, fighter: 'mage', do: 'tap', button: 'fireball' },
  { at: 300, fighter: 'mage', do: 'confirm' },
  { at: 1000, fighter: 'mage', do: 'tap', button: 'nova' },
  { at: 1200, fighter: 'ranger', do: 'hold', button: 'chargedShot' },
  { at: 2450, fighter: 'ranger', do: 'release', button: 'chargedShot' },
  // A stun interrupts the second fireball, and keeps the mage from answering.
  { at: 3000, fighter: 'mage', do: 'tap', button: 'fireball' },
  { at: 3300, fighter: 'mage', do: 'confirm' },
  { at: 3500, fighter: 'ranger', do: 'tap', button: 'nova' },
  { at: 4000, fighter: 'mage', do: 'tap', button: 'chargedShot' },
  // Three traps, of which the mage treads on two.
  { at: 5000, fighter: 'ranger', do: 'tap', button: 'trap' },
  { at: 5400, fighter: 'ranger', do: 'aim', to: { x: 2, y: 1 } },
  { at: 5400, fighter: 'ranger', do: 'tap', button: 'trap' },
  { at: 5800, fighter: 'ranger', do: 'aim', to: { x: 2, y: -1 } },
  { at: 5800, fighter: 'ranger', do: 'tap', button: 'trap' },
  { at: 6200, fighter: 'ranger', do: 'aim', to: { x: 4, y: 2 } },
  { at: 6200, fighter: 'ranger', do: 'tap', button: 'trap' },
  { at: 7000, fighter: 'mage', do: 'walk', to: { x: 2, y: 1 } },
  { at: 8000, fighter: 'mage', do: 'walk', to: { x: 4, y: 2 } },
];

/** Turns one move into input for its fighter. */
export function perform(fighter: Asc, move: Move): void {
  if (move.do === 'tap' || move.do === 'hold') fighter.pressInput(move.button);
  if (move.do === 'tap' || move.do === 'release') fighter.releaseInput(move.button);
  if (move.do === 'confirm') fighter.confirmInput();
  if (move.do === 'aim') (fighter.avatar as Body).aim = move.to;
  if (move.do === 'walk') fighter.world.spatial.move(fighter, move.to);
}
