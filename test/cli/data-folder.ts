import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { run } from '../../src/cli/run.js';

/** Runs a command line in which `@` stands for a new folder with these files. What it prints has no trace of the folder. */
export async function runOn(files: Record<string, string | Uint8Array>, line = 'check @') {
  const folder = mkdtempSync(join(tmpdir(), 'data-'));
  try {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    let [out, error] = ['', ''];
    const args = line.split(' ').map((arg) => (arg.startsWith('@') ? join(folder, arg.slice(1)) : arg));
    const code = await run(args, { out: (text) => (out += text), error: (text) => (error += text) });
    const errors = error
      .replaceAll(folder + sep, '')
      .split('\n')
      .slice(0, -1);
    return { code, out, errors, places: errors.map((each) => each.split(': ')[0]) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
