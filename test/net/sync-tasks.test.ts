// The contract of every task, for the two that wait only when there is another side.
import { describe, expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  restoreWorld,
  setupAbility,
  waitNetSync,
  waitServerConfirm,
} from 'xstate-abilities';
import { endings, held, nothing } from '../tasks/endings.js';
import { createDuo, storyOf, vitals } from './duo.js';

function tester(src: 'waitNetSync' | 'waitServerConfirm', input: object = {}) {
  const log: string[] = [];
  const ability = defineAbility({
    id: 'tester',
    machine: setupAbility({
      types: { events: {} as { type: 'leave' } },
      actors: { waitNetSync, waitServerConfirm },
    }).createMachine({
      initial: 'waiting',
      states: {
        waiting: {
          invoke: {
            id: 'it',
            src,
            input: input as never,
            onDone: { target: 'after', actions: ({ context }) => void log.push(context.ability.asc.world.role) },
          },
          on: { leave: 'after' },
        },
        after: {},
      },
    }),
  });
  return { ability, log };
}

describe.each(['waitNetSync', 'waitServerConfirm'] as const)('%s', (src) => {
  test('finishes at once with no other side', () => {
    const { ability, log } = tester(src);
    const world = createWorld();
    const hero = world.createAsc();
    hero.tryActivateAbility(hero.giveAbility(ability));
    expect([log, held(world)]).toEqual([['authority'], nothing]);
  });

  test('finishes once on each side, then holds nothing', () => {
    const { ability, log } = tester(src);
    const { world, mine, player, run } = createDuo([ability]);
    mine.tryActivateAbility(ability);
    expect(held(player.world).tasks).toBe(1);
    run(500);
    expect([log.sort(), held(world), held(player.world)]).toEqual([['authority', 'client'], nothing, nothing]);
  });

  test('cancels its ability for wrong input, and names the ability, the task and the field', () => {
    const { ability, log } = tester(src, { wait: 'nobody' });
    const errors: string[] = [];
    const world = createWorld({ onError: (error) => errors.push((error as Error).message) });
    const hero = world.createAsc();
    hero.tryActivateAbility(hero.giveAbility(ability));
    expect(errors).toEqual([expect.stringMatching(new RegExp(`^Ability "tester", task "${src}".*wait`))]);
    expect([log, hero.isActive(ability), held(world)]).toEqual([[], false, nothing]);
  });

  test.each(Object.keys(endings))('stops once, sends nothing more and holds nothing when %s', (ending) => {
    const { ability, log } = tester(src);
    const { world, mine, player, run } = createDuo([ability], { step: 50 });
    mine.tryActivateAbility(ability);
    const [running] = mine.getAbilityInstances(ability);
    let stops = 0;
    running!.actor!.getSnapshot().children.it.subscribe({ complete: () => stops++ });
    endings[ending]!(running!);
    expect(held(player.world)).toEqual(nothing);
    run(6000);
    expect([stops, log.includes('client'), held(world), player.connection.openKeys]).toEqual([1, false, nothing, 0]);
  });

  test('is cancelled with its ability when the connection is lost', () => {
    const { ability, log } = tester(src);
    const { mine, player } = createDuo([ability]);
    const story = storyOf(mine);
    const before = held(player.world);
    mine.tryActivateAbility(ability);
    player.link.disconnect();
    expect([story, log, held(player.world)]).toEqual([
      ['tester activated', 'tester cancelled', 'tester failed: network'],
      [],
      before,
    ]);
  });
});

test('a waitNetSync that was saved on the server finishes in the restored world, which has no client', () => {
  const { ability, log } = tester('waitNetSync');
  const { world, mine, run } = createDuo([ability]);
  mine.tryActivateAbility(ability);
  run(80);
  const restored = restoreWorld(JSON.parse(JSON.stringify(world.save())), { definitions: [vitals, ability] });
  expect([log, held(restored).tasks]).toEqual([[], 1]);
  restored.tick(0);
  expect([log, held(restored)]).toEqual([['authority'], nothing]);
});

test.each([
  ['server', [['client'], ['client', 'authority'], ['client', 'authority']]],
  ['client', [[], ['authority'], ['authority', 'client']]],
  ['both', [[], [], ['client']]],
])('with wait: %s, those that have gone on at once, after one trip and after two are %j', (wait, expected) => {
  const { ability, log } = tester('waitNetSync', { wait });
  const { mine, run } = createDuo([ability], { step: 10 });
  mine.tryActivateAbility(ability);
  expect([0, 80, 60].map((ms) => (run(ms), [...log]))).toEqual(expected);
});

test.each([
  ['waitNetSync', { wait: 'client' }],
  ['waitServerConfirm', {}],
] as const)("after %s with %j, a client's commit passes though the server's payment has arrived", (src, input) => {
  const commits: boolean[] = [];
  const machine = setupAbility({ actors: { waitNetSync, waitServerConfirm } }).createMachine({
    initial: 'waiting',
    states: {
      waiting: { invoke: { src, input: input as never, onDone: 'windingUp' } },
      windingUp: { after: { 200: { actions: ({ context }) => void commits.push(context.ability.commit()) } } },
    },
  });
  const ability = defineAbility({ id: 'smite', machine, cost: { mana: 60 } });
  const { mine, run } = createDuo([ability]);
  mine.tryActivateAbility(ability);
  run(1000);
  expect([commits, mine.getAttribute('mana')]).toEqual([[true, true], 40]);
});
