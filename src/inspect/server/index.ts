export { serveInspector, type InspectorServer, type ServeInspectorOptions } from './serve-inspector.js';
