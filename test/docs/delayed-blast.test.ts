import { expect, test } from 'vitest';
import { createWorld, parseDefinitions } from 'xstate-abilities';
import { parse } from 'yaml';
import { readPage } from './pages.js';

test("the recipes' meteor hits who stands there as it lands, and nobody later", () => {
  const [, recipe] = /```yaml\n([^`]*)```/.exec(readPage('docs/recipes.md'))!;
  const common = {
    attributes: { stats: { health: 100 } },
    effects: [{ id: 'magicDamage', modifiers: [{ attribute: 'health', op: 'add', magnitude: '-caller.amount' }] }],
  };
  const { abilities, attributes } = parseDefinitions([common, parse(recipe!)]);
  const world = createWorld();
  const [spot, away] = [
    { x: 8, y: 0 },
    { x: 8, y: 20 },
  ];
  const mage = world.createAsc({ team: 'a', avatar: { position: { x: 0, y: 0 }, aim: spot } });
  const [leaver, comer] = [spot, away].map((position) =>
    world.createAsc({ team: 'b', attributes: [attributes['stats']!], avatar: { position } }),
  );
  const meteor = mage.giveAbility(abilities['meteor']!);
  const healths = () => [leaver!, comer!].map((asc) => asc.getAttribute('health'));

  mage.tryActivateAbility(meteor);
  world.spatial.move(leaver!, away);
  world.spatial.move(comer!, spot);
  world.tick(1000);
  expect(healths()).toEqual([100, 20]);

  world.spatial.move(comer!, away);
  mage.tryActivateAbility(meteor);
  world.tick(1016);
  world.spatial.move(leaver!, spot);
  world.tick(16);
  expect([healths(), mage.isActive(meteor)]).toEqual([[100, 20], false]);
});
