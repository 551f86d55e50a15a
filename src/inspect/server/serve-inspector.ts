import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import type { World } from '../../api/world-types.js';
import { fail, listOf, rule, shape } from '../../validation/checks.js';
import { worldStateOf } from '../../world/create-world.js';
import type { InspectorOptions } from '../inspector-options.js';
import { MAX_RECORDING_BYTES } from '../protocol/recording.js';
import { attachTo, inspectorFields } from '../session/attachment.js';
import type { Host } from '../session/host.js';
import { admittedPath } from './access.js';
import { serveSocket, type Connection } from './connection.js';
import { tokenFor } from './token.js';
import { viewerFiles } from './viewer-files.js';

/** The options of `serveInspector`. */
export interface ServeInspectorOptions extends InspectorOptions {
  /** Default 0: any free port. With a port of its own the URL stays the same, so an open page outlasts a restart of the game. */
  readonly port?: number;
  /** Other pages that may connect with the token, such as `http://localhost:3000` for an `@xstate/inspect` receiver. */
  readonly origins?: readonly string[];
}

/** A running inspector server. It keeps the process alive until it is closed. */
export interface InspectorServer {
  /** The viewer's address. It holds the token, so whoever has it on this machine has access. */
  readonly url: string;
  /** Drops every viewer, frees the port and leaves the world, which goes on if it was paused. Safe to call twice. */
  close(): Promise<void>;
}

const owner = 'serveInspector';
const optionsShape = shape<ServeInspectorOptions>({
  port: rule('a whole number from 0 to 65535', (port: number) => Number.isInteger(port) && port >= 0 && port < 65536),
  ...inspectorFields,
  origins: listOf(
    rule(
      'an origin such as "http://localhost:3000"',
      (origin: string) => URL.canParse(origin) && new URL(origin).origin === origin,
    ),
  ),
});

/** With controls, a message may hold a whole recording, which quoting can double. */
const maxPayload = (controls = false): number => (controls ? 2 * MAX_RECORDING_BYTES + 2 ** 16 : 2 ** 16);

const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>Ability inspector</title>
<link rel="icon" href="data:,">
<script type="module" src="page.js"></script>
<body></body>
</html>
`;

const headers = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; worker-src blob:; connect-src 'self'; img-src data:; frame-ancestors 'none'",
  'Cache-Control': 'no-store',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

/**
 * Shows a Node world in a browser on this machine. The same URL also serves `@xstate/inspect` receivers.
 *
 * @example
 * const { url } = await serveInspector(world, { controls: true });
 * console.log(`Open ${url}`);
 */
export async function serveInspector(world: World, options: ServeInspectorOptions = {}): Promise<InspectorServer> {
  const { url, close } = await serveHosted(world, options);
  return { url, close };
}

/** A server for a host, which may replace its world. */
export interface HostedServer extends InspectorServer {
  /** Leaves the world for another one. The address stays, and so do the open pages. */
  show(world: World): void;
}

/** `serveInspector` for the package's own tools, which add notices and commands to the page. */
export async function serveHosted(world: World, options: ServeInspectorOptions, host?: Host): Promise<HostedServer> {
  const state = worldStateOf(world, owner);
  const { port = 0, origins = [], ...shared } = optionsShape(options, owner, '');
  const token = tokenFor(port, (message) => state.warn(`${owner}: ${message}`));
  let attachment = attachTo([state], shared);
  const sockets = new WebSocketServer({ noServer: true, maxPayload: maxPayload(shared.controls) });
  const connections = new Set<Connection>();
  let files: ReturnType<typeof viewerFiles> | undefined;

  const server = createServer(async (request, response) => {
    const reply = (status: number, type: string, body: string | Uint8Array): void =>
      void response.writeHead(status, { ...headers, 'Content-Type': `text/${type}; charset=utf-8` }).end(body);
    const path = admittedPath(request, token, origins);
    if (path === undefined)
      return reply(403, 'plain', 'Open the whole URL that serveInspector returned, with the token at its end.');
    if (path === '') return reply(200, 'html', page);
    try {
      const file = (await (files ??= viewerFiles())).get(path);
      return file ? reply(200, 'javascript', file) : reply(404, 'plain', 'There is no such file.');
    } catch (error) {
      reply(500, 'plain', `The viewer's files could not be read: ${String(error)}`);
    }
  });
  server.on('upgrade', (request, stream, head) => {
    if (admittedPath(request, token, origins) !== '') {
      stream.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => stream.destroy());
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      const connection = serveSocket(socket, attachment, host);
      connections.add(connection);
      socket.on('close', () => connections.delete(connection));
    });
  });

  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    attachment.close();
    fail(
      owner,
      `cannot listen on port ${port} (${(error as NodeJS.ErrnoException).code}). Leave "port" out to get a free one.`,
    );
  }
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> =>
    (closing ??= new Promise((resolve) => {
      for (const { drop } of connections) drop();
      attachment.close();
      server.close(() => resolve()).closeAllConnections();
    }));
  function show(next: World): void {
    attachment.close();
    attachment = attachTo([worldStateOf(next, owner)], shared);
    for (const connection of connections) connection.show(attachment);
  }
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/`, close, show };
}
