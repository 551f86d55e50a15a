import { describe, expect, it } from 'vitest';
import { parseAttributeTable, parseCurveTable, parseTagList, type FileContent } from 'xstate-abilities/unreal';
import { faultOf } from './fault-of.js';

const utf8 = (text: string) => new TextEncoder().encode(text);
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

const encodings: Record<string, (text: string) => FileContent> = {
  'UTF-8': utf8,
  'UTF-8 with a mark': (text) => utf8(`\uFEFF${text}`),
  'UTF-16LE': utf16,
  'UTF-16LE with a mark': (text) => utf16(`\uFEFF${text}`),
  'UTF-16BE': (text) => utf16(text).swap16(),
  'UTF-16BE with a mark': (text) => utf16(`\uFEFF${text}`).swap16(),
  'an ArrayBuffer': (text) => utf8(text).buffer,
  'part of a buffer': (text) => utf8(`junk${text}`).subarray(4),
  'text with a mark': (text) => `\uFEFF${text}`,
  'CRLF line ends': (text) => `${text}\n`.replaceAll('\n', '\r\n'),
  'CR line ends': (text) => text.replaceAll('\n', '\r'),
  'mixed line ends': (text) => text.replace('\n', '\r\n'),
};

const sheets: Record<string, (text: string) => string> = {
  semicolons: (text) => text.replaceAll(',', ';'),
  tabs: (text) => text.replaceAll(',', '\t'),
  'decimal commas': (text) => text.replaceAll(',', ';').replace(/(\d)\.(\d)/g, '$1,$2'),
  'quoted decimal commas': (text) => text.replace(/(\d+)\.(\d+)/g, '"$1,$2"'),
  'every cell quoted': (text) => text.replace(/[^,\n]+/g, '"$&"'),
  'a header in capitals': (text) => text.replace(/.*/, (header) => header.toUpperCase()),
  'empty rows': (text) => `\n${text.replaceAll('\n', '\n,,\n\n')}\n,,\n`,
  'titles above the header': (text) => `Balance sheet,,\nBy "Ann", in March\n\n${text}`,
  'a separator line': (text) => `sep=;\n${text.replaceAll(',', ';')}`,
  'empty columns on both sides': (text) => text.replace(/.+/g, ',$&,,'),
};

const readers = [
  {
    file: 'an INI tag list',
    read: parseTagList,
    text: '[/Script/GameplayTags.GameplayTagsList]\nGameplayTagList=(Tag="状态.一",DevComment="é 🔥")\n; end',
    result: { tags: [{ tag: '状态.一', comment: 'é 🔥' }], redirects: [] },
  },
  {
    file: 'a JSON curve table',
    read: parseCurveTable,
    text: '[\n{ "Name": "Brûlé",\n"1": 0.5 }]',
    result: { Brûlé: { keys: [[1, 0.5]], interpolation: 'linear' } },
  },
  {
    file: 'a CSV tag list',
    read: parseTagList,
    text: 'Name,Tag,DevComment\n1,状态.一,é 🔥\n2,状态.一,',
    result: { tags: [{ tag: '状态.一', comment: 'é 🔥' }], redirects: [] },
  },
  {
    file: 'a CSV curve table',
    read: parseCurveTable,
    text: '---,1,2.5\nBrûlé,1.125,\nChill,,-3',
    result: {
      Brûlé: { keys: [[1, 1.125]], interpolation: 'linear' },
      Chill: { keys: [[2.5, -3]], interpolation: 'linear' },
    },
  },
  {
    file: 'a CSV attribute table',
    read: parseAttributeTable,
    text: 'Name,BaseValue,MaxValue\nVitals.Santé,1.125,2.5\nVitals.Mana,7,1',
    result: { Santé: { base: 1.125 }, Mana: { base: 7 } },
  },
];

describe.each(readers)('$file', ({ file, read, text, result }) => {
  it.each(Object.entries(encodings))('reads the same as %s', (_, save) => {
    expect(read(save(text))).toEqual(result);
  });

  it.each(file.includes('CSV') ? Object.entries(sheets) : [])('reads the same with %s', (_, save) => {
    expect(read(save(text))).toEqual(result);
  });

  it('is refused when it is over 32 MB', () => {
    const size = 32 * 1024 * 1024 + 1;
    for (const content of [new Uint8Array(size), ' '.repeat(size)]) {
      expect(faultOf(() => read(content))).toBe('1:1 The file is larger than 32 MB. Split it.');
    }
  });
});

describe('content that is not Unicode text', () => {
  it.each([
    [Buffer.from('Tag\r\nBrûlé', 'latin1'), '2:3 The text is not valid UTF-8. Save the file as UTF-8.'],
    [utf16('\uFEFFTag\nAB').subarray(0, -1), '2:2 The text is not valid UTF-16LE. Save the file as UTF-8.'],
    [utf16('Tag\nA').toString(), '1:2 The text holds a zero character. If the file is UTF-16, pass its bytes.'],
    [utf8('PK\x03\x04'), '1:1 This is a workbook or a zip archive. Save the sheet as CSV.'],
    [Uint8Array.of(0xc1, 0x83, 0x2a, 0x9e), '1:1 This is a .uasset file. Export it as CSV from the Unreal editor.'],
  ])('is refused with the way to put it right (%#)', (content, fault) => {
    expect(faultOf(() => parseTagList(content))).toBe(fault);
  });

  it('is refused when it is neither text nor bytes', () => {
    expect(() => parseTagList(undefined as any)).toThrow('as a string, a Uint8Array or an ArrayBuffer.');
  });
});
