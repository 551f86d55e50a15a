import { expect, test } from 'vitest';
import { walk, type Model, type Subject } from './paths.js';

const lamp: Model<{ lit: boolean }> = {
  initial: { lit: false },
  moves: { on: (state) => void (state.lit = true), off: (state) => void (state.lit = false) },
  view: (state) => state.lit,
};

function realLamp(change: (lamp: { lit: boolean }) => Subject['moves'] = () => ({})) {
  return (): Subject => {
    const real = { lit: false };
    const moves = { on: () => (real.lit = true), off: () => (real.lit = false), ...change(real) };
    return { moves, view: () => real.lit };
  };
}

test('every move is made in every state', () => {
  expect(walk(lamp, realLamp())).toEqual({ states: 2, steps: 4 });
});

test('a fault in a move that should be ignored is found, with its path', () => {
  const toggling = realLamp((real) => ({ on: () => (real.lit = !real.lit) }));
  expect(() => walk(lamp, toggling)).toThrow('after [on,on]');
});

test('a fault that shows only on returning to a state is found', () => {
  const burningOut = realLamp((real) => {
    let uses = 0;
    return { on: () => (real.lit = ++uses < 5) };
  });
  expect(() => walk(lamp, burningOut)).toThrow('after [');
});

test('something heard that the model did not say is a fault', () => {
  expect(() => walk(lamp, (say) => realLamp((real) => ({ off: () => ((real.lit = false), say('pop')) }))())).toThrow(
    'after [off]',
  );
});

test('a move that only one side has is refused', () => {
  const dimming = realLamp(() => ({ dim() {} }));
  expect(() => walk(lamp, dimming)).toThrow('the moves');
});

test('a move that does nothing in any state is refused', () => {
  const dimming = realLamp(() => ({ dim() {} }));
  expect(() => walk({ ...lamp, moves: { ...lamp.moves, dim() {} } }, dimming)).toThrow('never do anything');
});
