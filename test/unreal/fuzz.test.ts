import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { parseAttributeTable, parseCurveTable, parseTagList, UnrealFileError } from 'xstate-abilities/unreal';
import type { FileContent } from 'xstate-abilities/unreal';

const ini = String.raw`; tags
[/Script/GameplayTags.GameplayTagsSettings]
+GameplayTagRedirects=(OldTagName="A.Old",NewTagName="A.B")
+GameplayTagList=(Tag="A.B",DevComment="x, \"y\" (z)")
-GameplayTagList=(Tag="A.B",Other=(1,"2"))
!GameplayTagList=ClearArray
GameplayTagList=(Tag=C)`;

const files: [string, (content: FileContent) => unknown, string][] = [
  ['an INI tag list', parseTagList, ini],
  ['a CSV tag list', parseTagList, 'Tags\nName,Tag,DevComment\n// note\n1,A.B,"x, ""y""\nz"\n2,C,'],
  ['a CSV curve table', parseCurveTable, 'Curves\n---;1;2,5\nA.B;1,250;\n"C";-2;1e3'],
  ['a JSON curve table', parseCurveTable, '[{ "Name": "A", "1": 2.5 },\n{ "Name": "B", "0": null, "2": "3" }]'],
  ['a JSON tag list', parseTagList, '[{ "Tag": "A.B", "DevComment": "x", "More": [1, { "a": null }] }]'],
  ['a JSON attribute table', parseAttributeTable, '[{ "Name": "A.B", "BaseValue": 1, "bCanStack": false }]'],
  ['an attribute table', (content) => parseAttributeTable(content, { limits: true }), ',BaseValue,MaxValue\nA.B,1,"2"'],
];

vi.spyOn(console, 'warn').mockImplementation(() => {});

const piece = fc.oneof(
  fc.constantFrom(...'"\\()[]{},;=+-!.\n\r\t 01:', '', '//', '\uFEFF', '\u2028', '\\u', 'Tag', '__proto__'),
  fc.string({ unit: 'binary', maxLength: 3 }),
);
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), piece), { minLength: 1, maxLength: 5 });

function damage(text: string, changes: [number, number, string][]): string {
  return changes.reduce((current, [seed, length, insert]) => {
    const index = seed % (current.length + 1);
    return current.slice(0, index) + insert + current.slice(index + length);
  }, text);
}

function outcome(read: () => unknown, lines: number): 'result' | 'error' {
  try {
    read();
    return 'result';
  } catch (error) {
    if (!(error instanceof UnrealFileError)) throw error;
    expect(error.line >= 1 && error.line <= lines && error.column >= 1, error.message).toBe(true);
    return 'error';
  }
}

describe.each(files)('%s', (_, read, text) => {
  it('ends in a result or a file error with a position, however it is damaged', () => {
    const seen = new Set<string>();
    const property = fc.property(edits, (changes) => {
      const damaged = damage(text, changes);
      seen.add(outcome(() => read(damaged), damaged.split(/\r\n?|\n/).length));
    });
    fc.assert(property, { seed: 3, numRuns: 2000 });
    expect([...seen].sort()).toEqual(['error', 'result']);
  });

  it('ends in a result or a file error for any bytes', () => {
    const property = fc.property(fc.uint8Array(), (bytes) => void outcome(() => read(bytes), bytes.length + 1));
    fc.assert(property, { seed: 4, numRuns: 200 });
  });
});

it('an INI tag list gives back any comment that was escaped as Unreal does', () => {
  const escapes: Record<string, string> = { '\n': 'n', '\r': 'r' };
  const comments = fc.array(piece).map((pieces) => pieces.join('').replace(/[\0\uFEFF]/g, ''));
  const property = fc.property(comments, (comment) => {
    const escaped = comment.replace(/["'\\\n\r]/g, (character) => `\\${escapes[character] ?? character}`);
    expect(parseTagList(`GameplayTagList=(Tag="A",DevComment="${escaped}")`).tags).toEqual([{ tag: 'A', comment }]);
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});
