import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { defineAbility, record, setupAbility } from 'xstate-abilities';
import { fireball, silence, skirmish, tempest } from '../inspect/skirmish.js';
import { served } from '../inspect/viewer-client.js';
import { useBrowser } from './browser.js';
import type { Game } from './game-page.js';
import { servePage } from './serve-page.js';

declare const game: Game;

const open = useBrowser();
let gamePage: Awaited<ReturnType<typeof servePage>>;
beforeAll(async () => {
  const style = '<style>button { color: rgb(255, 0, 0) } body { letter-spacing: 9px }</style>';
  gamePage = await servePage(
    'test/browser/game-page.ts',
    `${style}<button id="own">Play</button><div id="dock" style="height: 800px"></div>`,
  );
});
afterAll(() => gamePage.close());

const lit = (page: Page) => expect.poll(() => page.locator('.leaf.lit .title').allTextContents());
const text = (page: Page, selector: string) => expect.poll(() => page.locator(selector).first().textContent());
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

test('in a page, a cast lights each state in turn, and the next one is refused with its reason', async () => {
  const page = await open(gamePage.url);
  await lit(page).toEqual(['inactive']);
  await press(page, 'Activate fireball');
  await lit(page).toEqual(['aiming']);
  await press(page, 'Confirm');
  await lit(page).toEqual(['casting']);
  await text(page, '.label.last').toContain('target.valid');
  await page.evaluate(() => game.world.tick(1000));
  await lit(page).toEqual(['inactive']);
  await text(page, '.refusal').toContain('4000 ms');
  await press(page, 'Activate fireball');
  await text(page, '[role=alert]').toBe('Refused: cooldown');
});

test('it pauses and steps a world that the game goes on ticking, and lets go when it is closed', async () => {
  const page = await open(gamePage.url);
  const tick = () => page.evaluate(() => (game.world.tick(25), game.world.now));
  await press(page, 'Pause');
  await text(page, '.mode').toBe('Paused');
  expect(await tick()).toBe(0);
  await press(page, 'Step one tick');
  await text(page, '.clock').toBe('0.025 s');
  await page.evaluate(() => game.inspector.close());
  expect([await tick(), await page.innerHTML('#dock')]).toEqual([50, '']);
});

test("no style crosses between it and the page, and typing does not reach the game's keys", async () => {
  const page = await open(gamePage.url);
  const style = (selector: string) =>
    page
      .locator(selector)
      .first()
      .evaluate((element) => {
        const { color, letterSpacing, borderTopWidth } = getComputedStyle(element);
        return { color, letterSpacing, borderTopWidth };
      });
  expect(await style('.row')).toMatchObject({ color: 'rgb(27, 32, 41)', letterSpacing: 'normal' });
  expect(await style('#own')).toMatchObject({ color: 'rgb(255, 0, 0)', borderTopWidth: '2px' });
  await page.evaluate(() => addEventListener('keydown', (event) => event.preventDefault()));
  await page.getByLabel('Find an ASC').pressSequentially('gob');
  await expect.poll(() => page.locator('.row.asc .name').allTextContents()).toEqual(['goblin']);
});

test('the chart pans and zooms, and a crowd scrolls to its last ASC', async () => {
  const page = await open(gamePage.url);
  await lit(page).toEqual(['inactive']);
  await press(page, 'Fit the whole chart');
  const box = async () => (await page.locator('.leaf.lit').boundingBox())!;
  const before = await box();
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(340, 300);
  await page.mouse.up();
  await expect.poll(async () => Math.round((await box()).x - before.x)).toBe(40);
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await box()).width).toBeGreaterThan(before.width * 1.5);

  await page.evaluate(
    () => void Array.from({ length: 498 }, (_, index) => game.world.createAsc({ id: `imp${index}` })),
  );
  await text(page, '.facts').toContain('500 ASCs');
  await page.locator('.tree .scroll').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await page.locator('.tree').getByRole('button', { name: 'imp497' }).click();
  await text(page, '.asc-panel h2').toBe('imp497');
  expect(await page.locator('.row').count()).toBeLessThan(60);
});

test('a viewer that opens late is shown the state and the history, read-only, until the server goes', async () => {
  const { world, mage } = skirmish();
  const server = await served(world);
  mage.applyEffect(silence);
  mage.tryActivateAbility(fireball);
  mage.tryActivateAbility(tempest);
  world.tick(700);
  // The page goes on calling a server that has gone, and the browser logs each try.
  const page = await open(server.url, {}, /^console: WebSocket .* net::ERR_CONNECTION_REFUSED$/);
  await lit(page).toEqual(['medium', 'resting', 'breeze']);
  await text(page, '.refusal').toContain('Blocked by State.Silenced');
  expect(await page.getByRole('button', { name: /Pause|Activate|Record/ }).count()).toBe(0);
  await page.getByRole('tab', { name: 'Log' }).click();
  await page.getByLabel('Filter the log').fill('refused');
  await text(page, '.log .what').toMatch(/^fireball refused: tagsBlocked/);
  await server.close();
  await text(page, '.mode').toBe('Disconnected');
});

test('a recording is opened from a file and scrubbed', async () => {
  const played = skirmish();
  const recorder = record(played.world);
  played.mage.tryActivateAbility(fireball);
  played.world.tick(300);
  played.mage.confirmInput();
  played.world.tick(1000);
  const buffer = Buffer.from(JSON.stringify(recorder.stop()));
  const page = await open((await served(skirmish().world, { controls: true })).url);
  await page.locator('input[type=file]').setInputFiles({ name: 'bug.json', mimeType: 'application/json', buffer });
  for (const [ms, state] of [
    ['500', 'casting'],
    ['100', 'aiming'],
    ['1300', 'inactive'],
  ]) {
    await page.getByRole('slider').fill(ms!);
    await lit(page).toEqual([state]);
  }
  await press(page, 'Back to live');
  await text(page, '.clock').toBe('0.000 s');
});

test('a recording is made in the page and saved', async () => {
  const page = await open(gamePage.url);
  await press(page, 'Record');
  await text(page, '.mode').toBe('Recording');
  await page.evaluate(() => game.world.tick(250));
  await press(page, 'Stop and replay');
  await text(page, '.mode').toBe('Replay');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save the recording')]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).calls).toHaveLength(1);
});

test('names that contain markup stay text in every panel', async () => {
  const name = '<img/src=x>';
  const { world } = skirmish();
  const { url } = await served(world);
  const asc = world.createAsc({ id: name });
  const machine = setupAbility({}).createMachine({
    initial: name,
    states: { [name]: { on: { [name]: name } } },
  } as any);
  asc.tryActivateAbility(asc.giveAbility(defineAbility({ id: name, activationOwnedTags: [name], machine })));
  const page = await open(url);
  await page.locator('.tree').getByRole('button', { name }).click();
  await lit(page).toEqual([name]);
  for (const selector of ['.abilities .name', '.tags .name', '.item span']) await text(page, selector).toBe(name);
  expect(await page.locator('img').count()).toBe(0);
  await page.getByRole('tab', { name: 'Log' }).click();
  await text(page, '.log .what').toContain(name);
  expect(await page.locator('img').count()).toBe(0);
});
