import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { studioOn, tutorialFiles } from '../cli/open-studio.js';
import { useBrowser } from './browser.js';

const open = useBrowser();
const tutorial = tutorialFiles();
const text = (locator: Locator) => expect.poll(() => locator.textContent());
const click = (card: Locator, name: string) => card.getByRole('button', { name, exact: true }).click();

async function studioPage(content: string) {
  const { url, save } = await studioOn(content);
  const page = await open(url);
  const card = (name: string) => page.locator('.host').getByRole('group', { name, exact: true });
  return { page, save, card, lastEnemy: card('enemy3'), notices: page.getByRole('list', { name: 'Notices' }) };
}

test('a saved file shows its new number, and the next cast deals it to the chosen dummy', async () => {
  const { page, save, card, lastEnemy } = await studioPage(tutorial.fireball);
  await text(card('Fireball')).toContain('Deals 80 damage.');
  save(tutorial.ranked);
  await text(card('Fireball')).toContain('Deals 110 damage.');
  await card('Fireball').getByLabel('Level').fill('2');
  await text(card('Fireball')).toContain('Deals 150 damage.');

  await click(card('Fireball'), 'Press');
  await text(page.locator('.leaf.lit .title')).toBe('aiming');
  await click(card('Fireball'), 'Release');
  await click(lastEnemy, 'Aim here');
  await click(card('Sandbox'), 'Confirm');
  await text(lastEnemy).toContain('health 350');
  await click(card('Sandbox'), 'Reset');
  await text(lastEnemy).toContain('health 500');
  await text(card('Fireball')).toContain('Deals 150 damage.');
});

test('a mistake shows as text with its place, while the old rules run on', async () => {
  const { save, card, lastEnemy, notices } = await studioPage(tutorial.fireball);
  save(tutorial.ranked.replace('attribute: health', 'attribute: <b>health</b>'));
  await text(notices).toMatch(/rules\.yaml:10:22: .*<b>health<\/b>/);
  expect(await notices.locator('b').count()).toBe(0);

  await click(lastEnemy, 'Aim here');
  await click(card('Fireball'), 'Press');
  await click(card('Sandbox'), 'Confirm');
  await text(lastEnemy).toContain('health 420');
  save(tutorial.ranked);
  await text(notices).toBe('Reloaded. Changed: fireball.');
});

test('a dummy is dragged on the stage, aimed at there, and stays in its place through a reset', async () => {
  const { page, card, lastEnemy } = await studioPage(tutorial.fireball);
  const dummy = page.locator('.body[data-asc=enemy3]');
  const place = () => dummy.locator('title').textContent();
  await expect.poll(place).toBe('enemy3, team dummies, at 8, 0');
  const { x, y, width, height } = (await dummy.locator('.disc').boundingBox())!;
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  // Its radius is half a unit, so this is two units left and one up.
  await page.mouse.move(x + width / 2 - 2 * width, y + height / 2 - height, { steps: 3 });
  await page.mouse.up();
  await expect.poll(place).toMatch(/at (6|5\.[89]\d*), -1(\.\d+)?$/);
  const moved = await place();

  await click(card('Fireball'), 'Press');
  await dummy.locator('.disc').dblclick();
  await text(lastEnemy).toContain('health 420');
  await click(card('Sandbox'), 'Reset');
  await text(lastEnemy).toContain('health 500');
  expect(await place()).toBe(moved);
  await page.getByRole('application').press('ArrowDown');
  await text(card('Sandbox')).toMatch(/aiming at [\d.]+, -?0/);
});
