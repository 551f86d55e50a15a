// Joins formulas to the arguments that XState gives a chart's functions.
import type { AnyEventObject } from 'xstate';
import type { Ability } from '../../api/ability-types.js';
import { ACTIVATE } from '../../machines/ability-lifecycle.js';
import { abilityScope, type Scope } from '../formulas/scope.js';
import { live, type Description } from '../reading/description.js';
import { fillerOf, type Getter } from '../reading/later.js';
import { json } from '../values/basics.js';

export interface ChartArgs {
  readonly context: { readonly ability?: Ability };
  readonly event: AnyEventObject;
}

/** A chart that is walked by itself, as `xstate/graph` does, has no ability. The function then gives `alone`. */
export const inChart =
  <T>(get: Getter<T>, alone?: T): ((args: ChartArgs) => T) =>
  ({ context, event }) => {
    const { ability } = context;
    // In the first step, the event that matters is the one that started the ability.
    return ability ? get(abilityScope(ability, context, event.type === ACTIVATE ? ability.event : event)) : alone!;
  };

/** What the game's own actions and guards get where there is no chart. */
export const argsOf = ({ context, event, ability }: Scope): object => ({
  context: { ...(context as object), ability },
  event,
});

/** Diagrams and the inspector show a function by its name. */
export const labelled = <F extends object>(name: string, fn: F): F =>
  Object.defineProperty(fn, 'name', { value: name });

/** Data in a chart stays data unless it holds a formula. */
export function asData<Data>(description: Description<Data>, toFunction: (fill: Getter) => object): Description<Data> {
  return {
    ...description,
    read(value, outer) {
      let plain: unknown;
      const made = outer.make(value, (at) => {
        const fill = fillerOf((plain = description.read(value, at)));
        return fill ? toFunction(fill) : {};
      });
      return typeof made === 'function' ? made : plain;
    },
  };
}

/** The `params` of the game's own action or guard, and a state's `output`. */
export const chartData = asData(live(json), (fill) => inChart(fill));
