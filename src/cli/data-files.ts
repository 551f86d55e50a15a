// Loads data files from disk, and puts each mistake at its line and column.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import type { Curve } from '../api/curve-types.js';
import type { Scenario } from '../data/definitions/scenario.js';
import { parseData, type ParsedDefinitions } from '../data/parse-definitions.js';
import type { Known } from '../data/reading/known.js';
import { DefinitionsError, type Mistake } from '../data/reading/mistakes.js';
import { decode } from '../unreal/formats/decode.js';
import { parseCurveTable } from '../unreal/index.js';
import { quote, startOfFile, UnrealFileError, type Position } from '../unreal/unreal-file-error.js';
import { isObject } from '../validation/checks.js';
import { CommandError, printable, type Terminal } from './command.js';
import { readDataText, type DataText } from './data-text.js';
import { isDataFile, systemReason } from './files.js';

const MAX_MEGABYTES = 2;
/** What a project's folder holds besides its rules. */
const NOT_DATA = /^(\..*|node_modules|package(-lock)?\.json|[jt]sconfig.*\.json|pnpm-.*\.yaml|.*\.schema\.json)$/;

/** Something to say about a place in a file. */
export interface FileMistake extends Position {
  readonly file: string;
  readonly message: string;
}

/** A JSON or YAML file that was read. */
export interface DataFile extends DataText {
  readonly file: string;
  readonly content: Record<string, unknown>;
}

/** There are `definitions` exactly when there are no `mistakes`. */
export interface LoadedData {
  readonly definitions: ParsedDefinitions | undefined;
  readonly scenarios: readonly Scenario[];
  /** In the order of the files, and of the lines in each. */
  readonly mistakes: readonly FileMistake[];
  /** What is doubtful in a curve table. */
  readonly warnings: readonly FileMistake[];
  readonly files: readonly DataFile[];
}

/** What a load takes of its files, which are in the order of reading. */
export interface Selection {
  /** The files whose scenarios' `rules` are loaded too. Default: none. */
  readonly withRules?: (files: readonly DataFile[]) => readonly DataFile[];
  /** Default: all of its content. */
  readonly contentOf?: (file: DataFile) => object;
}

/** As `file:line:column: message`, which editors can jump to.  */
export function formatMistake({ file, line, column, message }: FileMistake): string {
  return printable(`${file}:${line}:${column}: ${message}`);
}

/** A file itself, or the data files under a folder, by name. Links to folders are not followed. */
export function dataFilesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !NOT_DATA.test(entry.name) && (entry.isDirectory() || isDataFile(entry.name)))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => (entry.isDirectory() ? dataFilesAt(join(path, entry.name)) : join(path, entry.name)));
}

function refuse(cause: string): never {
  throw new UnrealFileError(startOfFile, cause);
}

function readText(file: string): string {
  const stats = statSync(file);
  if (!stats.isFile() || !isDataFile(file)) refuse('This is not a .yaml, .yml, .json, .jsonc or .csv file.');
  if (stats.size > MAX_MEGABYTES * 2 ** 20) refuse(`The file is larger than ${MAX_MEGABYTES} MB. Split it.`);
  return decode(readFileSync(file));
}

/** The paths that a file's scenario names as its rules. One that is not text is left for the load to report. */
export function rulesOf({ scenario }: DataFile['content']): string[] {
  return isObject(scenario)
    ? ([scenario.rules].flat().filter((name) => typeof name === 'string' && name !== '') as string[])
    : [];
}

/** What has been read of one load's files. */
class Reading {
  readonly mistakes: FileMistake[] = [];
  readonly warnings: FileMistake[] = [];
  readonly files: DataFile[] = [];
  /** Every path that was tried, in order. */
  readonly order: string[] = [];
  readonly curves: Map<string, Curve>;
  /** The text of each file that gave no definitions. */
  private readonly unread: string[] = [];
  private lacksRules = false;
  private readonly seen = new Set<string>();

  constructor(known: Known) {
    this.curves = new Map(Object.entries(known.curves ?? {}) as [string, Curve][]);
  }

  addPath(path: string): void {
    this.attempt(path, () => {
      const files = dataFilesAt(path);
      if (files.length === 0) refuse('This folder holds no YAML, JSON or CSV file.');
      for (const file of files) this.attempt(file, () => this.addFile(file));
    });
  }

  /** Adds what the scenarios of these files name as their rules, unless a file without one stands in for those. */
  addRulesOf(files: readonly DataFile[]): void {
    if (!files.every(({ content }) => isObject(content.scenario))) return;
    for (const { file, content, locate } of files) {
      for (const [index, name] of rulesOf(content).entries()) {
        const path = isAbsolute(name) ? name : join(dirname(file), name);
        if (existsSync(path)) this.addPath(path);
        else {
          const { line, column } = locate(['scenario', 'rules', index]);
          this.mistakes.push({
            file,
            line,
            column,
            message: `Scenario: rules names ${quote(path)}, which does not exist.`,
          });
          this.lacksRules = true;
        }
      }
    }
  }

  /** A name may seem unknown only because the file that defines it is broken. */
  mayFollowFromUnread({ message }: Mistake): boolean {
    const name = /(?:unknown \w+|there is no \w+|names the attribute) "([^"]+)"/i.exec(message)?.[1];
    return name !== undefined && (this.lacksRules || this.unread.some((text) => text.includes(name)));
  }

  private addFile(file: string): void {
    const real = realpathSync(file);
    if (this.seen.has(real)) return;
    this.seen.add(real);
    const text = readText(file);
    this.unread.push(text);
    if (/\.csv$/i.test(file)) this.addCurves(file, text);
    else {
      const { content, faults, locate } = readDataText(text, /\.jsonc?$/i.test(file));
      for (const fault of faults) this.mistakes.push({ file, ...fault });
      if (!content) return;
      this.files.push({ file, content, faults, locate });
    }
    this.unread.pop();
  }

  private addCurves(file: string, text: string): void {
    const table = parseCurveTable(text, {
      onWarning: ({ line, column, cause }) => this.warnings.push({ file, line, column, message: cause }),
    });
    for (const [name, curve] of Object.entries(table)) {
      if (this.curves.has(name)) {
        const row = text.split('\n').findIndex((line) => line.split(/[,;\t"]/).some((cell) => cell.trim() === name));
        const message = `The row ${quote(name)} has another curve's id. Give each its own.`;
        this.mistakes.push({ file, line: Math.max(row, 0) + 1, column: 1, message });
      } else this.curves.set(name, curve);
    }
  }

  private attempt(file: string, read: () => void): void {
    this.order.push(file);
    try {
      read();
    } catch (error) {
      const reason = systemReason(error);
      const fault = reason === undefined ? error : new UnrealFileError(startOfFile, reason);
      if (!(fault instanceof UnrealFileError)) throw error;
      this.mistakes.push({ file, line: fault.line, column: fault.column, message: fault.cause });
    }
  }
}

function define(reading: Reading, known: Known, { contentOf }: Selection): ReturnType<typeof parseData> | undefined {
  const contents = reading.files.map((file) => contentOf?.(file) ?? file.content);
  try {
    return parseData(contents, { ...known, curves: Object.fromEntries(reading.curves) });
  } catch (error) {
    if (!(error instanceof DefinitionsError)) throw error;
    for (const mistake of error.mistakes) {
      const [index, ...path] = mistake.path;
      const source = reading.files[index as number];
      if (!source) throw error;
      const { misread, ...position } = source.locate(path, mistake.key);
      if (reading.mistakes.length > 0 && (misread || reading.mayFollowFromUnread(mistake))) continue;
      const message = mistake.message
        .replace(/^parseDefinitions[:,] /, '')
        .replace(
          /Pass its definition in the option "\w+"\.$/,
          'Define it in one of the files, or pass it with --known.',
        );
      reading.mistakes.push({ file: source.file, ...position, message });
    }
    return undefined;
  }
}

/**
 * Loads YAML and JSON files, curve tables in CSV, and folders of them, as one set of rules. Attributes are checked only
 * if `known.attributes` is given, even empty.
 */
export function loadDataFiles(paths: readonly string[], known: Known = {}, selection: Selection = {}): LoadedData {
  const reading = new Reading(known);
  for (const path of paths) reading.addPath(path);
  reading.addRulesOf(selection.withRules?.([...reading.files]) ?? []);
  const { definitions, scenarios = [] } = define(reading, known, selection) ?? {};
  const { mistakes, warnings, files, order } = reading;
  mistakes.sort((a, b) => order.indexOf(a.file) - order.indexOf(b.file) || a.line - b.line || a.column - b.column);
  return { definitions: mistakes.length === 0 ? definitions : undefined, scenarios, mistakes, warnings, files };
}

/** `loadDataFiles` for a command that cannot go on after a mistake. It prints the warnings. */
export function requireDataFiles(
  paths: readonly string[],
  known: Known,
  terminal: Terminal,
  selection: Selection = { withRules: (files) => files },
): { definitions: ParsedDefinitions } & Pick<LoadedData, 'scenarios' | 'files'> {
  const { definitions, scenarios, mistakes, warnings, files } = loadDataFiles(paths, known, selection);
  for (const warning of warnings) terminal.error(`warning: ${formatMistake(warning)}\n`);
  if (!definitions) throw new CommandError(mistakes.map(formatMistake).join('\n'));
  return { definitions, scenarios, files };
}
