import type { MontageOutcome } from '../../api/asc-events.js';
import type { TaskLogic } from '../../api/task-types.js';
import { sendGameplayEvent } from '../../asc/grants/gameplay-event.js';
import { startMontage, stopMontage, type PlayingMontage } from '../../asc/state/montage.js';
import { fail, positive, text } from '../../validation/checks.js';
import { didYouMean } from '../../validation/suggest.js';
import { createTask, taskInput } from '../define-task.js';
import type { TaskRun } from '../task-run.js';
import { checkTags, type Sent } from './create-wait.js';
import { montage, timelineOf, type Montage } from './montage-timeline.js';

interface Input {
  readonly montage: Montage;
  /** Multiplies the montage's own rate. Default 1. */
  readonly rate?: number;
  /** Plays this section alone. Default: the whole montage. */
  readonly section?: string;
}

type Event =
  Sent<'montage.blendOut'> | Sent<'montage.completed'> | Sent<'montage.interrupted'> | Sent<'montage.cancelled'>;

interface State {
  /** The id of the ASC's record of it. */
  readonly id: number;
  /** How many marks of the timeline are behind it. */
  passed: number;
  blendingOut: boolean;
}

type Run = TaskRun<Input, void, State, Event>;

const rateOf = ({ montage, rate = 1 }: Input): number => rate * (montage.rate ?? 1);

/** The ASC's record, while it is this task's. A start that failed has left no state. */
function playing({ activation: { asc }, state }: Run): PlayingMontage | undefined {
  return state && asc.montage?.id === state.id ? asc.montage : undefined;
}

function conclude(task: Run, outcome: MontageOutcome): void {
  stopMontage(task.activation.asc, playing(task), outcome);
  task.send({ type: `montage.${outcome}` });
  if (outcome === 'completed') task.finish();
  else task.end();
}

function awaitNextMark(task: Run): void {
  const { start, marks } = timelineOf(task.input.montage, task.input.section);
  task.setTimerFromStart((marks[task.state.passed]!.at - start) / rateOf(task.input));
}

function start(task: Run): void {
  const { montage, section } = task.input;
  const sections = Object.keys(montage.sections ?? {});
  if (section !== undefined && !sections.includes(section))
    fail(
      task.label,
      `input.section "${section}" is not a section of the montage "${montage.id}".${didYouMean(section, sections)}`,
    );
  checkTags(task, 'montage.notifies', montage.notifies?.map(({ tag }) => tag) ?? []);
  const info = {
    montage: montage.id,
    rate: positive(rateOf(task.input), task.label, "input.rate times the montage's"),
    position: timelineOf(montage, section).start,
    startedAt: task.world.now,
    section,
  };
  const { id } = startMontage(task.activation.asc, info, () => conclude(task, 'interrupted'));
  task.state = { id, passed: 0, blendingOut: false };
  awaitNextMark(task);
}

function passMark(task: Run): void {
  const { input, state } = task;
  // On a client, the server's state can stop the montage without telling this task.
  if (!playing(task)) return conclude(task, 'interrupted');
  const mark = timelineOf(input.montage, input.section).marks[state.passed++]!;
  if ('outcome' in mark && mark.outcome === 'completed') return conclude(task, 'completed');
  awaitNextMark(task);
  if ('tag' in mark) {
    const { at: _at, tag, ...payload } = mark;
    sendGameplayEvent(task.activation.asc, tag, { ...payload, instigator: task.asc });
  } else {
    state.blendingOut = true;
    task.send({ type: 'montage.blendOut' });
  }
}

/**
 * Plays a montage on the world's clock, and interrupts the one that the ASC was playing. It sends `montage.blendOut`,
 * then `montage.completed`, and finishes; or it sends `montage.interrupted` or, cancelled by name, `montage.cancelled`,
 * and ends. The montage stops with the task.
 *
 * @example
 * invoke: { src: 'playMontageAndWait', input: { montage: { id: 'slash', length: 1200 } }, onDone: 'done' },
 * on: { 'montage.interrupted': { actions: 'cancel' } },
 */
export const playMontageAndWait: TaskLogic<Input, void, Event> = /* @__PURE__ */ createTask<Input, void, State, Event>({
  id: 'playMontageAndWait',
  input: /* @__PURE__ */ taskInput({ montage, rate: positive, section: text }, 'montage'),
  start,
  resume(task) {
    const record = playing(task);
    if (record) record.onInterrupted = () => conclude(task, 'interrupted');
  },
  timer: passMark,
  cancel: (task) => conclude(task, 'cancelled'),
  stop(task) {
    // A montage that is stopped during its blend-out counts as completed, unless its ability was cancelled.
    const completed = task.state?.blendingOut && !task.activation.outcome?.cancelled;
    stopMontage(task.activation.asc, playing(task), completed ? 'completed' : 'cancelled');
  },
});
