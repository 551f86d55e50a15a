import type { Position } from '../unreal-file-error.js';

/** One row of a curve table, as the CSV and JSON readers both give it. No level comes twice in its keys. */
export interface CurveRow {
  readonly name: string;
  readonly keys: readonly (readonly [level: number, value: number])[];
  readonly position: Position;
}
