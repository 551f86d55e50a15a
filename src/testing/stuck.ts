import { taskOf } from '../asc/actors/children.js';
import { builtInId, type TaskRun } from '../tasks/task-run.js';
import type { Activation } from '../asc/state/activation.js';
import { currentStates, eventsHandledBy, grantKey, statesOf, whereIs } from './charts.js';
import type { ExploreOptions } from './explore-types.js';
import type { EventsOfType } from './moves.js';
import type { Fault } from './trial.js';

/** A running chart that is expected to end. */
export interface Runner {
  readonly grant: string;
  readonly asc: string;
  readonly ability: string;
  readonly state: string;
  readonly hasFinalState: boolean;
  /** Whether nothing at all can reach it: it has no timer, child that reports or input hook, and waits for no event of the game's. */
  readonly deaf: boolean;
}

/** What the search for stuck abilities needs of one state of the world. */
export interface Vertex {
  readonly runners: readonly Runner[];
  /** Undefined where a limit stopped the search. */
  edges?: { readonly to: Vertex; readonly stepped: ReadonlySet<string>; readonly ended: ReadonlySet<string> }[];
}

/** Stances, passives and what an effect has granted are ended from outside. */
function shouldEnd({ rules, spec }: Activation, { endless = [] }: ExploreOptions): boolean {
  const passive =
    rules.activationPolicy === 'onSpawn' || rules.triggers.some(({ source }) => source === 'ownedTagPresent');
  return !!rules.machine && !passive && spec.grantedBy === undefined && !endless.some(({ id }) => id === rules.id);
}

/** These tasks never report, so they are no way out of a state. */
export const onlyHolds = (task: TaskRun | undefined): boolean => ['hold', 'applyAura'].includes(builtInId(task));

export function runnersAmong(
  activations: readonly Activation[],
  options: ExploreOptions,
  eventsOfType: EventsOfType,
): Runner[] {
  return activations
    .filter((activation) => shouldEnd(activation, options))
    .map((activation) => {
      const { spec, asc, rules, children, timers } = activation;
      const waits = eventsHandledBy(currentStates(activation)).some(
        (type) => type.endsWith('*') || eventsOfType(type).length > 0,
      );
      return {
        grant: grantKey(spec),
        asc: asc.id,
        ability: rules.id,
        state: whereIs(activation),
        hasFinalState: statesOf(rules).some(({ type, path }) => type === 'final' && path.length === 2),
        deaf:
          !waits &&
          children.every((child) => onlyHolds(taskOf(child) as TaskRun | undefined)) &&
          !timers?.length &&
          !rules.onInputPressed &&
          !rules.onInputReleased,
      };
    });
}

export function stuckFault({ ability, asc, state }: Runner): Fault {
  return {
    kind: 'stuck',
    message: `Ability "${ability}" on ASC "${asc}" is stuck${state && ` in "${state}"`}: only a cancel from outside can end it.`,
  };
}

/** The vertices from which a grant's `mark` can be reached, or from which the search was cut short. */
function leadingTo(vertices: readonly Vertex[], grant: string, mark: 'stepped' | 'ended'): Set<Vertex> {
  const runs = ({ runners }: Vertex): boolean => runners.some((runner) => runner.grant === grant);
  const running = vertices.filter(runs);
  const sources = new Map<Vertex, Vertex[]>(running.map((vertex) => [vertex, []]));
  for (const vertex of running) for (const { to } of vertex.edges ?? []) sources.get(to)?.push(vertex);
  const found = new Set(running.filter(({ edges }) => !edges || edges.some((edge) => edge[mark].has(grant))));
  for (const vertex of found) for (const source of sources.get(vertex)!) found.add(source);
  return found;
}

/** Every place from which an ability cannot end. A chart that has no final state and goes on stepping is not at fault. */
export function findStuck<V extends Vertex>(vertices: readonly V[]): { vertex: V; runner: Runner; atFault: boolean }[] {
  const grants = new Set(vertices.flatMap(({ runners }) => runners.map(({ grant }) => grant)));
  const ways = new Map(
    [...grants].map((grant) => [
      grant,
      { ends: leadingTo(vertices, grant, 'ended'), steps: leadingTo(vertices, grant, 'stepped') },
    ]),
  );
  return vertices.flatMap((vertex) =>
    vertex.runners.flatMap((runner) => {
      const { ends, steps } = ways.get(runner.grant)!;
      return ends.has(vertex) ? [] : { vertex, runner, atFault: runner.hasFinalState || !steps.has(vertex) };
    }),
  );
}
