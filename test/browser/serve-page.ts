import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { build } from 'esbuild';

/** Bundles a script as a game's own build would, and serves it on loopback after this HTML. */
export async function servePage(entry: string, html: string): Promise<{ url: string; close(): void }> {
  const { outputFiles } = await build({
    entryPoints: { main: entry },
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: 'page',
    write: false,
  });
  const page = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${html}<script type="module" src="main.js"></script>`;
  const server = createServer(({ url }, response) => {
    const script = outputFiles.find(({ path }) => `/${basename(path)}` === url);
    response.setHeader('Content-Type', script ? 'text/javascript' : 'text/html').end(script?.contents ?? page);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => void server.close().closeAllConnections(),
  };
}
