// A sparring match between a ranger, who has a wolf, and a cleric. Only the wolf can die.
import { createWorld, defineAttributes, getProjectiles, type Asc, type World } from 'xstate-abilities';
import type { ExploreOptions } from 'xstate-abilities/testing';
import { defineCleric } from './cleric.js';
import { damage, stun } from './effects.js';
import { faults } from './faults.js';
import { defineRanger } from './ranger.js';

export { faults };

const heroStats = (mana: number) =>
  defineAttributes({ health: { base: 100, min: 1, max: 100 }, mana: { base: mana, min: 0, max: mana }, speed: 100 });
const rangerStats = heroStats(70);
const clericStats = heroStats(100);
const wolfStats = defineAttributes({ health: { base: 40, min: 0 } });
const standingAt = (x: number, y: number) => ({ position: { x, y }, radius: 0.5 });

const speedFactors = { 'State.Marked': 0.7, 'State.Kneeling': 0.5, 'State.Frenzied': 1.2 };

function checkHero(hero: Asc): void {
  if (hero.hasTag('State.Stunned') && hero.hasTag('State.Busy')) throw new Error(`${hero.id} acts while stunned`);
  if (hero.getEffects({ effect: 'warded' }).length > 1) throw new Error(`${hero.id} has two wards`);
  let speed = 100;
  for (const [tag, factor] of Object.entries(speedFactors)) if (hero.hasTag(tag)) speed *= factor;
  if (Math.abs(hero.getAttribute('speed') - speed) > 1e-6) throw new Error(`${hero.id} has the wrong speed`);
}

/** The sound game, or with a name from `faults`, the variant that has that fault. */
export function optionsFor(name?: string): ExploreOptions {
  const fault = faults.find((known) => known === name);
  if (name !== undefined && !fault) throw new Error(`There is no fault "${name}".`);
  const rangerKit = defineRanger(fault);
  const clericKit = defineCleric(fault);
  const kits = [rangerKit, clericKit];

  function create(): World {
    const world = createWorld({
      seed: 10,
      definitions: [damage, stun, ...kits.flatMap((kit) => [...kit.buttons, ...kit.passives, ...kit.parts])],
    });
    const ranger = world.createAsc({ id: 'ranger', team: 'wild', attributes: [rangerStats], avatar: standingAt(0, 0) });
    const cleric = world.createAsc({ id: 'cleric', team: 'holy', attributes: [clericStats], avatar: standingAt(8, 0) });
    const wolf = world.createAsc({ id: 'wolf', team: 'wild', attributes: [wolfStats], avatar: standingAt(6, 3) });
    for (const ability of rangerKit.buttons) ranger.giveAbility(ability, { inputId: ability.id });
    for (const ability of rangerKit.passives) ranger.giveAbility(ability);
    for (const ability of clericKit.buttons) cleric.giveAbility(ability, { inputId: ability.id });
    wolf.on('attribute.changed', ({ to }) => {
      if (to <= 0) wolf.destroy();
    });
    return world;
  }

  function invariant(world: World): void {
    const ranger = world.getAsc('ranger')!;
    checkHero(ranger);
    checkHero(world.getAsc('cleric')!);
    // An arrow lands well before the cooldown of the shot that paid for it ends.
    const arrowFlies = getProjectiles(world).some(({ projectile }) => projectile.id === 'arrow');
    if (arrowFlies && ranger.getCooldown(rangerKit.buttons[0]!).remaining === 0) {
      throw new Error('an arrow was not paid for');
    }
  }

  return { create, invariant };
}
