import { expect, test } from 'vitest';
import { defineAbility, setupAbility, waitInputPress, waitInputRelease } from 'xstate-abilities';
import { createDuo, storyOf, valuesOf } from './duo.js';

const chart = setupAbility({ actors: { waitInputPress, waitInputRelease } });

test.each([true, false])('a request says whether its input is held (held: %s)', (held) => {
  const hold = defineAbility({
    id: 'hold',
    machine: chart.createMachine({ invoke: { src: 'waitInputRelease' } }),
  });
  const { hero, mine, run } = createDuo([hold]);
  if (held) mine.pressInput('hold');
  else mine.tryActivateAbility(hold);
  run(200);
  expect([hero.isActive(hold), hero.getAbilities()[0]!.inputPressed]).toEqual([true, held]);
});

test.each(['localPredicted', 'serverInitiated'] as const)(
  'the event of a %s ability reaches both sides',
  (netExecution) => {
    const seen: unknown[] = [];
    const answer = defineAbility({
      id: 'answer',
      netExecution,
      triggers: [{ tag: 'Event.Call' }],
      activate: ({ event }) => void seen.push([event!.tag, event!.magnitude, event!.target?.id, event!.data]),
    });
    const { hero, mine, run } = createDuo([answer]);
    const caller = netExecution === 'localPredicted' ? mine : hero;
    caller.sendGameplayEvent('Event.Call.Loud', { magnitude: 3, target: 'orc', data: { word: 'hey' } });
    run(300);
    expect(seen).toEqual(Array(2).fill(['Event.Call.Loud', 3, 'orc', { word: 'hey' }]));
  },
);

test('a client that spends each charge the moment it is back is never rejected, with jitter', () => {
  const hop = defineAbility({
    id: 'hop',
    charges: { max: 2, recharge: 500 },
    activate: (ability) => ability.commit(),
  });
  const { hero, mine, run } = createDuo([hop], { link: { jitter: 60, seed: 3 } });
  const story = storyOf(hero);
  for (let time = 0; time < 10_250; time += 10) {
    if (mine.getCharges(hop).count > 0) mine.tryActivateAbility(hop);
    run(10);
  }
  run(200);
  expect(story).toEqual(Array(22).fill(['hop activated', 'hop ended']).flat());
});

test("an event that no task took is dropped at the ability's end, and its key is answered", () => {
  const late = defineAbility({
    id: 'late',
    machine: chart.createMachine({
      initial: 'choosing',
      states: {
        choosing: {
          always: [{ guard: ({ context }) => context.ability.asc.hasTag('State.Deaf'), target: 'deaf' }, 'listening'],
        },
        deaf: {},
        listening: { invoke: { src: 'waitInputPress', onDone: { actions: 'end' } } },
      },
    }),
  });
  const { hero, mine, player, run } = createDuo([late]);
  hero.addTag('State.Deaf');
  mine.tryActivateAbility(late);
  mine.pressInput('late');
  run(300);
  expect([player.connection.openKeys, hero.isActive(late)]).toEqual([0, false]);
  hero.removeTag('State.Deaf');
  mine.tryActivateAbility(late);
  run(300);
  expect(hero.isActive(late)).toBe(true);
});

test.each([
  ['never reached the server stays undone', 0, [90, 100]],
  ['the server had taken comes back once', 80, [90, 100, 90]],
])('after a reconnect, an unanswered cast that %s', (_, wait, expected) => {
  const cast = defineAbility({ id: 'cast', cost: { mana: 10 }, activate: (ability) => ability.commit() });
  const { hero, mine, player, join, run } = createDuo([cast]);
  const mana = valuesOf(mine, 'mana');
  mine.tryActivateAbility(cast);
  run(wait);
  player.link.disconnect();
  const again = join(['hero'], { world: player.world });
  run(500);
  expect([mana, hero.getAttribute('mana'), again.connection.openKeys]).toEqual([expected, expected.at(-1), 0]);
});
