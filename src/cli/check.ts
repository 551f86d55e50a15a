import { parseArgs } from 'node:util';
import { tagNameFault } from '../tags/tag-name.js';
import { didYouMean } from '../validation/suggest.js';
import { CommandError, UsageError, type Command } from './command.js';
import { loadKnown } from './modules.js';

const MAX_STATES = 200;

const help = `Usage: xstate-abilities check <files...> [options]

Reports every mistake in data files (YAML, JSON, curve tables as CSV, or folders
of them) as file:line:column. If there is none, it tries each ability in a
sandbox, in every order of inputs, cancels and timers, to find errors, leaks and
dead ends. Exits with 1 if it finds anything.

Options:
  -k, --known <module>   A module whose export "known" has what code gives to data
      --lasting <tag>    A tag or cue that is meant to be left behind. May be repeated
      --endless <id>     An ability that is meant not to end by itself. May be repeated
      --network          Also play each ability on a predicting client, with late messages
      --max-states <n>   How far to search for each ability. Default ${MAX_STATES}
  -h, --help             Show this text

Example:
  xstate-abilities check rules
`;

const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

/** `xstate-abilities check`: finds the mistakes of data files, and then the faults of their abilities. */
export const check: Command = {
  summary: 'Find mistakes, leaks and dead ends in data files',
  help,
  async run(args, terminal) {
    const options = {
      known: { type: 'string', short: 'k' },
      lasting: { type: 'string', multiple: true },
      endless: { type: 'string', multiple: true },
      network: { type: 'boolean', default: false },
      'max-states': { type: 'string', default: String(MAX_STATES) },
    } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { lasting = [], endless = [], network, 'max-states': maxStates } = values;
    if (positionals.length === 0) throw new UsageError('Name at least one data file or folder.');
    if (!/^[1-9]\d{0,8}$/.test(maxStates))
      throw new UsageError(`--max-states needs a whole number above 0, not "${maxStates}".`);
    const badTag = lasting.find((tag) => tagNameFault(tag) !== undefined);
    if (badTag !== undefined) throw new UsageError(`--lasting needs a tag, not "${badTag}".`);

    // Loaded here, so that the other commands start without XState.
    const { formatMistake, requireDataFiles } = await import('./data-files.js');
    const { exploreAbility, grantedByEffects, placeOfAbility } = await import('./explore-abilities.js');
    const { attributes = [], ...known } = await loadKnown(values.known);
    const { definitions, files } = requireDataFiles(positionals, { ...known, attributes }, terminal);
    const ids = Object.keys(definitions.abilities);
    const missing = endless.find((id) => !ids.includes(id));
    if (missing !== undefined)
      throw new UsageError(`--endless names the unknown ability "${missing}".${didYouMean(missing, ids)}`);

    const exploring = {
      attributes,
      lasting,
      network,
      endless: [...endless, ...grantedByEffects(files)],
      maxStates: +maxStates,
    };
    const faults: string[] = [];
    const warned = new Set<string>();
    let cutShort = 0;
    for (const id of ids) {
      const verdict = exploreAbility(definitions, id, exploring);
      const report = (message: string): string => formatMistake({ ...placeOfAbility(files, id), message });
      for (const warning of verdict.warnings) {
        if (!warned.has(warning)) terminal.error(`warning: ${report(warning)}\n`);
        warned.add(warning);
      }
      if (verdict.fault) faults.push(report(verdict.fault));
      if (verdict.cutShort) cutShort++;
    }
    if (faults.length > 0) throw new CommandError(faults.join('\n'));
    const limited = cutShort > 0 ? `, ${cutShort} of them only up to the search's limits, as is usual` : '';
    terminal.out(
      `No mistakes. Explored ${counted(ids.length, 'ability', 'abilities')}${network ? ' alone and over the network' : ''}${limited}.\n`,
    );
  },
};
