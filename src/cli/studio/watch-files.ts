import { unwatchFile, watchFile, type Stats } from 'node:fs';
import { dataFilesAt } from '../data-files.js';

const POLL_MS = 100;
/** How often folders are searched for new files. */
const SEARCH_MS = 300;
/** Longer than a poll, so that a save of several steps or files is heard once. */
const SETTLE_MS = 150;
/** Many editors empty or remove a file before they write it. One that stays so for this long is meant to be. */
const GRACE_MS = 650;

function filesAt(path: string): string[] {
  try {
    return dataFilesAt(path);
  } catch {
    // It is gone or unreadable, which the next load reports. It is still watched, for when it comes back.
    return [path];
  }
}

/**
 * Calls back when the data files at these paths have changed and come to rest. Returns what stops that. It polls by path,
 * which unlike the system's events also follows a save by renaming, a link, and a folder that is shared with a container.
 */
export function watchFiles(paths: readonly string[], onChange: () => void): () => void {
  const listeners = new Map<string, (stats: Stats) => void>();
  const empty = new Set<string>();
  let timer: NodeJS.Timeout | undefined;

  function changed(file: string, isEmpty: boolean): void {
    if (isEmpty) empty.add(file);
    else empty.delete(file);
    clearTimeout(timer);
    timer = setTimeout(() => (empty.clear(), onChange()), empty.size > 0 ? GRACE_MS : SETTLE_MS);
  }
  /** Returns the files that it did not know. */
  function search(): string[] {
    const found = [...new Set(paths.flatMap(filesAt))].filter((file) => !listeners.has(file));
    for (const file of found) {
      listeners.set(file, ({ size }) => changed(file, size === 0));
      watchFile(file, { interval: POLL_MS }, listeners.get(file)!);
    }
    return found;
  }

  search();
  const searching = setInterval(() => search().forEach((file) => changed(file, false)), SEARCH_MS);
  return () => {
    clearInterval(searching);
    clearTimeout(timer);
    for (const [file, listener] of listeners) unwatchFile(file, listener);
  };
}
