// Shares the runs among workers, and hands them back in the order of their indexes, whoever finishes first.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Tinypool, type Options } from 'tinypool';
import { messageOf } from '../../validation/checks.js';
import { CommandError } from '../command.js';
import { createPlayer, type Batch, type Job, type Stretch } from './batch.js';
import type { Version } from './version.js';

/** Small enough for the progress bar to move and for the workers to finish together. */
const BATCH = 20;
/** How many batches each worker may be ahead of the oldest unfinished one. This bounds the memory. */
const AHEAD = 4;

/** Unbuilt, the worker is TypeScript. It then needs tsx, which on Node 20 can be preloaded only into a process. */
function workerOptions(): Options {
  if (!import.meta.url.endsWith('.ts')) return { filename: new URL('worker.js', import.meta.url).href };
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
  return {
    filename: new URL('worker.ts', import.meta.url).href,
    runtime: 'child_process',
    execArgv: ['--import', tsx],
  };
}

/** With one worker, or one batch, it plays in this thread. */
export async function* playAll(
  job: Job,
  versions: readonly Version[],
  runs: number,
  workers: number,
): AsyncGenerator<Batch> {
  const batches = Math.ceil(runs / BATCH);
  const stretchOf = (batch: number): Stretch => ({ from: batch * BATCH, to: Math.min(runs, (batch + 1) * BATCH) });
  const threads = Math.min(workers, batches);
  if (threads === 1) {
    const play = createPlayer(versions, job);
    for (let batch = 0; batch < batches; batch++) yield play(stretchOf(batch));
    return;
  }
  const pool = new Tinypool({ ...workerOptions(), minThreads: threads, maxThreads: threads });
  // A rejection becomes a value, since nobody awaits a batch until its turn.
  const pending: Promise<Batch | CommandError>[] = [];
  const stopped = (error: unknown): CommandError => new CommandError(`A worker stopped: ${messageOf(error)}`);
  try {
    for (let next = 0; next < batches || pending.length > 0;) {
      while (next < batches && pending.length < threads * AHEAD)
        pending.push((pool.run({ job, stretch: stretchOf(next++) }) as Promise<Batch>).catch(stopped));
      const batch = await pending.shift()!;
      if (batch instanceof CommandError) throw batch;
      yield batch;
    }
  } finally {
    await pool.destroy();
  }
}
