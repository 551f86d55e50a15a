import { createRequire } from 'node:module';
import { didYouMean } from '../validation/suggest.js';
import { check } from './check.js';
import { CommandError, UsageError, type Command, type Terminal } from './command.js';
import { diagram } from './diagram.js';
import { simulate } from './simulate/simulate.js';
import { studio } from './studio.js';
import { tags } from './tags.js';

const commands = new Map<string, Command>([
  ['diagram', diagram],
  ['tags', tags],
  ['check', check],
  ['studio', studio],
  ['simulate', simulate],
]);

const help = `Usage: xstate-abilities <command> [options]

Commands:
${Array.from(commands, ([name, { summary }]) => `  ${name.padEnd(15)}${summary}`).join('\n')}

Options:
  -h, --help     Show this text, or after a command, that command's help
  -v, --version  Show the version
`;

function isHelp(arg: string): boolean {
  return arg === '--help' || arg === '-h';
}

function version(): string {
  return (createRequire(import.meta.url)('../../package.json') as { version: string }).version;
}

async function dispatch([name, ...args]: readonly string[], terminal: Terminal): Promise<void> {
  if (name === undefined) throw new UsageError(`Name a command: ${[...commands.keys()].join(', ')}.`);
  if (isHelp(name)) return terminal.out(help);
  if (name === '--version' || name === '-v') return terminal.out(`${version()}\n`);
  const command = commands.get(name);
  if (!command) throw new UsageError(`Unknown command "${name}".${didYouMean(name, commands.keys())}`);
  return args.some(isHelp) ? terminal.out(command.help) : command.run(args, terminal);
}

/** Whether `parseArgs` of `node:util` threw this. */
function isArgumentError(error: unknown): error is Error {
  return error instanceof Error && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS');
}

/** Runs a command line, without the program's name, and gives the exit code. */
export async function run(args: readonly string[], terminal: Terminal): Promise<number> {
  try {
    await dispatch(args, terminal);
    return 0;
  } catch (error) {
    if (error instanceof CommandError) {
      terminal.error(`${error.message}\n`);
      return 1;
    }
    if (!(error instanceof UsageError) && !isArgumentError(error)) throw error;
    const topic = commands.has(args[0] ?? '') ? `${args[0]} ` : '';
    terminal.error(`${error.message}\nSee xstate-abilities ${topic}--help\n`);
    return 2;
  }
}
