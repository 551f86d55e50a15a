// Writes docs/api.md from the doc comments of every entry point: npx tsx scripts/api-reference.ts
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import ts from 'typescript';
import { describe, docOf, exampleOf, groups } from './api-reference-entry.js';
import { fenced, index } from './api-reference-layout.js';

const root = fileURLToPath(new URL('..', import.meta.url));
export const referencePath = join(root, 'docs/api.md');

/** The source file of each entry point, by the name that it is imported as. */
function listEntryPoints(): Record<string, string> {
  const { name, exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as {
    name: string;
    exports: Record<string, string | { types: string }>;
  };
  return Object.fromEntries(
    Object.entries(exports).flatMap(([path, target]) => {
      if (typeof target === 'string') return [];
      const file = join(root, target.types.replace('./dist/', 'src/').replace(/\.d\.ts$/, '.ts'));
      return existsSync(file) ? [[name + path.slice(1), file]] : [];
    }),
  );
}

const introduction = `# API reference

Generated from the doc comments by \`npx tsx scripts/api-reference.ts\`. Times are milliseconds. \`readonly\` is left out.
A task lists the fields of its \`input\`, which may also have a \`name\` that its events then carry. A targeter lists its
parameters, and its result is the \`targeter\` of \`waitTargetData\`.

The examples leave out imports, and take names such as \`world\`, the ASCs \`mage\` and \`orc\`, the ability \`fireball\` and the
effect \`burn\` as given. A task's example is the inside of a state, in a chart that has the task among the \`actors\` of
\`setupAbility\`.`;

/** An export that people call or invoke. */
export interface Callable {
  readonly entryPoint: string;
  readonly name: string;
  readonly isTask: boolean;
  /** The code under its `@example`, or ''. */
  readonly example: string;
}

/** The page's text, the exports that have no doc comment, and those that should have an example. */
export async function generateReference(
  entryPoints: Record<string, string> = listEntryPoints(),
): Promise<{ page: string; undocumented: string[]; callables: Callable[] }> {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: [] }, ts.sys, root);
  const program = ts.createProgram(Object.values(entryPoints), options);
  const checker = program.getTypeChecker();
  const resolve = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const byName = (a: { name: string }, b: { name: string }): number => a.name.localeCompare(b.name, 'en');

  const mentioned = new Set<ts.Symbol>();
  function noteMentions(node: ts.Node): void {
    const named = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    const symbol = named && resolve(named);
    if (symbol && symbol.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias)) {
      if (!symbol.declarations![0]!.getSourceFile().isDeclarationFile) mentioned.add(symbol);
    }
    node.forEachChild(noteMentions);
  }

  const written = new Set<ts.Symbol>();
  async function write(name: string, symbol: ts.Symbol) {
    const { group, paragraphs, shown } = describe(checker, name, symbol);
    for (const node of shown) if (node) noteMentions(node);
    written.add(symbol);
    const doc = docOf(symbol.declarations![0]!);
    const example = exampleOf(symbol.declarations![0]!);
    const parts = [
      `#### ${name}`,
      doc,
      ...(await Promise.all(paragraphs)),
      example && `Example:\n\n${fenced(example)}`,
    ];
    return { name, group, doc, example, text: parts.join('\n\n') };
  }

  const anchors: string[] = [];
  function anchorOf(heading: string): string {
    const slug = heading.toLowerCase();
    const repeats = anchors.filter((other) => other === slug).length;
    anchors.push(slug);
    return repeats > 0 ? `${slug}-${repeats}` : slug;
  }

  const undocumented: string[] = [];
  const callables: Callable[] = [];
  const contents: string[] = [];
  const sections: string[] = [];
  for (const [entryPoint, file] of Object.entries(entryPoints)) {
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!);
    const entries = await Promise.all(exported.sort(byName).map((symbol) => write(symbol.name, resolve(symbol))));
    for (const { name, group, example } of entries) {
      if (group !== 'Classes' && group !== 'Types')
        callables.push({ entryPoint, name, isTask: group === 'Tasks', example });
    }
    undocumented.push(...entries.filter(({ doc }) => !doc).map(({ name }) => `${entryPoint}: ${name}`));
    contents.push(`- [${entryPoint}](#${entryPoint.replaceAll('/', '')})`);
    sections.push(`## ${entryPoint}`);
    for (const group of groups) {
      const members = entries.filter((entry) => entry.group === group);
      if (members.length === 0) continue;
      const links = members.map(({ name }) => ({ name, anchor: anchorOf(name) }));
      sections.push(`### ${group}`, links.length > 5 ? index(links) : '', ...members.map(({ text }) => text));
    }
  }

  // Describing one of these may mention more, which the loop then reaches too.
  const supporting: { name: string; text: string }[] = [];
  for (const symbol of mentioned) if (!written.has(symbol)) supporting.push(await write(symbol.name, symbol));
  if (supporting.length > 0) {
    contents.push('- [Supporting types](#supporting-types)');
    sections.push('## Supporting types', 'The signatures above mention these. They cannot be imported.');
    sections.push(...supporting.sort(byName).map(({ text }) => text));
  }

  const text = [introduction, contents.join('\n'), ...sections].join('\n\n');
  const page = await format(text, { ...(await resolveConfig(referencePath)), parser: 'markdown' });
  return { page, undocumented, callables };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { page, undocumented } = await generateReference();
  writeFileSync(referencePath, page);
  for (const name of undocumented) console.warn(`No doc comment on ${name}`);
}
