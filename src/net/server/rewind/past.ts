import type { Asc } from '../../../api/asc-types.js';
import type { Spatial } from '../../../api/spatial-types.js';
import { toMillis } from '../../../kernel/timer.js';
import { sphereQueries, type BodySearch } from '../../../spatial/spheres.js';
import { distance } from '../../../spatial/vector.js';
import { callable, object } from '../../../validation/checks.js';
import type { WorldState } from '../../../world/world-state.js';
import type { ClientConnection, ServeOptions } from '../serve.js';
import { History, type Bodies } from './history.js';

/** The geometry of a server's recent moments, from its own history or the engine's. Times are microseconds. */
export class Past {
  private readonly history: History | undefined;

  constructor(
    private readonly world: WorldState,
    /** How far back it reaches. */
    readonly span: number,
    private readonly pastView: ServeOptions['pastView'],
  ) {
    this.history = pastView ? undefined : new History(world.api, span);
  }

  tickEnded(): void {
    const { world, history } = this;
    if (history) world.contain(() => world.withSpatialUnwatched(() => history.record(world.clock.now)));
  }

  /** Other bodies stand as they did then. The caster, the scenery and the ground stand as they do now. */
  spatialAt(time: number, caster: Asc, connection: ClientConnection): Required<Spatial> {
    const { api } = this.world;
    if (!this.pastView) {
      const bodies = this.history!.at(time);
      return bodies ? this.spatialOf(bodies, caster) : api.spatial;
    }
    // A projectile may outlast its shooter's connection, which the engine has then forgotten.
    if (connection.status === 'closed') return api.spatial;
    const given = this.pastView(toMillis(time), connection);
    object(given, 'serve', 'what pastView returns');
    callable(given.positionOf, 'serve', 'the positionOf that pastView returns');
    const spatial = this.spatialOf(
      {
        ascs: () => api.getAscs(),
        positionOf: (asc) => given.positionOf(asc),
        radiusOf: (asc) => given.radiusOf?.(asc),
      },
      caster,
    );
    if (given.overlap)
      spatial.overlap = (center, radius) => given.overlap!(center, radius).filter((asc) => !asc.destroyed);
    if (given.raycast) spatial.raycast = (from, to) => given.raycast!(from, to).filter(({ asc }) => !asc?.destroyed);
    return spatial;
  }

  private spatialOf(bodies: Bodies, caster: Asc): Required<Spatial> {
    const { spatial: present, replaced } = this.world.geometry;
    const positionOf: Spatial['positionOf'] = (asc) =>
      (asc === caster ? undefined : bodies.positionOf(asc)) ?? present.positionOf(asc);
    const radiusOf = (asc: Asc): number => (asc === caster ? undefined : bodies.radiusOf(asc)) ?? present.radiusOf(asc);
    const search: BodySearch = (_from, _to, _reach, visit) => {
      const show = (asc: Asc): void => {
        if (!asc.destroyed && asc.avatar !== null) visit(asc, positionOf(asc), radiusOf(asc));
      };
      show(caster);
      for (const asc of bodies.ascs()) if (asc !== caster) show(asc);
    };
    const spheres = sphereQueries(search, positionOf);
    // The default geometry has no scenery.
    const raycast: Spatial['raycast'] = replaced.has('raycast')
      ? (from, to) =>
          [...spheres.raycast(from, to), ...present.raycast(from, to).filter(({ asc }) => !asc)].sort(
            (a, b) => distance(from, a.point) - distance(from, b.point),
          )
      : spheres.raycast;
    return { ...present, positionOf, radiusOf, overlap: spheres.overlap, raycast };
  }
}
