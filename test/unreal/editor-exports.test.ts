import { describe, expect, it, vi } from 'vitest';
import { createWorld } from 'xstate-abilities';
import { parseAttributeTable, parseCurveTable, parseTagList } from 'xstate-abilities/unreal';
import type { UnrealFileOptions } from 'xstate-abilities/unreal';
import { faultOf } from './fault-of.js';

function read<T>(parse: (text: string, options: UnrealFileOptions) => T, text: string) {
  const warnings: string[] = [];
  const result = parse(text, { onWarning: ({ line, column, cause }) => warnings.push(`${line}:${column} ${cause}`) });
  return { result, warnings };
}

const exported = (...rows: object[]) => JSON.stringify(rows, undefined, '\t').replaceAll('\n', '\r\n');

describe('a curve that stops short of the last level', () => {
  const table = '---,1.000000,4.000000,9.000000\nFrost,2.000000,3.000000,4.000000\n';

  it.each(['Mend,5,45', 'Mend,5,45,', 'Mend,5,45,"",,'])(
    'is read from %j with a warning that names the cure',
    (row) => {
      const { result, warnings } = read(parseCurveTable, table + row);
      expect(result.Mend!.at(4)).toBe(45);
      expect(warnings).toEqual([
        expect.stringMatching(/^3:1 The row "Mend" fills only the first 2 of 3 levels.* as JSON/),
      ]);
    },
  );

  it.each([`${table}Mend,5,,45`, `${table}Mend,,45`, exported({ Name: 'A', 1: 1, 9: 2 }, { Name: 'Mend', 1: 5 })])(
    'gives no warning where its levels are plain: %j',
    (text) => expect(read(parseCurveTable, text).warnings).toEqual([]),
  );

  it('warns on the console by default, and refuses the file if onWarning throws', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    parseCurveTable(`${table}Mend,5`);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('Line 3, column 1: The row "Mend"')]]);
    warn.mockRestore();
    const onWarning = (warning: Error) => {
      throw warning;
    };
    expect(faultOf(() => parseCurveTable(`${table}Mend,5`, { onWarning }))).toMatch(/^3:1 The row "Mend"/);
  });

  it('gives 100 warnings at most, and none for a file that is refused', () => {
    const text = table + Array.from({ length: 300 }, (_, index) => `Row${index},1\n`).join('');
    expect(read(parseCurveTable, text).warnings.slice(100)).toEqual([
      '103:1 Warnings after the first 100 are left out.',
    ]);
    const onWarning = vi.fn();
    expect(() => parseCurveTable(`${text}Row0,1`, { onWarning })).toThrow('is already on line 3');
    expect(onWarning).not.toHaveBeenCalled();
  });
});

describe('a row named as a total', () => {
  it.each(['Total', 'TOTALS', 'Grand total', 'Subtotal', 'Sum:'])(
    'is read with a warning from any table: %s',
    (name) => {
      const warning = [expect.stringContaining(`3:1 The row "${name}" is named as a total`)];
      const curves = read(parseCurveTable, `---,1\nA,2\n${name},2`);
      expect(Object.keys(curves.result)).toEqual(['A', name]);
      expect(curves.warnings).toEqual(warning);
      expect(read(parseCurveTable, `[\n{"Name":"A","1":2},\n{"Name":"${name}","1":2}]`).warnings).toEqual(warning);
      expect(read(parseAttributeTable, `---,BaseValue\nHp,2\n${name},2`).warnings).toEqual(warning);
      expect(read(parseTagList, `---,Tag\n1,A.B\n${name},1`).warnings).toEqual(warning);
    },
  );

  it.each(['TotalDamage', 'Damage.Total', 'Summon'])('is not suspected in %s', (name) => {
    expect(read(parseCurveTable, `---,1\nA,2\n${name},2`).warnings).toEqual([]);
  });
});

describe('a data table in JSON', () => {
  const extra = { Icon: { Path: '}', Sizes: [1, [2], {}] }, bHidden: false };

  it('gives tags, whatever other columns it has', () => {
    const text = exported({ Name: 'Row', Tag: 'A.B', DevComment: 'a "b"', ...extra }, { tag: 'C' }, { Tag: 'a.b' });
    const tags = [
      { tag: 'A.B', comment: 'a "b"' },
      { tag: 'C', comment: '' },
    ];
    expect([text, Buffer.from(`\uFEFF${text}`, 'utf16le'), '[]'].map(parseTagList)).toEqual(
      [tags, tags, []].map((tags) => ({ tags, redirects: [] })),
    );
  });

  it('gives attributes, with the options of CSV', () => {
    const text = exported(
      { Name: 'Vitals.Health', BaseValue: 80, MinValue: 0, MaxValue: 100, ...extra },
      { Name: 'Move.Speed', BaseValue: '2.5', MinValue: null, MaxValue: 1 },
    );
    expect(parseAttributeTable(text)).toEqual({ Health: { base: 80 }, Speed: { base: 2.5 } });
    expect(parseAttributeTable(text, { prefix: 'Vitals', limits: true })).toEqual({
      Health: { base: 80, min: 0, max: 100 },
    });
    expect(faultOf(() => parseAttributeTable(text, { limits: true }))).toMatch(/^\d+:15 The base 2.5 is above/);
  });

  it.each([
    ['1:2 This row has no Tag.', parseTagList, '[{"Name":"A.B"}]'],
    ['1:9 The tag "A..B" has an empty segment.', parseTagList, '[{"Tag":"A..B"}]'],
    ['1:13 Tag comes twice.', parseTagList, '[{"Tag":"A","tag":"B"}]'],
    ['1:9 Expected a number or a text under "Tag", but found an array or an object.', parseTagList, '[{"Tag":{}}]'],
    ['1:71 This value is nested over 64 deep.', parseTagList, `[{"x":${'['.repeat(100_000)}`],
    ['1:2 This row has no name.', parseAttributeTable, '[{"BaseValue":1}]'],
    ['1:2 This row has no BaseValue.', parseAttributeTable, '[{"Name":"A.B"}]'],
    ['1:28 "true" is not a number.', parseAttributeTable, '[{"Name":"A.B","BaseValue":true}]'],
  ])('is refused with %s', (fault, parse, text) => expect(faultOf(() => parse(text))).toBe(fault));
});

describe('redirects that the editor leaves behind', () => {
  const tag = (name: string) => `+GameplayTagList=(Tag="${name}")\n`;
  const redirect = (from: string, to: string) => `+GameplayTagRedirects=(OldTagName="${from}",NewTagName="${to}")\n`;

  it.each([
    'OldTagName="X",NewTagName=""',
    'OldTagName=X,NewTagName=None',
    'OldTagName="X"',
    'OldTagName="",NewTagName=""',
    '',
  ])('are left out if a name is unset: (%s)', (fields) => {
    expect(read(parseTagList, `+GameplayTagRedirects=(${fields})\n${redirect('B', 'A')}${tag('A')}`)).toEqual({
      result: { tags: [{ tag: 'A', comment: '' }], redirects: [{ from: 'B', to: 'A' }] },
      warnings: [],
    });
  });

  it('are refused if a field is misspelt', () => {
    expect(faultOf(() => parseTagList('+GameplayTagRedirects=(OldTagName="X",NewTag="Y")'))).toBe(
      '1:1 This entry has no NewTagName field.',
    );
  });

  it.each([
    [redirect('Old', 'Gone') + redirect('Old', 'New'), '"Old" to "Gone"'],
    [redirect('New', 'Old') + redirect('New', 'Old') + redirect('Old', 'New'), '"New" to "Old"'],
  ])('give way to the one name that is listed, with a warning: %j', (redirects, dropped) => {
    const { result, warnings } = read(parseTagList, redirects + tag('New'));
    expect(result.redirects).toEqual([{ from: 'Old', to: 'New' }]);
    expect(warnings).toEqual([expect.stringContaining(`The redirect from ${dropped} is left out`)]);
    const asc = createWorld({ tags: result }).createAsc();
    asc.addTag('Old');
    expect(asc.hasTag('New')).toBe(true);
  });

  it('are refused if both names are listed', () => {
    const both = tag('A') + tag('B');
    expect(() => parseTagList(both + redirect('A', 'B') + redirect('B', 'A'))).toThrow('closes a circle');
    expect(() => parseTagList(both + redirect('X', 'A') + redirect('X', 'B'))).toThrow('redirected to both');
  });
});
