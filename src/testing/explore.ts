import type { AnyEventObject } from 'xstate';
import { abilityDefinition } from '../asc/state/ability-rules.js';
import { tagNames } from '../tags/tag-table.js';
import {
  callable,
  count,
  fail,
  listOf,
  object,
  positive,
  recordOf,
  shape,
  text,
  type Check,
} from '../validation/checks.js';
import { json } from '../validation/json.js';
import { pathOf, statesOf } from './charts.js';
import type { Coverage, Exploration, ExploreFailure, ExploreOptions } from './explore-types.js';
import type { EventsOfType } from './moves.js';
import { search, type Findings, type Plan } from './search.js';
import { findStuck, stuckFault } from './stuck.js';
import { Sightings } from './trial.js';

const event: Check = (value, owner, path) => (
  text(object(value, owner, path)['type'], owner, `${path}.type`),
  json(value, owner, path)
);
const optionsShape = shape<ExploreOptions>(
  {
    create: callable,
    invariant: callable,
    moves: recordOf(callable),
    events: listOf(event),
    skip: callable,
    lasting: tagNames,
    endless: listOf(abilityDefinition),
    buffer: positive,
    maxDepth: count,
    maxStates: count,
  },
  'create',
);

/** An event that a chart gets without being sent it comes from a task, a child or a `raise`, and is not the game's to send. */
function learnEvents(options: ExploreOptions, limits: Omit<Plan, 'eventsOfType'>): EventsOfType {
  const seen = new Sightings();
  const quiet = { ...options, moves: {}, invariant: undefined };
  const firstMoves = (): string[] =>
    search(quiet, seen, { maxDepth: 0, maxStates: 0, eventsOfType: () => [] }).places[0]!.moves.map(({ type }) => type);
  if (firstMoves().join() !== firstMoves().join())
    fail('explore', 'create must build the same world each time that it is called.');
  if (seen.chartsTakeEvents)
    search(quiet, seen, { ...limits, maxStates: Math.ceil(limits.maxStates / 4), eventsOfType: () => [] });
  return (type): AnyEventObject[] => {
    const given = (options.events ?? []).filter((each) =>
      type.endsWith('*') ? each.type.startsWith(type.slice(0, -1)) : each.type === type,
    );
    return given.length > 0 || type.endsWith('*') || seen.taken.has(type) ? given : [{ type }];
  };
}

function failureOf({ path, ...fault }: NonNullable<Findings['fault']>): ExploreFailure {
  const steps = path.map(({ type }) => type);
  return { ...fault, steps, message: [fault.message, '', 'const world = create();', ...steps].join('\n') };
}

/** A search that a limit cut short is wide and shallow, so each grant is then searched alone, with a share of the budget. */
function searchEachGrant(options: ExploreOptions, seen: Sightings, plan: Plan, wide: Findings): Findings[] {
  const grants = new Set(wide.places.flatMap(({ moves }) => moves.flatMap(({ grant }) => grant ?? [])));
  if (!wide.limit || wide.fault || grants.size < 2) return [];
  return [...grants].map((only) =>
    search(options, seen, { ...plan, only, maxStates: Math.ceil(plan.maxStates / grants.size) }),
  );
}

/**
 * Tries every order of activations, cancels, inputs, events, timers and the game's own moves on the world that `create`
 * builds, within limits. After each step it checks the invariant, and looks for errors, leaks and stuck abilities.
 */
export function explore(options: ExploreOptions): Exploration {
  const checked = optionsShape(options, 'explore', '');
  const { maxDepth = 12, maxStates = 1000 } = checked;
  const plan = { maxDepth, maxStates, eventsOfType: learnEvents(checked, { maxDepth, maxStates }) };
  const seen = new Sightings();
  const wide = search(checked, seen, plan);
  const all = [wide, ...searchEachGrant(checked, seen, plan, wide)];
  // Only a search with every move can show that none of them leads out. A chart that hears nothing needs no such proof.
  const stuck = [
    ...(wide.fault ? [] : findStuck(wide.places)),
    ...all
      .flatMap(({ places }) => places)
      .flatMap((vertex) =>
        vertex.runners.filter(({ deaf }) => deaf).map((runner) => ({ vertex, runner, atFault: true })),
      ),
  ];
  // A dead end is named before the states that only lead to it.
  const faulty = stuck.filter(({ atFault }) => atFault);
  const dead = faulty.filter(({ runner }) => runner.deaf);
  const [fault] = [
    ...all.flatMap((findings) => findings.fault ?? []),
    ...(dead.length > 0 ? dead : faulty).map(({ vertex, runner }) => ({ ...stuckFault(runner), path: vertex.path })),
  ].sort((a, b) => a.path.length - b.path.length);
  const abilities = [...seen.abilities.values()];
  const coverage: Coverage = {
    states: wide.places.length,
    moves: all.reduce((sum, { tried }) => sum + tried, 0),
    complete: !wide.limit && !wide.fault,
    limit: wide.limit,
    neverActivated: abilities.map(({ id }) => id).filter((id) => !seen.entered.has(id)),
    unreached: abilities.flatMap((rules) =>
      statesOf(rules)
        .map(pathOf)
        .filter((state) => state && !seen.entered.get(rules.id)?.has(state))
        .map((state) => ({ ability: rules.id, state })),
    ),
    stuck: [
      ...new Map(
        stuck.map(({ runner: { ability, state } }) => [JSON.stringify([ability, state]), { ability, state }]),
      ).values(),
    ],
  };
  return { ok: !fault, failure: fault && failureOf(fault), coverage, warnings: [...seen.warnings] };
}
