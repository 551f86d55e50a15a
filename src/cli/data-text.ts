// Reads the text of one JSON or YAML file, and finds the place in it of any value.
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { Alias, Node, Pair, YAMLError, YAMLMap } from 'yaml';
import type { Mistake } from '../data/reading/mistakes.js';
import { quote, type Position } from '../unreal/unreal-file-error.js';

const MAX_DEPTH = 256;
/** Anchors and aliases together. */
const MAX_ALIASES = 10_000;
/** With every alias written out. */
const MAX_VALUES = 1_000_000;

/** A fault of the text itself. Whatever else seems wrong from there up to the offset `end` only follows from it. */
interface Fault {
  readonly start: number;
  readonly end: number;
  readonly message: string;
}

/** A file as far as it could be read. */
export interface DataText {
  /** Undefined if the faults leave nothing to go on. */
  readonly content: Record<string, unknown> | undefined;
  readonly faults: readonly (Position & { readonly message: string })[];
  /** Where a value or its key is, or else the nearest thing that exists. `misread` if a fault covers that place. */
  locate(path: Mistake['path'], key?: boolean): Position & { readonly misread: boolean };
}

const quoteIt = (cause: string): string => `YAML ${cause}. Put the formula in double quotes.`;
const TAG = quoteIt('takes a "!" at the start of a value for a tag');
const CHOICE = quoteIt('takes the ":" of "? :" for the end of a key');

/** Editors allow JavaScript's comments in JSON, and YAML does not. Spaces keep every position as it was. */
const blankComments = (text: string): string =>
  text.replace(/"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, (match) =>
    match.startsWith('"') ? match : match.replace(/./g, ' '),
  );

const startOf = (node: unknown): number | undefined => (isNode(node) ? node.range?.[0] : undefined);
const isMerge = ({ key }: Pair): boolean => isScalar(key) && typeof key.value === 'symbol';
const nameOf = ({ key }: Pair): string => String(isScalar(key) ? (key.value ?? '') : key);

/** Walks a document once, for its aliases and for what YAML reads in silence but not as it was meant. */
class Survey {
  readonly faults: Fault[] = [];
  /** Whether the document cannot be turned into a value. */
  broken = false;
  private readonly targets = new Map<Alias, Node>();
  private readonly anchors = new Map<string, Node>();
  /** How many values each anchored node holds. One that is still being walked has no entry. */
  private readonly sizes = new Map<Node, number>();
  private values = 0;

  constructor(private readonly text: string) {}

  resolve(node: unknown): unknown {
    return isAlias(node) ? this.targets.get(node) : node;
  }

  /** The maps that a `<<` brings in, the strongest first. */
  merged({ value }: Pair): unknown[] {
    const source = this.resolve(value);
    return isSeq(source) ? source.items.map((item) => this.resolve(item)) : [source];
  }

  /** `flowEnd` is where the braces or brackets around the node close, if it is in any. */
  walk(node: unknown, depth = 0, flowEnd?: number): void {
    if (this.broken || !isNode(node)) return;
    if (depth > MAX_DEPTH) return this.stop(node, `This is nested more than ${MAX_DEPTH} deep.`);
    if (this.targets.size + this.sizes.size > MAX_ALIASES)
      return this.stop(node, `The file has more than ${MAX_ALIASES} anchors and aliases. Split it.`);
    if (isAlias(node)) return this.follow(node);
    const before = this.values++;
    if (node.anchor) this.anchors.set(node.anchor, node);
    if (node.tag && !/^tag:yaml.org,2002:(str|int|float|bool|null|map|seq)$/.test(node.tag))
      this.add(this.text.lastIndexOf('!', startOf(node)! - 1), flowEnd ?? node.range![1], TAG);
    if (isScalar(node)) this.checkScalar(node.value, node, node.type === 'PLAIN' ? flowEnd : undefined);
    else {
      const end = node.flow ? node.range?.[1] : undefined;
      if (isMap(node)) this.walkMap(node, depth + 1, end);
      else for (const item of node.items) this.walk(item, depth + 1, end);
    }
    if (node.anchor) this.sizes.set(node, this.values - before);
  }

  private checkScalar(value: unknown, node: Node, flowEnd: number | undefined): void {
    const [start, end] = node.range!;
    if (typeof value === 'number' && !Number.isFinite(value))
      this.stop(node, 'This number is not finite. For a duration without end, write infinite.');
    if (flowEnd !== undefined && typeof value === 'string' && value.split('(').length > value.split(')').length)
      if (/^\s*,/.test(this.text.slice(end, flowEnd)))
        this.add(start, flowEnd, quoteIt(`ends ${quote(value)} at the comma, because it is inside { } or [ ]`));
  }

  private walkMap(map: YAMLMap, depth: number, flowEnd: number | undefined): void {
    const names = new Set<string>();
    for (const pair of map.items) {
      const { key, value } = pair;
      if (!isScalar(key))
        return this.stop(isNode(key) ? key : map, 'A key must be plain text. Put text that has { } in double quotes.');
      const [name, start] = [nameOf(pair), startOf(key) ?? startOf(map)!];
      this.walk(key, depth, flowEnd);
      if (key.type === 'PLAIN' && name.includes(' ?')) this.add(start, (isNode(value) ? value : key).range![1], CHOICE);
      if (flowEnd !== undefined && value === null)
        this.add(
          start,
          start + 1,
          `${quote(name)} has no value. If it belongs to the text before it, quote that text.`,
        );
      if (names.has(name)) this.add(start, start, `The key ${quote(name)} comes twice. Remove one.`);
      if (!isMerge(pair)) names.add(name);
      this.walk(value, depth, flowEnd);
      if (isMerge(pair) && !this.merged(pair).every(isMap)) this.stop(key, '"<<" needs a map, or a list of maps.');
    }
  }

  private follow(alias: Alias): void {
    const target = this.anchors.get(alias.source);
    if (!target) return this.stop(alias, `No anchor &${alias.source} comes before this alias.`);
    const size = this.sizes.get(target);
    if (size === undefined) return this.stop(alias, `The alias *${alias.source} is inside its own anchor.`);
    this.targets.set(alias, target);
    this.values += size;
    if (this.values > MAX_VALUES) this.stop(alias, `Aliases make the file hold more than ${MAX_VALUES} values.`);
  }

  private add(start: number, end: number, message: string): void {
    if (start >= (this.faults.at(-1)?.end ?? 0)) this.faults.push({ start, end, message });
  }

  private stop(node: Node, message: string): void {
    if (!this.broken) this.add(startOf(node) ?? 0, Infinity, message);
    this.broken = true;
  }
}

function pairIn(map: unknown, name: string, survey: Survey): Pair | undefined {
  if (!isMap(map)) return undefined;
  const own = [...map.items].reverse().find((pair) => !isMerge(pair) && nameOf(pair) === name);
  if (own) return own;
  for (const source of map.items.filter(isMerge).flatMap((pair) => survey.merged(pair))) {
    const found = pairIn(source, name, survey);
    if (found) return found;
  }
  return undefined;
}

/** `shown` is where to report a mistake. It is the key's place if the value is empty, and `value` is then where that would be. */
function offsetsOf(
  root: unknown,
  path: Mistake['path'],
  atKey: boolean,
  survey: Survey,
): { shown: number; value: number } {
  let [node, shown, value] = [root, startOf(root) ?? 0, 0];
  for (const [index, step] of path.entries()) {
    const parent = survey.resolve(node);
    const pair = pairIn(parent, String(step), survey);
    node = isSeq(parent) ? parent.items[Number(step)] : pair?.value;
    if (!pair && !node) break;
    const isEmpty = !isNode(node) || node.range?.[0] === node.range?.[1];
    shown = startOf(pair && (isEmpty || (atKey && index === path.length - 1)) ? pair.key : node) ?? shown;
    value = startOf(node) ?? shown;
  }
  return { shown, value };
}

function explain({ code, message }: YAMLError, line: string, isJson: boolean): string {
  if (code === 'MULTIPLE_DOCS') return 'A second document starts here. Give it a file of its own.';
  if (code === 'RESOURCE_EXHAUSTION') return `This is nested more than ${MAX_DEPTH} deep.`;
  if (/^ *\t/.test(line) && !isJson) return 'This line is indented with a tab. YAML needs spaces.';
  if (line.startsWith('```')) return 'This is a fence of Markdown. Remove the line.';
  if (/^ *\u00a0|:\u00a0/.test(line)) return 'This line has a no-break space. Type a plain space in its place.';
  const unquoted = line.replace(/"[^"]*"|(?<=[:,[{-] *)'[^']*'|\s#.*/g, '""');
  if (/[:,[{-] *!/.test(unquoted)) return TAG;
  return unquoted.includes('?') && unquoted.slice(unquoted.indexOf('?')).includes(': ') ? CHOICE : message;
}

/** Reads text whose lines end in `\n`. A file with nothing in it is an empty map. */
export function readDataText(source: string, isJson: boolean): DataText {
  const text = isJson ? blankComments(source) : source;
  const lineCounter = new LineCounter();
  // The survey finds repeated keys: the package's own search takes quadratic time, and tells 1 from "1".
  const document = parseDocument(text, { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false });
  const position = (offset: number): Position => {
    const { line, col } = lineCounter.linePos(offset);
    return { line: Math.max(line, 1), column: Math.max(col, 1) };
  };
  const survey = new Survey(text);
  const root = document.contents;
  const locate: DataText['locate'] = (path, key = false) => {
    const { shown, value } = offsetsOf(root, path, key, survey);
    return { ...position(shown), misread: survey.faults.some(({ start, end }) => start <= value && value <= end) };
  };

  if (document.errors.length > 0) {
    // A parser that has tripped often trips again on the same line.
    const byLine = new Map<number, DataText['faults'][number]>();
    for (const error of document.errors) {
      const at = position(error.pos[0]);
      if (byLine.has(at.line)) continue;
      const line = text.slice(lineCounter.lineStarts[at.line - 1], lineCounter.lineStarts[at.line]);
      byLine.set(at.line, { ...at, message: explain(error, line.slice(0, 2000), isJson) });
    }
    return { content: undefined, faults: [...byLine.values()], locate };
  }
  if (root === null || (isScalar(root) && root.value === null)) return { content: {}, faults: [], locate };
  if (!isMap(root)) {
    const message = 'A data file must be a map, with keys such as attributes, effects and abilities.';
    return { content: undefined, faults: [{ ...position(startOf(root) ?? 0), message }], locate };
  }
  survey.walk(root);
  return {
    content: survey.broken ? undefined : (document.toJS({ maxAliasCount: -1 }) as Record<string, unknown>),
    faults: survey.faults.map(({ start, message }) => ({ ...position(start), message })),
    locate,
  };
}
