import type { AnyEventObject } from 'xstate';
import type { World } from '../api/world-types.js';
import type { Activation, InputKind } from '../asc/state/activation.js';
import type { AscState } from '../asc/state/asc-state.js';
import type { Spec } from '../asc/state/spec.js';
import { toMillis } from '../kernel/timer.js';
import { builtInId, type TaskRun } from '../tasks/task-run.js';
import { featuresOf } from '../world/feature.js';
import type { WorldState } from '../world/world-state.js';
import { currentStates, eventsHandledBy, grantKey } from './charts.js';
import type { ExploreOptions } from './explore-types.js';

/** The longest step of time while a task follows movement, in milliseconds. */
const FRAME = 100;

/** The gameplay events of the library's projectiles, which carry data that only it can make. */
export const isProjectileEvent = (tag: string): boolean => /^Projectile\.(Incoming|Hit|Ended)$/.test(tag);

/** One thing that can be done to a world. It holds nothing of any one world. */
export interface Move {
  /** Its code, which also makes it an event for `xstate/graph`. */
  readonly type: string;
  /** The grant that it is about, if it is about one. */
  readonly grant?: string | undefined;
  /** Whether a cancel that it leads to is the game's own way of ending an ability. */
  readonly ends?: boolean;
  run(world: World): unknown;
}

/** What makes moves: a grant, by its key, or one of the game's own moves, by its code. Time and confirms belong to nobody. */
export const moverOf = ({ grant, type }: Move): string | undefined =>
  grant ?? (type.startsWith('moves[') ? type : undefined);

/** Which events the charts are sent for a type that they handle. */
export type EventsOfType = (type: string) => readonly AnyEventObject[];

const code = (...values: unknown[]): string => values.map((value) => JSON.stringify(value)).join(', ');

function command({ id }: AscState, name: string, args: unknown[], spec?: Spec): Move {
  return {
    type: `world.getAsc(${code(id)})?.${name}(${code(...args)});${spec && typeof args[0] === 'number' ? ` // ${spec.rules.id}` : ''}`,
    grant: spec && grantKey(spec),
    ends: name.startsWith('release'),
    run: (world) => (world.getAsc(id) as unknown as Record<string, (...all: unknown[]) => unknown>)[name]!(...args),
  };
}

const listens = (activations: Iterable<Activation>, kind: InputKind): boolean =>
  [...activations].some(({ tasks }) => tasks.some((task) => task.listensTo(kind)));

function* grantMoves(spec: Spec, buffer: number | undefined): Generator<Move> {
  const { asc, rules, handle, inputId, activations } = spec;
  const active = activations.length > 0;
  const inputTag = inputId === undefined ? spec.dynamicTags[0] : undefined;
  const input = (verb: string, ...options: object[]): Move =>
    command(asc, `${verb}Input${inputTag ? 'Tag' : ''}`, [inputTag?.name ?? inputId, ...options], spec);
  const hasInput = inputId !== undefined || inputTag !== undefined;
  // A triggered ability may count on its event.
  if (rules.triggers.length === 0 && asc.api.canActivateAbility(handle)) {
    const byTag = inputTag && rules.activationPolicy !== 'onSpawn';
    yield !active && (inputId !== undefined || byTag)
      ? input('press')
      : command(asc, 'tryActivateAbility', [handle], spec);
  }
  if (activations.some(({ cancellable }) => cancellable)) yield command(asc, 'cancelAbility', [handle], spec);
  if (!hasInput) return;
  const refused = active || !asc.api.canActivateAbility(handle);
  if (buffer && refused && rules.triggers.length === 0 && !asc.bufferedPress?.specs.includes(handle))
    yield input('press', { buffer });
  if (active && (rules.onInputPressed || listens(activations, 'press'))) yield input('press');
  if ((active && (rules.onInputReleased || listens(activations, 'release'))) || asc.inputTags?.held.has(inputTag!))
    yield input('release');
}

function* gameplayEvents(world: WorldState, spec: Spec, withholds: (tag: string) => boolean): Generator<Move> {
  const { asc, rules, activations } = spec;
  const awaited = activations
    .flatMap(({ tasks }) => tasks as TaskRun<{ tag: string; asc?: string | { id: string } }>[])
    .filter((task) => builtInId(task) === 'waitGameplayEvent');
  const wanted = [
    ...rules.triggers
      .filter(({ source = 'gameplayEvent' }) => source === 'gameplayEvent')
      .map(({ tag }) => ({ tag, asc: undefined })),
    ...awaited.map(({ input }) => input),
  ];
  const reserved = featuresOf(world.definitions.all).flatMap(({ tags }) => tags);
  for (const { tag, asc: watched = asc } of wanted) {
    if (reserved.includes(tag) || withholds(tag)) continue;
    const target = world.find(typeof watched === 'string' ? watched : watched.id);
    const instigator = [...world.ascs.keys()].find((id) => id !== target?.id) ?? asc.id;
    if (target)
      yield command(target, 'sendGameplayEvent', [tag, { instigator, target: target.id, magnitude: 1 }], spec);
  }
}

function* chartEvents(spec: Spec, eventsOfType: EventsOfType): Generator<Move> {
  const {
    asc: { id },
    handle,
  } = spec;
  for (const [index, activation] of spec.activations.entries()) {
    for (const event of eventsHandledBy(currentStates(activation)).flatMap(eventsOfType)) {
      yield {
        type: `world.getAsc(${code(id)})?.getAbilityInstances(${handle})[${index}]?.actor?.send(${code(event)}); // ${spec.rules.id}`,
        grant: grantKey(spec),
        run: (world) => world.getAsc(id)!.getAbilityInstances(handle)[index]!.actor!.send(event),
      };
    }
  }
}

/** Time moves to the next timer or to a projectile's next hit, and not at all while requests wait for the start of a tick. */
function advance({ clock, tickingTasks, nameRequests, inputRequests, features }: WorldState): Move[] {
  const pressed = [...inputRequests].some(({ inputTags }) => inputTags!.pressed.size + inputTags!.released.size > 0);
  const next = clock.heap[0] ? toMillis(clock.heap[0].at - clock.now) : inputRequests.size > 0 ? FRAME : Infinity;
  const featureSteps = Array.from(features.values(), (feature) => toMillis(feature.nextMoment() - clock.now));
  const ms =
    pressed || nameRequests.size > 0 ? 0 : Math.min(next, ...featureSteps, tickingTasks.size > 0 ? FRAME : Infinity);
  return ms === Infinity ? [] : [{ type: `world.tick(${ms});`, run: (world) => world.tick(ms) }];
}

/** Every move that could change the world as it is now. `withholds` names gameplay events that are not to be sent. */
export function movesIn(
  world: WorldState,
  { moves = {}, skip, buffer }: ExploreOptions,
  eventsOfType: EventsOfType,
  withholds: (tag: string) => boolean = isProjectileEvent,
): Move[] {
  const found: Move[] = [];
  for (const asc of world.ascs.values()) {
    for (const spec of asc.specs)
      found.push(
        ...grantMoves(spec, buffer),
        ...gameplayEvents(world, spec, withholds),
        ...chartEvents(spec, eventsOfType),
      );
    for (const kind of ['confirm', 'cancel'] as const)
      if (listens(asc.activations, kind)) found.push(command(asc, `${kind}Input`, []));
  }
  found.push(...advance(world));
  for (const [name, run] of Object.entries(moves))
    found.push({ type: `moves[${code(name)}](world);`, ends: true, run });
  return found.filter(({ type }) => !skip?.(type));
}
