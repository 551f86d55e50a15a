import { tagKey } from '../../tags/tag-name.js';
import { didYouMean } from '../../validation/suggest.js';
import { readStruct, type Field } from '../formats/ini-struct.js';
import { linesOf } from '../formats/lines.js';
import { mergeRedirects, withoutStaleRedirects } from './redirects.js';
import { Scanner } from '../formats/scanner.js';
import { checkedTag, mergeTags, type Redirect, type TagEntry, type ParsedTagList } from './tag-entries.js';
import { quote, UnrealFileError, type Position } from '../unreal-file-error.js';
import type { Warn } from '../warnings.js';

/** A line's `+Key=`, with the scanner that stands after it. */
interface Setting {
  /** The section and the key, in lower case: each such pair is a list of its own. */
  readonly list: string;
  readonly operator: string;
  readonly position: Position;
  readonly scanner: Scanner;
}

const tagKeys = ['GameplayTagList', 'RestrictedGameplayTagList'];
const redirectKey = 'GameplayTagRedirects';
// Lines above the first section count too, so that a pasted excerpt works.
const tagSection = /^(|(\/script\/gameplaytags\.)?(gameplaytagssettings|(restricted)?gameplaytagslist))$/i;

/** The entries of a file's lists, as its `+`, `-` and `!` lines leave them. */
class Lists<Entry> {
  readonly #inOrder = new Set<Entry>();
  readonly #lists = new Map<string, Map<string, Entry[]>>();

  /** Applies one line. Entries with the same `identity` are removed together. */
  apply(setting: Setting, read: (setting: Setting) => Entry, identity: (entry: Entry) => string): void {
    const list = this.#lists.get(setting.list) ?? new Map<string, Entry[]>();
    this.#lists.set(setting.list, list);
    if (setting.operator === '!') {
      for (const id of list.keys()) this.#remove(list, id);
      return;
    }
    const entry = read(setting);
    const id = identity(entry);
    if (setting.operator === '-') return this.#remove(list, id);
    if (!list.has(id)) list.set(id, []);
    list.get(id)!.push(entry);
    this.#inOrder.add(entry);
  }

  entries(): Iterable<Entry> {
    return this.#inOrder;
  }

  #remove(list: Map<string, Entry[]>, id: string): void {
    for (const entry of list.get(id) ?? []) this.#inOrder.delete(entry);
    list.delete(id);
  }
}

function tagField(fields: Map<string, Field>, name: string, setting: Setting): string {
  const field = fields.get(name.toLowerCase());
  if (!field) throw new UnrealFileError(setting.position, `This entry has no ${name} field.`);
  return checkedTag(field.text, field.position);
}

function readTag(setting: Setting): TagEntry {
  const fields = readStruct(setting.scanner);
  return { tag: tagField(fields, 'Tag', setting), comment: fields.get('devcomment')?.text ?? '' };
}

/** One name of a redirect, or '' if it is unset. Unreal writes an unset name as "" or None, or leaves its field out. */
function redirectName(fields: Map<string, Field>, name: string, setting: Setting): string {
  const text = fields.get(name.toLowerCase())?.text;
  // Beside an unknown field, a missing one is more likely misspelt.
  const isUnset =
    text === undefined ? [...fields.keys()].every((key) => /^(old|new)tagname$/.test(key)) : /^(none)?$/i.test(text);
  return isUnset ? '' : tagField(fields, name, setting);
}

function readRedirect(setting: Setting): Redirect & { position: Position } {
  const fields = readStruct(setting.scanner);
  const from = redirectName(fields, 'OldTagName', setting);
  return { from, to: redirectName(fields, 'NewTagName', setting), position: setting.position };
}

function readSection(scanner: Scanner): string {
  const name = scanner.read(/[^\]]*/y).trim();
  scanner.expect(']');
  if (scanner.peek() !== '' && scanner.read(/[;#]|\/\//y) === '') scanner.fail('the end of the line');
  return name;
}

/** Unknown keys are settings that we have no use for, unless their value shows that the key is misspelt. */
function checkUnknownKey(key: string, { scanner, position }: Setting): void {
  if (scanner.read(/\(\s*(Tag|OldTagName)\s*=/iy) === '') return;
  const hint = didYouMean(key, [...tagKeys, redirectKey]);
  throw new UnrealFileError(position, `A tag stands under the unknown key ${quote(key)}.${hint}`);
}

/** Whether a text is an INI file: it has one of Unreal's sections or tag keys, or nothing but comments. */
export function isTagIni(text: string): boolean {
  let onlyComments = true;
  for (const line of linesOf(text)) {
    const content = line.text.trim();
    if (/^(\[\/Script\/|[+\-.!]?\s*(Restricted)?GameplayTag(List|Redirects)\s*[=[])/i.test(content)) return true;
    // A sheet's header may start with a semicolon too.
    onlyComments &&= /^($|[;#]|\/\/)/.test(content) && !/^;+"?Tag"?(;|$)/i.test(content);
  }
  return onlyComments;
}

/** Reads the tags and redirects of `DefaultGameplayTags.ini`, or of a file in `Config/Tags`. */
export function readTagIni(text: string, warn: Warn): ParsedTagList {
  const tags = new Lists<TagEntry>();
  const redirects = new Lists<Redirect & { position: Position }>();
  let section = '';
  for (const line of linesOf(text)) {
    const scanner = new Scanner(line.text, line.line);
    if (scanner.peek() === '' || scanner.read(/[;#]|\/\//y) !== '') continue;
    if (scanner.accept('[')) {
      section = readSection(scanner);
      continue;
    }
    const position = scanner.position();
    const operator = scanner.read(/[+\-.!]/y);
    const key = scanner.read(/[^=[]*/y).trim();
    const isTag = tagKeys.some((known) => known.toLowerCase() === key.toLowerCase());
    const isRedirect = key.toLowerCase() === redirectKey.toLowerCase();
    if (!tagSection.test(section)) {
      if (isTag) {
        const cause = `Unreal reads no tags in ${quote(section)}. Move them to [/Script/GameplayTags.GameplayTagsList].`;
        throw new UnrealFileError(position, cause);
      }
      // Older projects keep their redirects among the engine's settings.
      if (!isRedirect) continue;
    }
    scanner.read(/\[\w*\]/y);
    if (!scanner.accept('=') && operator !== '!') {
      throw new UnrealFileError(position, `${quote(line.text.trim())} is not a [section], a Key=Value or a ; comment.`);
    }
    const setting = { list: `${section}]${key}`.toLowerCase(), operator, position, scanner };
    if (isTag) tags.apply(setting, readTag, ({ tag }) => tagKey(tag));
    else if (isRedirect) redirects.apply(setting, readRedirect, ({ from, to }) => tagKey(`${from},${to}`));
    else checkUnknownKey(key, setting);
  }
  const listed = mergeTags(tags.entries());
  // A redirect to nothing retires a tag, which leaves nothing to follow.
  const renames = [...redirects.entries()].filter(({ from, to }) => from !== '' && to !== '');
  const current = withoutStaleRedirects(renames, listed, ({ position }, cause) => warn(position, cause));
  return {
    tags: listed,
    redirects: mergeRedirects(current, ({ position }, cause) => new UnrealFileError(position, cause)),
  };
}
