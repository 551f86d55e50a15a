import { findField, readJsonTable } from '../formats/json-table.js';
import { checkedTag, mergeTags, type ParsedTagList } from './tag-entries.js';
import { UnrealFileError } from '../unreal-file-error.js';

/** Reads a tag data table of the form `[{ "Name": "Row", "Tag": "State.Stun", "DevComment": "" }]`. */
export function readTagJson(json: string): ParsedTagList {
  const entries = readJsonTable(json, (row) => {
    const { text, position } = findField(row, 'Tag');
    if (text === '') throw new UnrealFileError(position, 'This row has no Tag.');
    return { tag: checkedTag(text, position), comment: findField(row, 'DevComment').text };
  });
  return { tags: mergeTags(entries), redirects: [] };
}
