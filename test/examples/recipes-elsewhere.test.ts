import { expect, test } from 'vitest';
import { createWorld, type World } from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { recipes, type Recipe } from '../../examples/recipes/index.js';
import { restored } from '../tasks/task-table.js';

const moveOf = ({ moves }: Recipe, name: string) => moves.find((move) => move.name === name)!;
const view = (world: World) =>
  ['hero', 'dummy'].map((id) => world.getAsc(id)!).map((asc) => [asc.getAttributes(), [...asc.getTags().names].sort()]);

function alone(recipe: Recipe) {
  const world = createWorld({ definitions: recipe.definitions });
  recipe.create(world);
  return world;
}

test.each(recipes)('$name plays the same when it is restored from JSON every 50 ms', (recipe) => {
  const original = alone(recipe);
  let twin = alone(recipe);
  for (const step of recipe.demo.flatMap((step) => (typeof step === 'number' ? Array(step / 50).fill(50) : step))) {
    for (const world of [original, twin]) {
      if (typeof step === 'number') world.tick(step);
      else moveOf(recipe, step).run(world);
    }
    twin = restored(twin, recipe.definitions);
    expect(view(twin)).toEqual(view(original));
  }
  expect(twin.save()).toEqual(original.save());
});

test.each(recipes)('$name ends on a server and a predicting client as it does alone', (recipe) => {
  const [single, server] = [alone(recipe), alone(recipe)];
  const client = createWorld({ definitions: recipe.definitions, role: 'client' });
  const link = createMemoryLink({ latency: 30 });
  serve(server).accept(link.server, { controls: ['hero'] });
  connect(client, link.client, { avatarOf: (id) => structuredClone(server.getAsc(id)?.avatar) });
  const play = (ms: number) => {
    for (let time = 0; time < ms; time += 10) for (const clock of [single, client, server, link]) clock.tick(10);
  };
  play(200);
  for (const step of [...recipe.demo, 12_250]) {
    if (typeof step === 'number') play(step);
    else {
      const move = moveOf(recipe, step);
      move.run(single);
      move.run(move.side === 'player' ? client : server);
    }
  }
  expect(view(server)).toEqual(view(single));
  expect(view(client)).toEqual(view(server));
});
