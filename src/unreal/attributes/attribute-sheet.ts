import type { Position } from '../unreal-file-error.js';

/** The columns of an attribute table that hold numbers. */
export type NumberColumn = 'BaseValue' | 'MinValue' | 'MaxValue';

/** A value of an attribute table. A missing one has the text ''. */
export interface NumberCell {
  readonly text: string;
  readonly position: Position;
  /** Throws if the text is not a number. */
  read(): number;
}

/** One row. Its cells are read on demand, so that a fault in an unused one does not refuse the file. */
export interface AttributeRow {
  readonly name: string;
  readonly position: Position;
  cell(column: NumberColumn): NumberCell;
}

/** An attribute table, as the CSV and JSON readers both give it. */
export interface AttributeSheet {
  readonly rows: readonly AttributeRow[];
  /** Where a fault of the whole table is reported. */
  readonly position: Position;
}
