// A duel of a rogue and a shaman. It is sound, unless one of the faults is planted in it.
import { createWorld, type World } from 'xstate-abilities';
import type { ExploreOptions } from 'xstate-abilities/testing';
import { faults } from './faults.js';
import { defineRogue } from './rogue.js';
import { maxCombo, sharedDefinitions, vitals, walkingSpeed } from './rules.js';
import { defineShaman } from './shaman.js';

export { faults };

function rule(holds: boolean, message: string): void {
  if (!holds) throw new Error(message);
}

function invariant(world: World): void {
  for (const hero of world.getAscs()) {
    const { health, speed, combo = 0, unpaidBolts = 0 } = hero.getAttributes();
    rule(hero.hasTag('State.Dead') === (health === 0), 'A hero is dead exactly when out of health');
    rule(
      speed === walkingSpeed || hero.hasTag('State.Slowed') || hero.hasTag('State.Walking'),
      'A hero who is neither slowed nor hastened has the usual speed',
    );
    rule(combo >= 0 && combo <= maxCombo, 'Combo points stay in their range');
    rule(unpaidBolts === 0, 'Every bolt is paid for');
    rule(!(hero.hasTag('State.Hidden') && hero.hasTag('State.Finishing')), 'Nobody attacks while hidden');
  }
}

/** The duel with one fault, or with none. Each ability's button has the ability's id. */
export function optionsFor(fault?: string): ExploreOptions {
  const planted = faults.find((name) => name === fault);
  if (fault !== planted) throw new Error(`There is no fault named ${fault}`);
  const kits = Object.entries({ rogue: defineRogue(planted), shaman: defineShaman(planted) });
  const definitions = [
    ...sharedDefinitions,
    ...kits.flatMap(([, kit]) => [kit.attributes, ...kit.abilities, ...kit.others]),
  ];

  function create(): World {
    const world = createWorld({ seed: 7, definitions });
    kits.forEach(([id, kit], index) => {
      const avatar = { position: { x: index * 5, y: 0 }, radius: 0.5 };
      const hero = world.createAsc({ id, attributes: [vitals, kit.attributes], avatar });
      for (const ability of kit.abilities) hero.giveAbility(ability, { inputId: ability.id });
    });
    return world;
  }

  return { create, invariant };
}
