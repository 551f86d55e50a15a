// One version of a fight: a scenario with its rules, loaded from files and turned into a plan for `simulate`.
import type { Asc } from '../../api/asc-types.js';
import type { World } from '../../api/world-types.js';
import { teamOf, type Fighter, type Scenario } from '../../data/definitions/scenario.js';
import { ascScope } from '../../data/formulas/scope.js';
import type { ParsedDefinitions } from '../../data/parse-definitions.js';
import type { Known } from '../../data/reading/known.js';
import { STEP, type Line, type Plan } from '../../testing/simulate/plan.js';
import { createWorld } from '../../world/create-world.js';
import { CommandError, type Terminal } from '../command.js';
import { loadDataFiles, requireDataFiles, rulesOf, type DataFile } from '../data-files.js';
import { isDataFile } from '../files.js';

/** Where a version is on disk. */
export interface Source {
  readonly scenario: string;
  /** They stand in for the scenario's `rules`. */
  readonly files: readonly string[];
  /** Whether they also stand in for the definitions in the scenario's own file. */
  readonly replacesOwn?: boolean;
}

export interface Version {
  readonly scenario: Scenario;
  readonly rules: ParsedDefinitions;
}

const DURATION = 60_000;
/** Between fighters that have no position. */
const SPACING = 2;

const contentAt = (path: string): DataFile['content'] | undefined =>
  isDataFile(path) ? loadDataFiles([path], {}, { contentOf: () => ({}) }).files[0]?.content : undefined;

/** What `--against` names: another scenario, or else other rules for the same one. */
export function sourceAgainst({ scenario, files }: Source, against: readonly string[]): Source {
  const [first, ...rest] = against as [string, ...string[]];
  if (contentAt(first)?.scenario !== undefined) return { scenario: first, files: rest };
  return {
    scenario,
    files: against,
    replacesOwn: files.length === 0 && rulesOf(contentAt(scenario) ?? {}).length === 0,
  };
}

/** Throws a `CommandError` with every mistake. Other scenarios among the rules are passed over. */
export function loadVersion(source: Source, known: Known, terminal: Terminal): Version {
  const { definitions, scenarios } = requireDataFiles(
    [source.scenario, ...source.files],
    { ...known, attributes: known.attributes ?? [] },
    terminal,
    {
      withRules: (files) => (source.files.length === 0 ? files : []),
      contentOf({ file, content }) {
        const { scenario, ...rules } = content;
        if (file !== source.scenario) return rules;
        return source.replacesOwn ? { scenario } : content;
      },
    },
  );
  const [scenario] = scenarios;
  if (scenario) return { scenario, rules: definitions };
  throw new CommandError(`${source.scenario}: this is not a file with a "scenario". Name that file first.`);
}

function addFighter(world: World, fighter: Fighter, index: number): Asc {
  const { id, team = id, attributes = [], position = { x: index * SPACING, y: 0 } } = fighter;
  return world.createAsc({ id, team, attributes, avatar: { position: { z: 0, ...position }, radius: 0.5 } });
}

function equip(asc: Asc, fighter: Fighter, warn: (message: string) => void): void {
  const { abilitySets = [], overrides = {}, abilities = [], effects = [] } = fighter;

  for (const set of abilitySets) asc.giveAbilitySet(set);
  // Twice, because a value may be clamped or moved by a maximum that is listed after it.
  for (const [name, value] of [...Object.entries(overrides), ...Object.entries(overrides)])
    if (asc.getBaseAttribute(name) !== value) asc.setBaseAttribute(name, value);
  for (const [name, value] of Object.entries(overrides)) {
    const base = asc.getBaseAttribute(name);
    if (base !== value)
      warn(`Fighter "${asc.id}" starts with ${name} ${base}, not ${value}: a bound or a hook changed its override.`);
  }

  for (const { ability, level } of abilities) asc.giveAbility(ability, { level });
  for (const { effect, level } of effects) asc.applyEffect(effect, { level });
}

/** The plan that plays a version, but for the seed. */
export function planOfVersion({ scenario, rules }: Version, onWarning: (message: string) => void): Plan {
  const { fighters, out, duration = DURATION } = scenario;
  const ids = new Set(fighters.map(({ id }) => id));
  const defeated = (asc: Asc): boolean => ids.has(asc.id) && Boolean(out(ascScope(asc)));
  const policyOf = ({ priority = [] }: Fighter): Line[] =>
    priority.map((line) => ({ ...line, ability: line.ability.id }));
  return {
    create(seed) {
      const world = createWorld({ seed, definitions: rules.all, onWarning });
      // Everyone is there before a passive or an effect starts, which may look for others.
      const ascs = fighters.map((fighter, index) => addFighter(world, fighter, index));
      fighters.forEach((fighter, index) => equip(ascs[index]!, fighter, onWarning));
      return world;
    },
    policies: Object.fromEntries(fighters.map((fighter) => [fighter.id, policyOf(fighter)])),
    defeated,
    until(world) {
      let standing: string | undefined;
      for (const fighter of fighters) {
        const asc = world.getAsc(fighter.id);
        if (!asc || defeated(asc)) continue;
        if (standing !== undefined && standing !== teamOf(fighter)) return undefined;
        standing = teamOf(fighter);
      }
      return standing ?? 'draw';
    },
    duration,
    step: STEP,
  };
}
