// The public functions. Each checks all of its arguments before it changes anything.
import type { Ability } from '../api/ability-types.js';
import type { EffectOptions, EffectSpec } from '../api/effect-types.js';
import type {
  LaunchOptions,
  ProjectileAim,
  ProjectileDefinition,
  ProjectileInfo,
  RedirectOptions,
} from '../api/projectile-types.js';
import { targetIds, targetPoint, type Vector } from '../api/target-data.js';
import type { World } from '../api/world-types.js';
import { activationOf } from '../asc/activation/ability-api.js';
import { makeAbilitySpec } from '../asc/activation/ability-effects.js';
import { ascStateOf } from '../asc/asc-api.js';
import type { Activation } from '../asc/state/activation.js';
import type { AscState } from '../asc/state/asc-state.js';
import { targetData } from '../asc/state/event-payload.js';
import { optionsOfPart, particulars } from '../effects/effect-spec.js';
import { nothing } from '../kernel/lists.js';
import { copyOf, direction, distance, vector } from '../spatial/vector.js';
import { anything, fail, finite, isObject, shape, show } from '../validation/checks.js';
import { definitionOf } from '../validation/definition.js';
import { worldStateOf } from '../world/create-world.js';
import type { WorldState } from '../world/world-state.js';
import { checkSetByCaller } from './fit-flight.js';
import type { Flight, ProjectileRules } from './flight.js';
import { findFlights, flightsIn, type Flights } from './flights.js';
import { endFlight, sourceOf, turn } from './hits.js';

/** How many projectiles may be in flight in one world. */
export const MAX_FLIGHTS = 65_536;
/** How many of them one ASC may have if a client controls it, so that no client can use up the world's room. */
const MAX_CLIENT_FLIGHTS = 1024;

/** An engine's vector may be of any class, with more fields than its coordinates. */
function point(value: unknown, owner: string, path: string): Vector {
  return copyOf(vector(isObject(value) ? { x: value['x'], y: value['y'], z: value['z'] } : value, owner, path));
}

interface Course {
  readonly to: Vector;
  /** What a homing projectile follows. */
  readonly target: AscState | undefined;
}

/** Where an aim leads from a point. Undefined if it names nothing that is there. */
function courseOf(
  world: WorldState,
  { label, homing }: ProjectileRules,
  from: Vector,
  aim: ProjectileAim,
  spatial = world.api.spatial,
): Course | undefined {
  let place: unknown;
  let asc: AscState | undefined;
  if (Array.isArray(aim)) {
    const data = targetData(aim, label, 'to');
    place = homing ? undefined : targetPoint(data);
    asc = targetIds(data)
      .map((id) => world.find(id))
      .find(Boolean);
  } else if (typeof aim === 'string') asc = world.find(aim);
  else if (ascStateOf(aim)) asc = world.stateOf(aim, label, 'to');
  else if (homing)
    fail(
      label,
      `it is homing, so "to" must be an ASC, its id or target data, not ${isObject(aim) && 'x' in aim ? 'a point' : show(aim)}.`,
    );
  else place = aim;
  if (place === undefined && (!asc || asc.destroyed || asc.avatar === null)) return undefined;
  const to = point(place === undefined ? spatial.positionOf(asc!.api) : place, label, 'to');
  if (!Number.isFinite(distance(from, to))) fail(label, 'to is too far away for a direction to be worked out.');
  return { to, target: homing ? asc : undefined };
}

/** Warns once for each projectile's definition if there is no room. */
function hasRoom(flights: Flights, rules: ProjectileRules, source: AscState): boolean {
  const { world, records } = flights;
  const controlled = source.control === 'remote' || !world.side.decidesEffects;
  const problem =
    records.size >= MAX_FLIGHTS
      ? `the world has ${MAX_FLIGHTS} in flight`
      : controlled &&
        flights.countOf(source) >= MAX_CLIENT_FLIGHTS &&
        `${source.label}, which a client controls, has ${MAX_CLIENT_FLIGHTS} in flight`;
  if (problem) world.warn(`${rules.label} was not launched: ${problem}, which is the limit.`, rules);
  return !problem;
}

function makeSpecs(activation: Activation, { effects }: ProjectileRules, options: EffectOptions): EffectSpec[] {
  const spell = effects.map((effect) => activation.world.current(effect));
  return spell.map((effect) => {
    const spec = makeAbilitySpec(activation, effect, optionsOfPart(effect, spell, options));
    checkSetByCaller(effect, spec);
    return spec;
  });
}

const launchOptions = (options: unknown, owner: string): LaunchOptions =>
  shape<LaunchOptions>({ to: anything, from: point, ...particulars }, 'to')(options, owner, '');

export function launch(
  world: WorldState,
  ability: Ability,
  projectile: ProjectileDefinition,
  options: LaunchOptions,
): number {
  const activation = activationOf(ability)!;
  const { asc, twin } = activation;
  const rules = world.current(
    definitionOf<ProjectileRules>('projectile')(projectile, 'launchProjectile', 'the projectile'),
  );
  const { to, from, ...effectOptions } = launchOptions(options, rules.label);
  world.admit(rules);
  // A client shows only what the server's copy of the ability will launch too.
  const decides = world.side.decidesEffects;
  if (!activation.acts || !(decides || twin.side === 'client')) return 0;
  if (!from && asc.avatar === null) return 0;
  const origin = from ?? point(world.api.spatial.positionOf(asc.api), rules.label, "the caster's position");
  const view = rules.rewind === false ? undefined : twin.view;
  const course = courseOf(world, rules, origin, to, view?.spatialAt(world.clock.now));
  const specs = decides ? makeSpecs(activation, rules, effectOptions) : nothing;
  const flights = flightsIn(world);
  if (!course || world.destroyed || !hasRoom(flights, rules, asc)) return 0;

  const leg = {
    origin,
    direction: direction(origin, course.to),
    startedAt: world.clock.exact,
    speed: rules.speed,
    length: rules.range,
  };
  const flight = flights.add(world.nextId(), rules, asc, specs, leg);
  flights.setTarget(flight, course.target);
  flight.aim = course.target && course.to;
  flight.view = view;
  flight.cast = activation;
  flights.touch(flight, 'launched');
  flight.cast = undefined;
  flights.plan(flight);
  return flights.has(flight) ? flight.id : 0;
}

/** A projectile that this side may change. */
function findFlight(world: WorldState, id: number, owner: string): Flight | undefined {
  finite(id, owner, 'the id');
  return world.side.decidesEffects ? findFlights(world)?.records.get(id) : undefined;
}

export function remove(world: WorldState, id: number): boolean {
  const flight = findFlight(world, id, 'removeProjectile');
  if (flight) endFlight(flightsIn(world), flight, 'removed');
  return flight !== undefined;
}

export function redirect(world: WorldState, id: number, options: RedirectOptions): boolean {
  const owner = 'redirectProjectile';
  const { to, source: given } = shape<RedirectOptions>({ to: anything, source: anything }, 'to')(options, owner, '');
  const source = given === undefined ? undefined : world.stateOf(given, owner, 'source');
  const flight = findFlight(world, id, owner);
  const course =
    flight && courseOf(world, world.current(flight.rules), flight.pointAt(flight.distanceAt(world.clock.exact)), to);
  if (!course) return false;
  const flights = flightsIn(world);
  // The server has aimed it, at the present.
  flight.view = undefined;
  if (source) {
    flights.setSource(flight, source);
    flight.specs = flight.specs.map((spec) => ({ ...spec, source: source.id }));
    source.readBySpecs = true;
  }
  // It starts out touching the body that has turned it, and must not meet that one again on its way out.
  const { touching } = flight;
  flight.passed = touching === undefined || touching === course.target?.id ? nothing : [touching];
  flight.hits = nothing;
  turn(flights, flight, course.to, course.target);
  return true;
}

/**
 * Launches a projectile from a running ability, and returns its id. It returns 0 and launches nothing if the ability
 * has ended, if `to` names nothing that is there, if there is neither `from` nor an avatar, or at the limit: 65,536 in
 * a world, and 1,024 for an ASC that a client controls.
 *
 * @example
 * const shoot = defineAbility({
 *   id: 'shoot',
 *   activate(ability) {
 *     if (ability.commit()) launchProjectile(ability, bolt, { to: world.spatial.aimOf(ability.asc) });
 *   },
 * });
 */
export function launchProjectile(ability: Ability, projectile: ProjectileDefinition, options: LaunchOptions): number {
  const activation =
    activationOf(ability) ??
    fail('launchProjectile', `the first argument must be a running ability, not ${show(ability)}.`);
  const world = activation.world as WorldState;
  world.noteCommand(undefined, 'launchProjectile', ability, projectile, options);
  return world.call(launch, world, ability, projectile, options);
}

/**
 * Ends a projectile. From `Projectile.Incoming`, that prevents the hit. False if it is not in flight, and on a client.
 *
 * @example
 * for (const { id, source } of getProjectiles(world)) if (source === orc) removeProjectile(world, id);
 */
export function removeProjectile(world: World, id: number): boolean {
  const state = worldStateOf(world, 'removeProjectile');
  state.noteCommand(undefined, 'removeProjectile', id);
  return state.call(remove, state, id);
}

/**
 * Sends a projectile another way from where it is, with its whole range and no hits. Its effects keep the level and the
 * snapshots of the launch. False if it is not in flight, if `to` names nothing that is there, and on a client.
 *
 * @example
 * orc.on('gameplay.event', ({ tag, data, instigator }) => {
 *   if (tag !== 'Projectile.Incoming' || !instigator) return;
 *   redirectProjectile(world, (data as ProjectileEventData).id, { to: instigator, source: orc });
 * });
 */
export function redirectProjectile(world: World, id: number, options: RedirectOptions): boolean {
  const state = worldStateOf(world, 'redirectProjectile');
  state.noteCommand(undefined, 'redirectProjectile', id, options);
  return state.call(redirect, state, id, options);
}

/**
 * The projectiles in flight, oldest first, for drawing.
 *
 * @example
 * for (const { projectile, position } of getProjectiles(world)) draw(projectile.id, position);
 */
export function getProjectiles(world: World): ProjectileInfo[] {
  const state = worldStateOf(world, 'getProjectiles');
  const decides = state.side.decidesEffects;
  const shown: ProjectileInfo[] = [];
  for (const flight of findFlights(state)?.records.values() ?? []) {
    const { id, rules, source, leg, aim } = flight;
    let flown = flight.distanceAt(state.clock.exact);
    // A client hears of an end late. Meanwhile a homing projectile waits at its target, and one that is out of range is gone.
    if (!decides && aim) flown = Math.min(flown, distance(leg.origin, aim));
    if (!decides && flown >= leg.length) continue;
    const owner = source && sourceOf(flight).api;
    shown.push({
      id,
      projectile: state.current(rules),
      source: owner,
      position: flight.pointAt(flown),
      direction: copyOf(leg.direction),
    });
  }
  return shown;
}
