import { randomBytes } from 'node:crypto';
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../../validation/checks.js';

const newToken = (): string => randomBytes(24).toString('base64url');

/** Throws unless only this user can read or write it. Windows has no user ids, and a temporary folder for each user. */
function privateFolder(): string {
  const uid = process.getuid?.();
  const folder = join(tmpdir(), `xstate-abilities-${uid ?? 'tokens'}`);
  mkdirSync(folder, { mode: 0o700, recursive: true });
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || (uid !== undefined && (stats.uid !== uid || (stats.mode & 0o077) !== 0)))
    throw new Error(`${folder} is not a folder of this user's alone.`);
  return folder;
}

/** A random token. That of a fixed port is kept in a file, so that the URL outlasts a restart. */
export function tokenFor(port: number, warn: (message: string) => void): string {
  if (port === 0) return newToken();
  try {
    const file = join(privateFolder(), `port-${port}`);
    const kept = readFileSync(file, { encoding: 'utf8', flag: 'a+' });
    if (/^[\w-]{32}$/.test(kept)) return kept;
    const token = newToken();
    writeFileSync(file, token);
    return token;
  } catch (error) {
    warn(`the token could not be kept, so the URL will change at the next start. ${messageOf(error)}`);
    return newToken();
  }
}
