import type { Asc, Vector, World } from 'xstate-abilities';
import { chargedShot, fireball, nova, trap, vitals } from './abilities.js';

export type FighterId = 'mage' | 'ranger';

/** What the default geometry reads from an avatar. */
export interface Body {
  position: Vector;
  aim: Vector;
  radius: number;
}

export const fighterIds: readonly FighterId[] = ['mage', 'ranger'];

/** A fighter's body at the start, aiming at the other. Avatars are the game's own, so each world needs its own. */
export function createBody(id: FighterId): Body {
  const x = id === 'mage' ? 0 : 4;
  return { position: { x, y: 0 }, aim: { x: 4 - x, y: 0 }, radius: 0.5 };
}

/** Both fighters, on the authority. Each has all four abilities, on a button named after the ability. */
export function createFighters(world: World): Record<FighterId, Asc> {
  const create = (id: FighterId): Asc => {
    const fighter = world.createAsc({ id, attributes: [vitals], avatar: createBody(id) });
    for (const ability of [fireball, nova, chargedShot, trap]) fighter.giveAbility(ability, { inputId: ability.id });
    return fighter;
  };
  return { mage: create('mage'), ranger: create('ranger') };
}
