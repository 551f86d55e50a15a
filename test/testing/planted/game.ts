import { createWorld, type World } from 'xstate-abilities';
import { defineKnight } from './knight.js';
import { defineMage } from './mage.js';
import { damage, death, stats, stun, type Fault } from './rules.js';

/** Gives a function that builds the duel, sound or with one fault. Each ability's input id is its own id. */
export function defineGame(fault?: Fault): (seed?: number) => World {
  const heroes = [
    { id: 'knight', x: 0, ...defineKnight(fault) },
    { id: 'mage', x: 4, ...defineMage(fault) },
  ];
  const definitions = [stats, damage, stun, death, ...heroes.flatMap((hero) => [...hero.abilities, ...hero.others])];
  return (seed = 0) => {
    const world = createWorld({ seed, definitions, onWarning: () => {} });
    for (const { id, x, abilities } of heroes) {
      const asc = world.createAsc({ id, attributes: [stats], avatar: { position: { x, y: 0 }, radius: 0.5 } });
      for (const ability of abilities) asc.giveAbility(ability, { inputId: ability.id });
      asc.on('attribute.changed', ({ attribute, to }) => {
        if (attribute === 'health' && to === 0 && !asc.hasTag('State.Dead')) asc.applyEffect(death);
      });
    }
    return world;
  };
}

/** Throws if a rule of the game is broken. */
export function invariant(world: World): void {
  for (const id of ['knight', 'mage']) {
    const asc = world.getAsc(id);
    if (!asc) continue;
    const armor = 20 + (asc.hasTag('State.Rallied') ? 20 : 0) - (asc.hasTag('State.Chilled') ? 10 : 0);
    if (asc.getAttribute('armor') !== armor) throw new Error(`The ${id} has the wrong armor`);
    if (asc.getAttribute('rage') > 3) throw new Error(`The ${id} has too much rage`);
    if (asc.getAttribute('boltsFired') > asc.getAttribute('boltsPaid')) throw new Error(`The ${id} cast for free`);
    if (asc.hasTag('State.Stunned') && asc.hasTag('State.Casting')) throw new Error(`The ${id} casts while stunned`);
    if (asc.hasTag('State.Dead') && asc.getAttribute('health') > 0) throw new Error(`The dead ${id} has health`);
  }
}
