// The work of the command, from its checked options to what it prints and writes.
import { SingleBar } from 'cli-progress';
import { CommandError, printable, type Terminal } from '../command.js';
import { writeOutput } from '../files.js';
import { loadKnown } from '../modules.js';
import type { Job } from './batch.js';
import { asPage } from './page.js';
import { playAll } from './pool.js';
import { viewOf } from './report.js';
import { Results } from './results.js';
import { loadVersion, sourceAgainst } from './version.js';
import { asText } from './view.js';

/** The command line, checked. */
export interface Request {
  readonly scenario: string;
  readonly files: readonly string[];
  readonly against: readonly string[];
  readonly known: string | undefined;
  readonly runs: number | undefined;
  readonly seed: number | undefined;
  readonly only: number | undefined;
  readonly workers: number;
  readonly json: boolean;
  readonly html: string | undefined;
}

const RUNS = 1000;
const SEED = 0;
/** A warning of the world may differ in each run, as by a rolled number in its text. */
const MAX_WARNINGS = 20;
const AGAINST = 'In the version of --against, ';

const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

function howToRepeat({ scenario, files, against, known }: Request, seed: number): string {
  const words = [
    scenario,
    ...files,
    ...(against.length > 0 ? ['--against', ...against] : []),
    ...(known ? ['--known', known] : []),
  ];
  return `To play just that run: npx xstate-abilities simulate ${words.map(shellWord).join(' ')} --only ${seed}`;
}

function startBar(stream: NodeJS.WritableStream, runs: number): SingleBar {
  const format = '{bar} {value}/{total} fights, {eta_formatted} left';
  // With `linewrap`, the bar leaves the terminal's modes alone, so that Ctrl+C has nothing to put back.
  const bar = new SingleBar({ stream, format, clearOnComplete: true, linewrap: true });
  bar.start(runs, 0);
  return bar;
}

export async function playScenario(request: Request, terminal: Terminal): Promise<void> {
  const { scenario, files, against, only, html } = request;
  const known = await loadKnown(request.known);
  const own = { scenario, files };
  const sources = against.length > 0 ? [own, sourceAgainst(own, against)] : [own];
  const versions = sources.map((source, index) => {
    try {
      return loadVersion(source, known, terminal);
    } catch (error) {
      if (index === 0 || !(error instanceof CommandError)) throw error;
      throw new CommandError(`The version of --against does not load:\n${error.message}`);
    }
  });
  const settings = versions[0]!.scenario;
  const runs = only === undefined ? (request.runs ?? settings.runs ?? RUNS) : 1;
  const job: Job = { sources, known: request.known, seed: request.seed ?? settings.seed ?? SEED, only };

  const results = new Results(versions.length, runs, job.seed);
  const warnings = new Set<string>();
  const bar = terminal.screen && startBar(terminal.screen, runs);
  try {
    for await (const batch of playAll(job, versions, runs, request.workers)) {
      if (batch.failure) {
        const { seed, version, summary } = batch.failure;
        const what = `${version > 0 ? `${AGAINST}the` : 'The'} run with the seed ${seed} ${summary}`;
        throw new CommandError([what, howToRepeat(request, seed)].map(printable).join('\n'));
      }
      for (const records of batch.runs) results.add(records);
      for (const text of batch.warnings) if (warnings.size < MAX_WARNINGS) warnings.add(text);
      bar?.increment(batch.runs.length);
    }
  } finally {
    bar?.stop();
  }

  const result = results.result((seed) => howToRepeat(request, seed));
  const notes = [...result.warnings, ...(result.against?.warnings.map((text) => AGAINST + text) ?? []), ...warnings];
  for (const text of notes) terminal.error(`warning: ${printable(text)}\n`);
  const title = [scenario, ...files, ...(against.length > 0 ? ['against', ...against] : [])].join(' ');
  const played = only === undefined ? `from the seed ${job.seed}` : `whose own seed is ${only}`;
  const view = viewOf(title, played, result, results.history);
  terminal.out(request.json ? `${JSON.stringify(result, null, 2)}\n` : asText(view));
  if (html !== undefined) writeOutput(html, asPage({ ...view, summary: [...view.summary, ...notes] }));
}
