import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { runOn } from '../cli/data-folder.js';
import { duel, duelRules } from '../cli/duel-files.js';
import { useBrowser } from './browser.js';

const open = useBrowser();
const name = '</script><i>"boxer"</i>';

test('the page of simulate stands alone, draws its plots in both themes, and shows names as text', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'report-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'duel.html');
  const files = {
    'duel.yaml': duel.replace('boxer', `'${name}'`),
    'rules.yaml': duelRules({ jab: '120' }),
    'old.yaml': duelRules(),
  };
  expect((await runOn(files, `simulate @duel.yaml --against @old.yaml --html ${file}`)).errors).toEqual([]);

  const page = await open(pathToFileURL(file).href, { colorScheme: 'light', offline: true });
  const changed = page.getByRole('region', { name: 'Changed beyond noise' });
  expect(await changed.getByRole('cell').first().textContent()).toBe(`${name} wins`);
  expect(await page.locator('.u-legend').first().textContent()).toContain(`${name}, before`);
  expect(await page.locator('i').count()).toBe(0);

  /** For each plot, whether it has a line of this colour. */
  const drawnIn = (colour: number[]) =>
    page.locator('canvas').evaluateAll(
      (canvases: HTMLCanvasElement[], wanted) =>
        canvases.map((canvas) => {
          const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
          return data.some((_, at) => at % 4 === 0 && wanted.every((value, part) => data[at + part] === value));
        }),
      colour,
    );
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await expect.poll(() => drawnIn([10, 98, 201])).toEqual([true, false]);
  await expect.poll(() => drawnIn([26, 127, 75])).toEqual([false, true]);
  expect(await background()).toBe('rgb(255, 255, 255)');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(() => drawnIn([98, 170, 255])).toEqual([true, false]);
  expect(await background()).toBe('rgb(20, 23, 28)');
});
