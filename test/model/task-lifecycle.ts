import { deepStrictEqual } from 'node:assert';
import type { AnyActorLogic, AnyActorRef, AnyEventObject } from 'xstate';
import { createMachine } from 'xstate';
import { defineAbility, defineTask, type AscOptions, type Task } from 'xstate-abilities';
import { taskLifecycle } from '../../src/machines/task-lifecycle.js';
import { stepChart, type Inspector } from './chart-model.js';
import { walk, type Model, type Say } from './paths.js';
import { createStage } from './stage.js';

export interface TaskTrial {
  logic: AnyActorLogic;
  /** Each path gets an ASC with these, and an avatar at the origin. */
  attributes?: AscOptions['attributes'];
  /** Returns an input with which the task waits, and the way to make it finish by itself. */
  prepare(stage: ReturnType<typeof createStage>, say: Say): { input: object; finish?(): unknown };
  /** The chart's actions that can be heard. `sendOutput` is heard as the ability's `onDone`. */
  audible: string[];
  /** Whether it finishes as it starts. */
  atOnce?: boolean;
  /** Whether it never finishes by itself, so that `finish` must change nothing. */
  endless?: boolean;
}

function modelOf({ audible, atOnce, endless }: TaskTrial, inspect?: Inspector): Model<{ value: string }> {
  const on = (event: AnyEventObject) => (state: { value: string }, say: Say) => {
    const actions = stepChart(taskLifecycle, state, event, inspect);
    actions.filter((action) => audible.includes(action)).forEach(say);
  };
  const end = on({ type: 'end' });
  // Until the chart enters the task's state there is no task for a name, a state or an ability to end.
  const endIfStarted = (state: { value: string }, say: Say) => void (state.value === 'active' && end(state, say));
  return {
    initial: { value: 'awaitingActivation' },
    moves: {
      activate(state, say) {
        on({ type: 'activate' })(state, say);
        if (atOnce) on({ type: 'finish' })(state, say);
      },
      confirm: on({ type: 'confirm', endTask: false }),
      confirmAndEnd: on({ type: 'confirm', endTask: true }),
      finish: endless ? () => {} : on({ type: 'finish' }),
      cancelByName: on({ type: 'cancel' }),
      endByName: endIfStarted,
      leaveState: endIfStarted,
      endAbility: end,
      cancelAbility: end,
      cancelWhileEntering: end,
    },
    inert: atOnce
      ? ['confirm', 'confirmAndEnd', 'finish', 'cancelByName', 'endByName', 'leaveState']
      : audible.includes('confirm')
        ? []
        : ['confirm', ...(endless ? ['finish'] : [])],
    view: ({ value }) => ({ running: value === 'active', tasks: value === 'active' ? 1 : 0 }),
  };
}

/** Holds a task, invoked by a real ability, to the task lifecycle chart. */
export function walkTaskLifecycle(trial: TaskTrial, inspect?: Inspector) {
  let current: { input: object; say: Say };
  const host = defineAbility({
    id: 'host',
    machine: createMachine({
      initial: 'before',
      on: { interrupt: { actions: 'cancel' } },
      states: {
        before: { on: { enter: 'waiting', interrupt: { target: 'waiting', actions: 'cancel' } } },
        waiting: {
          invoke: {
            id: 'task',
            src: trial.logic,
            input: () => ({ ...current.input, name: 'named' }),
            onDone: { actions: () => current.say('sendOutput') },
          },
          on: { leave: 'after' },
        },
        after: {},
      },
    }),
  });

  return walk(modelOf(trial, inspect), (say) => {
    const stage = createStage(
      { attributes: trial.attributes, avatar: { position: { x: 0, y: 0 } } },
      { spatial: { spawn: () => 'trap' } },
    );
    const { world, asc } = stage;
    const { input, finish } = trial.prepare(stage, say);
    const { listeners } = world.stats();
    current = { input, say };
    asc.giveAbility(host, { inputId: 'button' });
    asc.tryActivateAbility(host);
    const ability = asc.getAbilityInstances(host)[0]!;
    const send = (type: string) => () => ability.actor!.send({ type });
    let task: AnyActorRef | undefined;
    return {
      moves: {
        activate() {
          send('enter')();
          task ??= ability.actor!.getSnapshot().children.task;
        },
        confirm: () => ability.confirmTaskByInstanceName('named', false),
        confirmAndEnd: () => ability.confirmTaskByInstanceName('named', true),
        // What finishes a task may change the world for good, and a task that started afterwards would not wait.
        finish: () => task && finish?.(),
        cancelByName: () => (ability.cancelTaskByInstanceName('named'), world.tick(0)),
        endByName: () => (ability.endTaskByInstanceName('named'), world.tick(0)),
        leaveState: send('leave'),
        endAbility: () => ability.end(),
        cancelAbility: () => asc.cancelAbility(host),
        cancelWhileEntering: send('interrupt'),
      },
      view: () => ({ running: task?.getSnapshot().status === 'active', tasks: world.stats().tasks }),
      finish() {
        stage.finish();
        deepStrictEqual({ listeners: world.stats().listeners }, { listeners });
      },
    };
  });
}

/** A game's own task, whose every hook can be heard. */
export function probeTrial(): TaskTrial {
  let say: Say;
  let started: Task | undefined;
  return {
    logic: defineTask({
      id: 'probe',
      start(task) {
        started = task;
        task.setTimer(1000);
        task.on(task.asc, 'tag.changed', () => {});
        say('start');
      },
      stop: () => say('stop'),
      confirm: () => say('confirm'),
      cancel: () => say('cancel'),
    }),
    prepare(_, given) {
      say = given;
      return { input: {}, finish: () => started!.finish() };
    },
    audible: ['start', 'stop', 'confirm', 'cancel', 'sendOutput'],
  };
}
