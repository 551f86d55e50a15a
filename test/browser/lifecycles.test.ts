import { expect, test } from 'vitest';
import { definitions, fireball, vitals } from '../inspect/skirmish.js';
import { served } from '../inspect/viewer-client.js';
import { createStage } from '../net/stage.js';
import { useBrowser } from './browser.js';

const open = useBrowser();

test("tabs draw an ability's lifecycles as they move, and a connection has a chart of its own", async () => {
  const { world, join, run } = createStage(definitions);
  const mage = world.createAsc({ id: 'mage', attributes: [vitals] });
  mage.giveAbility(fireball);
  const page = await open((await served(world)).url);
  const shown = (selector: string) => expect.poll(() => page.locator(selector).allTextContents());
  const player = join(['mage']);
  run(200);
  player.asc('mage').tryActivateAbility(fireball);
  run(200);
  await shown('.chart [role=tab]').toEqual([
    'Chart ',
    'Activation waiting',
    'Twin paired',
    'Spec granted',
    'ASC ready',
  ]);

  await page.getByRole('tab', { name: 'Activation' }).click();
  await shown('.leaf.lit .title').toEqual(['waiting']);
  mage.cancelAbility(fireball);
  await shown('.leaf.lit .title').toEqual(['ended']);
  await shown('.label.last text').toEqual(['released', '/ announceEnd']);

  await page.getByRole('tab', { name: 'ASC' }).click();
  await shown('.note .last').toEqual([' cancelAbility']);

  await page.getByRole('button', { name: 'client of mage' }).click();
  await shown('.leaf.lit .title').toEqual(['live']);
  player.link.disconnect();
  await shown('.leaf.lit .title').toEqual(['closed']);
});
