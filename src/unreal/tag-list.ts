import { decode, type FileContent } from './decode.js';
import { readTagCsv } from './tag-csv.js';
import type { ParsedTagList } from './tag-entries.js';
import { isTagIni, readTagIni } from './tag-ini.js';

/**
 * Reads a list of gameplay tags: an INI file, or a data table as CSV. The content shows which. A tag that is listed
 * twice keeps its first spelling and its first comment. Throws an `UnrealFileError` if the file is broken.
 */
export function parseTagList(content: FileContent): ParsedTagList {
  const text = decode(content);
  return isTagIni(text) ? readTagIni(text) : readTagCsv(text);
}
