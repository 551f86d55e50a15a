// Explores each ability of some data files, alone on the sandbox's caster.
import type { AttributeSet } from '../api/attribute-types.js';
import type { AbilityDefinition } from '../api/definition-types.js';
import type { World } from '../api/world-types.js';
import type { AbilityRules } from '../asc/state/ability-rules.js';
import type { ParsedDefinitions } from '../data/parse-definitions.js';
import { explore, type Exploration } from '../testing/index.js';
import { isObject, messageOf } from '../validation/checks.js';
import type { DataFile, FileMistake } from './data-files.js';
import { createSandbox } from './sandbox.js';
import { stepInWords } from './step-words.js';
import { tooltipTypos } from './tooltip-typos.js';

export interface ExploringOptions {
  /** Sets from code. */
  readonly attributes: readonly AttributeSet[];
  readonly lasting: readonly string[];
  /** The ids of abilities that are meant to run until something else ends them. */
  readonly endless: readonly string[];
  readonly maxStates: number;
  /** Whether the caster is also played by a predicting client. */
  readonly network: boolean;
}

/** What exploring one ability showed. */
export interface Verdict {
  readonly fault: string | undefined;
  readonly warnings: readonly string[];
  /** Whether a limit ended the search. */
  readonly cutShort: boolean;
}

/** Where the ability with this id is written. */
export function placeOfAbility(files: readonly DataFile[], id: string): Omit<FileMistake, 'message'> {
  const indexIn = ({ content: { abilities } }: DataFile): number =>
    Array.isArray(abilities) ? abilities.findIndex((each) => isObject(each) && each['id'] === id) : -1;
  const source = files.find((each) => indexIn(each) >= 0)!;
  const { line, column } = source.locate(['abilities', indexIn(source), 'id']);
  return { file: source.file, line, column };
}

/** The ids of the abilities that effects grant. Each lasts as long as its effect, so it need not end by itself. */
export function grantedByEffects(files: readonly DataFile[]): string[] {
  const effects = files.flatMap(({ content }) => (content['effects'] ?? []) as { grantedAbilities?: unknown[] }[]);
  return effects
    .flatMap(({ grantedAbilities = [] }) => grantedAbilities)
    .map((grant) => String(isObject(grant) ? grant['ability'] : grant));
}

/** The tags that an ability needs its owner to have, or that start it. */
function neededTags(ability: AbilityDefinition): string[] {
  const { activationRequiredTags, triggers } = ability as AbilityRules;
  const starters = triggers.filter(({ source = 'gameplayEvent' }) => source !== 'gameplayEvent');
  return [...activationRequiredTags, ...starters.map(({ tag }) => tag)];
}

export function exploreAbility(rules: ParsedDefinitions, id: string, options: ExploringOptions): Verdict {
  const { attributes, lasting, endless, maxStates, network } = options;
  const ability = rules.abilities[id]!;
  const warnings = new Set<string>();
  const onWarning = (message: string): void => void warnings.add(message);

  function search(helped: boolean): Exploration {
    function create(): World {
      const { world, caster } = createSandbox(rules, {
        abilities: [ability],
        attributes,
        ignoreCosts: helped,
        onWarning,
      });
      if (helped) for (const tag of neededTags(ability)) caster.addTag(tag, { replicate: true });
      return world;
    }
    return explore({
      create,
      lasting,
      maxStates,
      network,
      endless: endless.flatMap((each) => rules.abilities[each] ?? []),
    });
  }

  const neverStarted = ({ ok, coverage }: Exploration): boolean => ok && coverage.neverActivated.includes(id);
  try {
    const { caster } = createSandbox(rules, { abilities: [ability], attributes, onWarning });
    tooltipTypos(caster, ability).forEach(onWarning);
    let found = search(false);
    // In a game, something else would have earned its cost or granted its tags.
    if (neverStarted(found)) found = search(true);
    if (neverStarted(found)) warnings.add(`Ability "${id}" never started in the sandbox, so it was not explored.`);
    const { failure, coverage } = found;
    const steps = failure?.steps.map(stepInWords).join(', then ') || 'give it to the caster';
    const cause = failure?.message.split('\n\nconst world = create();')[0];
    return {
      fault: failure && `${cause} To see it: ${steps}.`,
      warnings: [...new Set([...warnings, ...found.warnings])],
      cutShort: coverage.limit !== undefined || coverage.network?.complete === false,
    };
  } catch (error) {
    const fault = `Ability "${id}" could not be given to the sandbox's caster: ${messageOf(error)}`;
    return { fault, warnings: [...warnings], cutShort: false };
  }
}
