// What the rules call on a server passes through here, so that a recording can keep the server's part.
import type { Asc } from '../../api/asc-types.js';
import type { Spatial } from '../../api/spatial-types.js';
import type { Vector } from '../../api/target-data.js';
import type { Activation } from '../../asc/state/activation.js';
import type { AscWorld } from '../../asc/state/ports.js';
import type { ClientView } from '../../asc/state/side.js';
import type { WorldState } from '../world-state.js';
import type { ServerHook } from './server-watcher.js';

/** Runs a server's answer to a hook. */
export function inHook(world: AscWorld, hook: ServerHook, work: () => void): void {
  const { watchers } = world as WorldState;
  for (const watcher of watchers) watcher.server?.entered(hook);
  try {
    work();
  } finally {
    for (const watcher of watchers) watcher.server?.left();
  }
}

/** Asks something that only a twin knows. A recording keeps the answer, as it keeps those of the geometry. */
export function askTwin<T>({ world, id }: Activation, question: string, answer: () => T, about?: string): T {
  return (world as WorldState).askSpatial(question, [id, about ?? null], answer) as T;
}

function recordedSpatial(world: WorldState, past: Required<Spatial>): Required<Spatial> {
  const ask = <Name extends keyof Spatial>(
    name: Name,
    ...args: Parameters<Spatial[Name] & object>
  ): ReturnType<Spatial[Name] & object> => world.askSpatial(`past ${name}`, args, past[name] as never) as never;
  function positionOf(asc: Asc): Vector {
    const position = ask('positionOf', asc);
    for (const watcher of world.watchers) watcher.rewound?.(asc, position);
    return position;
  }
  return {
    ...past,
    positionOf,
    radiusOf: (asc) => ask('radiusOf', asc),
    overlap: (center, radius) => ask('overlap', center, radius),
    raycast(from, to) {
      const hits = ask('raycast', from, to);
      // A hit says only where a body was met. Watchers, also those of a replay, are told where it stood.
      for (const { asc } of hits) if (asc) positionOf(asc);
      return hits;
    },
  };
}

/** A client's view of the past, whose answers a recording keeps apart from those about the present. */
export function recordedView(given: AscWorld, view: ClientView): ClientView {
  const world = given as WorldState;
  let last: { past: Required<Spatial>; recorded: Required<Spatial> } | undefined;
  return {
    spatialAt(moment) {
      let past!: Required<Spatial>;
      world.withSpatialUnwatched(() => (past = view.spatialAt(moment)));
      if (last?.past !== past) last = { past, recorded: recordedSpatial(world, past) };
      return last.recorded;
    },
    showsDestroyed: (id) => world.askSpatial('showsDestroyed', [id], () => view.showsDestroyed(id)) as boolean,
  };
}
