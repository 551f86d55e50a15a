// What could still come of a running cast. A search that a limit has cut short calls a cast stuck only if nothing could.
import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import type { Activation } from '../../asc/state/activation.js';
import { toMicros, toMillis } from '../../kernel/timer.js';
import { LIFECYCLE_PREFIX } from '../../machines/ability-lifecycle.js';
import { nameMatches } from '../../tags/tag-name.js';
import { builtInId, type TaskRun } from '../../tasks/task-run.js';
import type { WorldState } from '../../world/world-state.js';
import { currentStates, eventsHandledBy } from '../charts.js';
import { onlyHolds } from '../stuck.js';

/** Tasks that report after a wait or a single move, if they ever do. */
const PROMPT = /^(repeat|playMontage.*|wait(Delay|Input.*|Confirm.*|Cancel|TargetData))$/;
/** Tasks that wait for one thing to happen elsewhere. None waits for input or for a build-up. */
const PASSIVE = /^wait(GameplayEvent|GameplayTag(Added|Removed)|EffectRemoved|AbilityEnd)$/;

/** The longest that the search waits for a timer that is known to be coming, in milliseconds. */
export const LONGEST_WAIT = 3_600_000;

const tasksOf = ({ tasks }: Activation): TaskRun[] => tasks as TaskRun[];

/** The transitions of the game's chart that the cast could take now, those of its root included. */
function transitionsOf(activation: Activation): AnyTransitionDefinition[] {
  return currentStates(activation)
    .filter(({ path }) => path.length > 0)
    .flatMap((node) => [...[...node.transitions.values()].flat(), ...(node.always ?? [])])
    .filter(({ eventType }) => !eventType.startsWith(LIFECYCLE_PREFIX));
}

const hasActions = ({ config, states }: AnyStateNode): boolean =>
  [config.entry ?? [], config.exit ?? []].flat().length > 0 || Object.values(states).some(hasActions);

/** An action that runs again and again may count its turns, and end the cast or raise an event at the last. */
function mayCount({ actions, target = [] }: AnyTransitionDefinition): boolean {
  const isEnd = target.some(({ type, path }) => type === 'final' && path.length === 2);
  return !isEnd && (actions.length > 0 || target.some(hasActions));
}

function isPrompt(task: TaskRun): boolean {
  const { tag, asc, confirmation } = task.input as { tag: string; asc?: unknown; confirmation?: string };
  // A tag that the cast itself owns will never go. Anything might take away another.
  if (builtInId(task) === 'waitGameplayTagRemoved')
    return !asc && task.activation.ownedTags.some(({ name }) => nameMatches(name, tag));
  // A custom aim is confirmed by the game's own code, which is no move.
  return (onlyHolds(task) || PROMPT.test(builtInId(task))) && !confirmation?.startsWith('custom');
}

/** Whether it has no children but tasks, and those all pass the test. */
const allTasks = (activation: Activation, passes: (task: TaskRun) => boolean): boolean =>
  activation.children.length === activation.tasks.length && tasksOf(activation).every(passes);

/** Whether what it does next cannot depend on something that builds up over more steps than a search makes. */
export function isPlain(activation: Activation): boolean {
  return (
    transitionsOf(activation).every((each) => !each.guard && !mayCount(each)) &&
    !eventsHandledBy(currentStates(activation)).some((type) => type.endsWith('*')) &&
    allTasks(activation, isPrompt)
  );
}

/** Whether it waits for something to happen elsewhere, with no timer, and no guard that something could build up to. */
export function onlyWaits(activation: Activation): boolean {
  return (
    !activation.timers?.length &&
    allTasks(activation, (task) => PASSIVE.test(builtInId(task)) || onlyHolds(task)) &&
    transitionsOf(activation).every(({ guard }) => !guard)
  );
}

/**
 * The milliseconds until the last timer that could move a cast on: one of its own, the last turn of a `repeat` that counts
 * them, or any in the world if it waits for something to happen elsewhere.
 */
export function timeLeft(activation: Activation): number {
  const { clock } = activation.world as WorldState;
  const chartEnds = (activation.timers ?? []).map(({ timer }) => timer.at);
  const taskEnds = tasksOf(activation).flatMap((task) => {
    const id = builtInId(task);
    const { interval, count } = (id === 'repeat' ? task.input : {}) as { interval?: number; count?: number };
    if (count) return task.startedAt + toMicros(interval! * count);
    if (!PASSIVE.test(id)) return (task.timers ?? []).map(({ at }) => at);
    // Hours away, only the end of an effect is likely to be what it waits for.
    const limit = id.endsWith('Removed') ? Infinity : clock.now + toMicros(LONGEST_WAIT);
    return clock.heap.map(({ at }) => at).filter((at) => at <= limit);
  });
  const last = [...chartEnds, ...taskEnds].reduce((a, b) => Math.max(a, b), clock.now);
  return Math.ceil(toMillis(last - clock.now));
}
