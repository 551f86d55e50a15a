import { expect, onTestFinished, test } from 'vitest';
import { findChromium, launchBrowser, leavesLoopback, watchedPage } from './browser.js';

test('Chromium is taken from CHROMIUM_PATH, and its absence is explained', () => {
  expect(findChromium({ CHROMIUM_PATH: process.execPath })).toBe(process.execPath);
  expect(() => findChromium({ PATH: '' })).toThrow('set CHROMIUM_PATH');
});

test('only addresses beyond loopback count as leaving it', () => {
  const urls = ['http://127.0.0.1:1/', 'ws://localhost/', 'data:,', 'https://game.test/', 'ws://localhost.game.test/'];
  expect(urls.map((url) => leavesLoopback(new URL(url)))).toEqual([false, false, false, true, true]);
});

test('a watched page notices a logged error and a throw', async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { page, faults } = await watchedPage(browser);
  await page.setContent('<script>console.error("logged"); throw new Error("thrown");</script>');
  await expect.poll(() => faults).toEqual(['console: logged', 'uncaught: thrown']);
});
