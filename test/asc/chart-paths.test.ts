import { expect, test } from 'vitest';
import { getShortestPaths } from 'xstate/graph';
import { radius, setupAbility, waitDelay, waitTargetData } from 'xstate-abilities';

const chart = setupAbility({ actors: { waitDelay, waitTargetData } }).createMachine({
  initial: 'aiming',
  states: {
    aiming: {
      invoke: { src: 'waitTargetData', input: { targeter: radius({ radius: 5 }), confirmation: 'userConfirmed' } },
      on: {
        'target.valid': [{ guard: 'canCommit', target: 'casting', actions: 'commit' }, { target: 'broke' }],
        'target.cancelled': { target: 'fizzled', actions: 'cancel' },
      },
    },
    casting: {
      entry: ['commitCost', 'commitCooldown'],
      invoke: {
        id: 'windUp',
        src: 'waitDelay',
        input: { ms: 500 },
        onDone: { guard: 'canCommitCost', target: 'recovering' },
      },
    },
    recovering: { after: { 200: 'done' } },
    broke: {},
    fizzled: {},
    done: { type: 'final', entry: 'end' },
  },
});

test("xstate/graph walks an ability's chart alone: the supplied guards pass, and no task starts", () => {
  const paths = getShortestPaths(chart, { limit: 100 });
  const stepsTo = Object.fromEntries(
    paths.map(({ state, steps }) => [state.value, steps.slice(1).map(({ event }) => event.type)]),
  );
  expect(stepsTo).toEqual({
    aiming: [],
    fizzled: ['target.cancelled'],
    casting: ['target.valid'],
    recovering: ['target.valid', 'xstate.done.actor.windUp'],
    done: ['target.valid', 'xstate.done.actor.windUp', expect.stringMatching(/^xstate\.after\.200/)],
  });
});
