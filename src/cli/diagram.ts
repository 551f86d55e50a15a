import { existsSync, statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { AbilityDefinition } from '../api/definition-types.js';
import { isObject } from '../validation/checks.js';
import { isDefinition } from '../validation/definition.js';
import { didYouMean } from '../validation/suggest.js';
import { CommandError, UsageError, type Command, type Terminal } from './command.js';
import { isDataFile, writeOutput } from './files.js';
import { loadKnown, loadModule } from './modules.js';

const help = `Usage: xstate-abilities diagram <module> [--ability <id>] [--out <file>]
       xstate-abilities diagram <files...> [--known <module>] [options]

Writes Markdown with a Mermaid state diagram for each ability of some data files
or folders, or for each that a module exports: alone, or in a list, an object or
an ability set. A TypeScript module needs tsx in its project, unless this Node
runs TypeScript itself.

Options:
  -a, --ability <id>    Draw only this ability. May be repeated
  -k, --known <module>  A module whose export "known" has what code gives to data
  -o, --out <file>      Write to this file, not to standard output
  -h, --help            Show this text

Example:
  xstate-abilities diagram src/abilities.ts --out docs/abilities.md
`;

const MAX_DEPTH = 4;

function abilitiesIn(value: unknown, depth: number): AbilityDefinition[] {
  if (isDefinition(value, 'ability')) return [value as unknown as AbilityDefinition];
  if (depth === MAX_DEPTH || !(isObject(value) || Array.isArray(value))) return [];
  const members = isDefinition(value) ? value.parts : value instanceof Map ? [...value.values()] : Object.values(value);
  return members.flatMap((member) => abilitiesIn(member, depth + 1));
}

const isData = (path: string): boolean => isDataFile(path) || (existsSync(path) && statSync(path).isDirectory());

async function abilitiesInData(
  paths: string[],
  known: string | undefined,
  terminal: Terminal,
): Promise<AbilityDefinition[]> {
  const { requireDataFiles } = await import('./data-files.js');
  return Object.values(requireDataFiles(paths, await loadKnown(known), terminal).definitions.abilities);
}

const heading = (id: string): string =>
  id.replace(/[^\p{L}\p{N} .-]/gu, (character) => `&#${character.codePointAt(0)};`);

/** `xstate-abilities diagram`: draws the abilities of data files, or those that a module exports. */
export const diagram: Command = {
  summary: 'Draw the abilities of data files or a module as Mermaid state diagrams',
  help,
  async run(args, terminal) {
    const options = {
      ability: { type: 'string', short: 'a', multiple: true },
      known: { type: 'string', short: 'k' },
      out: { type: 'string', short: 'o' },
    } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { out, ability: wanted } = values;
    const fromData = positionals.length > 0 && positionals.every(isData);
    if (!fromData && positionals.length !== 1)
      throw new UsageError('Name one module.\nOr name only data files and folders.');
    if (!fromData && values.known !== undefined)
      throw new UsageError('--known goes with data files, not with a module.');
    const file = positionals.join(', ');
    if (out === '' || /\.[cm]?[jt]sx?$/i.test(out ?? '') || (fromData && isDataFile(out ?? '')))
      throw new UsageError('--out needs the name of a Markdown file.');
    const found = fromData
      ? await abilitiesInData(positionals, values.known, terminal)
      : [...new Set(abilitiesIn(await loadModule(file), 0))];
    if (found.length === 0)
      throw new CommandError(
        `${file}: ${fromData ? 'there is no ability to draw' : 'it exports no result of defineAbility'}`,
      );
    const ids = found.map(({ id }) => id);
    const missing = wanted?.find((id) => !ids.includes(id));
    if (missing !== undefined)
      throw new CommandError(
        `${file}: ${fromData ? 'there is' : 'it exports'} no ability "${missing}".${didYouMean(missing, ids)}`,
      );
    // Loaded here, so that the other commands start without XState.
    const { toMermaid } = await import('../inspect/to-mermaid.js');
    const sections = found
      .filter(({ id }) => wanted?.includes(id) ?? true)
      .map((ability) => `## ${heading(ability.id)}\n\n\`\`\`mermaid\n${toMermaid(ability)}\`\`\`\n`);
    if (out === undefined) return terminal.out(sections.join('\n'));
    writeOutput(out, sections.join('\n'));
    terminal.out(`Wrote ${sections.length} ${sections.length === 1 ? 'diagram' : 'diagrams'} to ${out}\n`);
  },
};
