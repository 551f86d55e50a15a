import { equal } from 'node:assert/strict';
import { createRequire } from 'node:module';
import { defineEffect, type AbilityDefinition, type Asc } from 'xstate-abilities';
import {
  chartCast,
  checkAtRest,
  checkLost,
  COOLDOWN_MS,
  createArena,
  damage,
  DAMAGE,
  FULL,
  MANA_COST,
  wound,
} from './fighters.js';
import type { Work } from './timing.js';

const PERIOD_MS = 1000;
const poison = defineEffect({ id: 'poison', duration: 'infinite', period: PERIOD_MS, modifiers: [wound] });
const haste = defineEffect({
  id: 'haste',
  duration: 5000,
  modifiers: [{ attribute: 'speed', op: 'multiplyAdditive', magnitude: 1.5 }],
  grantedTags: ['State.Hasted'],
});

/** It has a timer, which no run is long enough to reach. */
export const blessing = defineEffect({
  id: 'blessing',
  duration: 1e11,
  modifiers: [{ attribute: 'armour', op: 'add', magnitude: 1 }],
});

/** A whole cast, from the activation to the expiry of its cooldown. */
export function casts(ability: AbilityDefinition, size: number): Work {
  const { world, fighters } = createArena(size, [ability]);
  return {
    operations: size,
    pass() {
      for (const fighter of fighters) fighter.tryActivateAbility(ability);
      equal(fighters[0]!.getCooldown(ability).remaining, COOLDOWN_MS);
      world.tick(COOLDOWN_MS);
    },
    check(passes) {
      checkLost(fighters, 'health', passes * DAMAGE);
      checkLost(fighters, 'mana', passes * MANA_COST);
      checkAtRest(world);
    },
  };
}

/** The fighters hold `chartCast`. The answer is yes, so every check runs. */
export function activationChecks(fighters: readonly Asc[]): Work {
  let allowed = 0;
  return {
    operations: fighters.length,
    pass() {
      for (const fighter of fighters) if (fighter.canActivateAbility(chartCast)) allowed++;
    },
    check: (passes) => equal(allowed, passes * fighters.length),
  };
}

export function instantEffects(fighters: readonly Asc[]): Work {
  return {
    operations: fighters.length,
    pass() {
      for (const fighter of fighters) fighter.applyEffect(damage);
    },
    check: (passes) => checkLost(fighters, 'health', passes * DAMAGE),
  };
}

/** The same clamped hit in `@reldens/modifiers`. */
export function peerModifiers(size: number): Work {
  const { Modifier, ModifierConst } = createRequire(import.meta.url)('@reldens/modifiers');
  const hit = new Modifier({
    key: 'damage',
    propertyKey: 'health',
    operation: ModifierConst.OPS.DEC,
    value: DAMAGE,
    minValue: 0,
    maxProperty: 'maxHealth',
  });
  const targets = Array.from({ length: size }, () => ({ health: FULL, maxHealth: FULL }));
  return {
    operations: size,
    pass() {
      for (const target of targets) hit.apply(target);
    },
    check: (passes) => targets.forEach(({ health }) => equal(FULL - health, passes * DAMAGE)),
  };
}

export function periodicTicks(fighters: readonly Asc[]): Work {
  const { world } = fighters[0]!;
  for (const fighter of fighters) fighter.applyEffect(poison);
  return {
    operations: fighters.length,
    pass: () => world.tick(PERIOD_MS),
    check: (passes) => checkLost(fighters, 'health', passes * DAMAGE),
  };
}

/** A timed buff with a modifier and a tag is applied, read and removed. */
export function buffs(fighters: readonly Asc[]): Work {
  let speeds = 0;
  return {
    operations: fighters.length,
    pass() {
      for (const fighter of fighters) {
        const { handle } = fighter.applyEffect(haste);
        speeds += fighter.getAttribute('speed');
        fighter.removeEffect(handle!);
      }
    },
    check(passes) {
      equal(speeds, passes * fighters.length * 900);
      for (const fighter of fighters) equal(fighter.getAttribute('speed'), 600);
    },
  };
}

export function idleTicks(size: number): Work {
  const { world, fighters } = createArena(size);
  const ticks = 1000;
  for (const fighter of fighters) fighter.applyEffect(blessing);
  return {
    operations: ticks,
    pass() {
      for (let tick = 0; tick < ticks; tick++) world.tick(16);
    },
    check(passes) {
      equal(world.now, passes * ticks * 16);
      equal(world.stats().timers, size);
    },
  };
}
