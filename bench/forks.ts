import { forkWorld, restoreWorld, type World } from 'xstate-abilities';
import { ratio, type Row } from './report.js';
import { busyWorld, check, definitions } from './saving.js';
import { timeTogether, type Work } from './timing.js';
import { yardstick } from './yardstick.js';

const ASCS = 10;

function copying(world: World, copy: (world: World) => World): Work {
  let latest: World;
  return { operations: 1, pass: () => void (latest = copy(world)), check: () => check(latest, ASCS) };
}

export function measureForks(): Row[] {
  const times = timeTogether({
    yardstick: yardstick(1000),
    fork: copying(busyWorld(ASCS), forkWorld),
    restore: copying(busyWorld(ASCS), (world) => restoreWorld(world.save(), { definitions })),
  });
  return [
    ratio('forkWorld', times.fork, times.yardstick, 'B', 4),
    ratio('save and restore', times.restore, times.yardstick, 'B'),
  ];
}
