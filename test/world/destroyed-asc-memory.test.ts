import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { createWorld, defineAttributes, type Asc } from 'xstate-abilities';
import { add, held } from '../effects/arena.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;
const attributes = [defineAttributes({ x: 100 })];

const histories: Record<string, (minion: Asc, source: Asc) => unknown> = {
  'held an input tag': (minion) => minion.pressInputTag('Input.Fire'),
  "followed another ASC's attribute": (minion, source) =>
    minion.applyEffect(held(add({ attribute: 'x', from: 'source', snapshot: false })), { source }),
};

test.each(Object.keys(histories))('a world that goes on lets go of a destroyed ASC that %s', async (history) => {
  const world = createWorld();
  const source = world.createAsc({ attributes });
  const liveAndDie = () => {
    const minion = world.createAsc({ attributes });
    histories[history]!(minion, source);
    minion.destroy();
    return new WeakRef(minion);
  };
  const minion = liveAndDie();
  world.tick(16);
  // A weak reference holds its target until the job that made it is over.
  await setImmediate();
  collectGarbage();
  expect(minion.deref()?.id).toBeUndefined();
  expect(world.getAscs().map(({ id }) => id)).toEqual([source.id]);
});
