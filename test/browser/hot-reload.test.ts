import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createServer } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { launchBrowser, watchedPage } from './browser.js';

const rulesWith = (modifier: string) => `
  import { defineAttributes, defineEffect } from 'xstate-abilities';

  export const vitals = defineAttributes({ speed: 300 });
  export const haste = defineEffect({ id: 'haste', duration: 3_600_000, modifiers: [{ attribute: ${modifier} }] });
  export const definitions = [vitals, haste];
`;

const main = `
  import { createWorld, redefine } from 'xstate-abilities';
  import { definitions, haste, vitals } from './rules.js';

  const world = createWorld({ definitions });
  const hero = world.createAsc({ attributes: [vitals] });
  const show = (id, value) => (document.getElementById(id).textContent = value);
  hero.on('attribute.changed', ({ to }) => show('speed', to));
  setInterval(() => (world.tick(20), show('now', world.now)), 20);
  document.querySelector('button').onclick = () => hero.applyEffect(haste);
  show('speed', hero.getAttribute('speed'));

  import.meta.hot.accept('./rules.js', (rules) => redefine(world, rules.definitions));
`;

const html = `<!doctype html><link rel="icon" href="data:,"><p id="speed"></p><p id="now"></p><button>Haste</button>
<script type="module" src="main.js"></script>`;

/** A game in a folder of its own, under Vite's dev server. */
async function openGame() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'hot-reload-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (name: string, text: string) => writeFileSync(join(root, name), text);
  write('index.html', html);
  write('main.js', main);
  write('rules.js', rulesWith(`'speed', op: 'add', magnitude: 50`));
  const server = await createServer({
    root,
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: { 'xstate-abilities': resolve('src/index.ts') } },
    // Vite reloads the page when it finds a dependency late.
    optimizeDeps: { noDiscovery: true },
    server: {
      host: '127.0.0.1',
      port: 0,
      fs: { allow: [root, resolve('.')] },
      // The watcher drops a change that comes within 50 ms of the last, unless it waits for each write to finish.
      watch: { awaitWriteFinish: { stabilityThreshold: 50, pollInterval: 10 } },
    },
  });
  onTestFinished(() => server.close());
  await server.listen();
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { page, faults } = await watchedPage(browser);
  const loads: string[] = [];
  page.on('load', () => loads.push(page.url()));
  await page.goto(server.resolvedUrls!.local[0]!, { timeout: 90_000 });
  return { page, faults, loads, edit: (modifier: string) => write('rules.js', rulesWith(modifier)) };
}

it('changes a running game when its rules are edited, and runs on with the old ones while they are broken', async () => {
  const { page, faults, loads, edit } = await openGame();
  const read = async (id: string) => Number(await page.locator(`#${id}`).textContent());
  const speed = () => read('speed');
  // Vite's overlay for a syntax error covers the button.
  const applyHaste = () => page.locator('button').dispatchEvent('click');
  await expect.poll(speed).toBe(300);
  await applyHaste();
  await expect.poll(speed).toBe(350);

  edit(`'speed', op: 'multiplyCompound', magnitude: 2`);
  await expect.poll(speed).toBe(600);
  expect(faults).toEqual([]);

  const broken = [
    [`'speed', op: 'plus', magnitude: 1`, /Effect "haste".*plus/, 1200],
    [`'sped', op: 'add', magnitude: 1`, /redefine: .*"haste".*"sped"/, 2400],
    [`'speed', op: {{`, /Failed to reload \/rules\.js/, 4800],
  ] as const;
  for (const [modifier, error, doubled] of broken) {
    faults.length = 0;
    edit(modifier);
    await expect.poll(() => faults.join('\n')).toMatch(error);
    const now = await read('now');
    await expect.poll(() => read('now')).toBeGreaterThan(now);
    // The page still holds its first `haste`, which stands for the last one that was sound.
    await applyHaste();
    await expect.poll(speed).toBe(doubled);
  }

  edit(`'speed', op: 'add', magnitude: 10`);
  await expect.poll(speed).toBe(340);
  expect(loads).toHaveLength(1);
});
