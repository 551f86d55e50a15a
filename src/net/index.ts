export { serve } from './server/serve.js';
export type { AcceptOptions, ClientConnection, Server } from './server/serve.js';
export type { Limits } from './server/limits.js';
export { connect } from './client/connect.js';
export type { ConnectOptions, ServerConnection } from './client/connect.js';
export type { Transport } from './transports/transport.js';
export { createMemoryLink } from './transports/memory-link.js';
export type { MemoryLink, MemoryLinkOptions } from './transports/memory-link.js';
export { fromWebSocket } from './transports/web-socket.js';
