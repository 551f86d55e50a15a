import type { Move } from '../moves.js';
import type { Trial } from '../trial.js';
import type { Session } from './session.js';

/** Tries moves side by side, from the end of one path. */
export class Branches {
  constructor(
    private readonly session: Session,
    private readonly path: readonly Move[],
  ) {}

  /** A world of its own in which the move has been made. The caller closes it. */
  take(move: Move): Trial {
    return this.session.replay([...this.path, move]);
  }

  close(): void {}
}
