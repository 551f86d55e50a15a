import type { Activation } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { LastingCue } from '../../effects/cues.js';
import type { TaskRun } from '../../tasks/task-run.js';
import { messageOf } from '../../validation/checks.js';
import type { WorldState } from '../world-state.js';
import type { Decoder } from './decoder.js';
import type { Misfit, RestoreOptions } from './restore-types.js';

/** One restore in progress. */
export class Restoration {
  readonly world: WorldState;
  /** The tasks that wait to be resumed. */
  readonly tasks: TaskRun[] = [];
  readonly activations: Activation[] = [];
  readonly cues = new Map<number, LastingCue>();
  /** What clears up after dropped misfits. It runs the game's code, so it waits until the world is whole. */
  readonly repairs: (() => void)[] = [];

  constructor(
    readonly decoder: Decoder,
    private readonly drop: RestoreOptions['drop'],
  ) {
    this.world = decoder.world;
  }

  /** Runs one piece of the restore. Returns undefined if it did not fit and the game chose to drop it. */
  attempt<T>(asc: AscState, kind: Misfit['kind'], id: string, restore: () => T): T | undefined {
    try {
      return restore();
    } catch (cause) {
      const reason = `${asc.label}, ${kind === 'effect' ? 'effect' : 'ability'} "${id}": ${messageOf(cause)}`;
      if (this.drop?.({ kind, id, asc: asc.id, reason }) === true) return undefined;
      throw new Error(reason, { cause });
    }
  }
}

/** Throws unless the save agrees with itself and with the definitions. */
export function expect(holds: unknown, problem: string): asserts holds {
  if (!holds) throw new Error(problem);
}
