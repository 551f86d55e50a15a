import { DefinitionsError, parseDefinitions, type ParsedDefinitions } from 'xstate-abilities';
import { LineCounter, parseDocument, visit, type Node } from 'yaml';

export type Rules = ParsedDefinitions;

/** Takes the texts of YAML files by name. Its error has a line for each mistake, which starts with the file and line. */
export function parseRules(texts: Record<string, string>): Rules {
  const files = Object.entries(texts).map(([name, text]) => {
    const lineCounter = new LineCounter();
    const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
    const at = (offset = 0): string => `${name}:${lineCounter.linePos(offset).line}`;
    const [error] = document.errors;
    if (error) throw new Error(`${at(error.pos[0])}: ${error.message}`);
    visit(document, {
      Alias(_, alias) {
        if (!alias.resolve(document))
          throw new Error(`${at(alias.range?.[0])}: there is no anchor &${alias.source} above.`);
      },
    });
    return { document, at };
  });

  try {
    // No attributes come from code, so one that the files do not define is a mistake.
    return parseDefinitions(
      files.map(({ document }) => document.toJS() ?? {}),
      { attributes: [] },
    );
  } catch (error) {
    if (!(error instanceof DefinitionsError)) throw error;
    const lines = error.mistakes.map(({ path: [index, ...path], message }) => {
      const { document, at } = files[index as number]!;
      // A mistake may be that something is missing. Then it is shown at what should hold it.
      while (path.length > 0 && !document.hasIn(path)) path.pop();
      return `${at((document.getIn(path, true) as Node | null)?.range?.[0])}: ${message}`;
    });
    throw new Error(lines.join('\n'), { cause: error });
  }
}
