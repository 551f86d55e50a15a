import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Page } from 'playwright-core';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import type { Body } from '../../examples/arena/game/bodies.js';
import type { Match } from '../../examples/arena/game/match.js';
import { useBrowser } from './browser.js';

vi.setConfig({ testTimeout: 300_000 });

/** The page's own. */
declare const match: Match;
/** `time` is what each of its frames is given. */
declare const frame: { time: number };

const open = useBrowser();
let root: string;
let server: ViteDevServer;

// The tests edit the rules, so they serve a copy. It lies as deep in the repository as the original.
beforeAll(async () => {
  execFileSync(process.execPath, ['scripts/set-up.mjs', 'examples/arena']);
  mkdirSync('.scratch', { recursive: true });
  root = mkdtempSync('.scratch/arena-');
  cpSync('examples/arena', root, { recursive: true, filter: (path) => !path.endsWith('node_modules') });
  symlinkSync(resolve('examples/arena/node_modules'), `${root}/node_modules`, 'junction');
  server = await createServer({ root, cacheDir: '.vite', logLevel: 'error', server: { port: 0 } });
  await server.listen();
}, 600_000);
afterAll(async () => {
  await server?.close();
  rmSync(root, { recursive: true, force: true });
});

/** Frames go on, but take no time of the game's except in `play`. The bots wait until the player walks or hits one. */
async function openArena(latency = 40) {
  const page = await open('about:blank');
  page.setDefaultTimeout(90_000);
  await page.addInitScript(`{
    window.frame = { time: 1e9 };
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (run) => request(() => run(frame.time));
  }`);
  await page.goto(server.resolvedUrls!.local[0]!);
  await page.getByRole('list', { name: 'Abilities' }).waitFor();
  await page.waitForFunction(() => match.client.now > 0);
  await page.getByRole('slider', { name: 'Latency' }).fill(String(latency));
  await page.getByRole('application').focus();

  const play = (ms: number) =>
    page.evaluate(async (ms) => {
      for (let time = 0; time < ms; time += 50) {
        frame.time += 50;
        await new Promise(requestAnimationFrame);
      }
    }, ms);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const text = (selector: string) => expect.poll(() => page.locator(selector).textContent());
  const position = () => page.evaluate(() => (match.player.avatar as Body).position);
  return { page, play, press, text, position };
}

/** Takes metres. The default is empty ground, to the player's right. */
async function pointAt(page: Page, at = { x: 17.6, y: 13.5 }) {
  const { x, y, width, height } = (await page.locator('canvas').boundingBox())!;
  await page.mouse.move(x + (width * at.x) / 22, y + (height * at.y) / 18);
}

async function clickAt(page: Page, at?: { x: number; y: number }, button: 'left' | 'middle' = 'left') {
  await pointAt(page, at);
  await page.mouse.down({ button });
  await page.mouse.up({ button });
}

const brute = { x: 5.5, y: 3.5 };
const seenHealth = (page: Page) => page.evaluate(() => match.client.getAsc('brute-1')!.getAttribute('health'));
const inspect = (page: Page, side: 'client' | 'server') =>
  page.locator('#inspector').getByRole('tab', { name: side, exact: true }).click();
const litStates = (page: Page) =>
  page.locator('.leaf.lit').evaluateAll((nodes) => nodes.map((node) => node.getAttribute('data-state')));

/** Has the server apply one of the rules' effects to the player. */
const afflict = (page: Page, effect: string, setByCaller: Record<string, number>) =>
  page.evaluate(
    ([effect, setByCaller]) =>
      match.server.getAsc('player')!.actor.send({ type: 'applyEffect', effect, options: { setByCaller } }),
    [effect, setByCaller] as const,
  );

it('lights each state of a cast in the inspector, and says why another is refused', async () => {
  const { page, play, press, text } = await openArena();
  await press('q');
  await expect.poll(() => litStates(page)).toEqual(['aiming']);
  await clickAt(page);
  await expect.poll(() => litStates(page)).toEqual(['falling']);
  await text('#mana').toBe('70 mana');
  await page.getByRole('list', { name: 'Abilities' }).getByText('On cooldown for 5000 ms more').waitFor();
  await play(700);
  await expect.poll(() => litStates(page)).toEqual(['burning']);

  await press('Space', 'Space', 'Space');
  await play(350);
  await text('#refusal').toBe('Cannot cast Dash: No charges left');
});

it('has one pause for the match, in which no cast is paid for', async () => {
  const { page, play, press, text } = await openArena();
  const clocks = () => page.evaluate(() => [match.client.now, match.server.now]);
  await play(100);
  await page.keyboard.down('e');
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('status').getByText('Paused').waitFor();
  await inspect(page, 'server');
  const [now] = await clocks();
  await clickAt(page);
  await page.keyboard.up('e');
  await press('f', 'Space');
  await play(200);
  expect(await clocks()).toEqual([now, now]);
  expect(await page.evaluate(() => match.player.getEffects().map(({ effect }) => effect.id))).toEqual(['focus']);
  await text('#mana').toBe('100 mana');

  // Only the server knows a bot's abilities.
  await page.locator('.tree').getByText('brute-1').click();
  await page.getByRole('list', { name: 'Abilities' }).getByText('slam').waitFor();
  await page.getByRole('button', { name: 'Step' }).click();
  await expect.poll(clocks).toEqual([now! + 50, now! + 50]);

  // The key that came up in the pause counts now.
  await page.getByRole('button', { name: 'Resume' }).click();
  await text('#mana').toBe('80 mana');
});

it('gives the keys to the game after a click on the arena, and leaves a control its own', async () => {
  const { page, play, press, text, position } = await openArena();
  const search = page.getByPlaceholder('Find an ASC');
  await search.click();
  await press('f');
  await clickAt(page);
  await press('q');
  await text('#prompt').toBe('Click to drop the meteor');
  await text('#mana').toBe('100 mana');
  expect(await search.inputValue()).toBe('f');

  await page.getByRole('slider', { name: 'Latency' }).focus();
  await clickAt(page);
  await press('ArrowRight');
  await page.keyboard.down('d');
  await play(200);
  await page.keyboard.up('d');
  expect([await position(), await page.evaluate(() => match.settings.latency)]).toEqual([{ x: 12, y: 13.5 }, 40]);

  await page.getByRole('button', { name: 'Pause' }).focus();
  await press('Space');
  await page.getByRole('status').getByText('Paused').waitFor();
  await text('.dash small').toBe('2/2');
});

it('says why a storm came to nothing, and no longer than a stun lasts', async () => {
  const { page, play, press, text } = await openArena(300);
  await press('r');
  await play(650);
  await afflict(page, 'stun', { ms: 800 });
  await clickAt(page);
  await text('#mana').toBe('65 mana');
  await play(650);
  await text('#refusal').toBe('Storm was undone: You are stunned');
  await text('#mana').toBe('100 mana');
  await play(550);
  await text('#refusal').toBe('');

  await press('r');
  await page.evaluate(() => match.server.getAsc('player')!.setBaseAttribute('mana', 0));
  await play(400);
  await clickAt(page);
  await text('#refusal').toBe('Cannot cast Storm: Not enough mana');
});

it('leaves no gap between a meteor and its blast, however slow the link', async () => {
  const { page, play, press } = await openArena(300);
  const redness = () =>
    page.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
      const [red, , blue] = canvas.getContext('2d')!.getImageData(17.6 * 44, 14.5 * 44, 1, 1).data;
      return red! - blue!;
    });
  const bare = await redness();
  await press('q');
  await clickAt(page);
  for (let time = 0; time < 1500; time += 100) {
    await play(100);
    expect(await redness(), `after ${time + 100} ms`).toBeGreaterThan(bare + 10);
  }
});

it('gives up an aim with the tab, fires nothing for a middle click, and dashes from standing', async () => {
  const { page, play, press, text, position } = await openArena();
  await page.keyboard.down('e');
  await text('#prompt').toBe('Let go to freeze them');
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await page.keyboard.up('e');
  await clickAt(page, undefined, 'middle');
  await text('#prompt').toBe('The bots wait until you move or hit one');
  expect(await page.evaluate(() => match.player.getEffects().map(({ effect }) => effect.id))).toEqual(['focus']);

  await press('Space');
  await play(400);
  expect(await position()).toEqual({ x: expect.closeTo(14), y: expect.closeTo(13.5, 1) });
});

it('buffers a press that comes in a cooldown', async () => {
  const { page, play, text } = await openArena();
  await clickAt(page, brute);
  await play(100);
  await clickAt(page, brute);
  await play(750);
  await text('#refusal').toBe('');
  await expect.poll(() => page.locator('.number').allTextContents()).toEqual(['12', '12']);
});

it("has tooltips on hover and on focus, counts a storm's strikes, and keeps their numbers apart", async () => {
  const { page, play, press, text } = await openArena();
  const tooltip = () =>
    expect.poll(() =>
      page
        .getByRole('tooltip')
        .allInnerTexts()
        .then((all) => all.join().split(/\n+/)),
    );
  await page.getByRole('listitem', { name: 'Meteor', exact: true }).hover();
  await tooltip().toEqual([
    'Meteor',
    '30 mana · 10 m range · 5 s cooldown',
    'Falls for 35 damage within 2.6 m, and leaves the ground burning.',
  ]);
  await pointAt(page);
  await press('Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'Tab');
  await tooltip().toEqual(['Dash', 'Free · 2 charges, 3 s each', expect.stringContaining('burst of speed')]);

  await press('r');
  for (const left of ['3/3', '2/3', '1/3']) {
    await text('.storm small').toBe(left);
    await clickAt(page, brute);
  }
  await text('.storm small').toBe('');
  await play(250);
  const boxes = await page.locator('.number').evaluateAll((all) => all.map((each) => each.getBoundingClientRect()));
  const overlapping = boxes.filter((a) =>
    boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
  );
  expect([boxes.length, overlapping]).toEqual([3, []]);
});

it('slows the link with the slider, and turns rewinding off with the switch', async () => {
  const { page, play, press } = await openArena(300);
  await play(400);
  await press('r');
  await clickAt(page, brute);
  await play(450);
  expect(await seenHealth(page)).toBe(100);
  await play(200);
  expect(await seenHealth(page)).toBe(75);
  await page.getByRole('checkbox', { name: 'Rewind' }).uncheck();
  expect(await page.evaluate(() => match.settings)).toEqual({ latency: 300, rewind: false });
});

it('fits each width, with a crosshair only where a click counts', async () => {
  const { page } = await openArena();
  for (const width of [1500, 1000, 400]) {
    await page.setViewportSize({ width, height: 1000 });
    await page.getByRole('listitem', { name: 'Dash', exact: true }).focus();
    const layout = await page.evaluate(() => {
      const { x, top, bottom, width } = document.querySelector('canvas')!.getBoundingClientRect();
      const cursorAt = (y: number) => getComputedStyle(document.elementFromPoint(x + width / 2, y)!).cursor;
      const { scrollWidth, clientWidth } = document.documentElement;
      return [scrollWidth - clientWidth, ...[top - 3, top + 3, bottom + 3].map((y) => cursorAt(y) === 'crosshair')];
    });
    expect(layout, `at ${width} px`).toEqual([0, false, true, false]);
  }
});

it('reloads its rules as it runs, and runs on when a file has a mistake', async () => {
  const { page, play, press, text } = await openArena();
  const file = `${root}/rules/player.yaml`;
  const original = readFileSync(file, 'utf8');
  onTestFinished(() => writeFileSync(file, original));
  await press('f');

  writeFileSync(file, original.replace('damage: 12', 'damage: 40'));
  await text('#bolt-tooltip').toContain('Deals 40 damage');
  writeFileSync(file, original.replace('ability: bolt', 'ability: <b>olt'));
  await text('#mistakes').toMatch(/^rules\/player\.yaml:6: .*<b>olt[^]*The last good rules run on\.$/);
  await play(200);
  await clickAt(page, brute);
  await play(600);
  expect(await seenHealth(page)).toBe(60);

  writeFileSync(file, original);
  await text('#mistakes').toBe('');
  await text('#bolt-tooltip').toContain('Deals 12 damage');
  // The page was not loaded again.
  await text('#buffs').toContain('Ward');
});

it('plays on after a mistake that only a cast or a tooltip can meet', async () => {
  const { page, play, text } = await openArena();
  const file = `${root}/rules/player.yaml`;
  const original = readFileSync(file, 'utf8');
  onTestFinished(() => writeFileSync(file, original));
  writeFileSync(file, original.replace('{ mana: 30 }', "{ mana: '1 / (level - 1)' }"));
  await text('#mistakes').toMatch(/not a finite number[^]*The last good rules run on/);
  writeFileSync(file, original.replace('setByCaller: { amount:', 'setByCaller: { amont:'));
  await text('#mistakes').toBe('');
  await play(200);
  await clickAt(page, brute);
  await play(600);
  await text('#mistakes').toContain('"amount"');

  writeFileSync(file, original);
  await text('#mistakes').toBe('');
  await play(600);
  await clickAt(page, brute);
  await play(600);
  expect(await seenHealth(page)).toBe(88);
});

it('gives up a buffered aim when the window loses focus', async () => {
  const { page, play, press } = await openArena();
  await pointAt(page);
  await press('e');
  await play(3850);
  await page.keyboard.down('e');
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await play(600);
  expect(await page.evaluate(() => match.player.getEffects().map(({ effect }) => effect.id))).toEqual(['focus']);
});

it('records the match on the server, and replays it without divergence', async () => {
  const { page, play, press } = await openArena();
  await inspect(page, 'server');
  await page.getByRole('button', { name: 'Record', exact: true }).click();
  await page.getByRole('button', { name: /^Stop/ }).waitFor();
  await clickAt(page, brute);
  await press('r');
  await clickAt(page, brute);
  await play(800);
  await page.getByRole('button', { name: /^Stop/ }).click();
  await page.locator('#inspector').getByRole('slider').press('End');
  await page.locator('.tree').getByText('brute-1').click();
  const health = await page.evaluate(() => match.server.getAsc('brute-1')!.getAttribute('health'));
  expect(health).toBeLessThanOrEqual(75);
  await expect
    .poll(() => page.locator('#inspector').getByRole('list', { name: 'Attributes' }).innerText())
    .toMatch(new RegExp(`^health\\s+${health}$`, 'm'));
  expect(await page.locator('#inspector .warning').allTextContents()).toEqual([]);
});
