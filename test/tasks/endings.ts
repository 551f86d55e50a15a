import type { Ability, World } from 'xstate-abilities';

export const held = (world: World) => {
  const { tasks, timers, listeners } = world.stats();
  return { tasks, timers, listeners };
};
export const nothing = { tasks: 0, timers: 0, listeners: 0 };

export const endings: Record<string, (ability: Ability) => void> = {
  'left by a transition': (ability) => ability.actor!.send({ type: 'leave' }),
  'ended with its ability': (ability) => ability.end(),
  'cancelled with its ability': (ability) => ability.cancel(),
  'ended by name': (ability) => (ability.endTaskByInstanceName('it'), ability.asc.world.tick(0)),
  'cancelled by name': (ability) => (ability.cancelTaskByInstanceName('it'), ability.asc.world.tick(0)),
  'on an ASC that is destroyed': (ability) => ability.asc.destroy(),
};
