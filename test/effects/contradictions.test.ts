import { expect, test } from 'vitest';
import { createWorld, defineAttributes, type EffectConfig } from 'xstate-abilities';
import { add, arena, effect, held, lasting } from './arena.js';

const switchesOff = 'so it would switch itself off';
const rooted = (none: string, exact: boolean) => ({
  grantedTags: ['Held.Root'],
  ongoingRequirements: { query: { none: [none], exact } },
});

test.each<[Partial<EffectConfig>, string]>([
  [{ duration: undefined, followOn: { expired: [effect({})] } }, 'followOn.removed needs a duration'],
  [{ executions: [() => []] }, 'executions needs a period'],
  [{ executeOnApplication: true }, 'executeOnApplication needs a period'],
  [{ periodInhibition: 'reset' }, 'periodInhibition needs a period'],
  [{ stacking: { by: 'target', overflow: { deny: true } } }, 'stacking.overflow needs stacking.limit'],
  [{ stacking: { by: 'target', limit: 2, overflow: { clear: true } } }, 'clear needs stacking.overflow.deny'],
  [{ removalRequirements: {} }, 'removalRequirements needs a tag'],
  [rooted('Held', false), switchesOff],
  [rooted('Held.Root', true), switchesOff],
  [{ chance: -0.1 }, 'chance'],
  [{ chance: 1.1 }, 'chance'],
  [{ modifiers: [add({ curve: { keys: [[1, 2, 3]] } as never })] }, 'curve'],
])('an effect with %j is refused: %s', (config, message) => {
  expect(() => lasting(config)).toThrow(message);
});

test('an effect may grant a tag under one that it ignores only exactly', () => {
  const { asc } = arena();
  asc.applyEffect(lasting(rooted('Held', true)));
  expect(asc.hasTag('Held.Root')).toBe(true);
});

test('an attribute may have equal bounds, but cannot be its own bound or come from two sets', () => {
  expect(arena({ x: { base: 9, min: 3, max: 3 } }).asc.getAttribute('x')).toBe(3);
  expect(() => defineAttributes({ x: { base: 1, max: 'x' } })).toThrow('it cannot be its own min or max.');
  const attributes = [defineAttributes({ x: 1 }), defineAttributes({ x: 1, y: 2 })];
  expect(() => createWorld().createAsc({ attributes })).toThrow('two attribute sets define "x".');
});

test('a query by attribute finds only the effects that change it', () => {
  const { asc } = arena({ x: 1, y: 1 });
  const { handle } = asc.applyEffect(held(add(1, 'y')));
  expect(asc.getEffects({ attribute: 'x' })).toEqual([]);
  expect(asc.getEffects({ attribute: 'y' })).toMatchObject([{ handle }]);
});
