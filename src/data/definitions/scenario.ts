// A fight for the `simulate` command to play. It defines nothing, and is read once all definitions have been made.
import type { AttributeSet } from '../../api/attribute-types.js';
import type { AbilityDefinition, AbilitySet } from '../../api/definition-types.js';
import type { EffectDefinition } from '../../api/effect-types.js';
import { rule } from '../../validation/checks.js';
import { formula } from '../actions/conditions.js';
import type { Formula } from '../formulas/compile.js';
import {
  andThen,
  fields,
  leaf,
  listOf,
  oneOrMany,
  recordOf,
  within,
  withSchema,
  type DataOf,
  type Description,
} from '../reading/description.js';
import type { Getter } from '../reading/later.js';
import { readFormula } from '../reading/read-formula.js';
import { checkAttribute, finite, flag, nameOrNumber, nonNegative, number, point, text } from '../values/basics.js';
import { ability, abilitySet, attributeSet, effect, idOr } from '../values/references.js';

export const MAX_RUNS = 1_000_000;
const DAY = 86_400_000;

export interface Fighter {
  readonly id: string;
  readonly team?: string | number;
  readonly position?: { readonly x: number; readonly y: number; readonly z?: number };
  readonly attributes?: readonly AttributeSet[];
  readonly overrides?: Readonly<Record<string, number>>;
  readonly abilities?: readonly { readonly ability: AbilityDefinition; readonly level?: number }[];
  readonly abilitySets?: readonly AbilitySet[];
  readonly effects?: readonly { readonly effect: EffectDefinition; readonly level?: number }[];
  readonly priority?: readonly {
    readonly ability: AbilityDefinition;
    readonly if?: Formula;
    readonly hold?: number;
    readonly recast?: boolean;
  }[];
}

/** A scenario that has been read: its ids have become definitions, and its formulas functions. */
export interface Scenario {
  readonly fighters: readonly Fighter[];
  readonly out: Getter;
  readonly duration?: number;
  readonly runs?: number;
  readonly seed?: number;
}

const level = [finite, 'Default 1.'] as const;
const grant = fields({ ability: [ability, "An ability's id."], level }, 'ability');
const application = fields({ effect: [effect, "An effect's id."], level }, 'effect');

/** It is read as the whole formula, since `simulate` asks whether it can change with time. */
const condition = within(
  { noun: 'a priority list', names: ['source', 'target', 'level', 'values'] },
  andThen(text, (source: string, at) => readFormula(source, at)),
);
const choice = fields(
  {
    ability: [ability, "An ability's id."],
    if: [condition, 'A formula that must hold. source is the fighter, and target its nearest enemy.'],
    hold: [nonNegative, 'How many milliseconds its button stays down. Default 0, a tap.'],
    recast: [flag, 'With true, the line applies only while the ability runs, and presses its button again.'],
  },
  'ability',
);

const fighter = fields(
  {
    id: [text, 'Its name in the results.'],
    team: [nameOrNumber, 'Its side. Default: a team of its own, named by its id.'],
    position: [point, 'Where it stands. Default: in a row along x, 2 units apart.'],
    attributes: [listOf(attributeSet), 'Ids of its attribute sets.'],
    overrides: [recordOf(finite, (name, at) => checkAttribute(name, at, true)), 'Its own starting values.'],
    abilities: [listOf(idOr('ability', ability, grant)), 'What it is given: ids, or { ability, level }.'],
    abilitySets: [listOf(abilitySet), 'Ids of the ability sets that it is given.'],
    effects: [listOf(idOr('effect', effect, application)), 'What it starts with: ids, or { effect, level }.'],
    priority: [
      listOf(idOr('ability', ability, choice)),
      'It casts the first of these that can start: ids, or { ability, if }. Default: it casts nothing.',
    ],
  },
  'id',
);

export const teamOf = ({ id, team = id }: Fighter): string => String(team);

const fighters = andThen(withSchema(listOf(fighter), { minItems: 2 }), (all: Fighter[], at) => {
  const ids = new Set<string>();
  for (const [index, each] of all.entries()) {
    const { id } = each;
    if (teamOf(each) === 'draw')
      at.into(index).mistake('cannot be of a team named "draw", which means that nobody won.');
    if (ids.has(id)) at.into(index).into('id').mistake("is another fighter's id. Give each its own.");
    ids.add(id);
  }
  if (ids.size === all.length && new Set(all.map(teamOf)).size < 2) at.mistake('must be of at least two teams.');
  return all;
});

const runs = number(
  rule(`a whole number from 1 to ${MAX_RUNS}`, (n: number) => Number.isInteger(n) && n >= 1 && n <= MAX_RUNS),
  { type: 'integer', minimum: 1, maximum: MAX_RUNS },
);
const duration = number(
  rule(`from 1 to ${DAY} milliseconds`, (ms: number) => Number.isFinite(ms) && ms >= 1 && ms <= DAY),
  { type: 'number', minimum: 1, maximum: DAY },
);
const seed = leaf<number>(
  rule('a whole number, 0 or more', (n: number) => Number.isSafeInteger(n) && n >= 0),
  { type: 'integer', minimum: 0 },
);

const shape = fields(
  {
    rules: [oneOrMany(text), 'The files and folders that hold the rules, relative to this file.'],
    fighters: [fighters, 'Who fights. The last team with a fighter who is not out wins.'],
    out: [
      within({ noun: "a scenario's out", names: ['source'] }, formula),
      'A formula that holds when the fighter source is out, such as source.health <= 0.',
    ],
    duration: [duration, 'After this many milliseconds, a fight is a draw. Default 60000.'],
    runs: [runs, 'How many fights to play. Default 1000.'],
    seed: [seed, "Decides every fight's rolls. Default 0."],
  },
  'fighters',
  'out',
);

export const scenario: Description<DataOf<typeof shape>> = {
  ...shape,
  read: (value, at) => void at.catalog.scenarios.push(() => shape.read(value, at.with({ owner: 'Scenario' }, ''))),
};
