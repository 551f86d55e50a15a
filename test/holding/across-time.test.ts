import { describe, expect, test } from 'vitest';
import {
  applyAura,
  createWorld,
  defineAbility,
  defineAbilitySet,
  defineEffect,
  hold,
  record,
  redefine,
  replay,
  setupAbility,
  waitInputPress,
  type AbilityConfig,
  type EffectConfig,
} from 'xstate-abilities';
import { explore } from 'xstate-abilities/testing';
import { play, stats } from './three-ways.js';

const armour = (magnitude: number, more?: Partial<EffectConfig>) =>
  defineEffect({
    id: 'plating',
    duration: 'infinite',
    stacking: { by: 'target', limit: 1 },
    modifiers: [{ attribute: 'armour', op: 'add', magnitude }],
    ...more,
  });
const plating = armour(5);
const chart = (on: object) =>
  setupAbility({ actors: { hold, applyAura, waitInputPress } }).createMachine({
    entry: 'commit',
    initial: 'on',
    states: { on, off: { type: 'final' } },
  } as never);
const holding = [
  { src: 'hold', input: { tags: ['Rallying'], effect: plating } },
  { src: 'applyAura', input: { effect: plating, radius: 3, linger: 200 } },
];
const rallyWith = (more?: Partial<AbilityConfig>) =>
  defineAbility({
    id: 'rally',
    cooldown: 300,
    cooldownStarts: 'end',
    machine: chart({
      invoke: [...holding, { src: 'waitInputPress', input: { timeout: 400 }, onDone: 'off' }],
      on: { 'input.timedOut': 'off' },
    }),
    ...more,
  });
const rally = rallyWith();

test('a recording of holds, buffered presses and recharges replays the same', () => {
  const dash = defineAbility({ id: 'dash', charges: { max: 2, recharge: 900 }, activate: (it) => void it.commit() });
  const { asc, run, move } = play('alone', [plating, rally, dash]);
  const { world } = asc();
  const recorder = record(world);
  for (let turn = 0; turn < 12; turn++) {
    asc().pressInput('dash');
    if (turn % 3 === 0) asc().pressInputTag('Input.rally', { buffer: 350 });
    if (turn % 4 === 1) {
      asc().pressInput('dash', { buffer: 500 });
      asc().adjustRecharge(dash, -300);
    }
    move('orc', turn % 2 ? 9 : 2);
    run(170);
  }
  const recording = JSON.parse(JSON.stringify(recorder.stop()));
  const player = replay(recording, { definitions: [stats, plating, rally, dash], avatars: () => ({}) });
  for (let at = 0; at < world.now; at += 77) player.seek(at);
  player.seek(world.now);
  expect([player.divergence, player.world.save()]).toEqual([undefined, world.save()]);
});

describe('after redefine', () => {
  test('what is held has its new numbers and tag names, and still goes at the end', () => {
    const { asc, run } = play('alone', [plating, rally], { orc: 2, late: 9 });
    const armours = () => ['hero', 'orc', 'late'].map((id) => asc(id).getAttribute('armour'));
    asc().pressInput('rally');
    redefine(asc().world, [armour(8)], { renames: { tags: { Rallying: 'Inspiring' } } });
    asc().world.spatial.move(asc('late'), { x: 1, y: 0 });
    run(100);
    expect([armours(), asc().getTags().names]).toEqual([[8, 8, 8], ['Inspiring']]);
    asc().pressInput('rally');
    expect([armours(), asc().hasTag('Inspiring')]).toEqual([[0, 0, 0], false]);
  });

  test('effects that have become one stack go with the last of their holders', () => {
    const loose = armour(5, { stacking: undefined });
    const { asc } = play('alone', [loose]);
    const items = ['a', 'b'].map((id) => asc().giveAbilitySet(defineAbilitySet({ id, effects: [{ effect: loose }] })));
    redefine(asc().world, [plating]);
    expect(items.map((item) => (asc().clearAbilitySet(item), asc().getAttribute('armour')))).toEqual([5, 0]);
  });

  test('a cast in progress starts the new cooldowns, and a buffered press fires when a patch allows it', () => {
    const { asc, story } = play('alone', [plating, rally]);
    const { world } = asc();
    asc().pressInput('rally');
    redefine(world, [rallyWith({ cooldown: [{ duration: 900, tags: ['Cooldown.Global'] }, 700] })]);
    asc().pressInput('rally');
    expect(
      asc()
        .getEffects()
        .map(({ remaining }) => remaining),
    ).toEqual([900, 700]);
    asc().pressInput('rally', { buffer: 100 });
    redefine(world, [rallyWith({ cooldown: undefined, cooldownStarts: undefined })]);
    expect(story).toEqual(['0 rally', '0 rally']);
  });

  test('the next charge takes the new time', () => {
    const dash = (recharge: number) =>
      defineAbility({ id: 'dash', charges: { max: 2, recharge }, instancing: 'perExecution' });
    const first = dash(500);
    const { asc, run } = play('alone', [first]);
    asc().tryActivateAbility(first);
    asc().tryActivateAbility(first);
    redefine(asc().world, [dash(2000)]);
    run(500);
    expect(asc().getCharges(first)).toMatchObject({ count: 1, remaining: 2000 });
  });
});

describe('explore', () => {
  const create = (ability: typeof rally) => () => {
    const world = createWorld({ definitions: [plating] });
    const [hero] = ['hero', 'orc'].map((id) => world.createAsc({ id, attributes: [stats], avatar: {} }));
    hero!.giveAbility(ability, { inputId: 'q' });
    return world;
  };

  test('comes to the end of the states of holds, timeouts and buffered presses, and finds no leak', () => {
    const plain = explore({ create: create(rally), maxDepth: 40 });
    const buffered = explore({ create: create(rally), maxDepth: 40, buffer: 200 });
    expect([plain, buffered]).toMatchObject([
      { failure: undefined, coverage: { complete: true } },
      { failure: undefined, coverage: { complete: true } },
    ]);
    expect(buffered.coverage.states).toBeGreaterThan(plain.coverage.states);
  });

  test.each([
    ['only holds', { invoke: holding }],
    ['ignores its timeout', { invoke: { src: 'waitInputPress', input: { timeout: 400 }, onDone: 'off' } }],
  ])('finds that a state which %s is stuck', (_, state) => {
    const stuck = rallyWith({ machine: chart(state) });
    expect(explore({ create: create(stuck) }).failure?.kind).toBe('stuck');
  });
});
