import { expect, test } from 'vitest';
import { createWorld, parseDefinitions } from 'xstate-abilities';

const file = (abilities: unknown[]) => ({
  effects: [{ id: 'form', duration: 'infinite', grantedAbilities: ['bite'] }],
  abilities: [{ id: 'jab' }, { id: 'kick' }, { id: 'bite' }],
  abilitySets: [{ id: 'kit', abilities, effects: ['form'] }],
});

test('an ability set and an effect take ids alone for what they grant', () => {
  const asc = createWorld().createAsc();
  asc.giveAbilitySet(parseDefinitions(file(['jab', { ability: 'kick', level: 3 }])).abilitySets['kit']!);
  expect(asc.getAbilities().map(({ ability, level }) => `${ability.id} ${level}`)).toEqual([
    'jab 1',
    'kick 3',
    'bite 1',
  ]);
});

test('a misspelt one is reported at its place', () => {
  expect(() => parseDefinitions(file(['jab', 'kik']))).toThrow(/abilities\[1\].*Did you mean "kick"/);
});
