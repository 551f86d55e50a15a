import type { Move } from '../moves.js';
import type { Trial } from '../trial.js';

/** A way for a mover to lower an attribute of any ASC. The last step does it. */
export interface Spending {
  readonly path: readonly Move[];
  /** The ASC and the attribute, as a key of `Levels`. */
  readonly resource: string;
  readonly amount: number;
  /** Whether the mover was already running, and has this attribute in its cost. */
  readonly isLateCost: boolean;
}

/** The value of every attribute in a world. */
export type Levels = ReadonlyMap<string, number>;

const resourceOf = (asc: string, attribute: string): string => `${asc} ${attribute}`;

export function levelsIn({ world }: Trial): Levels {
  const levels = new Map<string, number>();
  for (const { id, attributes } of world.ascs.values())
    for (const [name, { current }] of attributes) levels.set(resourceOf(id, name), current);
  return levels;
}

/** What a trial's last step has lowered, from the levels before it to those after it. */
export function spendingsOf(trial: Trial, mover: string, before: Levels, after: Levels): Spending[] {
  const cast = trial.before.find(({ grant }) => grant === mover)?.activation;
  const costs = cast?.rules.cost?.modifiers.map(({ attribute }) => resourceOf(cast.asc.id, attribute)) ?? [];
  return [...after].flatMap(([resource, level]) => {
    const amount = (before.get(resource) ?? level) - level;
    return amount > 0 ? { path: trial.path, resource, amount, isLateCost: costs.includes(resource) } : [];
  });
}
