import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/**
 * The path that follows the token, or undefined for a request that may not pass. The check of Host stops a foreign name
 * that resolves to loopback, and that of Origin stops other pages in the same browser.
 */
export function admittedPath(request: IncomingMessage, token: string, origins: readonly string[]): string | undefined {
  const { host = '', origin } = request.headers;
  // Any port will do, since a tunnel may change it.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)) return undefined;
  if (origin !== undefined && origin !== `http://${host}` && !origins.includes(origin)) return undefined;
  const [, given = '', path] = /^\/([\w-]+)\/([^?]*)/.exec(request.url ?? '') ?? [];
  return given.length === token.length && timingSafeEqual(Buffer.from(given), Buffer.from(token)) ? path : undefined;
}
