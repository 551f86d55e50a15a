import type { WorldWatcher } from '../../world/watcher.js';
import type { WorldState } from '../../world/world-state.js';

const DEFAULT_STEP = 16;

/** Holds a world still although the game goes on calling `tick`, by dropping those ticks until it resumes. */
export class Pause implements WorldWatcher {
  /** Who paused it. */
  holder: object | undefined = undefined;
  private stepMs = DEFAULT_STEP;
  private stepping = false;
  private unwatch: (() => void) | undefined = undefined;

  constructor(private readonly world: WorldState) {}

  holdsTick(ms: number): boolean {
    if (ms > 0) this.stepMs = ms;
    return !this.stepping;
  }

  pause(holder: object): void {
    this.holder ??= holder;
    this.unwatch ??= this.world.watch(this);
  }

  /** Lets one tick through, as long as the last that the game asked for. */
  step(holder: object): void {
    this.pause(holder);
    this.stepping = true;
    try {
      this.world.api.tick(this.stepMs);
    } finally {
      this.stepping = false;
    }
  }

  resume(): void {
    this.unwatch?.();
    this.unwatch = this.holder = undefined;
  }
}
