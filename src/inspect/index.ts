export { mountInspector, type MountedInspector, type MountInspectorOptions } from './mount-inspector.js';
export { toMermaid } from './to-mermaid.js';
