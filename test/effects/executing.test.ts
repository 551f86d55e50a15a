import { expect, test } from 'vitest';
import type { EffectConfig } from 'xstate-abilities';
import { add, arena, effect, held, lasting } from './arena.js';

const giving = (magnitude: number) => () => [{ attribute: 'x', op: 'add', magnitude } as const];
function failing(): never {
  throw new Error('no answer');
}

function reporting(attributes?: Parameters<typeof arena>[0]) {
  const errors: string[] = [];
  return { ...arena(attributes, { onError: (error) => errors.push((error as Error).message) }), errors };
}

test.each<[string, Partial<EffectConfig>, number]>([
  ['its first modifier', { modifiers: [add(-1)], executions: [giving(-2)] }, -1],
  ['the first that an execution gives', { executions: [() => [], giving(-2), giving(-3)] }, -2],
])("a cue's magnitude is that of %s", (_, config, expected) => {
  const { world, asc } = arena();
  const heard: unknown[] = [];
  world.onCue('GameplayCue.Hit', ({ magnitude }) => heard.push(magnitude));
  asc.applyEffect(effect({ cues: ['GameplayCue.Hit'], ...config }));
  expect(heard).toEqual([expected]);
});

test('an execution that throws is reported, and the next one still runs', () => {
  const { asc, errors } = reporting();
  asc.applyEffect(effect({ executions: [failing, giving(-2)] }));
  expect([asc.getAttribute('x'), errors]).toEqual([98, [expect.stringContaining('no answer')]]);
});

test('no execution runs after one has destroyed the target', () => {
  const { asc } = arena();
  const ran: string[] = [];
  asc.applyEffect(effect({ executions: [() => (ran.push('first'), asc.destroy()), () => void ran.push('second')] }));
  expect(ran).toEqual(['first']);
});

test('a tick that throws is reported, and the next comes on time', () => {
  const { world, asc, errors } = reporting();
  asc.applyEffect(lasting({ period: 100, modifiers: [add(() => (world.now === 100 ? failing() : -1))] }));
  world.tick(200);
  expect([asc.getAttribute('x'), errors]).toEqual([99, [expect.stringContaining('no answer')]]);
});

test('a live magnitude that fails is reported, keeps its last value and follows the next change', () => {
  const { asc, errors } = reporting({ x: 100, y: 1 });
  asc.applyEffect(
    held(
      add({ captures: { y: { attribute: 'y', from: 'target' } }, calculate: ({ captured }) => 10 / captured['y']! }),
    ),
  );
  asc.setBaseAttribute('y', 0);
  expect([asc.getAttribute('x'), errors.length]).toEqual([110, 1]);
  asc.setBaseAttribute('y', 2);
  expect(asc.getAttribute('x')).toBe(105);
});

test('a change that one modifier follows does not work out its neighbour again, however often it comes', () => {
  const { asc, errors } = reporting({ x: 100, y: 0, z: 0 });
  let rolls = 0;
  asc.applyEffect(
    held(
      add({ attribute: 'y', from: 'target' }),
      add(() => ++rolls, 'z'),
    ),
  );
  for (let y = 1; y <= 200; y++) asc.setBaseAttribute('y', y);
  expect([asc.getAttributes(), errors]).toEqual([{ x: 300, y: 200, z: 1 }, []]);
});

test('effects that follow one attribute catch up oldest first, even after the older has gained a stack', () => {
  const { asc } = arena({ x: 0, a: 0, b: 0 });
  const [older, newer] = ['a', 'b'].map((id) =>
    lasting({ id, stacking: { by: 'target' }, modifiers: [add({ attribute: 'x', from: 'target' }, id)] }),
  );
  for (const each of [older!, newer!, older!]) asc.applyEffect(each);
  const changed: string[] = [];
  asc.on('attribute.changed', ({ attribute }) => changed.push(attribute));
  asc.setBaseAttribute('x', 1);
  expect(changed).toEqual(['x', 'a', 'b']);
});

test('a circle that passes through a clamp is refused, even if it reads a base', () => {
  const { asc } = arena({ x: { base: 5, max: 'top' }, top: 10 });
  const feedback = held(add({ attribute: 'x', from: 'target', read: 'base' }, 'top'));
  expect(() => asc.applyEffect(feedback)).toThrow('circular dependency: target.top → target.x → target.top');
});

test('a destroyed ASC refuses an effect, and each part of a spell', () => {
  const { asc } = arena();
  const refusal = { ok: false, reason: 'destroyed' };
  asc.destroy();
  expect(asc.applyEffect(effect({}))).toEqual(refusal);
  expect(asc.applyEffect([effect({}), lasting({ id: 'other' })])).toEqual([refusal, refusal]);
});

test('a spell uses up the oldest immunity that any of its parts meets', () => {
  const { asc } = arena();
  for (const id of ['Fire', 'Frost']) asc.applyEffect(lasting({ id, immunities: [{ tags: [id], consume: true }] }));
  asc.applyEffect(['Frost', 'Fire'].map((tag) => effect({ id: `${tag}Bolt`, tags: [tag] })));
  expect(asc.getEffects().map((each) => each.effect.id)).toEqual(['Frost']);
});

test('shields that add up to a hit, but for rounding, let none of it through', () => {
  const { asc } = arena({ x: 0 });
  for (const amount of [0.1, 0.7]) asc.applyEffect(lasting({ id: `${amount}`, absorb: { attribute: 'x', amount } }));
  asc.applyEffect(effect({ modifiers: [add(-0.8)] }));
  expect([asc.getAttribute('x'), asc.getEffects()]).toEqual([0, []]);
});

test('an infinite effect has no remaining time to change, and an instant one cannot be given tags to grant', () => {
  const { asc } = arena();
  const { handle } = asc.applyEffect(lasting({}));
  expect(() => asc.updateEffect(handle!, { remaining: 5 })).toThrow('an infinite effect has no remaining time');
  expect(() => asc.applyEffect(effect({ id: 'hit' }), { grantedTags: ['Hit'] })).toThrow('cannot grant tags');
});
