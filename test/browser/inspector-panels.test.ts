import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { useBrowser } from './browser.js';
import type { Game } from './game-page.js';
import { servePage } from './serve-page.js';

declare const game: Game;

const open = useBrowser();
let gamePage: Awaited<ReturnType<typeof servePage>>;
beforeAll(async () => {
  const canvas = '<canvas height="20" onmousedown="event.preventDefault()"></canvas>';
  gamePage = await servePage(
    'test/browser/game-page.ts',
    `<body style="margin: 0">${canvas}<div id="dock" style="height: 800px"></div>`,
  );
});
afterAll(() => gamePage.close());

async function openGame(options?: BrowserContextOptions) {
  const page = await open(gamePage.url, options);
  await page.locator('.mode').waitFor();
  return page;
}
const text = (page: Page, selector: string) => expect.poll(() => page.locator(selector).first().textContent());
const texts = (page: Page, selector: string) => expect.poll(() => page.locator(selector).allTextContents());
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const focused = (page: Page) =>
  page.evaluate(() => {
    const element = document.querySelector('xstate-abilities-inspector')!.shadowRoot!.activeElement;
    return element && (element.ariaLabel ?? element.textContent);
  });
const addImps = (page: Page) =>
  page.evaluate(() => void Array.from({ length: 200 }, (_, index) => game.world.createAsc({ id: `imp${index}` })));

test('a sum adds up, with what does not count struck out, and a shield and a formula have their numbers', async () => {
  const page = await openGame();
  await page.evaluate(() => {
    const lasting = (id: string, op: string, magnitude: number, more = {}) =>
      game.defineEffect({
        id,
        duration: 9000,
        modifiers: [{ attribute: 'speed', op: op as 'add', magnitude }],
        ...more,
      });
    const { effects } = game.parseDefinitions({
      effects: [{ id: 'ward', duration: 9000, absorb: { attribute: 'health', amount: '4 * 2 * level' } }],
    });
    game.mage.setBaseAttribute('speed', 10);
    const asleep = lasting('nap', 'add', 5, { ongoingRequirements: { require: ['Asleep'] } });
    for (const effect of [
      lasting('rush', 'multiplyAdditive', 1.5),
      lasting('boots', 'add', 2),
      asleep,
      effects.ward!,
      game.burn,
    ])
      game.mage.applyEffect(effect);
    game.world.tick(1000);
    game.mage.tryActivateAbility(game.mage.giveAbility(game.defineAbility({ id: 'GA_Skeleton', cooldown: 1000 })));
  });
  await texts(page, '.attributes .term').toEqual(['base10', 'boots+ 212', 'nap inhibited+ 5', 'rush× 1.518']);
  await texts(page, '.attributes s').toEqual(['nap', '+ 5']);
  await texts(page, '.effects .term').toEqual(['shields health3 left', 'absorbs = 4 * 2 * level8']);
  await text(page, '.tags .name').toBe('Cooldown.Ability.GA_Skeleton');
});

test('the timeline marks what it does not know and a redefine, and the log has the reason of a failed confirm', async () => {
  const page = await openGame();
  await page.evaluate(() => {
    const { world, mage, inspector } = game;
    inspector.close();
    mage.tryActivateAbility(game.fireball);
    world.tick(72_000);
    game.mountInspector(world, document.querySelector('#dock')!);
    world.tick(1000);
    game.redefine(world, [game.defineEffect({ id: 'silence', duration: 1, grantedTags: ['State.Silenced'] })]);
    mage.setBaseAttribute('mana', 5);
    mage.confirmInput();
    world.tick(1000);
  });
  await page.locator('.timeline').getByText('no history').waitFor();
  await page.locator('.timeline').getByText('redefine').waitFor();
  await page.locator('.timeline .item', { hasText: 'fireball' }).first().focus();
  await text(page, '.timeline .details').toContain('began earlier');
  await page.getByRole('tab', { name: 'Log' }).click();
  await page.getByLabel('Filter the log').fill(' ability  short ');
  await texts(page, '.log .what').toEqual(['fireball cannot commit: cost, 15 mana short']);
});

test("Step from Live takes the game's own tick, and Cancel says why an ability goes on", async () => {
  const page = await openGame();
  await page.evaluate(() => {
    game.world.tick(50);
    game.mage.tryActivateAbility(game.fireball);
    game.mage.getAbilityInstances()[0]!.setCanBeCancelled(false);
  });
  await button(page, 'Step one tick').click();
  await text(page, '.clock').toBe('0.100 s');
  await button(page, 'Cancel fireball').click();
  await text(page, '[role=alert]').toBe('fireball goes on: it cannot be cancelled now.');
});

test('a destroyed ASC stays, with its buttons off', async () => {
  const page = await openGame();
  await text(page, '.asc-panel h2').toBe('mage');
  await page.evaluate(() => game.mage.destroy());
  await text(page, '.asc-panel header').toMatch(/^magedestroyed/);
  await text(page, '.row[aria-current=true]').toBe('magedestroyed');
  expect(await page.locator('.asc-panel button:enabled').count()).toBe(0);
  await text(page, '.lane.destroyed .name').toBe('mage destroyed');
});

test('among 200 ASCs, Activate is a few tab stops away, and the focus stays after each button', async () => {
  const page = await openGame();
  await addImps(page);
  await text(page, '.facts').toContain('202 ASCs');
  await page.getByLabel('Find an ASC').focus();
  for (let stop = 0; stop < 4; stop++) await page.keyboard.press('Tab');
  expect(await focused(page)).toBe('Activate fireball');
  await page.keyboard.press('Enter');
  await expect.poll(() => focused(page)).toBe('Cancel fireball');
  await button(page, 'Confirm').press('Enter');
  await expect.poll(() => button(page, 'Confirm').isDisabled()).toBe(true);
  await expect.poll(() => focused(page)).toMatch(/^Abilities/);
  await button(page, 'Record').press('Enter');
  await expect.poll(() => focused(page)).toBe('Stop and replay');
  await page.keyboard.press('Enter');
  await text(page, '.mode').toBe('Replay');
  await expect.poll(() => focused(page)).toBe('Position in the recording');
});

test('the tree follows the keys, Enter chooses a result, and a click on the game takes the keys back', async () => {
  const page = await openGame();
  await addImps(page);
  await page.getByLabel('Find an ASC').fill('  IMP1 ');
  await page.keyboard.press('Enter');
  await text(page, '.asc-panel h2').toBe('imp1');
  await page.keyboard.press('Tab');
  for (const [key, name] of [
    ['ArrowDown', 'imp10'],
    ['End', 'imp199'],
    ['PageUp', 'imp198'],
  ]) {
    await page.keyboard.press(key!);
    await text(page, '.row[aria-current=true]').toBe(name);
  }
  await page.locator('canvas').click();
  expect(await focused(page)).toBeNull();
});

test('the theme is remembered', async () => {
  const page = await openGame({ colorScheme: 'light' });
  await button(page, 'Switch between light and dark').click();
  await page.reload();
  await page.locator('.inspector.dark').waitFor();
});

test('at 400 px each panel has the whole width, and no name is cut', async () => {
  const page = await openGame({ viewport: { width: 400, height: 860 } });
  await page.evaluate(() => {
    game.mage.giveAbility(game.defineAbility({ id: 'GA_Summon_Skeleton_Archer_Captain_Rank_Three', cooldown: 900 }), {
      inputId: 1,
    });
    game.mage.pressInput(1);
    game.mage.tryActivateAbility(game.fireball);
    game.world.tick(100);
  });
  for (const [tab, ready] of [
    ['Actors', '.row.task'],
    ['Chart', '.leaf.lit'],
    ['Stage', '.aim'],
    ['ASC', '.effects li'],
    ['History', '.item'],
  ]) {
    await page.getByRole('tab', { name: tab, exact: true }).click();
    await page.locator(ready!).first().waitFor();
    const cut = await page
      .locator('.name, h2, .facts, .toolbar, section')
      .evaluateAll((all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent),
      );
    expect(cut, tab).toEqual([]);
  }
});

test('the stage draws bodies and an aim, and a click or a key selects a body', async () => {
  const page = await openGame();
  await page.evaluate(() => {
    game.world.createAsc({ id: '<img/src=x>', team: '<b>', avatar: { position: { x: 9, y: 4 }, radius: 1 } });
    game.mage.tryActivateAbility(game.fireball);
  });
  await texts(page, '.floor text').toEqual(['mage', 'goblin', '<img/src=x>']);
  await text(page, '.aim title').toBe('fireball: goblin');
  await text(page, '.stage .legend').toBe('<b>');
  await page.locator('.body.targeted .disc').click();
  await text(page, '.asc-panel h2').toBe('goblin');
  await page.getByRole('application').press('PageDown');
  await text(page, '.asc-panel h2').toBe('<img/src=x>');
});
