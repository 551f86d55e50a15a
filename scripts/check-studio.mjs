// Checks a built studio: `node check-studio.mjs <the command's main.js>`. It must serve its viewer and follow a save.
import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const { AbortSignal, fetch } = globalThis;
const save = (cooldown) => writeFileSync('studio.yaml', `abilities: [{ id: dash, cooldown: ${cooldown} }]`);

save(3000);
const studio = spawn(process.execPath, [process.argv[2], 'studio', 'studio.yaml'], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const signal = AbortSignal.timeout(60_000);
  let last = '';
  for await ([last] of on(createInterface(studio.stdout), 'line', { signal, close: ['close'] })) {
    if (last.startsWith('Reloaded')) break;
    const [url] = /http:\S+/.exec(last) ?? [];
    if (!url) continue;
    for (const file of ['', 'page.js']) {
      const { status } = await fetch(url + file, { signal });
      if (status !== 200) throw new Error(`The studio answered ${status} for "/${file}".`);
    }
    save(500);
  }
  if (last !== 'Reloaded. Changed: dash.') throw new Error(`The studio did not follow a save. It last said: ${last}`);
} finally {
  studio.kill();
}
