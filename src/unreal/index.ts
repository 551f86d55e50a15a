export { parseAttributeTable, type AttributeTable, type AttributeTableOptions } from './attribute-table.js';
export { attributesAtLevel } from './attributes-at-level.js';
export { parseCurveTable, type CurveTableOptions } from './curve-table.js';
export type { FileContent } from './decode.js';
export type { ParsedTagList } from './tag-entries.js';
export { parseTagList } from './tag-list.js';
export { UnrealFileError } from './unreal-file-error.js';
