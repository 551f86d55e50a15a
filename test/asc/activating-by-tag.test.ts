import { expect, test } from 'vitest';
import { defineAbility } from 'xstate-abilities';
import { createDuo } from '../net/duo.js';

const summon = defineAbility({ id: 'summon', tags: ['Spell'], netExecution: 'serverOnly' });

test.each([
  [undefined, true],
  [{ allowRemoteActivation: true }, true],
  [{ allowRemoteActivation: false }, false],
])("with %j, a client's activation by tag reaches the server: %s", (options, reaches) => {
  const { hero, mine, run } = createDuo([summon]);
  expect(mine.tryActivateAbilitiesByTag(['Spell'], options)).toBe(reaches);
  run(200);
  expect(hero.isActive(summon)).toBe(reaches);
});

test('an option that activation by tag does not take is an error', () => {
  const { hero } = createDuo([summon]);
  expect(() => hero.tryActivateAbilitiesByTag(['Spell'], { payload: {} } as never)).toThrow('payload');
  expect(hero.isActive(summon)).toBe(false);
});
