import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

const names = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const loopback = ['127.0.0.1', 'localhost', '[::1]'];

/** The program that `CHROMIUM_PATH` names, or else the first Chromium on `PATH`. */
export function findChromium(env = process.env): string {
  const onPath = (env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = (env.CHROMIUM_PATH ? [env.CHROMIUM_PATH] : onPath).find((path) => existsSync(path));
  if (!found) throw new Error('Chromium was not found. Install it, or set CHROMIUM_PATH to its program.');
  return found;
}

export function launchBrowser(): Promise<Browser> {
  // Without a graphics card, WebGL needs the software renderer.
  return chromium.launch({ executablePath: findChromium(), args: ['--enable-unsafe-swiftshader'] });
}

export function leavesLoopback(url: URL): boolean {
  return /^(http|ws)s?:$/.test(url.protocol) && !loopback.includes(url.hostname);
}

/** A page in a context of its own. `faults` collects its errors, and the requests that were stopped from leaving loopback. */
export async function watchedPage(
  browser: Browser,
  options: BrowserContextOptions = {},
): Promise<{ page: Page; faults: string[] }> {
  const context = await browser.newContext({ viewport: { width: 1400, height: 860 }, ...options });
  const faults: string[] = [];
  context.on('console', (message) => void (message.type() === 'error' && faults.push(`console: ${message.text()}`)));
  context.on('weberror', (error) => faults.push(`uncaught: ${error.error().message}`));
  await context.route(leavesLoopback, (route) => {
    faults.push(`request: ${route.request().url()}`);
    return route.abort();
  });
  await context.routeWebSocket(leavesLoopback, (socket) => {
    faults.push(`request: ${socket.url()}`);
    return socket.close();
  });
  return { page: await context.newPage(), faults };
}

/**
 * Call it once in a test file. It runs one browser for the file, and returns what opens a page inside a test. That test
 * fails if the page logs an error, throws, or asks for anything beyond loopback. `expected` matches errors that the test causes.
 */
export function useBrowser(): (url: string, options?: BrowserContextOptions, expected?: RegExp) => Promise<Page> {
  let browser: Browser | undefined;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser?.close());
  return async (url, options, expected) => {
    const { page, faults } = await watchedPage(browser!, options);
    onTestFinished(async () => {
      await page.context().close();
      expect(faults.filter((fault) => !expected?.test(fault))).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}
