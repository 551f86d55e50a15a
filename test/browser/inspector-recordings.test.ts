import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { defineEffect, record, redefine } from 'xstate-abilities';
import { definitions, fireball, haste, skirmish, vitals } from '../inspect/skirmish.js';
import { served } from '../inspect/viewer-client.js';
import { createStage } from '../net/stage.js';

import { useBrowser } from './browser.js';
import { servePage } from './serve-page.js';

const open = useBrowser();
const text = (page: Page, selector: string) => expect.poll(() => page.locator(selector).first().textContent());
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const note = (page: Page) => text(page, '.recording-note [role=alert]');

async function recording(world = skirmish().world) {
  const server = await served(world, { controls: true });
  const page = await open(server.url);
  await press(page, 'Record');
  await text(page, '.mode').toBe('Recording');
  return { world, server, page };
}

async function saved(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save the recording')]);
  return JSON.parse(readFileSync(await download.path(), 'utf8'));
}

test('Save gives the recording that is on the screen', async () => {
  const { world, page } = await recording();
  world.tick(250);
  await press(page, 'Stop and replay');
  await press(page, 'Back to live');
  const other = skirmish().world;
  const recorder = record(other);
  other.tick(900);
  const buffer = Buffer.from(JSON.stringify(recorder.stop()));
  await page.locator('input[type=file]').setInputFiles({ name: 'other.json', mimeType: 'application/json', buffer });
  await text(page, '.clock').toBe('0.900 s');
  expect((await saved(page)).endsAt).toBe(900_000);
  await press(page, 'Back to live');
  await press(page, 'Last recording');
  await text(page, '.mode').toBe('Replay');
  expect((await saved(page)).endsAt).toBe(250_000);
});

test('Save still gives it after another page has made a newer one', async () => {
  const { world, server, page } = await recording();
  world.tick(250);
  await press(page, 'Stop and replay');
  const other = await open(server.url);
  await press(other, 'Record');
  await text(other, '.mode').toBe('Recording');
  world.tick(500);
  await press(other, 'Stop and replay');
  await text(other, '.clock').toBe('0.750 s');
  await page.getByRole('slider').press('ArrowLeft');
  await text(page, '.clock').toBe('0.150 s');
  expect([(await saved(page)).endsAt, await page.locator('[role=alert]').count()]).toEqual([250_000, 0]);
  await press(page, 'Back to live');
  await press(page, 'Last recording');
  await text(page, '.mode').toBe('Replay');
  expect((await saved(page)).endsAt).toBe(750_000);
});

test('a destroyed world is not called live', async () => {
  const { world } = skirmish();
  const page = await open((await served(world)).url);
  await text(page, '.mode').toBe('Live');
  world.destroy();
  await text(page, '.mode').toBe('Destroyed');
});

test('a served recording goes on through a reload, and one that has ended is still there after another', async () => {
  const { world, page } = await recording();
  world.tick(100);
  await page.reload();
  await text(page, '.mode').toBe('Recording');
  world.tick(100);
  await press(page, 'Stop and replay');
  await text(page, '.mode').toBe('Replay');
  await page.reload();
  expect((await saved(page)).calls).toHaveLength(2);
});

test('a page that holds the game asks before a reload would lose its recording', async () => {
  const gamePage = await servePage('test/browser/game-page.ts', '<div id="dock" style="height: 800px"></div>');
  onTestFinished(gamePage.close);
  const page = await open(gamePage.url);
  await press(page, 'Record');
  await text(page, '.mode').toBe('Recording');
  const isAsked = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await expect.poll(isAsked).toBe(true);
  await press(page, 'Stop and replay');
  await text(page, '.mode').toBe('Replay');
  await expect.poll(isAsked).toBe(true);
  await saved(page);
  await expect.poll(isAsked).toBe(false);
});

test('an event that cannot be saved ends the recording, says so, and keeps what came before', async () => {
  const { world, page } = await recording();
  world.tick(300);
  world.getAsc('mage')!.sendGameplayEvent('Noise', { data: new Set() } as never);
  world.tick(300);
  await note(page).toMatch(/^The recording ended at 0.300 s, because the next call could not be recorded.*a Set/);
  await text(page, '.mode').toBe('Live');
  expect((await saved(page)).endsAt).toBe(300_000);
});

test('a redefine ends the recording, which still replays on the rules that it was made with', async () => {
  const { world, page } = await recording();
  const mage = world.getAsc('mage')!;
  mage.applyEffect(haste);
  world.tick(300);
  redefine(world, [defineEffect({ id: 'haste', duration: 1 })], { drop: () => true });
  await note(page).toBe('The recording ended at 0.300 s, because the rules were redefined.');
  await press(page, 'Last recording');
  await text(page, '.mode').toBe('Replay');
  await text(page, '.effects').toContain('haste');
  expect(await page.locator('.toolbar').textContent()).not.toContain('differs');
});

test('a recording that would not open after a restart says what to list', async () => {
  const { world, page } = await recording();
  world.getAsc('mage')!.applyEffect(defineEffect({ id: 'hex', duration: 500 }));
  await press(page, 'Stop and replay');
  await note(page).toBe(
    'This recording may not open after a restart. Add these to the world\'s "definitions": effect "hex".',
  );
});

test('a wrong file is refused by name, however large, and the page stays connected', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'recordings-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const page = await open((await served(skirmish().world, { controls: true })).url);
  for (const [megabytes, problem] of [
    [70, '"film.json" has 70 MB, and the inspector opens recordings of up to 64 MB.'],
    [30, '"film.json" is not a recording: it is not JSON.'],
  ] as const) {
    const path = join(folder, 'film.json');
    writeFileSync(path, '');
    truncateSync(path, megabytes * 2 ** 20);
    await page.locator('input[type=file]').setInputFiles(path);
    await note(page).toBe(problem);
  }
  await press(page, 'Pause');
  await text(page, '.mode').toBe('Paused');
});

test("a served match replays with its client's cast, and the slider works by keys at 400 px", async () => {
  const { world, join: joinClient, run } = createStage(definitions);
  world.createAsc({ id: 'mage', attributes: [vitals] }).giveAbility(fireball);
  const client = joinClient(['mage']);
  run(200);
  const { page } = await recording(world);
  client.asc('mage').tryActivateAbility(fireball);
  run(2800);
  await press(page, 'Stop and replay');
  await expect.poll(() => page.locator('.leaf.lit .title').allTextContents()).toEqual(['aiming']);
  await page.setViewportSize({ width: 400, height: 800 });
  const slider = page.getByRole('slider');
  expect((await slider.boundingBox())!.width).toBeGreaterThan(180);
  for (const [key, clock] of [
    ['ArrowLeft', '2.900 s'],
    ['Shift+ArrowLeft', '1.900 s'],
    ['Alt+ArrowRight', '1.910 s'],
  ]) {
    await slider.press(key!);
    await text(page, '.clock').toBe(clock);
  }
  await press(page, 'Play the replay');
  await text(page, '.clock').toBe('3.000 s');
  expect(await page.locator('.toolbar').textContent()).not.toContain('differs');
});
