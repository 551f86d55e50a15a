import { equal } from 'node:assert/strict';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  setupAbility,
  waitDelay,
  type Ability,
  type AbilityConfig,
  type AbilityDefinition,
  type Asc,
  type World,
} from 'xstate-abilities';

/** More health and mana than any run can use up, so that every hit and payment can be counted. */
export const FULL = 1e12;
export const DAMAGE = 10;
export const MANA_COST = 5;
export const WIND_UP_MS = 100;
export const COOLDOWN_MS = 200;

export const attributes = defineAttributes({
  maxHealth: FULL,
  health: { base: FULL, min: 0, max: 'maxHealth' },
  maxMana: FULL,
  mana: { base: FULL, min: 0, max: 'maxMana' },
  speed: 600,
  armour: 0,
  power: 10,
  luck: 0,
});

export const wound = { attribute: 'health', op: 'add', magnitude: -DAMAGE } as const;
export const damage = defineEffect({ id: 'damage', modifiers: [wound] });

interface Body {
  foe: Asc;
}

const strike = (ability: Ability): void => void ability.applyEffectToTarget(damage, (ability.asc.avatar as Body).foe);
const commitAndStrike = (ability: Ability): void => void (ability.commit() && strike(ability));

function defineCast(config: AbilityConfig): AbilityDefinition {
  return defineAbility({
    tags: ['Ability.Spell'],
    cost: { mana: MANA_COST },
    cooldown: COOLDOWN_MS,
    activationOwnedTags: ['State.Casting'],
    activationBlockedTags: ['State.Silenced'],
    ...config,
  });
}

export function defineChartCast(id: string, cooldown = COOLDOWN_MS): AbilityDefinition {
  return defineCast({
    id,
    cooldown,
    machine: setupAbility({ actors: { waitDelay } }).createMachine({
      initial: 'windingUp',
      states: {
        windingUp: { entry: 'commit', invoke: { src: 'waitDelay', input: { ms: WIND_UP_MS }, onDone: 'hit' } },
        hit: { type: 'final', entry: ({ context }) => strike(context.ability) },
      },
    }),
  });
}

export function defineFunctionCast(id: string, cooldown = COOLDOWN_MS): AbilityDefinition {
  return defineCast({ id, cooldown, activate: commitAndStrike });
}

export const chartCast = defineChartCast('chartCast');
export const functionCast = defineFunctionCast('functionCast');
export const nonInstancedCast = defineCast({ id: 'lightCast', instancing: 'nonInstanced', activate: commitAndStrike });

/** Adds ASCs that each aim at the next, in a ring. */
export function addFighters(world: World, size: number, abilities: readonly AbilityDefinition[] = []): Asc[] {
  const fighters = Array.from({ length: size }, () =>
    world.createAsc({ attributes: [attributes], avatar: { foe: undefined } }),
  );
  fighters.forEach((fighter, index) => {
    (fighter.avatar as Body).foe = fighters[(index + 1) % size]!;
    for (const ability of abilities) fighter.giveAbility(ability);
  });
  return fighters;
}

export function createArena(size: number, abilities?: readonly AbilityDefinition[]): { world: World; fighters: Asc[] } {
  const world = createWorld();
  return { world, fighters: addFighters(world, size, abilities) };
}

/** Throws unless every fighter is short of exactly this much. */
export function checkLost(fighters: readonly Asc[], attribute: 'health' | 'mana', amount: number): void {
  for (const fighter of fighters) equal(FULL - fighter.getAttribute(attribute), amount);
}

/** Throws unless every cast and every cooldown is over. */
export function checkAtRest(world: World): void {
  const { activeAbilities, tasks, effects, timers } = world.stats();
  equal(activeAbilities + tasks + effects + timers, 0);
}
