import type { Ability } from '../../api/ability-types.js';
import type { MagnitudeRules } from '../../effects/definition/magnitude.js';
import { activationOf } from '../activation/ability-api.js';
import { cancelUnpaid } from '../activation/commit.js';

/** A chart that is walked by itself, as `xstate/graph` does, has no ability. Its guards then pass, and its actions do nothing. */
type Args = { context: { ability?: Ability } };

function commitOrCancel(part: 'commit' | 'commitCost' | 'commitCooldown'): (args: Args) => void {
  return ({ context: { ability } }) => {
    if (ability && !ability[part]()) cancelUnpaid(activationOf(ability)!);
  };
}

/** The actions and guards that every ability's chart has. They take the place of a chart's own of the same name. */
export const suppliedToCharts = {
  actions: {
    commit: commitOrCancel('commit'),
    commitCost: commitOrCancel('commitCost'),
    commitCooldown: commitOrCancel('commitCooldown'),
    end: ({ context }: Args): void => context.ability?.end(),
    cancel: ({ context }: Args): void => context.ability?.cancel(),
  },
  guards: {
    canCommit: ({ context }: Args): boolean => context.ability?.canCommit() ?? true,
    canCommitCost: ({ context }: Args): boolean => context.ability?.canCommitCost() ?? true,
  },
};

/** An ability's values, as its chart's delays. */
export function delaysOf(values: Readonly<Record<string, MagnitudeRules>>): object {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'number' ? value : ({ context }: Args) => context.ability?.value(name) ?? 0,
    ]),
  );
}

/** The names of a chart's own actions and guards that the supplied ones would replace. */
export function replacedNames(own: { actions?: object; guards?: object }): string[] {
  return (['actions', 'guards'] as const).flatMap((kind) =>
    Object.entries(suppliedToCharts[kind])
      .filter(([name, supplied]) => (Reflect.get(own[kind] ?? {}, name) ?? supplied) !== supplied)
      .map(([name]) => name),
  );
}
