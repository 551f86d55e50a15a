import { callable, shape } from '../../validation/checks.js';
import { decode, type FileContent } from '../formats/decode.js';
import { isJson } from '../formats/json-table.js';
import { readTagCsv } from './tag-csv.js';
import type { ParsedTagList } from './tag-entries.js';
import { isTagIni, readTagIni } from './tag-ini.js';
import { readTagJson } from './tag-json.js';
import { withWarnings, type UnrealFileOptions } from '../warnings.js';

/**
 * Reads a list of gameplay tags: an INI file, or a data table as CSV or JSON. The content shows which. A tag that is
 * listed twice keeps its first spelling and its first comment. Throws an `UnrealFileError` if the file is broken.
 * A number in place of the options is ignored, so that `files.map(parseTagList)` works.
 *
 * @example
 * const world = createWorld({ tags: parseTagList(readFileSync('Config/DefaultGameplayTags.ini')) });
 */
export function parseTagList(content: FileContent, options: UnrealFileOptions | number = {}): ParsedTagList {
  if (typeof options === 'number') return parseTagList(content);
  shape({ onWarning: callable })(options, 'parseTagList', '');
  const text = decode(content);
  if (isJson(text)) return readTagJson(text);
  return withWarnings(options, (warn) => (isTagIni(text) ? readTagIni(text, warn) : readTagCsv(text, warn)));
}
