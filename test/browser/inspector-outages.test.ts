import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { skirmish } from '../inspect/skirmish.js';
import { served } from '../inspect/viewer-client.js';
import { launchBrowser, watchedPage } from './browser.js';

test('the page says when its game hangs or has gone, and comes back by itself after a restart', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'restart-'));
  const free = await served(skirmish().world);
  await free.close();
  async function start(mana: number) {
    const args = ['--import', 'tsx', 'test/browser/served-game.ts', new URL(free.url).port, String(mana)];
    const game = spawn(process.execPath, args, {
      env: { ...process.env, TMPDIR: folder },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void game.kill('SIGKILL'));
    return { game, url: String((await once(game.stdout, 'data'))[0]).trim() };
  }
  const browser = await launchBrowser();
  onTestFinished(() => browser.close().then(() => rmSync(folder, { recursive: true, force: true })));
  const { page, faults } = await watchedPage(browser);
  const mode = () => expect.poll(() => page.locator('.mode').textContent());
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const enabled = () =>
    Promise.all(['Activate fireball', 'Pause', 'Open a recording'].map((name) => button(name).isEnabled()));
  const mana = () => expect.poll(() => page.locator('.attributes li', { hasText: 'mana' }).textContent());

  const first = await start(41);
  await page.goto(first.url);
  await mana().toBe('mana41');
  first.game.kill('SIGSTOP');
  await mode().toBe('Not responding');
  expect(await enabled()).toEqual([false, false, false]);
  first.game.kill('SIGCONT');
  await mode().toBe('Live');
  await button('Record').click();
  await mode().toBe('Recording');

  first.game.kill('SIGKILL');
  await mode().toBe('Disconnected');
  expect(await enabled()).toEqual([false, false, false]);
  const second = await start(42);
  expect(second.url).toBe(first.url);
  await mode().toBe('Live');
  await mana().toBe('mana42');
  expect(await page.locator('.recording-note').textContent()).toContain('The recording that was under way is lost');
  await button('Activate fireball').click();
  await expect.poll(() => page.locator('.leaf.lit .title').allTextContents()).toEqual(['aiming']);
  await page.reload();
  await mana().toBe('mana42');
  // The browser itself logs each try that finds nobody listening.
  expect(faults.filter((fault) => !fault.includes('WebSocket connection'))).toEqual([]);
});
