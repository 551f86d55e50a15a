import type { AnyActorLogic } from 'xstate';
import { getAdjacencyMap } from 'xstate/graph';
import type { Coverage } from '../explore-types.js';
import type { Move } from '../moves.js';
import type { Vertex } from '../stuck.js';
import type { Trial } from '../trial.js';
import { Branches, keyOf } from './branches.js';
import type { Session } from './session.js';

/** One state of the world, with the shortest way to it. It is the snapshot that `xstate/graph` walks. */
export interface Place extends Vertex {
  readonly status: 'active';
  readonly id: string;
  readonly key: string;
  readonly path: readonly Move[];
  readonly moves: readonly Move[];
}

export interface Graph {
  /** Nearest first. */
  readonly places: Place[];
  limit?: Coverage['limit'];
}

/**
 * Tries every move in every state, breadth first, up to the first fault. It gives up once it has seen more than
 * `maxStates` states with moves to try, since it can then no longer finish.
 */
export function searchEveryOrder(session: Session, maxStates: number): Graph {
  const graph: Graph = { places: [] };
  const byKey = new Map<string, Place>();
  let open = 0;
  let branches: Branches | undefined;

  function visit(trial: Trial, from?: Place): Place {
    const runners = session.check(trial);
    const key = keyOf(trial);
    let to = byKey.get(key);
    if (!to) {
      to = { status: 'active', id: `${byKey.size}`, key, path: trial.path, moves: session.movesIn(trial), runners };
      byKey.set(key, to);
      graph.places.push(to);
      if (to.moves.length > 0 && to.path.length < session.maxDepth) open++;
    }
    from?.edges!.push({ to, stepped: trial.stepped, ended: trial.ended });
    trial.close();
    return to;
  }

  function stopWhen(place: Place): boolean {
    if (session.fault) return true;
    const limit = place.path.length >= session.maxDepth ? 'maxDepth' : open > maxStates ? 'maxStates' : undefined;
    if (limit && place.moves.length > 0) return ((graph.limit ??= limit), true);
    place.edges = [];
    branches?.close();
    branches = new Branches(session, place.path, place.key);
    return false;
  }

  const start = visit(session.replay([]));
  const logic = {
    getInitialSnapshot: () => start,
    transition: (place: Place, move: Move) => (session.fault ? place : visit(branches!.take(move), place)),
  };
  getAdjacencyMap(logic as unknown as AnyActorLogic, {
    fromState: start,
    events: ({ moves }: Place) => moves,
    serializeState: ({ id }: Place) => id,
    serializeEvent: ({ type }: Move) => type,
    // Its own limit throws and loses the results, so `stopWhen` keeps the budget.
    limit: Infinity,
    stopWhen,
  });
  branches?.close();
  return graph;
}
