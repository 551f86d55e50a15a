import { createWorld, defineAbility, defineAttributes, defineEffect } from 'xstate-abilities';
import type { AbilityConfig, AscEvent, GrantOptions, WorldOptions } from 'xstate-abilities';

export const vitals = defineAttributes({ health: { base: 100, min: 0 }, mana: { base: 50, min: 0 } });
export const damage = (amount: number) =>
  defineEffect({ id: `damage${amount}`, modifiers: [{ attribute: 'health', op: 'add', magnitude: -amount }] });
export const nothingLeft = { activeAbilities: 0, tasks: 0, timers: 0, effects: 0 };

/** A world with two fighters, which collects its errors and warnings. */
export function arena(options: WorldOptions = {}) {
  const [errors, warnings, log]: [string[], string[], string[]] = [[], [], []];
  const world = createWorld({
    onError: (error) => errors.push((error as Error).message),
    onWarning: (message) => warnings.push(message),
    ...options,
  });
  const asc = world.createAsc({ id: 'hero', attributes: [vitals] });
  const foe = world.createAsc({ id: 'foe', attributes: [vitals] });
  const give = (config: AbilityConfig, grant?: GrantOptions, to = asc) => {
    const ability = defineAbility(config);
    to.giveAbility(ability, grant);
    return ability;
  };
  /** Grants and activates. */
  const start = (config: AbilityConfig, to = asc) => {
    const ability = give(config, undefined, to);
    to.tryActivateAbility(ability);
    return ability;
  };
  /** Logs these events as `ended fireball`, with `cancelled` for an end that was one. */
  const watch = (...types: Extract<AscEvent['type'], `ability.${string}`>[]) => {
    for (const type of types)
      for (const each of [asc, foe])
        each.on(type, (event) =>
          log.push(`${'cancelled' in event && event.cancelled ? 'cancelled' : type.slice(8)} ${event.ability?.id}`),
        );
  };
  return { world, asc, foe, errors, warnings, log, give, start, watch };
}
