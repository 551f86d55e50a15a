import { cellPosition, cellText, findColumn, isDottedName, isHeading, readTable } from '../formats/csv-table.js';
import type { Row, TableLayout } from '../formats/csv-table.js';
import { checkedTag, mergeTags, type ParsedTagList } from './tag-entries.js';
import { quote, UnrealFileError } from '../unreal-file-error.js';
import { warnIfTotal, type Warn } from '../warnings.js';

const layout: TableLayout = {
  noHeader: 'Expected an INI file with a GameplayTags section, or a CSV file whose header has a Tag column.',
  isHeader: (cells) => cells.some((cell) => isHeading(cell, 'Tag')),
  checkTitle(title, header) {
    const column = findColumn(header, 'Tag');
    const cell = cellText(title, column);
    if (!isDottedName(cell)) return;
    throw new UnrealFileError(cellPosition(title, column), `The tag ${quote(cell)} is above the header. Move it down.`);
  },
};

/** A short row has usually left out its comment. If it left out its row name, the comment stands under Tag. */
function checkNotShifted(row: Row, header: Row, column: number): void {
  const before = cellText(row, column - 1);
  if (row.cells.length >= header.cells.length || !isDottedName(before) || cellText(row, column).includes('.')) return;
  const cause = `This row is a cell short. If ${quote(before)} is the tag, put an empty cell before it.`;
  throw new UnrealFileError(cellPosition(row, column), cause);
}

/** Reads a tag data table: the columns `Tag` and, if there is one, `DevComment`. */
export function readTagCsv(text: string, warn: Warn): ParsedTagList {
  const { header, rows, firstColumn } = readTable(text, layout);
  const tagColumn = findColumn(header, 'Tag');
  const commentColumn = findColumn(header, 'DevComment');
  const entries = rows.map((row) => {
    checkNotShifted(row, header, tagColumn);
    const tag = checkedTag(cellText(row, tagColumn), cellPosition(row, tagColumn));
    // A sum has a count under Tag, or its own name.
    if (!tag.includes('.')) warnIfTotal(cellText(row, firstColumn) || tag, cellPosition(row, firstColumn), warn);
    return { tag, comment: cellText(row, commentColumn) };
  });
  return { tags: mergeTags(entries), redirects: [] };
}
