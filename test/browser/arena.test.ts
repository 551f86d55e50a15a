import { execFileSync } from 'node:child_process';
import type { Page } from 'playwright-core';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { useBrowser } from './browser.js';

vi.setConfig({ testTimeout: 300_000 });

const root = 'examples/arena';
const open = useBrowser();
let server: ViteDevServer;

beforeAll(async () => {
  execFileSync(process.execPath, ['scripts/set-up.mjs', root]);
  server = await createServer({ root, logLevel: 'error', server: { port: 0, watch: null } });
  await server.listen();
}, 600_000);
afterAll(() => server?.close());

/** The bots wait until the player walks or hits one, and these tests do neither. */
async function openArena() {
  const page = await open(server.resolvedUrls!.local[0]!);
  page.setDefaultTimeout(90_000);
  await page.getByRole('list', { name: 'Hotbar' }).getByText('meteor').waitFor();
  await page.getByRole('list', { name: 'Abilities' }).waitFor();
  return page;
}

async function clickEmptyGround(page: Page) {
  const { x, y, width, height } = (await page.locator('canvas').boundingBox())!;
  await page.mouse.click(x + width * 0.8, y + height * 0.8);
}

const litStates = (page: Page) =>
  page.locator('.leaf.lit').evaluateAll((nodes) => nodes.map((node) => node.getAttribute('data-state')));

it('lights each state of a cast in the inspector, and says why another is refused', async () => {
  const page = await openArena();
  await page.keyboard.press('q');
  await expect.poll(() => litStates(page)).toEqual(['aiming']);

  // Paused, the meteor stays in the air however slow the machine is.
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('status').getByText('Paused').waitFor();
  await clickEmptyGround(page);
  await expect.poll(() => litStates(page)).toEqual(['falling']);
  await expect.poll(() => page.locator('#mana').textContent()).toBe('70 mana');

  for (const key of ['Space', 'Space', 'Space']) await page.keyboard.press(key);
  await expect.poll(() => page.locator('#refusal').textContent()).toBe('Cannot cast dash: No charges left');
  const abilities = page.getByRole('list', { name: 'Abilities' });
  await abilities.getByText('On cooldown for 5000 ms more').waitFor();

  await page.getByRole('button', { name: 'Resume' }).click();
  await expect.poll(() => page.locator('#hotbar .active').count()).toBe(0);
  await expect.poll(() => litStates(page)).toEqual(['inactive']);
});

it('slows the link with the latency slider, and inspects the server too', async () => {
  const page = await openArena();
  await page.getByRole('slider', { name: 'Latency' }).fill('300');
  await clickEmptyGround(page);
  const answer = await page.getByText(/^accepted in \d+ ms$/).textContent();
  // On the game's clock, where a frame is at most 100 ms: the first latency of 40 ms could not reach this.
  expect(Number(answer!.split(' ')[2])).toBeGreaterThanOrEqual(500);

  // Only the server knows a bot's abilities.
  await page.getByRole('combobox', { name: 'Inspect' }).selectOption('server');
  await page.locator('.tree').getByText('brute-1').click();
  await page.getByRole('list', { name: 'Abilities' }).getByText('slam').waitFor();
});
