import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAbilitySet,
  defineAttributes,
  defineEffect,
  moveToLocation,
  setupAbility,
} from 'xstate-abilities';

const attributes = defineAttributes({ health: { base: 50, max: 'maxHealth' }, maxHealth: { base: 100 } });
const broken = defineEffect({ id: 'broken', modifiers: [{ attribute: 'health', op: 'add', magnitude: () => NaN }] });

test('an ability set that throws takes back what its earlier effects executed', () => {
  const curse = defineEffect({ id: 'curse', modifiers: [{ attribute: 'maxHealth', op: 'override', magnitude: 10 }] });
  const asc = createWorld().createAsc({ attributes: [attributes] });
  const set = defineAbilitySet({ id: 'set', effects: [{ effect: curse }, { effect: broken }] });
  expect(() => asc.giveAbilitySet(set)).toThrow('NaN');
  expect(asc.getAttributes()).toEqual({ health: 50, maxHealth: 100 });
});

test.each([1, 2])('an ability set that throws leaves a stack with a limit of %i as it was', (limit) => {
  const buff = defineEffect({
    id: 'buff',
    duration: 1000,
    stacking: { by: 'target', limit },
    modifiers: [{ attribute: 'maxHealth', op: 'add', magnitude: 5 }],
  });
  const asc = createWorld().createAsc({ attributes: [attributes] });
  asc.applyEffect(buff);
  asc.world.tick(400);
  const set = defineAbilitySet({ id: 'set', effects: [{ effect: buff, level: 3 }, { effect: broken }] });
  expect(() => asc.giveAbilitySet(set)).toThrow('NaN');
  expect(asc.getEffects()).toMatchObject([{ stacks: 1, level: 1, remaining: 600 }]);
  expect(asc.getAttribute('maxHealth')).toBe(105);
});

test('a move from a position that is not finite is cancelled, and the world still saves', () => {
  const errors: unknown[] = [];
  const world = createWorld({ onError: (error) => errors.push(error) });
  const asc = world.createAsc({ avatar: { position: { x: NaN, y: 0 } } });
  const machine = setupAbility({ actors: { moveToLocation } }).createMachine({
    invoke: { src: 'moveToLocation', input: { to: { x: 1, y: 0 }, ms: 100 } },
  });
  asc.giveAbilityAndActivateOnce(defineAbility({ id: 'dash', machine }));
  expect(String(errors)).toContain('the position');
  expect(world.stats().activeAbilities).toBe(0);
  expect(() => world.save()).not.toThrow();
});
