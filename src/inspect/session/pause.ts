import type { WorldWatcher } from '../../world/watcher.js';
import type { WorldState } from '../../world/world-state.js';

/** Holds a match's worlds still although the game goes on calling `tick`, by dropping those ticks until it resumes. */
export class Pause implements WorldWatcher {
  /** Who paused it. */
  holder: object | undefined = undefined;
  private stepping = false;
  private unwatch: (() => void)[] = [];

  constructor(private readonly worlds: readonly WorldState[]) {}

  holdsTick(): boolean {
    return !this.stepping;
  }

  pause(holder: object): void {
    if (this.holder) return;
    this.holder = holder;
    this.unwatch = this.worlds.map((world) => world.watch(this));
  }

  /** Lets one tick through on each world, as long as the last that the game asked of it. */
  step(holder: object): void {
    this.pause(holder);
    if (this.worlds.every(({ lastStep }) => lastStep === undefined))
      throw new Error('The game has not called tick yet, so the length of a step is not known.');
    this.stepping = true;
    try {
      for (const { api, lastStep } of this.worlds) if (lastStep !== undefined) api.tick(lastStep);
    } finally {
      this.stepping = false;
    }
  }

  resume(): void {
    for (const unwatch of this.unwatch.splice(0)) unwatch();
    this.holder = undefined;
  }
}
