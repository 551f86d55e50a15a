export { parseAttributeTable, type AttributeTable, type AttributeTableOptions } from './attributes/attribute-table.js';
export { attributesAtLevel } from './attributes/attributes-at-level.js';
export { parseCurveTable, type CurveTableOptions } from './curves/curve-table.js';
export type { FileContent } from './formats/decode.js';
export type { ParsedTagList } from './tag-lists/tag-entries.js';
export { parseTagList } from './tag-lists/tag-list.js';
export { UnrealFileError } from './unreal-file-error.js';
export type { UnrealFileOptions } from './warnings.js';
