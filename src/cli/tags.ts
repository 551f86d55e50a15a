import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { checkSize } from '../unreal/formats/decode.js';
import { parseTagList, type ParsedTagList } from '../unreal/index.js';
import { mergeRedirects } from '../unreal/tag-lists/redirects.js';
import { mergeTags } from '../unreal/tag-lists/tag-entries.js';
import { CommandError, UsageError, type Command, type Terminal } from './command.js';
import { describeFault, withFile, writeOutput } from './files.js';
import { renderTagModule } from './tag-module.js';

const help = `Usage: xstate-abilities tags <files...> [--out <file>]

Reads Unreal's tag lists (INI, CSV or JSON) and writes a TypeScript module that
makes their tags compile-checked. A folder stands for every .ini file under it.

Options:
  -o, --out <file>  Write the module to this file, not to standard output
  -h, --help        Show this text

Example:
  xstate-abilities tags Config/DefaultGameplayTags.ini Config/Tags --out src/tags.ts
`;

/** Folders are there for Windows, whose shells do not expand `*.ini`. */
function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' }).filter((name) => /\.ini$/i.test(name));
  if (names.length === 0) throw new CommandError(`${path}: this folder holds no .ini file`);
  return names.sort().map((name) => join(path, name));
}

function readTagFile(file: string, terminal: Terminal): ParsedTagList {
  checkSize(statSync(file).size);
  return parseTagList(readFileSync(file), {
    onWarning: (warning) => terminal.error(`warning: ${describeFault(file, warning)}\n`),
  });
}

function readTagFiles(files: readonly string[], terminal: Terminal): ParsedTagList {
  const lists = files.map((file) => ({ file, ...withFile(file, () => readTagFile(file, terminal)) }));
  const redirects = lists.flatMap(({ file, redirects }) => redirects.map((redirect) => ({ file, ...redirect })));
  return {
    tags: mergeTags(lists.flatMap((list) => list.tags)),
    redirects: mergeRedirects(redirects, ({ file }, cause) => new CommandError(`${file}: ${cause}`)),
  };
}

function checkOut(out: string, inputs: readonly string[]): void {
  if (out === '') throw new UsageError('--out needs a file name.');
  // `--out Tags/*.ini` would otherwise overwrite the first tag file.
  if (/\.(ini|csv|tsv|json)$/i.test(out) || inputs.some((input) => resolve(input) === resolve(out))) {
    throw new UsageError(`--out ${out} would overwrite a tag file. Name a .ts file.`);
  }
}

/** `xstate-abilities tags`: turns tag lists into a module of types. It writes nothing if any file is at fault. */
export const tags: Command = {
  summary: "Make the tags of Unreal's tag lists compile-checked",
  help,
  run(args, terminal) {
    const options = { out: { type: 'string', short: 'o' } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { out } = values;
    if (positionals.length === 0) throw new UsageError('Name at least one tag file.');
    if (out !== undefined) checkOut(out, positionals);
    const list = readTagFiles(
      positionals.flatMap((path) => withFile(path, () => filesAt(path))),
      terminal,
    );
    if (list.tags.length === 0) {
      throw new CommandError('The files hold no tags. Look in Config/Tags, or export the tag data table as CSV.');
    }
    const source = renderTagModule(list);
    if (out === undefined) return terminal.out(source);
    writeOutput(out, source);
    terminal.out(`Wrote ${list.tags.length} ${list.tags.length === 1 ? 'tag' : 'tags'} to ${out}\n`);
  },
};
