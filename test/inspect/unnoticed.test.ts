// Looking at a game changes nothing in it, and a fault of the game's does not take the inspector down.
import { expect, test } from 'vitest';
import { createWorld, defineAbility, formula, indexSpatial } from 'xstate-abilities';
import { fireball, skirmish, vitals } from './skirmish.js';
import { served, viewerOf } from './viewer-client.js';

test("the stage's preview of an aim leaves no old positions in the index", async () => {
  const { world, mage, goblin } = skirmish();
  indexSpatial(world);
  const body = goblin.avatar as { position: object };
  body.position = { x: 50, y: 0 };
  mage.tryActivateAbility(fireball);
  world.tick(10);
  const { ask } = await viewerOf(await served(world));
  expect((await ask({ stage: true })).stage!.aims).toMatchObject([{ targets: [] }]);
  body.position = { x: 2, y: 0 };
  expect(world.spatial.overlap({ x: 2, y: 0 }, 1)).toEqual([goblin]);
});

test('what a check throws for the panel is shown there, and reaches neither onError nor the log', async () => {
  const errors: unknown[] = [];
  const world = createWorld({ onError: (error) => errors.push(error) });
  const canActivate = ({ event }: { event?: { magnitude?: number } }) => event!.magnitude! > 5;
  const knight = world.createAsc();
  const riposte = knight.giveAbility(defineAbility({ id: 'riposte', triggers: [{ tag: 'Hit' }], canActivate }));
  const { ask } = await viewerOf(await served(world));
  await ask();
  const { asc, log } = await ask();
  expect(asc!.abilities[0]!.refusals).toEqual([{ reason: 'error', explanation: expect.stringContaining('TypeError') }]);
  expect([errors, log]).toEqual([[], []]);
  knight.tryActivateAbility(riposte);
  expect(errors).toHaveLength(1);
});

test('a faulty maximum of charges spoils only its own row', async () => {
  const { world, mage } = skirmish();
  mage.giveAbility(defineAbility({ id: 'dash', charges: { max: formula('source.dashes'), recharge: 900 } }));
  const { abilities } = (await (await viewerOf(await served(world))).ask()).asc!;
  expect(abilities[0]!.refusals).toEqual([]);
  expect(abilities.at(-1)!.refusals).toEqual([{ reason: 'error', explanation: expect.stringContaining('"dashes"') }]);
});

test.each(['price()', 'values.price'])("the log does not call the game's function behind the cost %s", async (text) => {
  let calls = 0;
  const functions = { price: () => ++calls };
  const world = createWorld();
  const mage = world.createAsc({ attributes: [vitals] });
  const values = { price: formula('price()', { functions }) };
  const spell = defineAbility({ id: 'spell', values, cost: { mana: formula(text, { functions }) }, cooldown: 900 });
  mage.tryActivateAbility(mage.giveAbility(spell));
  await served(world);
  const before = calls;
  expect([mage.tryActivateAbility(spell).reason, calls]).toEqual(['cooldown', before]);
});
