import type { Asc } from '../api/asc-types.js';
import type { Cue } from '../api/cue-types.js';
import type { Spatial } from '../api/spatial-types.js';
import type { AscOptions, SavedWorld, World, WorldOptions, WorldStats } from '../api/world-types.js';
import { ascStateOf } from '../asc/asc-api.js';
import { destroy } from '../asc/grants/destroy.js';
import { cueTag } from '../effects/cues.js';
import type { Subscription } from '../kernel/emitter.js';
import { LAST_MOMENT_MS, toMillis } from '../kernel/timer.js';
import { checkXState } from '../machines/xstate/check-xstate.js';
import { createGeometry } from '../spatial/geometry.js';
import { forkTags } from '../tags/derived-tables.js';
import { tagName, tagNames } from '../tags/tag-table.js';
import {
  anything,
  callable,
  count,
  either,
  fail,
  finite,
  flag,
  listOf,
  nonNegative,
  object,
  oneOf,
  shape,
  show,
  text,
} from '../validation/checks.js';
import { createAsc } from './create-asc.js';
import { anyDefinition, inheritDefinitions } from './definitions.js';
import { saveWorld } from './save/save-world.js';
import { tick } from './tick.js';
import { WorldState } from './world-state.js';

const listedTag = either((value) =>
  typeof value === 'string' ? tagName : shape({ tag: tagName, comment: anything }, 'tag'),
);
const tagList = shape(
  { tags: listOf(listedTag), redirects: listOf(shape({ from: tagName, to: tagName }, 'from', 'to')) },
  'tags',
);

export const worldFields = {
  seed: either((value) => (typeof value === 'string' ? text : finite)),
  definitions: listOf(anyDefinition),
  role: oneOf('authority', 'client'),
  tags: either((value) => (Array.isArray(value) ? tagNames : tagList)),
  tagLimit: count,
  spatial: object,
  onError: callable,
  onWarning: callable,
  inspect: either((value) => (typeof value === 'function' ? callable : object)),
  ignoreCosts: flag,
  ignoreCooldowns: flag,
};

class WorldFacade implements World {
  readonly #state: WorldState;
  readonly spatial: Required<Spatial>;

  static stateOf(value: unknown): WorldState | undefined {
    return typeof value === 'object' && value !== null && #state in value ? value.#state : undefined;
  }

  constructor(state: WorldState) {
    this.#state = state;
    state.geometry = createGeometry(this, state.options.spatial, {
      ask: (name, args, answer) => state.askSpatial(name, args, answer),
      moved(asc) {
        const moved = ascStateOf(asc);
        if (moved?.world === state) state.bodyChanged(moved);
      },
    });
    this.spatial = state.geometry.spatial;
  }

  get now(): number {
    return toMillis(this.#state.clock.now);
  }

  get role(): World['role'] {
    return this.#state.role;
  }

  createAsc(options: AscOptions = {}): Asc {
    const world = this.#state;
    world.noteCommand(undefined, 'createAsc', options);
    return world.call(createAsc, world, options).api;
  }

  getAsc(id: string): Asc | undefined {
    return this.#state.find(id)?.api;
  }

  getAscs(): Asc[] {
    return [...this.#state.ascs.values()].map(({ api }) => api);
  }

  tick(ms: number): void {
    const world = this.#state;
    nonNegative(ms, 'tick', 'the step');
    if (world.depth > 0) fail('tick', 'it cannot be called from inside a tick or any other callback of the world.');
    if (this.now + ms >= LAST_MOMENT_MS)
      fail('tick', `a step of ${ms} ms would take the clock to its limit of ${LAST_MOMENT_MS} ms.`);
    if (ms > 0) world.lastStep = ms;
    for (const watcher of world.watchers) if (watcher.holdsTick?.(ms)) return;
    world.noteCommand(undefined, 'tick', ms);
    world.call(tick, world, ms);
  }

  random(): number {
    const world = this.#state;
    if (!world.standInRoll) world.noteCommand(undefined, 'random');
    return world.random();
  }

  onCue(tag: string, handler: (cue: Cue) => void, options: { bubble?: boolean } = {}): Subscription {
    const { cueHandlers, tags } = this.#state;
    const { bubble = false } = shape<typeof options>({ bubble: flag })(options, 'onCue', '');
    callable(handler, 'onCue', 'the handler');
    return cueHandlers.on(tags.get(cueTag(tag, 'onCue', 'the tag'), 'onCue'), handler, bubble);
  }

  save(): SavedWorld {
    return saveWorld(this.#state, 'save');
  }

  stats(): WorldStats {
    const { ascs, clock, cueHandlers } = this.#state;
    const stats = {
      ascs: ascs.size,
      instances: 0,
      activeAbilities: 0,
      tasks: 0,
      effects: 0,
      timers: clock.heap.length,
      listeners: cueHandlers.size,
    };
    for (const { driver, activations, effects, events, subscribers } of ascs.values()) {
      stats.instances += driver.instances;
      stats.activeAbilities += activations.size;
      stats.effects += effects.size;
      stats.listeners += events.size + (subscribers?.size ?? 0);
      for (const { tasks } of activations) stats.tasks += tasks.length;
    }
    return stats;
  }

  destroy(): void {
    const world = this.#state;
    if (world.destroyed) return;
    const dismantle = (): void => {
      world.destroyed = true;
      for (const asc of [...world.ascs.values()]) destroy(asc);
      for (const feature of world.features.values()) feature.worldDestroyed();
      for (const watcher of world.watchers) watcher.worldDestroyed?.();
      world.cueHandlers.clear();
    };
    world.noteCommand(undefined, 'destroy');
    world.call(dismantle);
  }

  toJSON(): object {
    return { now: this.now };
  }
}

/**
 * Makes a world. It does nothing until the game calls `tick`.
 *
 * @example
 * const world = createWorld({ seed: 7 });
 * const mage = world.createAsc({ id: 'mage', attributes: [vitals] });
 * world.tick(16); // once a frame
 */
export function createWorld(options: WorldOptions = {}): World {
  checkXState('createWorld');
  return withFacade(new WorldState(shape<WorldOptions>(worldFields)(options, 'createWorld', ''))).api;
}

/** Makes an empty world from checked options, with the tags and definitions that another has now. */
export function openWorldLike(original: WorldState, options: WorldOptions): WorldState {
  const state = new WorldState(options, forkTags(original.tags));
  inheritDefinitions(state.definitions, original.definitions);
  return withFacade(state);
}

function withFacade(state: WorldState): WorldState {
  state.api = new WorldFacade(state);
  return state;
}

/** The internals behind a user's argument. */
export function worldStateOf(world: unknown, owner: string): WorldState {
  return WorldFacade.stateOf(world) ?? fail(owner, `the world must be a result of createWorld, not ${show(world)}.`);
}
