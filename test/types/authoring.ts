// Compiled by authoring.test.ts, and never run.
import {
  and,
  assign,
  emit,
  enqueueActions,
  fromCallback,
  not,
  raise,
  sendTo,
  spawnChild,
  stateIn,
  stopChild,
} from 'xstate';
import {
  createWorld,
  defineAbility,
  setupAbility,
  waitDelay,
  waitInputRelease,
  waitTargetData,
  type TargetData,
} from 'xstate-abilities';

const charts = setupAbility({
  context: { hits: 0, targets: [] as TargetData },
  types: { events: {} as { type: 'combo'; power: number }, emitted: {} as { type: 'swing' } },
  actors: { waitDelay, waitInputRelease, waitTargetData, ear: fromCallback(() => {}) },
  actions: {
    count: assign({ hits: ({ context }) => context.hits + context.ability.level }),
    hurt: ({ context }, params: { amount: number }) => context.ability.asc.setBaseAttribute('health', params.amount),
  },
  guards: {
    fresh: ({ context }) => context.hits === 0,
    over: ({ context }, params: { hits: number }) => context.hits > params.hits,
  },
  delays: { windUp: ({ context }) => 100 * context.ability.level, recovery: 50 },
});

const machine = charts.createMachine({
  entry: [
    'commit',
    'count',
    { type: 'hurt', params: { amount: 1 } },
    spawnChild('waitDelay', { id: 'fuse', input: { ms: 5 } }),
  ],
  initial: 'a',
  states: {
    a: {
      tags: ['busy'],
      entry: [
        raise({ type: 'combo', power: 1 }, { delay: 'recovery' }),
        emit({ type: 'swing' }),
        sendTo('ear', { type: 'hello' }),
      ],
      invoke: [
        { src: 'waitDelay', input: ({ context }) => ({ ms: context.hits }), onDone: 'b' },
        { src: 'waitInputRelease' },
        { src: 'ear', id: 'ear' },
      ],
      after: { windUp: { guard: and(['canCommit', not('fresh'), stateIn('a')]), target: 'b' } },
      on: {
        combo: { guard: { type: 'over', params: { hits: 2 } }, actions: assign({ hits: ({ event }) => event.power }) },
        'target.*': { actions: stopChild('fuse') },
      },
    },
    b: { entry: enqueueActions(({ enqueue, check }) => enqueue(check('canCommitCost') ? 'commitCost' : 'cancel')) },
  },
  output: ({ context }) => context.hits,
});
const ability = defineAbility({ id: 'a', machine: machine.provide({ delays: { recovery: 10 } }) });

setupAbility({ context: ({ input }) => ({ left: input.ability.level }) }).createMachine({
  entry: assign({ left: ({ context }) => context.left - 1 }),
});
setupAbility({
  context: { shots: 0 },
  actions: {
    fire: enqueueActions(
      ({ enqueue, context }) => (enqueue('commitCost'), enqueue.assign({ shots: context.shots + 1 })),
    ),
  },
  guards: { broke: not('canCommitCost') },
}).createMachine({ entry: 'fire', always: { guard: 'broke', actions: 'end' } });
setupAbility({
  actors: { waitTargetData },
  context: { targets: [] as TargetData },
  actions: { keep: assign({ targets: ({ event }) => (event.type === 'target.valid' ? event.data : []) }) },
});
setupAbility({ actions: { note: ({ context }) => void context.ability.level } }).createMachine({
  entry: 'note',
  after: { 5: { actions: 'end' } },
});

// @ts-expect-error A misspelt guard.
charts.createMachine({ always: { guard: 'canComit' } });
// @ts-expect-error A misspelt action.
charts.createMachine({ entry: 'comit' });
// @ts-expect-error A misspelt action, with none of the game's own.
setupAbility().createMachine({ entry: 'comit' });
// @ts-expect-error A misspelt event.
charts.createMachine({ on: { 'target.vaild': {} } });
// @ts-expect-error The lifecycle's own event.
charts.createMachine({ on: { '@ability.end': {} } });
// @ts-expect-error A misspelt delay.
charts.createMachine({ after: { windup: {} } });
// @ts-expect-error A task that is not among the actors.
charts.createMachine({ invoke: { src: 'waitDelai' } });
// @ts-expect-error A wrong task input.
charts.createMachine({ invoke: { src: 'waitDelay', input: { seconds: 1 } } });
// @ts-expect-error A missing task input.
charts.createMachine({ invoke: { src: 'waitDelay' } });
// @ts-expect-error Missing parameters.
charts.createMachine({ entry: 'hurt' });
// @ts-expect-error A wrong context value.
charts.createMachine({ entry: assign({ hits: 'many' }) });
// @ts-expect-error An unknown option.
defineAbility({ id: 'a', coolDown: 5 });

const asc = createWorld().createAsc();
asc.actor.send({ type: 'tryActivateAbility', ability });
// @ts-expect-error A misspelt command.
asc.actor.send({ type: 'presInput', inputId: 1 });
// @ts-expect-error A command without its argument.
asc.actor.send({ type: 'pressInput' });
// @ts-expect-error A field of another event.
asc.on('ability.activated', (event) => event.cancelled);
