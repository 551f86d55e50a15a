import { expect, test } from 'vitest';
import { createActor } from 'xstate';
import { getShortestPaths } from 'xstate/graph';
import {
  createWorld,
  defineTargeter,
  defineTask,
  describeAbility,
  parseDefinitions,
  redefine,
  restoreWorld,
} from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { basics, load, play } from './game.js';

const firebolt = (damage = 'rank(80, 120, 160) + 0.6 * source.power', amount = 'values.damage') => `
abilities:
  - id: firebolt
    meta: { description: 'It hits for {damage}.' }
    values: { damage: '${damage}', windUp: 500 }
    cost: { mana: 'rank(50, 55, 60)' }
    cooldown: 8000 * 100 / (100 + source.haste)
    machine:
      initial: aim
      states:
        aim:
          invoke: { src: waitTargetData, input: { targeter: { type: radius, radius: 2 }, confirmation: userConfirmed } }
          on:
            target.valid: { target: windUp, actions: [commit, { type: assign, params: { victims: =event.data } }] }
            target.cancelled: { actions: cancel }
        windUp: { after: { windUp: strike } }
        strike:
          type: final
          entry: { type: applyEffect, params: { effect: hurt, to: =context.victims, setByCaller: { amount: =${amount} } } }
`;

function windUp() {
  const game = play(firebolt());
  game.mage.updateAbility(game.abilities.firebolt!, { level: 2 });
  game.mage.pressInput('firebolt');
  game.mage.confirmInput();
  return game;
}

test('at level 2 the firebolt costs 55, cools down in 6,400 ms, and says and deals 150', () => {
  const { world, mage, abilities, healths } = windUp();
  const { firebolt } = abilities;
  expect([mage.getAttribute('mana'), mage.getCooldown(firebolt!).remaining]).toEqual([145, 6400]);
  expect(describeAbility(mage, firebolt!).text).toBe('It hits for 150.');
  world.tick(499);
  expect(healths()).toEqual([500, 500, 500]);
  world.tick(1);
  expect([healths(), mage.isActive(firebolt!)]).toEqual([[500, 350, 500], false]);
});

test('a cast goes on in a world restored with the file read afresh', () => {
  const save = JSON.parse(JSON.stringify(windUp().world.save()));
  const world = restoreWorld(save, {
    definitions: load([basics, firebolt()]).all,
    avatars: { mage: {}, orc: {}, troll: {} },
  });
  world.tick(500);
  expect(world.getAsc('orc')!.getAttribute('health')).toBe(350);
});

test('reading an unchanged file again restarts no passive, and a changed formula in an action does', () => {
  const passive = (amount: number) => `
abilities:
  - id: burn
    activationPolicy: onSpawn
    machine:
      entry: { if: level > 0, then: { type: applyEffect, params: { effect: hurt, setByCaller: { amount: =${amount} } } } }
      invoke: { src: hold, input: { tags: [State.Burning] } }`;
  const { world, healths } = play(passive(10));
  redefine(world, load([basics, passive(10)]).all);
  expect(healths()[0]).toBe(490);
  redefine(world, load([basics, passive(20)]).all);
  expect(healths()[0]).toBe(470);
});

test.each([
  ['the same file', firebolt(), undefined],
  ['another value', firebolt('1'), /ability "firebolt" differs/],
  ['another formula in an action', firebolt(undefined, 'level'), /ability "firebolt" differs/],
])('a client with %s', (_, yaml, refusal) => {
  const link = createMemoryLink();
  const server = createWorld({ definitions: load([basics, firebolt()]).all });
  const client = createWorld({ definitions: load([basics, yaml]).all, role: 'client' });
  serve(server).accept(link.server);
  const connection = connect(client, link.client, { onClose() {} });
  for (let step = 0; step < 5; step++) for (const clock of [client, server, link]) clock.tick(10);
  expect(connection.closeReason).toEqual(refusal && expect.stringMatching(refusal));
});

test("a chart as Stately's editor exports it loads as it is", () => {
  const machine = {
    context: {},
    id: 'Charge',
    initial: 'Holding',
    states: {
      Holding: {
        on: { RESET: [{ target: 'Holding', actions: [], reenter: true, meta: {} }] },
        after: { 500: { target: '#Charge.Done', guard: { type: 'canCommit' }, actions: [{ type: 'commit' }] } },
        invoke: { input: {}, src: 'waitCancel', id: 'Charge.Holding:invocation[0]', onDone: { target: 'Done' } },
        entry: { type: 'glow', params: { colour: 'red' } },
        description: '',
        tags: 'busy',
      },
      Done: { type: 'final' },
    },
  };
  const glows: unknown[] = [];
  const { abilities } = parseDefinitions(
    { abilities: [{ id: 'charge', cooldown: 100, machine }] },
    { actions: { glow: (_, params) => glows.push(params) } },
  );
  const asc = createWorld().createAsc();
  asc.tryActivateAbility(asc.giveAbility(abilities.charge!));
  asc.world.tick(500);
  expect([glows, asc.getCooldown(abilities.charge!).remaining]).toEqual([[{ colour: 'red' }], 100]);
});

test('guards, delays, inputs, the context and the output take formulas, and the first step has the trigger as its event', () => {
  const { world, mage, troll, healths } = play(`
abilities:
  - id: avenge
    triggers: [{ tag: Event.Hurt }]
    values: { pause: 100 }
    machine:
      context: { foe: =event.instigator, times: 0 }
      output: { times: =context.times }
      initial: waiting
      entry: { type: assign, params: { amount: =event.magnitude } }
      states:
        waiting: { after: { 'values.pause * 2': striking } }
        striking:
          entry:
            - { type: applyEffect, params: { effect: hurt, to: =context.foe, setByCaller: { amount: =context.amount } } }
            - { type: assign, params: { times: =context.times + 1 } }
          invoke:
            src: waitDelay
            input: { ms: =values.pause * context.times }
            onDone: [{ guard: =context.foe.health > 486, target: waiting }, done]
        done: { type: final }
`);
  const ends: unknown[] = [];
  mage.on('ability.ended', ({ output }) => ends.push([world.now, output]));
  mage.sendGameplayEvent('Event.Hurt', { instigator: troll, magnitude: 7 });
  world.tick(1000);
  expect([healths(), ends]).toEqual([[500, 500, 486], [[700, { times: 2 }]]]);
});

test('a branch sees what was assigned before it, and a failed commit skips the rest', () => {
  const { mage, healths } = play(`
abilities:
  - id: gamble
    cost: { mana: 150 }
    machine:
      entry:
        - if: level == 1
          then:
            - { type: assign, params: { stake: 3 } }
            - { if: context.stake > 2, then: [commitCost, commitCost], else: cancel }
        - { type: applyEffect, params: { effect: hurt, setByCaller: { amount: 1 } } }
`);
  mage.pressInput('gamble');
  expect([healths()[0], mage.getAttribute('mana'), mage.getAbilityInstances()]).toEqual([500, 50, []]);
});

test('a chart raises and emits events, and spawns and stops tasks', () => {
  const { world, mage } = play(`
abilities:
  - id: glow
    machine:
      entry:
        - { type: spawnChild, params: { src: hold, id: light, input: { tags: [State.Lit] } } }
        - { type: xstate.raise, params: { event: dim, delay: =level * 100 } }
      on:
        dim: { actions: [{ type: stopChild, params: { id: light } }, { type: emit, params: { event: { type: dark, at: =level } } }] }
`);
  mage.pressInput('glow');
  const emitted: unknown[] = [];
  mage.getAbilityInstances()[0]!.actor!.on('*', (event) => emitted.push(event));
  world.tick(99);
  expect(mage.hasTag('State.Lit')).toBe(true);
  world.tick(1);
  expect([mage.hasTag('State.Lit'), emitted]).toEqual([false, [{ type: 'dark', at: 1 }]]);
});

test("code supplies tasks, targeters, guards and actions by name, and they come before the library's", () => {
  const heard: unknown[] = [];
  const farthest = defineTargeter<{ id: string }>({
    id: 'farthest',
    produce: ({ params }) => [{ kind: 'actors', ids: [params.id] }],
  });
  const { mage, healths, all } = play(
    `
abilities:
  - id: snipe
    machine:
      initial: ready
      states:
        ready: { invoke: { src: echo, input: { word: =level + 1 }, onDone: { guard: { type: equals, params: =level * 2 }, target: aim } } }
        aim:
          invoke: { src: waitTargetData, input: { targeter: { type: farthest, id: "=level ? 'troll' : 'orc'" } } }
          on:
            target.valid:
              actions:
                - { type: applyEffect, params: { effect: hurt, to: =event.data, setByCaller: { amount: 5 } } }
                - { type: destroy, params: { mana: =source.mana } }
`,
    {
      tasks: {
        echo: defineTask<{ word: number }, number>({ id: 'echo', start: (task) => task.finish(task.input.word) }),
      },
      targeters: { farthest },
      guards: { equals: ({ event }: any, wanted) => event.output === wanted },
      actions: { destroy: ({ context }: any, params) => heard.push(context.ability.asc.id, params) },
    },
  );
  mage.pressInput('snipe');
  expect([healths(), heard, all.includes(farthest)]).toEqual([[500, 500, 495], ['mage', { mana: 200 }], true]);
});

test('xstate/graph walks a chart from data, which has no ability there', () => {
  const { machine } = load(`
abilities:
  - id: door
    machine:
      context: { by: =source }
      initial: shut
      states:
        shut: { on: { knock: { guard: =source.mana > 5, target: open, actions: [commit, { if: level, then: end }] } } }
        open: { type: final }
`).abilities.door as any;
  expect(createActor(machine).start().getSnapshot().value).toBe('shut');
  expect(getShortestPaths(machine).map(({ state }) => state.value)).toEqual(['shut', 'open']);
});
