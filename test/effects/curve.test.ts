import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { CurveData } from '../../src/api/curve-types.js';
import { createCurve } from '../../src/effects/definition/curve.js';

const burn: CurveData['keys'] = [
  [1, 10],
  [5, 30],
  [10, 60],
];
const interpolations = ['constant', 'linear', 'cubic'] as const;
const anyKeys = fc.uniqueArray(fc.tuple(fc.integer({ min: -99, max: 99 }), fc.integer({ min: -999, max: 999 })), {
  minLength: 1,
  selector: ([level]) => level,
});

describe('a curve', () => {
  it('follows straight lines by default', () => {
    expect([1, 3, 5, 7.5, 10].map(createCurve(burn).at)).toEqual([10, 20, 30, 45, 60]);
  });

  it('holds the earlier key when constant', () => {
    expect([1, 3, 4.999, 5, 9, 10].map(createCurve(burn, 'constant').at)).toEqual([10, 10, 10, 30, 30, 60]);
  });

  it('is flat at its ends and takes the slope of the neighbours between them when cubic', () => {
    const keys = [0, 2, 4, 6].map((level) => [level, level * 8] as const);
    expect([1, 2.5, 3, 5].map(createCurve(keys, 'cubic').at)).toEqual([6, 20, 24, 42]);
  });

  it.each(interpolations)('holds its end values outside the keys when %s', (interpolation) => {
    expect([-Infinity, 0, 99, Infinity].map(createCurve(burn, interpolation).at)).toEqual([10, 10, 60, 60]);
    expect([0, 3, 9].map(createCurve([[3, 7]], interpolation).at)).toEqual([7, 7, 7]);
  });

  it('sorts a copy of its keys as numbers', () => {
    const keys = [40, 14.9, 5].map((level): [number, number] => [level, 1]);
    const curve = createCurve(keys);
    keys[0]![1] = 99;
    expect(JSON.stringify(curve)).toBe('{"keys":[[5,1],[14.9,1],[40,1]],"interpolation":"linear"}');
    expect(keys.map(([level]) => level)).toEqual([40, 14.9, 5]);
  });

  it('passes through every key, and reads the same after a trip through JSON', () => {
    const property = fc.property(anyKeys, fc.constantFrom(...interpolations), fc.integer(), (keys, mode, seed) => {
      const curve = createCurve(keys, mode);
      for (const [level, value] of keys) expect(curve.at(level)).toBe(value);
      const data = JSON.parse(JSON.stringify(curve)) as CurveData;
      const level = (seed % 1000) / 7;
      expect(createCurve(data.keys, data.interpolation).at(level)).toBe(curve.at(level));
    });
    fc.assert(property, { seed: 1 });
  });

  it.each([
    ['[]', 'A curve needs at least one [level, value] key.'],
    ['null', 'A curve needs at least one [level, value] key.'],
    ['[[1, 2], [2, 1e999]]', 'Curve keys[1] must be [level, value], two finite numbers.'],
    ['[["1", 2]]', 'Curve keys[0] must be [level, value], two finite numbers.'],
    ['[1, 2]', 'Curve keys[0] must be [level, value], two finite numbers.'],
    ['[[1, 2], [3, 4], [1, 5]]', 'A curve has two keys at level 1. Remove one.'],
  ])('refuses the keys %s', (json, message) => {
    expect(() => createCurve(JSON.parse(json))).toThrow(message);
  });

  it('refuses an unknown interpolation with a suggestion', () => {
    expect(() => createCurve(burn, 'Cubic' as any)).toThrow('interpolation "Cubic". Did you mean "cubic"?');
  });

  it('refuses a level that is not a number', () => {
    expect(() => createCurve(burn).at(NaN)).toThrow('A curve has no value at level NaN.');
  });
});
