// How the API reference sets code and lists, so that nothing runs off the page. Prettier wraps the prose.
import { format } from 'prettier';

/** The longest code that stands in a line of prose, and the width of a code block or of a row of an index. */
const WIDTH = 110;

/** What to put before and after each kind of code to make a statement of it, which Prettier can format. */
const surroundings = {
  member: ['interface _ {', '}'],
  type: ['type _ =', ''],
  alias: ['type', ''],
  heading: ['interface', '{}'],
} as const;

type Kind = keyof typeof surroundings;

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

const shorten = (text: string): string =>
  oneLine(text)
    .replace(/\breadonly /g, '')
    .replace(/;( \}|$)/g, '$1')
    .replace(/\[ (.*?) \]/g, '[$1]');

const fits = (text: string): boolean => shorten(text).length <= WIDTH;

export function inline(text: string): string {
  const short = shorten(text);
  return short.includes('`') ? `\`\` ${short} \`\`` : `\`${short}\``;
}

export const fenced = (text: string): string => '```ts\n' + text + '\n```';

async function block(kind: Kind, text: string): Promise<string> {
  const [before, after] = surroundings[kind];
  const options = { parser: 'typescript', singleQuote: true, printWidth: WIDTH };
  const statement = (await format(`${before} ${shorten(text)} ${after}`, options)).trim();
  const bare = statement.slice(before.length, statement.length - after.length).replace(/^ |^\n/, '');
  const indent = /^ */.exec(bare)![0];
  return fenced(bare.replaceAll(`\n${indent}`, '\n').trim().replace(/;$/, ''));
}

/** Code in a line if it fits, and otherwise as a formatted block. */
export const code = async (kind: Kind, text: string): Promise<string> =>
  fits(text) ? inline(text) : block(kind, text);

/** Code after a word or two that say what it is. */
export const labelled = async (label: string, kind: Kind, text: string): Promise<string> =>
  fits(text) ? `${label}: ${inline(text)}.` : `${label}:\n\n${await block(kind, text)}`;

export interface Item {
  readonly text: string;
  readonly doc: string;
}

/** A bullet for each member of a type, or each choice of a union. A long one is named, and then shown whole below. */
export async function list(kind: 'member' | 'type', items: readonly Item[]): Promise<string> {
  const bullets = items.map(async ({ text, doc }) => {
    const comment = doc && ` — ${oneLine(doc)}`;
    if (fits(text)) return `- ${inline(text)}${comment}`;
    const start = kind === 'member' ? shorten(text).split(/[?:(<]/)[0]! : `${shorten(text).split(/[;|]/)[0]} …`;
    return `- ${inline(start)}${comment}\n${(await block(kind, text)).replace(/^/gm, '  ')}`;
  });
  return (await Promise.all(bullets)).join('\n');
}

/** Links in rows, each of which is one line when it is rendered. */
export function index(links: readonly { name: string; anchor: string }[]): string {
  const rows: (typeof links)[number][][] = [];
  for (const link of links) {
    const last = rows.at(-1);
    if (last && fits([...last, link].map(({ name }) => name).join(' · '))) last.push(link);
    else rows.push([link]);
  }
  return rows.map((row) => `- ${row.map(({ name, anchor }) => `[${name}](#${anchor})`).join(' · ')}`).join('\n');
}
