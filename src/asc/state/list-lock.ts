import type { AscState } from './asc-state.js';

/** Lifts one lock on the list of specs. The last one carries out the changes that waited, in the order asked. */
export function unlock(asc: AscState): void {
  try {
    if (asc.locks === 1) for (let change; (change = asc.pendingChanges?.shift());) change();
  } finally {
    asc.locks--;
  }
}

export function underLock<T>(asc: AscState, walk: () => T): T {
  asc.locks++;
  try {
    return walk();
  } finally {
    unlock(asc);
  }
}

/** Changes the list now, or when the lock lifts. The change itself runs under the lock. */
export function whenUnlocked(asc: AscState, change: () => void): void {
  const { cascade } = asc.world;
  const { lineage } = cascade;
  if (asc.locks > 0) (asc.pendingChanges ??= []).push(() => cascade.under(lineage, change));
  else underLock(asc, change);
}
