import { afterAll, beforeAll, expect, test } from 'vitest';
import { useBrowser } from './browser.js';
import type { Game } from './game-page.js';
import { servePage } from './serve-page.js';

declare const game: Game;

const open = useBrowser();
let gamePage: Awaited<ReturnType<typeof servePage>>;
beforeAll(async () => {
  gamePage = await servePage('test/browser/game-page.ts', '<div id="dock" style="height: 800px"></div>');
});
afterAll(() => gamePage.close());

test('at 400 px, keys reach a bar with its true start, and the log has the reasons of a refusal', async () => {
  const page = await open(gamePage.url, { viewport: { width: 400, height: 860 }, colorScheme: 'dark' });
  await page.evaluate(() => {
    const { world, mage, goblin } = game;
    world.tick(1000);
    mage.applyEffect(game.haste);
    world.tick(20_000);
    mage.setBaseAttribute('mana', 5);
    mage.applyEffect(game.silence);
    mage.tryActivateAbility(game.fireball);
    goblin.destroy();
  });
  await page.getByRole('tab', { name: 'History' }).click();
  await expect.poll(() => page.locator('.lane.destroyed .name').textContent()).toBe('goblin destroyed');
  await page.locator('.timeline [tabindex="0"]').focus();
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => page.locator('.timeline .details').textContent()).toBe('haste running (1.000 s until now)');
  await page.keyboard.press('PageUp');
  await expect.poll(() => page.locator('.axis span').first().textContent()).toBe('6 s');
  await page.keyboard.press('End');
  await page.getByRole('button', { name: 'Jump to now' }).waitFor({ state: 'detached' });
  await page.getByRole('tab', { name: 'Log' }).click();
  await page.getByRole('button', { name: 'Problems' }).click();
  await expect
    .poll(() => page.locator('.log .what').allTextContents())
    .toEqual(['fireball refused: cost, 15 mana short; tagsBlocked, State.Silenced (effect silence)']);
});
