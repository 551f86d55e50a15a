import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Known } from '../data/reading/known.js';
import { messageOf } from '../validation/checks.js';
import { CommandError } from './command.js';
import { withFile } from './files.js';

/** Lets Node import TypeScript through the project's own tsx. False if it has none. */
async function registerTsx(path: string): Promise<boolean> {
  let api: string;
  try {
    api = createRequire(path).resolve('tsx/package.json');
  } catch {
    return false;
  }
  const { exports } = createRequire(path)(api) as { exports: Record<string, { import: { default: string } }> };
  const entry = new URL(exports['./esm/api']!.import.default, pathToFileURL(api));
  ((await import(entry.href)) as { register(): void }).register();
  (createRequire(path)('tsx/cjs/api') as { register(): void }).register();
  return true;
}

/** Runs a JavaScript or TypeScript module, and gives its exports. */
export async function loadModule(file: string): Promise<Record<string, unknown>> {
  const path = resolve(file);
  if (!withFile(file, () => statSync(path)).isFile()) throw new CommandError(`${file}: this is not a file`);
  const lacksTsx = /\.[cm]?tsx?$/.test(path) && !(await registerTsx(path));
  try {
    return (await import(pathToFileURL(path).href)) as Record<string, unknown>;
  } catch (error) {
    const hint = lacksTsx ? '\nTo load TypeScript, install tsx: npm install --save-dev tsx' : '';
    throw new CommandError(`${file}: ${messageOf(error)}${hint}`);
  }
}

/** What `--known` stands for: a module's export `known`, or nothing without the option. */
export async function loadKnown(file: string | undefined): Promise<Known> {
  if (file === undefined) return {};
  const { known } = await loadModule(file);
  if (known === undefined) throw new CommandError(`${file}: it has no export named "known"`);
  const { checkKnown } = await import('../data/reading/known.js');
  try {
    checkKnown(known, file, 'known');
  } catch (error) {
    throw new CommandError(messageOf(error));
  }
  return known as Known;
}
