// What the abilities of both teams have in common.
import type { Ability, Asc, TargetData, Vector } from 'xstate-abilities';
import { damage } from './effects.js';

/** The part of a definition that makes an ability stop for stuns and death, and says why it will not start. */
export const action = {
  tags: ['Ability'],
  activationBlockedTags: ['State.Dead', 'State.Stunned'],
  failureMessages: {
    'State.Dead': 'You are down',
    'State.Stunned': 'You are stunned',
    'Ability.ActivateFail.Cooldown': 'On cooldown',
    'Ability.ActivateFail.Cost': 'Not enough mana',
  },
};

export function hurt(ability: Ability, targets: TargetData, amount: number): void {
  ability.applyEffectToTarget(damage, targets, { setByCaller: { amount } });
}

/** Those of the other team who stand in a circle now. A delayed blow looks when it lands, so it can be dodged. */
export function foesIn({ asc }: Ability, place: Vector, radius: number): TargetData {
  const isFoe = (other: Asc): boolean => other.hasTag('Team.Bots') !== asc.hasTag('Team.Bots');
  const foes = asc.world.spatial.overlap(place, radius).filter(isFoe);
  return [{ kind: 'actors', ids: foes.map(({ id }) => id) }];
}
