import type { World } from '../../api/world-types.js';
import { Random } from '../../kernel/random.js';
import { fail, shape } from '../../validation/checks.js';
import { openWorldLike, worldStateOf } from '../create-world.js';
import { indexSpatial } from '../index-spatial.js';
import { rebuild, restoreFields } from '../save/restore-world.js';
import { saveWorld } from '../save/save-world.js';
import { ForkDecoder } from './fork-decoder.js';
import { ForkEncoder } from './fork-encoder.js';
import { ForkRestoration } from './fork-restoration.js';
import type { ForkOptions } from './fork-types.js';

function checkOptions(given: ForkOptions): ForkOptions {
  const { seed, avatars, owners, sourceObjects, spatial, onError, onWarning, inspect } = restoreFields();
  const fields = { seed, avatars, owners, sourceObjects, spatial, onError, onWarning, inspect };
  return shape<ForkOptions>(fields as Record<keyof ForkOptions, NonNullable<typeof seed>>)(given, 'forkWorld', '');
}

/**
 * Makes an independent world that carries on exactly as this one would, for a look-ahead or a preview. Plain avatars, owners and
 * source objects are copied, and no listener is. A fork of a server is standalone. Throws inside a callback, on a client, and for
 * what cannot be copied, such as a promise actor. The original is never changed.
 *
 * @example
 * const fork = forkWorld(world);
 * fork.getAsc('mage')!.tryActivateAbility(fireball);
 * fork.tick(2000);
 */
export function forkWorld(world: World, options?: ForkOptions): World {
  const original = worldStateOf(world, 'forkWorld');
  const checked = options === undefined ? {} : checkOptions(options);
  const encoder = new ForkEncoder(original, checked);
  const records = saveWorld(original, 'forkWorld', encoder);
  const { onError, onWarning, ignoreCosts, ignoreCooldowns, spatial } = original.options;
  if (spatial && !checked.spatial)
    fail(
      'forkWorld',
      'the world has a "spatial" of its own, which may know only its bodies. Supply the fork\'s in the option "spatial".',
    );
  const fork = openWorldLike(original, { onError, onWarning, ignoreCosts, ignoreCooldowns, ...checked });
  if (original.geometry.index) indexSpatial(fork.api);
  const random = checked.seed === undefined ? records.random : new Random(checked.seed).state;
  rebuild(
    new ForkRestoration(new ForkDecoder(fork, encoder), original),
    Object.assign(records, { random }),
    'forkWorld',
  );
  return fork.api;
}
