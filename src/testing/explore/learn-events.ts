import type { AnyEventObject } from 'xstate';
import { fail } from '../../validation/checks.js';
import type { ExploreOptions } from '../explore-types.js';
import type { EventsOfType } from '../moves.js';
import { searchAlone } from './alone.js';
import { searchEveryOrder } from './every-order.js';
import { Session } from './session.js';

/** An event that a chart gets without being sent it comes from a task, a child or a `raise`, and is not the game's to send. */
export function learnEvents(options: ExploreOptions, maxDepth: number, maxStates: number): EventsOfType {
  const session = new Session({ ...options, moves: {}, invariant: undefined }, maxDepth, () => [], false);
  const { seen } = session;
  function firstMoves(): string {
    const trial = session.replay([]);
    const moves = session.movesIn(trial);
    trial.close();
    return moves.map(({ type }) => type).join();
  }
  if (firstMoves() !== firstMoves()) fail('explore', 'create must build the same world each time that it is called.');
  if (seen.chartsTakeEvents && searchEveryOrder(session, Math.ceil(maxStates / 10)).limit)
    searchAlone(session, maxStates / 3);
  return (type): AnyEventObject[] => {
    const given = (options.events ?? []).filter((each) =>
      type.endsWith('*') ? each.type.startsWith(type.slice(0, -1)) : each.type === type,
    );
    return given.length > 0 || type.endsWith('*') || seen.taken.has(type) ? given : [{ type }];
  };
}
