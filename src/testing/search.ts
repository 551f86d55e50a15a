import type { AnyActorLogic } from 'xstate';
import { getAdjacencyMap } from 'xstate/graph';
import type { Coverage, ExploreOptions } from './explore-types.js';
import { movesIn, type EventsOfType, type Move } from './moves.js';
import { stateKey } from './state-key.js';
import { runnersAmong, type Vertex } from './stuck.js';
import { Trial, type Fault, type Sightings } from './trial.js';

/** One state of the world, with the shortest way to it. It is the snapshot that `xstate/graph` walks. */
export interface Place extends Vertex {
  readonly status: 'active';
  readonly id: string;
  readonly path: readonly Move[];
  readonly moves: readonly Move[];
}

export interface Plan {
  readonly maxDepth: number;
  readonly maxStates: number;
  readonly eventsOfType: EventsOfType;
  /** Leaves out the moves of all other grants. */
  readonly only?: string;
}

export interface Findings {
  /** Nearest first. */
  readonly places: Place[];
  tried: number;
  limit?: Coverage['limit'];
  fault?: Fault & { readonly path: readonly Move[] };
}

/**
 * Tries every move in every state, breadth first, up to the first fault. Each state is reached anew from `create`,
 * since a save would lose the listeners and the closures that the game has set up.
 */
export function search(
  options: ExploreOptions,
  seen: Sightings,
  { maxDepth, maxStates, eventsOfType, only }: Plan,
): Findings {
  const findings: Findings = { places: [], tried: 0 };
  const byKey = new Map<string, Place>();
  let expanded = 0;

  function placeOf(trial: Trial, path: readonly Move[]): Place {
    const key = trial.world.destroyed ? '' : stateKey(trial.world);
    const known = byKey.get(key);
    if (known) return known;
    const moves = movesIn(trial.world, options, eventsOfType).filter(({ grant }) => !only || !grant || grant === only);
    const place: Place = {
      status: 'active',
      id: `${byKey.size}`,
      path,
      moves: [...new Map(moves.map((move) => [move.type, move])).values()],
      runners: runnersAmong(trial.activations, options, eventsOfType),
    };
    byKey.set(key, place);
    findings.places.push(place);
    return place;
  }

  function visit(path: readonly Move[], from?: Place): Place {
    const trial = new Trial(options, seen, path);
    const fault = trial.findFault();
    if (fault) findings.fault = { ...fault, path };
    const to = placeOf(trial, path);
    from?.edges!.push({ to, stepped: trial.stepped, ended: trial.ended });
    trial.close();
    return to;
  }

  function stopWhen(place: Place): boolean {
    if (findings.fault) return true;
    const limit =
      place.moves.length === 0
        ? undefined
        : expanded >= maxStates
          ? 'maxStates'
          : place.path.length >= maxDepth
            ? 'maxDepth'
            : undefined;
    findings.limit ??= limit;
    if (limit) return true;
    expanded++;
    place.edges = [];
    return false;
  }

  const start = visit([]);
  const logic = {
    getInitialSnapshot: () => start,
    transition: (place: Place, move: Move) =>
      findings.fault ? place : (findings.tried++, visit([...place.path, move], place)),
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
  return findings;
}
