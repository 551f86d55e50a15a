import { describe, expect, it } from 'vitest';
import { attributesAtLevel, parseAttributeTable, parseCurveTable } from 'xstate-abilities/unreal';
import { faultOf } from './fault-of.js';

describe('an attribute table', () => {
  const text = [
    '---,BaseValue,MinValue,MaxValue,DerivedAttributeInfo,bCanStack',
    'Vitals.Health,"80.000000","0.000000","100.000000","","False"',
    'Vitals.Mana,"12.500000","","50.000000","","False"',
    'Combat.Armour,"20.000000","0.000000","1.000000","","False"',
  ].join('\n');

  it('gives base values alone by default, as Unreal does', () => {
    expect(parseAttributeTable(text)).toEqual({ Health: { base: 80 }, Mana: { base: 12.5 }, Armour: { base: 20 } });
  });

  it('gives the limits of one set when asked to', () => {
    expect(parseAttributeTable(text, { prefix: 'vitals', limits: true })).toStrictEqual({
      Health: { base: 80, min: 0, max: 100 },
      Mana: { base: 12.5, max: 50 },
    });
  });

  it('refuses a base outside the limits that it was asked for', () => {
    expect(faultOf(() => parseAttributeTable(text, { limits: true }))).toBe(
      '4:4 The base 20 is above the maximum "1.000000". Correct it, or leave out the option limits.',
    );
    expect(faultOf(() => parseAttributeTable(',BaseValue,MinValue\nMana,1,2', { limits: true }))).toBe(
      '2:3 The base 1 is below the minimum "2". Correct it, or leave out the option limits.',
    );
  });

  it('finds its columns by their headings', () => {
    expect(parseAttributeTable('base_value;Row Name\n1,5;Speed')).toEqual({ Speed: { base: 1.5 } });
  });

  it('suggests a prefix when the given one matches no row', () => {
    expect(faultOf(() => parseAttributeTable(text, { prefix: 'Vital' }))).toBe(
      '1:1 No row is under the prefix "Vital". Did you mean "Vitals"?',
    );
  });

  it.each([
    [',BaseValue\nA.Hp,1\nB.Hp,2', '3:1 The rows "A.Hp" and "B.Hp" both give "Hp". Choose one with the option prefix.'],
    [',BaseValue\nA.Hp,1\na.hp,2', '3:1 The rows "A.Hp" and "a.hp" both give "hp". Remove one.'],
    [',BaseValue\nA.Hp,1\nTotal,1', '3:1 The row "Total" is not named Set.Attribute.'],
    [',BaseValue\nA.,1', '2:1 The row name "A." does not end in an attribute.'],
    [',BaseValue\nA.Hp,', '2:2 This row has no BaseValue.'],
    [',BaseValue\nA.Hp,full', '2:2 "full" is not a number.'],
    ['Name,BaseValue\n,1', '2:1 This row has no name.'],
    ['BaseValue\n1', '1:1 The first column must hold the row names.'],
    ['A.Hp,1\nName,BaseValue', '1:2 This value is above the header. Move its row down.'],
    ['Name,Value\nA.Hp,1', '1:1 Expected a CSV file whose header has a BaseValue column.'],
  ])('refuses %j with its line, column and cause', (broken, fault) => {
    expect(faultOf(() => parseAttributeTable(broken))).toBe(fault);
  });
});

describe('attributes by level', () => {
  const curves = parseCurveTable(
    '---,1,11\nHero.Vitals.Health,100,200\nHero.Combat.Armour,0,5\nHeroine.Vitals.Health,90,290',
  );

  it('come from every row when the rows are Set.Attribute', () => {
    const table = parseCurveTable('---,1,3\nVitals.Health,10,30\nVitals.Mana,5,');
    expect(attributesAtLevel(table, 2)).toEqual({ Health: 20, Mana: 5 });
  });

  it('come from one group or one set, matched by whole segments', () => {
    expect(attributesAtLevel(curves, 6, { prefix: 'Hero' })).toEqual({ Health: 150, Armour: 2.5 });
    expect(attributesAtLevel(curves, 99, { prefix: 'hero.vitals' })).toEqual({ Health: 200 });
  });

  it('are refused when two groups give one attribute, or the prefix is misspelt', () => {
    expect(() => attributesAtLevel(curves, 1)).toThrow(
      'attributesAtLevel: The rows "Hero.Vitals.Health" and "Heroine.Vitals.Health" both give "Health".',
    );
    expect(() => attributesAtLevel(curves, 1, { prefix: 'Hero.Vital' })).toThrow('Did you mean "Hero.Vitals"?');
  });
});
