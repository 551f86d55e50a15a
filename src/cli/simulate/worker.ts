// A worker of the pool. Definitions hold functions, which cannot be sent between threads, so it loads the files itself.
import type { Terminal } from '../command.js';
import { loadKnown } from '../modules.js';
import { createPlayer, type Batch, type Job, type Player, type Stretch } from './batch.js';
import { loadVersion } from './version.js';

/** The main thread has printed the files' warnings already. */
const silent: Terminal = { out() {}, error() {} };
let player: Player | undefined;

export default async function play({ job, stretch }: { job: Job; stretch: Stretch }): Promise<Batch> {
  if (!player) {
    const known = await loadKnown(job.known);
    player = createPlayer(
      job.sources.map((source) => loadVersion(source, known, silent)),
      job,
    );
  }
  return player(stretch);
}
