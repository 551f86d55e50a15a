import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import type { AbilityDefinition } from '../api/definition-types.js';
import { isObject } from '../validation/checks.js';
import { isDefinition } from '../validation/definition.js';
import { didYouMean } from '../validation/suggest.js';
import { CommandError, UsageError, type Command } from './command.js';
import { withFile, writeOutput } from './files.js';

const help = `Usage: xstate-abilities diagram <module> [--ability <id>] [--out <file>]

Runs a module and writes Markdown with a Mermaid state diagram for each ability
that it exports: alone, or in a list, an object or an ability set. A TypeScript
module needs tsx in its project, unless this Node runs TypeScript itself.

Options:
  -a, --ability <id>  Draw only this ability. May be repeated
  -o, --out <file>    Write to this file, not to standard output
  -h, --help          Show this text

Example:
  xstate-abilities diagram src/abilities.ts --out docs/abilities.md
`;

const MAX_DEPTH = 4;

/** Lets Node import TypeScript through the project's own tsx. False if it has none. */
async function registerTsx(path: string): Promise<boolean> {
  let api: string;
  try {
    api = createRequire(path).resolve('tsx/package.json');
  } catch {
    return false;
  }
  const { exports } = createRequire(path)(api) as { exports: Record<string, { import: { default: string } }> };
  const entry = new URL(exports['./esm/api']!.import.default, pathToFileURL(api));
  ((await import(entry.href)) as { register(): void }).register();
  (createRequire(path)('tsx/cjs/api') as { register(): void }).register();
  return true;
}

async function load(file: string): Promise<unknown> {
  const path = resolve(file);
  if (!withFile(file, () => statSync(path)).isFile()) throw new CommandError(`${file}: this is not a file`);
  const lacksTsx = /\.[cm]?tsx?$/.test(path) && !(await registerTsx(path));
  try {
    return await import(pathToFileURL(path).href);
  } catch (error) {
    const hint = lacksTsx ? '\nTo load TypeScript, install tsx: npm install --save-dev tsx' : '';
    throw new CommandError(`${file}: ${error instanceof Error ? error.message : String(error)}${hint}`);
  }
}

function abilitiesIn(value: unknown, depth: number): AbilityDefinition[] {
  if (isDefinition(value, 'ability')) return [value as unknown as AbilityDefinition];
  if (depth === MAX_DEPTH || !(isObject(value) || Array.isArray(value))) return [];
  const members = isDefinition(value) ? value.parts : value instanceof Map ? [...value.values()] : Object.values(value);
  return members.flatMap((member) => abilitiesIn(member, depth + 1));
}

const heading = (id: string): string =>
  id.replace(/[^\p{L}\p{N} .-]/gu, (character) => `&#${character.codePointAt(0)};`);

/** `xstate-abilities diagram`: draws the abilities that a module exports. */
export const diagram: Command = {
  summary: "Draw a module's abilities as Mermaid state diagrams",
  help,
  async run(args, terminal) {
    const options = {
      ability: { type: 'string', short: 'a', multiple: true },
      out: { type: 'string', short: 'o' },
    } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { out, ability: wanted } = values;
    const [file] = positionals;
    if (file === undefined || positionals.length > 1) throw new UsageError('Name one module.');
    if (out === '' || /\.[cm]?[jt]sx?$/i.test(out ?? ''))
      throw new UsageError('--out needs the name of a Markdown file.');
    const found = [...new Set(abilitiesIn(await load(file), 0))];
    if (found.length === 0) throw new CommandError(`${file}: it exports no result of defineAbility`);
    const ids = found.map(({ id }) => id);
    const missing = wanted?.find((id) => !ids.includes(id));
    if (missing !== undefined)
      throw new CommandError(`${file}: it exports no ability "${missing}".${didYouMean(missing, ids)}`);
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
