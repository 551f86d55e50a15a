import type { WorldState } from '../world/world-state.js';

/** Runs what a transport delivers as a call of its own. What arrives in the middle of a call waits until that has settled. */
export class Inbox {
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly world: WorldState) {}

  run(work: () => void): void {
    if (this.world.depth > 0) this.waiting.push(work);
    else this.world.call(work);
  }

  catchUp(): void {
    for (let work; (work = this.waiting.shift());) this.world.contain(work);
  }
}
