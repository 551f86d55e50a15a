import { handleNameRequests } from '../asc/activation/name-requests.js';
import { handleInputTags } from '../asc/input/input-tags.js';
import { retryPresses } from '../asc/input/press-buffer.js';
import { startCue } from '../effects/cues.js';
import type { Timer } from '../kernel/timer.js';
import type { WorldState } from './world-state.js';

/** The next timer that is due by `end`. Before time moves on, buffered presses get their turn. */
function takeNext(world: WorldState, end: number): Timer | undefined {
  const { clock } = world;
  if (world.pressesToRetry.size > 0 && clock.heap[0]?.at !== clock.now) retryPresses(world);
  return clock.takeDue(end);
}

export function fireTimers(world: WorldState, end: number): void {
  const { clock, cascade } = world;
  let fence = clock.orders;
  for (let timer; (timer = takeNext(world, end));) {
    if (timer.at > clock.now) fence = clock.orders;
    clock.moveTo(timer.at, timer.exact);
    // A timer that was set at this very moment goes on with the round, so that a loop without delay is caught.
    const goesOn = timer.order > fence;
    if (!goesOn) cascade.nextRound();
    try {
      cascade.under(goesOn ? timer.lineage : undefined, timer.fire, timer.owner as never);
    } catch (error) {
      world.report(error);
    }
  }
  clock.moveTo(end, end + clock.carry);
}

/** What comes before a tick's timers: features, restored cues, tasks asked for by name, input tags, then buffered presses. Returns the tick's end. */
export function beginTick(world: WorldState, ms: number): number {
  const end = world.clock.endOfTick(ms);
  world.tickEnd = end;
  world.geometry.index?.clear();
  if (world.features.size > 0) for (const feature of world.features.values()) feature.tickBegan();
  const { lateCues } = world;
  world.lateCues = undefined;
  if (lateCues) for (const asc of lateCues) for (const cue of [...asc.cues!]) startCue(asc, cue);
  if (world.nameRequests.size > 0) handleNameRequests(world);
  // Input is handled oldest ASC first, so that the order does not depend on who pressed first in an earlier tick.
  if (world.inputRequests.size > 0)
    for (const asc of [...world.inputRequests].sort((a, b) => a.serial - b.serial)) handleInputTags(asc);
  if (world.bufferedPresses.size > 0) {
    for (const asc of world.bufferedPresses) world.pressesToRetry.add(asc);
    retryPresses(world);
  }
  return end;
}

/** The rest of a tick: timers, tasks that have a `tick` hook, then watchers, which is when a server or a client sends. */
export function finishTick(world: WorldState, ms: number, end: number): void {
  fireTimers(world, end);
  if (world.tickingTasks.size > 0) {
    for (const task of [...world.tickingTasks]) task.tick(ms);
    fireTimers(world, end);
  }
  world.tickEnd = undefined;
  for (const watcher of world.watchers) if (watcher.tickEnded) world.contain(() => watcher.tickEnded!());
  world.geometry.index?.clear();
}

export function tick(world: WorldState, ms: number): void {
  finishTick(world, ms, beginTick(world, ms));
}
