export type { AttributeName, Register, TagName } from './validation/register.js';
export type { Json } from './validation/json.js';
export { createTagContainer } from './tags/tag-container.js';
export type { TagContainer } from './tags/tag-container.js';
export type { TagQuery, TagRequirements } from './tags/tag-query.js';
export type { TagList } from './tags/tag-table.js';

export * from './effects/index.js';
export * from './asc/index.js';
export * from './tasks/index.js';
export { waitNetSync } from './tasks/wait-net-sync.js';
export { waitServerConfirm } from './tasks/wait-server-confirm.js';
export * from './world/index.js';
