import type { AscState } from '../../asc/state/asc-state.js';
import type { ActiveEffect } from '../../effects/active-effect.js';

/**
 * The buffs that an ASC had when a fight began, such as a passive's aura. They gave their bonus before the count began, so
 * their end is no loss. A change names only its effect's definition, so this tells them from later applications.
 */
export class StandingEffects {
  /** Each with the stacks that it had. */
  private readonly stacks = new Map<ActiveEffect, number>();
  /** The ids of those that have been applied again in the fight. */
  private readonly reapplied = new Set<string>();

  constructor(private readonly asc: AscState) {
    for (const effect of asc.effects.values()) if (!effect.rules.period) this.stacks.set(effect, effect.stacks);
    if (this.stacks.size === 0) return;
    asc.api.on('effect.removed', ({ handle }) => {
      for (const effect of this.stacks.keys()) if (effect.handle === handle) this.stacks.delete(effect);
    });
  }

  /** How much of a change that this effect has just made is the fight's doing, from 0 to 1. */
  shareOf(id: string): number {
    const { asc, stacks, reapplied } = this;
    if (stacks.size === 0) return 1;
    const standing = [...stacks.keys()].filter(({ rules }) => rules.id === id);
    const ended = standing.find(({ handle }) => !asc.effects.has(handle));
    if (ended) return Math.max(0, 1 - stacks.get(ended)! / ended.stacks);
    const isNew = (effect: ActiveEffect): boolean =>
      effect.rules.id === id && effect.stacks > (stacks.get(effect) ?? 0);
    if (standing.length === 0 || [...asc.effects.values()].some(isNew)) reapplied.add(id);
    return reapplied.has(id) ? 1 : 0;
  }
}
