import { expect, test } from 'vitest';
import { applyAura, defineEffect, hold } from 'xstate-abilities';
import { stage } from '../tasks/task-table.js';

const glow = defineEffect({ id: 'glow', duration: 'infinite' });

test("a held effect that was given a level of its own does not follow the ability's", () => {
  const { hero, tester, start } = stage(hold, { effect: glow, level: 1 });
  start();
  hero.updateAbility(tester, { level: 3 });
  expect(hero.getEffects({ effect: glow })).toMatchObject([{ level: 1 }]);
});

test("a held effect that was set to another level, or removed, does not follow the ability's", () => {
  const { hero, other, tester, errors, start } = stage(hold, {
    effect: glow,
    to: [{ kind: 'actors', ids: ['hero', 'other'] }],
  });
  start();
  hero.updateEffect(hero.getEffects({ effect: glow })[0]!.handle, { level: 7 });
  other.removeEffects({ effect: glow });
  hero.updateAbility(tester, { level: 3 });
  expect([hero.getEffects({ effect: glow })[0]!.level, errors]).toEqual([7, []]);
});

test('a hold lets go of the oldest ASC first, and passes over one that does not exist', () => {
  const to = [{ kind: 'actors', ids: ['other', 'nobody', 'hero'] }];
  const { hero, other, start } = stage(hold, { effect: glow, to });
  const freed: string[] = [];
  for (const asc of [hero, other]) asc.on('effect.removed', () => freed.push(asc.id));
  start().end();
  expect(freed).toEqual(['hero', 'other']);
});

test('a body that comes back into an aura and leaves again lingers for the whole time anew', () => {
  const { world, other, start } = stage(applyAura, { effect: glow, radius: 20, linger: 500 });
  const removals: number[] = [];
  other.on('effect.removed', () => removals.push(world.now));
  start();
  for (const x of [50, 10, 50]) {
    world.spatial.move(other, { x, y: 0 });
    world.tick(100);
  }
  world.tick(1000);
  expect(removals).toEqual([700]);
});

test("an aura's chance is rolled once for a body that stays inside", () => {
  const effect = defineEffect({ id: 'gamble', duration: 'infinite', chance: 0.5 });
  const { world, other, start } = stage(applyAura, { effect, radius: 20 });
  start();
  other.removeEffects({ effect });
  for (let tick = 0; tick < 20; tick++) world.tick(10);
  expect(other.getEffects({ effect })).toEqual([]);
});
