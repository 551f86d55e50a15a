import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = join(dirname(fileURLToPath(import.meta.url)), '../../');

/** One ```ts block with its continuations. Each line of `code` is on the line that it has in the page. */
export interface Example {
  readonly page: string;
  readonly line: number;
  code: string;
}

export function listPages(): string[] {
  const manual = readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`);
  return ['README.md', ...manual.sort()].filter((page) => page.endsWith('.md') && existsSync(join(root, page)));
}

export const readPage = (page: string): string => readFileSync(resolve(root, page), 'utf8');

/** Splits a page into its fenced blocks and the rest, in which the blocks' lines are blank. */
function split(page: string, text: string) {
  const blocks: { info: string; line: number; lines: string[] }[] = [];
  let fence: string | undefined;
  const prose = text.split(/\r?\n/).map((line, index) => {
    const [, marks, info = ''] = /^\s*(`{3,}|~{3,})([^`]*)$/.exec(line) ?? [];
    if (!fence && !marks) return line;
    if (!fence) {
      fence = marks;
      blocks.push({ info: info.trim(), line: index + 1, lines: [] });
    } else if (marks?.startsWith(fence) && !info.trim()) fence = undefined;
    else blocks.at(-1)!.lines.push(line);
    return '';
  });
  if (fence) throw new Error(`${page}:${blocks.at(-1)!.line}: this block is never closed.`);
  return { blocks, prose };
}

export function findExamples(page: string, text: string): Example[] {
  const examples: Example[] = [];
  for (const { info, line, lines } of split(page, text).blocks) {
    if (!/^(ts|typescript)\b/i.test(info)) continue;
    if (info === 'ts') examples.push({ page, line, code: '' });
    else if (info !== 'ts continued') throw new Error(`${page}:${line}: open the block with "ts" or "ts continued".`);
    const example = examples.at(-1);
    if (!example) throw new Error(`${page}:${line}: there is no block to continue.`);
    example.code += '\n'.repeat(line + 1 - example.code.split('\n').length) + lines.join('\n');
  }
  return examples;
}

/** The anchors that GitHub gives a page. */
function anchorsOf(page: string): string[] {
  const seen = new Map<string, number>();
  return split(page, readPage(page)).prose.flatMap((line) => {
    const explicit = [...line.matchAll(/<a (?:id|name)="([^"]+)"/g)].map((match) => match[1]!);
    const heading = /^#+ (.*)/.exec(line)?.[1];
    if (!heading) return explicit;
    const slug = heading
      .replace(/\]\([^)]*\)/g, '')
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    const repeats = seen.get(slug) ?? 0;
    seen.set(slug, repeats + 1);
    return [...explicit, repeats ? `${slug}-${repeats}` : slug];
  });
}

const { files } = JSON.parse(readPage('package.json')) as { files: string[] };
const packaged = ['README.md', 'LICENSE', 'package.json', ...files.filter((entry) => !entry.startsWith('!'))];

/** A quick guess from `files` in package.json. The install test follows the links in the real package. */
const isPackaged = (file: string, base: string): boolean =>
  packaged.some((entry) => (file + sep).startsWith(resolve(base, entry) + sep));

/**
 * One message for each relative link whose file or heading does not exist, or is left out of the package. `base` is the
 * repository, or an installed copy of the package.
 */
export function findBrokenLinks(page: string, text: string, base = root): string[] {
  const link = /\]\(([^)\s]+)[^)]*\)|^\[[^\]^]+\]: +(\S+)|\b(?:src|href)="([^"]+)"/g;
  return split(page, text).prose.flatMap((line, index) =>
    [...line.replace(/`[^`]*`/g, '').matchAll(link)].flatMap((match) => {
      const target = (match[1] ?? match[2] ?? match[3])!;
      if (/^[a-z]+:/i.test(target)) return [];
      const [path, anchor] = decodeURI(target).split('#');
      const file = path ? resolve(base, dirname(page), path) : resolve(base, page);
      const found = existsSync(file) && (!anchor || !file.endsWith('.md') || anchorsOf(file).includes(anchor));
      if (found && isPackaged(file, base)) return [];
      const fault = found ? 'leaves the package. Write the path as `code`, from the root' : 'leads nowhere';
      return [`${page}:${index + 1}: the link to ${target} ${fault}.`];
    }),
  );
}

/** One message for each path in backticks, such as `src/world/tick.ts`, whose file is not in the repository. */
export function findStalePaths(page: string, text: string): string[] {
  // A user's own `src/tags.ts` is in no folder, and ours all are.
  const path = /`((?:src\/[\w-]+|test\/[\w-]+|bench|scripts)\/[\w/.-]+\.\w+)`/g;
  return split(page, text).prose.flatMap((line, index) =>
    [...line.matchAll(path)]
      .filter(([, file]) => !existsSync(join(root, file!)))
      .map(([, file]) => `${page}:${index + 1}: there is no file ${file}.`),
  );
}
