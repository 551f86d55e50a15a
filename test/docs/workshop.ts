import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { root, type Example } from './pages.js';

const augments = ({ code }: Example) => /^\s*declare (module|global)\b/m.test(code);

/** Writes examples as modules inside the project, where they resolve its packages, to be checked and run. */
export function createWorkshop(examples: readonly Example[]) {
  mkdirSync(join(root, '.scratch'), { recursive: true });
  const folder = mkdtempSync(join(root, '.scratch', 'docs-'));
  const fileOf = (example: Example) => join(folder, `example-${examples.indexOf(example)}.ts`);
  for (const example of examples) writeFileSync(fileOf(example), `${example.code}\nexport {};\n`);

  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: [] }, ts.sys, root);
  const host = ts.createCompilerHost(options);
  const parse = host.getSourceFile;
  const parsed = new Map<string, ts.SourceFile | undefined>();
  host.getSourceFile = (name, ...rest) => parsed.get(name) ?? parsed.set(name, parse(name, ...rest)).get(name);
  const compile = (group: readonly Example[]) => ts.createProgram(group.map(fileOf), options, host);
  let shared: ts.Program | undefined;

  return {
    typeErrors(example: Example): string[] {
      // An augmentation would change the types that every other example sees.
      const program = augments(example)
        ? compile([example])
        : (shared ??= compile(examples.filter((other) => !augments(other))));
      const file = program.getSourceFile(fileOf(example))!;
      return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((fault) => {
        const { line } = file.getLineAndCharacterOfPosition(fault.start ?? 0);
        return `${example.page}:${line + 1}: ${ts.flattenDiagnosticMessageText(fault.messageText, '\n')}`;
      });
    },

    async run(example: Example): Promise<void> {
      try {
        await import(/* @vite-ignore */ fileOf(example));
      } catch (cause) {
        const frame = String((cause as Error)?.stack).split(`${fileOf(example)}:`)[1];
        throw new Error(`${example.page}:${frame ? parseInt(frame) : example.line}: ${String(cause)}`, { cause });
      }
    },

    remove: () => rmSync(folder, { recursive: true }),
  };
}
