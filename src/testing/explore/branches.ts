// A fork saves the replay of a path, but has none of what `create` set up outside the world. So forks are used only
// where no such thing shows, and what they lead to is compared with a replay before the search builds on it.
import type { World } from '../../api/world-types.js';
import { forkWorld } from '../../world/fork/fork-world.js';
import type { WorldState } from '../../world/world-state.js';
import type { ExploreOptions } from '../explore-types.js';
import type { Move } from '../moves.js';
import { stateKey } from '../state-key.js';
import { Trial } from '../trial.js';
import type { Session } from './session.js';

/** A path shorter than this is replayed as quickly as a world is forked. */
const SHORTEST_TO_FORK = 2;

/** Thrown when a fork has behaved unlike a replay. The search then starts again without forks. */
export class ForksMislead extends Error {}

export const keyOf = ({ world }: Trial): string => (world.destroyed ? '' : stateKey(world));

/** Whether two worlds, both new from `create`, show no sign of listeners or closures. */
export function canFork({ invariant, moves = {} }: ExploreOptions, first: WorldState, second: WorldState): boolean {
  const known = new Set(first.definitions.all);
  const { spatial, inspect } = second.options;
  return (
    !spatial &&
    !inspect &&
    // The one watcher is the search's own.
    second.watchers.length === 1 &&
    second.api.stats().listeners === 0 &&
    // A definition that is made in `create` may close over that world, and so must a function that does not take one.
    second.definitions.all.every((definition) => known.has(definition)) &&
    [invariant, ...Object.values(moves)].every((each) => each?.length !== 0)
  );
}

/** Tries moves side by side, from the end of one path. */
export class Branches {
  private replayed: Trial | undefined;
  private forks: boolean;
  private disturbed = false;

  /** `key` is the state that the path is known to lead to. */
  constructor(
    private readonly session: Session,
    private readonly path: readonly Move[],
    key: string,
  ) {
    this.forks = session.mayFork && path.length >= SHORTEST_TO_FORK;
    if (!this.forks) return;
    const { origin } = this;
    if (keyOf(origin) !== key || origin.findFault()) throw new ForksMislead();
    this.forks = origin.world.api.stats().listeners === 0;
    const disturb = (): void => void (this.disturbed = true);
    origin.world.watch({ command: disturb, changed: disturb });
  }

  /** The world at the end of the path, to be read only. */
  get origin(): Trial {
    return (this.replayed ??= this.session.replay(this.path));
  }

  /** A world of its own in which the move has been made. The caller closes it. */
  take(move: Move): Trial {
    const { session } = this;
    const fork = this.forks && this.fork();
    if (!fork) return session.replay([...this.path, move]);
    session.forks++;
    const trial = new Trial(session.options, session.seen, [move], { trial: this.origin, fork });
    if (this.disturbed) throw new ForksMislead();
    return trial;
  }

  close(): void {
    this.replayed?.close();
  }

  private fork(): World | undefined {
    try {
      return forkWorld(this.origin.world.api);
    } catch {
      // It holds something that cannot be copied.
      this.forks = false;
      return undefined;
    }
  }
}
