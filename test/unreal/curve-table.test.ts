import { describe, expect, it } from 'vitest';
import { parseCurveTable, type CurveTableOptions } from 'xstate-abilities/unreal';
import { faultOf } from './fault-of.js';

const csv = '---,1,5,10\nBurn,10,30,60';
const json = '[{ "Name": "Burn", "1": 10, "5": 30, "10": 60 }]';
const header = 'a header of levels, such as ---,1,5,10';
const keysOf = (text: string) => JSON.stringify(parseCurveTable(text).Burn!.keys);
const valuesOf = (text: string, options?: CurveTableOptions) =>
  parseCurveTable(text, options).Burn!.keys.map(([, value]) => value);

describe('a curve table', () => {
  it.each([csv, json])('gives a curve for each row of %j', (text) => {
    expect([3, 0, 99].map(parseCurveTable(text).Burn!.at)).toEqual([20, 10, 60]);
    expect(parseCurveTable(text, { interpolation: 'constant' }).Burn!.at(3)).toBe(10);
    expect(parseCurveTable(text, { interpolation: 'cubic' }).Burn!.at(3)).toBeCloseTo(155 / 9, 12);
  });

  it.each([
    'Attribute,40,0,14.9,7\nBurn,3,1,2,',
    ',0,7,14.9,40,\nBurn,1,,2,3,',
    ',,0,14.9,40\n,Burn,1,2,3',
    '[Curves],0,14.9,40,50\nBurn,1,2,3',
    '// exported\n[{ "40": 3, "14.9": "2", "0": 1e0, "7": null, "8": "", "name": "B\\u0075rn", },]',
  ])('sorts the levels of %j as numbers, and makes no key of an empty cell', (text) => {
    expect(keysOf(text)).toBe('[[0,1],[14.9,2],[40,3]]');
  });

  it('takes a curve of one key, and an empty JSON table', () => {
    expect(parseCurveTable('Info,0\nBurn,0.05').Burn!.at(9)).toBe(0.05);
    expect(parseCurveTable(' [ ] ')).toEqual({});
  });

  it('treats a row named __proto__ as any other', () => {
    expect(Object.keys(parseCurveTable('---,1\n__proto__,2'))).toEqual(['__proto__']);
  });

  it.each([
    ['---;1;2\nBurn;0,5;1,250', [0.5, 1.25]],
    ['---;1;2\nBurn;0,5;1.250', [0.5, 1250]],
    ['---;1;2\nBurn;0.5;1.250', [0.5, 1.25]],
    ['---;1,5\nBurn;1,250', [1.25]],
    ['---,1,2\nBurn,0.5,"1,250"', [0.5, 1250]],
    ['---,1\nBurn,1.250', [1.25]],
    ['---\t1\t2\t3\nBurn\t1.234.567,5\t−1\u00a0000\t2,5E-1', [1234567.5, -1000, 0.25]],
  ])('lets the other numbers of %j settle its decimal mark', (text, values) => {
    expect(valuesOf(text)).toEqual(values);
  });

  it('takes the decimal mark from the caller', () => {
    expect(valuesOf('---;1\nBurn;1,250', { decimal: ',' })).toEqual([1.25]);
    expect(valuesOf('---;1\nBurn;1,250', { decimal: '.' })).toEqual([1250]);
    expect(faultOf(() => valuesOf('---;1\nBurn;0,5', { decimal: '.' }))).toBe(
      '2:2 "0,5" is not a number with the decimal mark ".".',
    );
  });

  it.each([
    ['---;1\nBurn;1,250', `2:2 "1,250" could be 1250 or 1.25. Pass the option decimal: '.' or decimal: ','.`],
    ['---;1\nBurn;1.250', `2:2 "1.250" could be 1.25 or 1250. Pass the option decimal: '.' or decimal: ','.`],
    ['---,1,2\nBurn,0,5,1,5', '2:4 "1" has no header above it. Quote any cell that holds ",".'],
    ['---,1\nBurn,5%', '2:2 "5%" is not a number.'],
    ['---,1\nBurn,0x10', '2:2 "0x10" is not a number.'],
    ['---,1\nBurn,1e999', '2:2 "1e999" is not a number.'],
    ['---,1,1.0\nBurn,1,2', '1:3 Level 1 comes twice.'],
    ['---,1,,3\nBurn,1,2,3', '2:3 "2" has no level above it.'],
    ['---,1,Notes\nBurn,1,hot', `1:3 "Notes" is not a level. Expected ${header}.`],
    ['---,L1,L2\nBurn,1,2\nChill,3,4', `1:2 "L1" is not a level. Expected ${header}.`],
    ['---,\nFire.Burn,1\nIce.Chill,3', `1:2 "" is not a level. Expected ${header}.`],
    ['Hero.Health,1,2\nHero.Mana,3,4', `1:1 "Hero.Health" looks like a curve. Above it, add ${header}.`],
    ['Burn,10,30', '1:1 This row is the header, and no curve follows it.'],
    ['---,1\nBurn,', '2:1 The row "Burn" has no values.'],
    [',1,2\n,3,4', '2:1 This row has no name.'],
    ['---,1\nBurn,1\n\nBURN,2', '4:1 The row "BURN" is already on line 2.'],
    ['', `1:1 Expected ${header}, or a JSON array of rows.`],
    ['{ "Burn": 1 }', '1:1 Expected "[", but found "{ \\"Burn\\": 1 }".'],
    ['[\n  { "1": 2 }]', '2:3 This row has no name.'],
    ['[\n  { "Name": "A",\n    "1": 2, "1.0": 3 }]', '3:13 Level 1 comes twice.'],
    ['[{ "Name": "A", "one": 2 }]', '1:17 "one" is not a level or "Name".'],
    ['[{ "Name": "A", "1": true }]', '1:22 "true" is not a number.'],
    ['[{ "Name": "A\\x" }]', '1:12 This text holds a bad escape or a control character.'],
    ['[{ "Name": "A", "1": 2 }', '1:25 Expected "," or "]", but found nothing.'],
    ['[]\n[]', '2:1 Expected the end of the file, but found "[]".'],
  ])('refuses %j with its line, column and cause', (text, fault) => {
    expect(faultOf(() => parseCurveTable(text))).toBe(fault);
  });

  it.each([
    [{ interpolate: 'cubic' }, 'parseCurveTable: unknown option "interpolate". Did you mean "interpolation"?'],
    [{ interpolation: 'step' }, 'interpolation must be one of "constant", "linear", "cubic", not "step".'],
    ['cubic', 'parseCurveTable: the argument must be an object, not "cubic".'],
  ])('refuses the options %j', (options, message) => {
    expect(() => parseCurveTable(csv, options as any)).toThrow(message);
  });
});
