import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { UsageError, type Command } from '../command.js';

const MAX_WORKERS = 256;

const help = `Usage: xstate-abilities simulate <scenario> [files...] [options]

Plays the fight in a data file's "scenario" many times, and shows who wins, how
soon, and what each ability and effect did. Files and folders after the scenario
stand in for those that it names as its rules.

Options:
      --against <files...>  Also play this earlier version of the rules, or of the
                            scenario, and show what has changed beyond noise
      --runs <n>            How many fights. Default: the scenario's, or 1000
      --seed <n>            Decides every fight's rolls. Default: the scenario's, or 0
      --only <seed>         Play just the fight that an error or a warning has named
      --workers <n>         How many threads. Default: one for each core
      --json                Print JSON in place of the tables
      --html <file>         Also write one page with the tables and plots
  -k, --known <module>      A module whose export "known" has what code gives to data
  -h, --help                Show this text

Example:
  xstate-abilities simulate duel.yaml --against old/rules --html duel.html
`;

const options = {
  against: { type: 'string', multiple: true },
  runs: { type: 'string' },
  seed: { type: 'string' },
  only: { type: 'string' },
  workers: { type: 'string' },
  json: { type: 'boolean' },
  html: { type: 'string' },
  known: { type: 'string', short: 'k' },
} as const;

function wholeNumber(option: string, text: string | undefined, min: number, max: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && +text >= min && +text <= max) return +text;
  throw new UsageError(`--${option} needs a whole number from ${min} to ${max}, not "${text}".`);
}

/** `xstate-abilities simulate`: plays a scenario on every core, and shows the result. */
export const simulate: Command = {
  summary: 'Play a fight many times, and show what a change does to it',
  help,
  async run(args, terminal) {
    const { values, tokens } = parseArgs({ args, options, allowPositionals: true, tokens: true });
    // `--against` takes every name up to the next option, as a shell makes them of `old/*.yaml`.
    const own: string[] = [];
    const against: string[] = [];
    let list = own;
    for (const token of tokens) {
      if (token.kind !== 'positional') list = token.kind === 'option' && token.name === 'against' ? against : own;
      if (token.kind === 'positional' || (token.kind === 'option' && list === against)) list.push(token.value!);
    }
    const [scenario, ...files] = own;
    const { html, known, json = false } = values;
    if (scenario === undefined) throw new UsageError('Name the file that has the scenario, before any --against.');
    // `--html rules.yaml` would otherwise overwrite the rules.
    if (html !== undefined && !/\.html?$/i.test(html))
      throw new UsageError(`--html needs the name of an .html file, not "${html}".`);

    // Loaded here, so that the other commands start without XState.
    const { MAX_RUNS } = await import('../../data/definitions/scenario.js');
    const numbers = {
      runs: wholeNumber('runs', values.runs, 1, MAX_RUNS),
      seed: wholeNumber('seed', values.seed, 0, Number.MAX_SAFE_INTEGER),
      only: wholeNumber('only', values.only, 0, 2 ** 32 - 1),
      workers: wholeNumber('workers', values.workers, 1, MAX_WORKERS) ?? availableParallelism(),
    };
    const { playScenario } = await import('./play-scenario.js');
    await playScenario({ scenario, files, against, known, json, html, ...numbers }, terminal);
  },
};
