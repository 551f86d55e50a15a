import type { AscWorld } from '../../asc/state/ports.js';
import { Timer } from '../../kernel/timer.js';
import { perform } from './server-actions.js';
import { inHook } from './server-hooks.js';

const fire = ({ world, work }: { world: AscWorld; work: () => void }): void => inHook(world, 'timer', work);

/** A timer of a server's own. It takes a place in the order of the world's timers, so a replay sets one too. */
export class ServerTimer extends Timer {
  constructor(
    readonly world: AscWorld,
    work: () => void,
  ) {
    super({ world, work }, fire);
  }

  /** `at` is in microseconds. */
  start(at: number): void {
    perform(this.world, 'schedule', this, at);
  }

  stop(): void {
    if (this.scheduled) perform(this.world, 'cancel', this);
  }
}
