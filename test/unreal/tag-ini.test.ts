import { describe, expect, it } from 'vitest';
import { parseTagList, UnrealFileError } from 'xstate-abilities/unreal';
import { faultOf } from './fault-of.js';

const settings = '[/Script/GameplayTags.GameplayTagsSettings]';
const list = '[/Script/GameplayTags.GameplayTagsList]';
const tag = (name: string, operator = '+') => `${operator}GameplayTagList=(Tag="${name}",DevComment="")`;
const redirect = (from: string, to: string, operator = '+') =>
  `${operator}GameplayTagRedirects=(OldTagName="${from}",NewTagName="${to}")`;
const parse = (...lines: string[]) => parseTagList(lines.join('\n'));
const names = (...lines: string[]) => parse(...lines).tags.map((entry) => entry.tag);

describe('a tag list in INI', () => {
  it('gives its tags and redirects, and passes over settings and comments', () => {
    expect(
      parse(
        '; kept by the design team',
        settings,
        String.raw`InvalidTagCharacters="\"\',"`,
        '+CommonlyReplicatedTags=State.Rooted',
        '',
        redirect('State.Dazed', 'State.Stun'),
        `;${tag('State.Old')}`,
        '+GameplayTagList=(Tag="State.Stun",DevComment="No moving, no casting") ; since March',
      ),
    ).toEqual({
      tags: [{ tag: 'State.Stun', comment: 'No moving, no casting' }],
      redirects: [{ from: 'State.Dazed', to: 'State.Stun' }],
    });
  });

  it('keeps every repeated key, with any prefix, in both sections', () => {
    expect(names(settings, tag('A'), tag('B', '.'), list, tag('C', ''), tag('D', ''))).toEqual(['A', 'B', 'C', 'D']);
  });

  it('reads restricted tags, and passes over fields that it does not know', () => {
    const line = 'RestrictedGameplayTagList=(bAllowNonRestrictedChildren=False,Owners=(("a)"),b),Tag="Core")';
    expect(names('[/Script/GameplayTags.RestrictedGameplayTagsList]', line)).toEqual(['Core']);
  });

  it('reads entries typed by hand', () => {
    expect(parse('  + gameplaytaglist[0] = ( devcomment = "x" , tag = A.B , )').tags).toEqual([
      { tag: 'A.B', comment: 'x' },
    ]);
  });

  it('removes an entry at a minus, until it is added again', () => {
    expect(names(list, tag('A'), tag('B'), tag('A'), tag('a', '-'), tag('Z', '-'))).toEqual(['B']);
    expect(names(list, tag('A'), tag('B'), tag('A', '-'), tag('A'))).toEqual(['B', 'A']);
    expect(parse(settings, redirect('A', 'B'), redirect('A', 'B', '-'), redirect('A', 'C')).redirects).toEqual([
      { from: 'A', to: 'C' },
    ]);
  });

  it('clears only the one list of the one section at an exclamation mark', () => {
    const lines = [list, tag('A'), settings, tag('B'), redirect('X', 'A'), '!GameplayTagList=ClearArray', tag('C')];
    expect(names(...lines)).toEqual(['A', 'C']);
    expect(parse(...lines).redirects).toEqual([{ from: 'X', to: 'A' }]);
    expect(parse(...lines, '!GameplayTagRedirects').redirects).toEqual([]);
  });

  it('undoes escapes, and leaves commas, brackets and other backslashes in quotes alone', () => {
    const line = String.raw`GameplayTagList=(Tag="A",DevComment="(a, b); \"c\" \'d\'\n\u00e9 C:\Game\\")`;
    expect(parse(line).tags).toEqual([{ tag: 'A', comment: `(a, b); "c" 'd'\né C:\\Game\\` }]);
  });

  it('keeps numeric segments, other scripts and a space after a dot as they are', () => {
    expect(names(tag('Wave.1'), tag('状态.眩晕'), tag('Item. Sword'))).toEqual(['Wave.1', '状态.眩晕', 'Item. Sword']);
  });

  it('lists a duplicate once, with its first spelling and its first comment', () => {
    const again = (comment: string) => `GameplayTagList=(Tag="a.b",DevComment="${comment}")`;
    expect(parse(tag('A.B'), again('one'), again('two')).tags).toEqual([{ tag: 'A.B', comment: 'one' }]);
  });

  it.each(['', '; nothing yet', `${settings}\nFastReplication=True`, '[/Script/Engine.Engine]\nanything'])(
    'finds no tags in %j',
    (text) => expect(parseTagList(text)).toEqual({ tags: [], redirects: [] }),
  );

  it('keeps chains of redirects, each once, and none that changes only the letter case', () => {
    const lines = ['[/Script/Engine.Engine]', redirect('B', 'C'), redirect('A', 'B'), redirect('a', 'b')];
    expect(parse(...lines, redirect('c', 'C')).redirects).toEqual([
      { from: 'B', to: 'C' },
      { from: 'A', to: 'B' },
    ]);
  });

  it.each([
    ['+GameplayTagList=(Tag="A)', '2:23 This quote is never closed.'],
    ['+GameplayTagList=(Tag="A"', '2:26 Expected "," or ")", but found nothing.'],
    ['+GameplayTagList=(Tag=“A”)', '2:23 Expected "," or ")", but found "“A”)".'],
    ['+GameplayTagList=(Tag="A")(Tag="B")', '2:27 Expected the end of the line, but found "(Tag=\\"B\\")".'],
    ['+GameplayTagList=A', '2:18 Expected "(", but found "A".'],
    ['+GameplayTagList=(DevComment="x")', '2:1 This entry has no Tag field.'],
    ['+GameplayTagList=(Tag="A",Tag="B")', '2:27 The field Tag comes twice.'],
    [tag('A..B'), '2:23 The tag "A..B" has an empty segment.'],
    [tag('A '), '2:23 The tag "A " has a space at one end.'],
    [
      '+GameplayTagsList=(Tag="A")',
      '2:1 A tag stands under the unknown key "GameplayTagsList". Did you mean "GameplayTagList"?',
    ],
    ['<<<<<<< HEAD', '2:1 "<<<<<<< HEAD" is not a [section], a Key=Value or a ; comment.'],
    ['[Other', '2:7 Expected "]", but found nothing.'],
    [
      `[Other]\n${tag('A')}`,
      '3:1 Unreal reads no tags in "Other". Move them to [/Script/GameplayTags.GameplayTagsList].',
    ],
    [`${redirect('A', 'B')}\n${redirect('a', 'C')}`, '3:1 "a" is redirected to both "B" and "C". Remove one.'],
    [`${redirect('A', 'B')}\n${redirect('B', 'a')}`, '3:1 The redirect from "B" to "a" closes a circle. Remove it.'],
  ])('refuses %j with its line, column and cause', (line, fault) => {
    expect(faultOf(() => parse(settings, line))).toBe(fault);
  });

  it('puts the position and the cause in the message of its error', () => {
    expect(() => parse(list, '', tag(''))).toThrow(UnrealFileError);
    expect(() => parse(list, '', tag(''))).toThrow('Line 3, column 23: The tag "" is empty.');
  });
});
