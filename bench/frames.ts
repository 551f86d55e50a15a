import { setTimeout as sleep } from 'node:timers/promises';
import { chartCast, checkAtRest, checkLost, createArena, DAMAGE } from './fighters.js';
import { count, figure, type Row } from './report.js';
import { collectGarbage, percentile } from './timing.js';

const BUDGET_MS = 16;
const FRAMES_A_SECOND = 60;
const FRAME_MS = 1000 / FRAMES_A_SECOND;
const SECONDS = 5;
const REPEATED_SIZE = 5000;
const SIZES = [1000, 2000, 5000, 10_000, 15_000, 20_000, 30_000, 40_000, 60_000];

/**
 * The time of each frame, after a second of warm-up. The casts are spread evenly over the frames. With `paced`, each frame
 * waits for its turn, as in a game. Without it they run back to back, and the collector has no idle time to work in.
 */
async function playFrames(size: number, paced: boolean): Promise<number[]> {
  const { world, fighters } = createArena(size, [chartCast]);
  collectGarbage();
  const times: number[] = [];
  for (let frame = 0; frame < (SECONDS + 1) * FRAMES_A_SECOND; frame++) {
    const start = performance.now();
    for (let index = frame % FRAMES_A_SECOND; index < size; index += FRAMES_A_SECOND)
      fighters[index]!.tryActivateAbility(chartCast);
    world.tick(FRAME_MS);
    const took = performance.now() - start;
    times.push(took);
    if (paced) await sleep(Math.max(0, FRAME_MS - took));
  }
  world.tick(1000);
  checkLost(fighters, 'health', (SECONDS + 1) * DAMAGE);
  checkAtRest(world);
  return times.slice(FRAMES_A_SECOND);
}

/** The same crowd three times over, since one run's 99th percentile is only its fourth worst frame. */
async function measureRepeats(paced: boolean): Promise<Row> {
  const worst: number[] = [];
  while (worst.length < 3) worst.push(percentile(await playFrames(REPEATED_SIZE, paced), 0.99));
  return {
    label: `${count(REPEATED_SIZE)} fighters, three runs ${paced ? 'in real time' : 'back to back'}`,
    detail: `99th percentiles ${worst.map(figure).join(', ')} ms`,
    value: Math.max(...worst),
    unit: 'ms',
    atMost: BUDGET_MS,
  };
}

/** Tries ever more fighters back to back, until two sizes in a row overrun the frame. */
export async function measureFrames(): Promise<Row[]> {
  const rows: Row[] = [await measureRepeats(true), await measureRepeats(false)];
  let most = 0;
  let overruns = 0;
  for (const size of SIZES) {
    const times = await playFrames(size, false);
    const worst = percentile(times, 0.99);
    const detail = `median ${figure(percentile(times, 0.5))} ms, 99th percentile ${figure(worst)} ms`;
    rows.push({ label: `${count(size)} fighters`, detail });
    if (worst <= BUDGET_MS) [most, overruns] = [size, 0];
    else if (++overruns === 2) break;
  }
  const detail = most > 0 ? `${count(most)} fighters` : 'none of these';
  return [...rows, { label: `the most that fit in ${BUDGET_MS} ms`, detail }];
}
