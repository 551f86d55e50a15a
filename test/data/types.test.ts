import { expect, test } from 'vitest';
import { DefinitionsError, parseDefinitions, type DefinitionsData } from 'xstate-abilities';

const wrong: DefinitionsData[] = [
  // @ts-expect-error An unknown section.
  { effect: [] },
  // @ts-expect-error No id.
  { abilities: [{ cooldown: 1 }] },
  // @ts-expect-error An unknown operation.
  { effects: [{ id: 'a', modifiers: [{ attribute: 'health', op: 'plus', magnitude: 1 }] }] },
  // @ts-expect-error A misspelt field of a state.
  { abilities: [{ id: 'a', machine: { initial: 'b', states: { b: { enter: 'commit' } } } }] },
  // @ts-expect-error No range.
  { projectiles: [{ id: 'a', speed: 1 }] },
];

test.each(wrong)('the type of data refuses %j, as the load does', (data) => {
  expect(() => parseDefinitions(data)).toThrow(DefinitionsError);
});
