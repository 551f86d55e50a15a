import { expect, test } from 'vitest';
import { createTagContainer as tags, createWorld, defineAbility, type TagQuery } from 'xstate-abilities';
import { arena, lasting } from '../effects/arena.js';

test('a tag matches its ancestors, and exactly only itself', () => {
  expect([tags(['A.B']).has('A'), tags(['A']).has('A.B'), tags(['AB']).has('A')]).toEqual([true, false, false]);
  expect([tags(['A.B']).has('A', { exact: true }), tags(['A.B']).has('A.B', { exact: true })]).toEqual([false, true]);
});

test.each([
  ['State.Stun', 'sTATE'],
  ['Состояние.Яд', 'состояние'],
  ['ΟΔΟΣ.Α', 'οδος'],
  ['2H.Great Axe', '2h.great axe'],
])('%s matches %s', (name, other) => {
  expect(tags([name]).has(other)).toBe(true);
});

test.each(['', 'A..B', '.A', 'A.', ' A', 'A ', 'A"B', "A'B", 'A,B', 'A\nB', 'A\0'])(
  'the name %j is refused',
  (name) => {
    expect(() => arena().asc.addTag(name)).toThrow(`ASC "target": the tag ${JSON.stringify(name)}`);
  },
);

test('has-any of nothing is false, has-all of nothing is true, and has-all looks upwards only', () => {
  expect([tags(['A']).hasAny([]), tags(['A']).hasAll([])]).toEqual([false, true]);
  expect([tags(['A.1', 'B.1']).hasAll(['A', 'B']), tags(['A', 'B']).hasAll(['A.1', 'B.1'])]).toEqual([true, false]);
});

test.each<[TagQuery, boolean]>([
  [{ any: ['C', 'A'] }, true],
  [{ any: ['A'], exact: true }, false],
  [{ all: ['A', 'C'] }, false],
  [{ all: ['A', { none: ['C'] }] }, true],
  [{ none: [{ all: ['A.1', 'B'], exact: true }] }, false],
  [{ any: [] }, false],
  [{ all: [], none: [] }, true],
])('on A.1 and B, the query %j is %s', (query, result) => {
  expect(tags(['A.1', 'B']).matches(query)).toBe(result);
});

test('each grant counts for every ancestor', () => {
  const { asc } = arena();
  for (const tag of ['A.B', 'A.B', 'A.C']) asc.addTag(tag);
  expect([asc.getTagCount('A'), asc.getTagCount('A.B'), asc.getTagCount('A', { exact: true })]).toEqual([3, 2, 0]);
});

test('a listener chooses between presence and every count', () => {
  const { asc } = arena();
  const [counts, presence] = [[], []] as [number[], number[]];
  asc.on('tag.changed', ({ count }) => counts.push(count), { tag: 'A' });
  asc.on('tag.changed', ({ count }) => presence.push(count), { tag: 'A', presence: true });
  asc.addTag('A.B');
  asc.addTag('A.C');
  asc.removeTag('A.B');
  asc.removeTag('A.C');
  expect({ counts, presence }).toEqual({ counts: [1, 2, 1, 0], presence: [1, 0] });
});

test('listeners run after all counts are updated', () => {
  const { asc } = arena();
  const seen: number[] = [];
  asc.on('tag.changed', () => seen.push(asc.getTagCount('A')));
  asc.applyEffect(lasting({ grantedTags: ['A.B', 'A.C'] }));
  expect(seen).toEqual([2, 2, 2]);
});

test('removing a loose tag never takes what an effect or an ability holds', () => {
  const { asc } = arena();
  asc.applyEffect(lasting({ grantedTags: ['A'] }));
  asc.tryActivateAbility(asc.giveAbility(defineAbility({ id: 'stance', activationOwnedTags: ['A'] })));
  asc.addTag('A');
  asc.removeTag('A', { count: 5 });
  asc.removeTag('A');
  asc.removeTag('B');
  expect([asc.getTagCount('A'), asc.getTagCount('B')]).toEqual([2, 0]);
});

test('with a tag list, an unknown tag is an error with a suggestion', () => {
  const { asc } = arena({}, { tags: ['State.Stunned'] });
  const message = `the tag "State.Stuned" is not in the world's tag list. Did you mean "State.Stunned"?`;
  expect(() => asc.addTag('State.Stuned')).toThrow(message);
  expect(() => asc.applyEffect(lasting({ grantedTags: ['State.Stuned'] }))).toThrow(`Effect "test": ${message}`);
  expect(asc.hasTag('State')).toBe(false);
});

test('redirects are followed along chains, and a loop is refused', () => {
  const redirects = [
    { from: 'A', to: 'B' },
    { from: 'B', to: 'C' },
  ];
  const { asc } = arena({}, { tags: { tags: ['C'], redirects } });
  asc.addTag('a');
  expect(asc.getTags().names).toEqual(['C']);
  expect(() => createWorld({ tags: { tags: [], redirects: [...redirects, { from: 'C', to: 'A' }] } })).toThrow(
    'A → B → C → A',
  );
});
