import { readdir, readFile } from 'node:fs/promises';

/** What `viewer-files.ts` becomes in the package: it reads the scripts that the build made. */
export async function viewerFiles(): Promise<Map<string, Uint8Array>> {
  const folder = new URL('../viewer/', import.meta.url);
  const names = (await readdir(folder)).filter((name) => name.endsWith('.js'));
  return new Map(await Promise.all(names.map(async (name) => [name, await readFile(new URL(name, folder))] as const)));
}
