import { activationOf } from './ability-api.js';
import type { Ability } from './ability-types.js';
import { cancelUnpaid } from './end.js';

type Args = { context: { ability: Ability } };

function commitOrCancel(part: 'commit' | 'commitCost' | 'commitCooldown'): (args: Args) => void {
  return ({ context: { ability } }) => {
    if (!ability[part]()) cancelUnpaid(activationOf(ability)!);
  };
}

/** The actions and guards that every ability's chart has. They take the place of a chart's own of the same name. */
export const suppliedToCharts = {
  actions: {
    commit: commitOrCancel('commit'),
    commitCost: commitOrCancel('commitCost'),
    commitCooldown: commitOrCancel('commitCooldown'),
    end: ({ context }: Args): void => context.ability.end(),
    cancel: ({ context }: Args): void => context.ability.cancel(),
  },
  guards: {
    canCommit: ({ context }: Args): boolean => context.ability.canCommit(),
    canCommitCost: ({ context }: Args): boolean => context.ability.canCommitCost(),
  },
};
