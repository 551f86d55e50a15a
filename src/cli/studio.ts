import { statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { UsageError, type Command } from './command.js';
import { withFile } from './files.js';
import { loadKnown } from './modules.js';

const help = `Usage: xstate-abilities studio <files...> [--port <number>] [--known <module>]

Serves the inspector on a sandbox: a caster with every ability of the data files,
an ally and enemy dummies. Saving a file changes the running sandbox. A mistake
shows in the page while the last good rules run on. Ctrl+C stops it.

Options:
  -p, --port <number>   The port, on this machine only. Default: any free one
  -k, --known <module>  A module whose export "known" has what code gives to data
  -h, --help            Show this text

Example:
  xstate-abilities studio rules.yaml
`;

/** `xstate-abilities studio`: returns once it is serving, and its server keeps the process alive. */
export const studio: Command = {
  summary: 'Try and tune the abilities of data files in a browser',
  help,
  async run(args, terminal) {
    const options = {
      port: { type: 'string', short: 'p', default: '0' },
      known: { type: 'string', short: 'k' },
    } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    if (positionals.length === 0) throw new UsageError('Name at least one data file.');
    if (!/^\d+$/.test(values.port) || Number(values.port) > 65_535)
      throw new UsageError(`--port needs a whole number from 0 to 65535, not "${values.port}".`);
    for (const path of positionals) withFile(path, () => statSync(path));
    const known = await loadKnown(values.known);
    // Loaded here, so that the other commands start without XState.
    const { openStudio } = await import('./studio/open-studio.js');
    const { url } = await openStudio(positionals, { port: Number(values.port), known }, terminal);
    terminal.out(`The studio is at ${url}\n`);
  },
};
