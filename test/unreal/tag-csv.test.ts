import { describe, expect, it } from 'vitest';
import { parseTagList } from 'xstate-abilities/unreal';
import { faultOf } from './fault-of.js';

const tags = [
  { tag: 'State.Stun', comment: 'No moving' },
  { tag: 'State.Wet', comment: '' },
];

describe('a tag list in CSV', () => {
  it.each([
    ['row names under Name', 'Name,Tag,DevComment\nState.Stun,State.Stun,No moving\nState.Wet,State.Wet,'],
    ['row names that differ from the tags', '---,Tag,DevComment\n0,State.Stun,No moving\n1,State.Wet,'],
    ['no row names', ',Tag,DevComment\n,State.Stun,No moving\n,State.Wet,'],
    ['no row name column', 'Tag,DevComment\nState.Stun,No moving\nState.Wet'],
    ['semicolons and an empty corner', ';Tag;DevComment\n;State.Stun;No moving\n;State.Wet;'],
    ['columns in another order', 'dev comment,Owner,TAG\nNo moving,Ann,State.Stun\n,Bo,State.Wet'],
    ['spaces around cells', 'Tag, DevComment\n State.Stun , "No moving" \n"State.Wet" '],
    ['comment lines', '// "a\nTag,DevComment\n// b,"c\nState.Stun,No moving\n"// d, e",\n  // f\nState.Wet,\n//'],
    ['a repeated header and tag', 'Tag,DevComment\nState.Stun,\nTag,DevComment\nState.Wet,\nstate.stun,No moving'],
  ])('is read with %s', (_, text) => {
    expect(parseTagList(text)).toEqual({ tags, redirects: [] });
  });

  it('keeps the delimiters, quotes and line ends of a quoted comment', () => {
    expect(parseTagList('Tag,DevComment\r\nA,"x, ""y"";\r\n// z"').tags).toEqual([
      { tag: 'A', comment: 'x, "y";\n// z' },
    ]);
  });

  it.each([
    ['Name,Tag\nRow,', '2:2 The tag "" is empty.'],
    ['Tag,DevComment\n// a\nA,"1\n2"\n\n// b\n// c\nB.,', '8:1 The tag "B." has an empty segment.'],
    ['DevComment,Tag\n"1\n2",.B', '3:2 The tag ".B" has an empty segment.'],
    ['Tag,DevComment\nA,one, two', '2:3 "two" has no header above it. Quote any cell that holds ",".'],
    ['Tag,DevComment\n// a\nA,"one\nB,two', "3:2 This cell's quote is never closed."],
    [
      'Tag,DevComment\nA,"one\nB,"two"',
      '2:2 This cell goes on after its closing quote. Close the quote at its end, and write a quote inside it as "".',
    ],
    ['Tag,tag\nA,B', '1:2 There are two Tag columns. Remove one.'],
    ['1,A.B\nName,Tag\n2,C', '1:2 The tag "A.B" is above the header. Move it down.'],
    [
      'Name,Tag,DevComment\nA.B,No moving',
      '2:2 This row is a cell short. If "A.B" is the tag, put an empty cell before it.',
    ],
    [
      '\nName,Label\nA,B',
      '2:1 Expected an INI file with a GameplayTags section, or a CSV file whose header has a Tag column.',
    ],
  ])('refuses %j with its line, column and cause', (text, fault) => {
    expect(faultOf(() => parseTagList(text))).toBe(fault);
  });
});
