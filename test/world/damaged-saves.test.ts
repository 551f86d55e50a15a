import { expect, test } from 'vitest';
import { restoreWorld, type World } from 'xstate-abilities';
import { createCampaign, playOpening } from './campaign.js';
import { rollsOf, throughJson } from './twins.js';

type Slot = [holder: Record<string, unknown>, key: string];
const slotsOf = (holder: object): Slot[] =>
  Object.entries(holder).flatMap(([key, item]): Slot[] => [
    [holder as Slot[0], key],
    ...(Object(item) === item ? slotsOf(item) : []),
  ]);
const junk = [
  undefined,
  null,
  -1,
  0,
  1,
  0.5,
  1e30,
  '',
  'x',
  '__proto__',
  true,
  [],
  {},
  [null],
  { $: 'asc', id: 'mage' },
];

test('a damaged save is refused with a clear error, or gives a world that runs and cleans up', () => {
  const { world, options } = createCampaign();
  playOpening(world);
  const original = world.save();
  const faults: string[] = [];
  let refused = 0;
  for (let seed = 0; seed < 1200; seed++) {
    const saved = throughJson(original);
    const slots = slotsOf(saved);
    const [where, how, what] = rollsOf(seed, 3) as [number, number, number];
    const [holder, key] = slots[Math.floor(where * slots.length)]!;
    const [other, otherKey] = slots[Math.floor(what * slots.length)]!;
    holder[key] = how < 0.7 ? junk[Math.floor(what * junk.length)] : throughJson(other[otherKey]);
    const note = (error: unknown) =>
      faults.push(`seed ${seed}, ${key} = ${JSON.stringify(holder[key])?.slice(0, 40)}: ${error}`);
    let restored: World;
    try {
      // A changed value in a context can make the game's own code throw, which cancels that ability.
      restored = restoreWorld(throughJson(saved), {
        ...options,
        onError: (error, { ability }) => ability ?? note(error),
      });
    } catch (error) {
      refused++;
      const { message, cause } = error as Error;
      const root = (cause as Error | undefined)?.cause ?? cause;
      if (!message.startsWith('restoreWorld: ') || root instanceof TypeError) note(error);
      continue;
    }
    restoreWorld(restored.save(), options);
    restored.tick(4000);
    restored.destroy();
    if (Object.values(restored.stats()).some((count) => count > 0)) note('something outlived the world');
  }
  expect(faults).toEqual([]);
  expect(refused).toBeGreaterThan(600);
});
