import { describe, expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  setupAbility,
  waitAttributeChange,
  waitDelay,
  type AbilityDefinition,
  type Asc,
} from 'xstate-abilities';
import { arena, damage, vitals } from './arena.js';

const nick = damage(0.0001);
const cutOff = [expect.stringContaining('A cascade never settled and was cut off')];
const after = (wait: object, entry: () => void) =>
  setupAbility({ actors: { waitDelay } }).createMachine({
    initial: 'wait',
    states: { wait, done: { type: 'final', entry } },
  });

describe('a loop through new ASCs is cut off', () => {
  test.each([
    ['an after of 0', { after: { 0: 'done' } }, 1],
    ['a waitDelay of 0', { invoke: { src: 'waitDelay', input: { ms: 0 }, onDone: 'done' } }, 1],
    ['two minions each time', { after: { 0: 'done' } }, 2],
  ])('with %s', (_, wait, brood) => {
    const { world, asc, errors } = arena();
    let made = 0;
    const summon: AbilityDefinition = defineAbility({
      id: 'summon',
      activationPolicy: 'onSpawn',
      machine: after(wait, () => {
        for (let i = 0; i < brood && made < 50_000; i++, made++) world.createAsc().giveAbility(summon);
      }),
    });
    asc.giveAbility(summon);
    world.tick(16);
    expect(errors[0]).toMatch(/cut off. The cycle: Ability "summon"/);
    expect(made).toBeLessThan(11_000);
    expect(world.stats()).toMatchObject({ activeAbilities: 0, timers: 0 });
  });

  test('from onGive', () => {
    const { world, asc, errors } = arena();
    const egg: AbilityDefinition = defineAbility({
      id: 'egg',
      onGive: () => void [1, 2].map(() => world.createAsc().giveAbility(egg)),
    });
    asc.giveAbility(egg);
    expect(errors).toEqual(cutOff);
    expect(world.stats().ascs).toBeLessThan(1000);
  });
});

test('area thorns cost a crowd about as many runs as they cost two', () => {
  const runsAmong = (size: number) => {
    const errors: unknown[] = [];
    const world = createWorld({ onError: (error) => errors.push((error as Error).message) });
    const all = Array.from({ length: size }, () => world.createAsc({ attributes: [vitals] }));
    let runs = 0;
    const hitOthers = ({ context: { ability } }: any) => {
      runs++;
      for (const other of all) if (other !== ability.asc) ability.applyEffectToTarget(nick, other);
    };
    const machine = setupAbility({ actors: { waitAttributeChange } }).createMachine({
      invoke: { src: 'waitAttributeChange', input: { attribute: 'health', repeat: true } },
      on: { 'attribute.changed': { actions: hitOthers } },
    });
    const thorns = defineAbility({ id: 'thorns', machine });
    for (const asc of all) asc.tryActivateAbility(asc.giveAbility(thorns));
    all[0]!.applyEffect(nick);
    expect(errors).toEqual(cutOff);
    return runs;
  };
  expect(runsAmong(6)).toBeLessThan(1.1 * runsAmong(2));
});

test('listeners that hit a crowd back are cut off once', () => {
  const { world, errors } = arena();
  const all = Array.from({ length: 50 }, () => world.createAsc({ attributes: [vitals] }));
  let runs = 0;
  for (const asc of all)
    asc.on('attribute.changed', () => (runs++, all.forEach((other) => other !== asc && other.applyEffect(nick))));
  all[0]!.applyEffect(nick);
  expect(errors).toEqual(cutOff);
  expect(runs).toBeLessThan(256);
});

describe('is no loop:', () => {
  const shout = (crowd: Asc[]) =>
    defineAbility({ id: 'shout', activate: () => crowd.forEach((each) => each.sendGameplayEvent('Shout')) });
  const reaction = (activate: () => void) =>
    defineAbility({ id: 'flinch', instancing: 'nonInstanced', triggers: [{ tag: 'Shout' }], activate });

  test('one cast that triggers 30,000 ASCs once each', () => {
    const { world, asc, errors } = arena();
    let runs = 0;
    const flinch = reaction(() => void runs++);
    const crowd = Array.from({ length: 30_000 }, () => world.createAsc());
    for (const each of crowd) each.giveAbility(flinch);
    asc.giveAbilityAndActivateOnce(shout(crowd));
    expect([runs, errors]).toEqual([30_000, []]);
  });

  test('one cast that triggers one ASC 30,000 times', () => {
    const { asc, foe, errors } = arena();
    let runs = 0;
    foe.giveAbility(reaction(() => void runs++));
    asc.giveAbilityAndActivateOnce(shout(Array(30_000).fill(foe)));
    expect([runs, errors]).toEqual([30_000, []]);
  });

  test('thousands of casts that each take a few steps at one moment', () => {
    const { world, asc, errors } = arena();
    let runs = 0;
    const states = {
      a: { after: { 0: 'b' } },
      b: { after: { 0: 'c' } },
      c: { after: { 0: 'd' } },
      d: { type: 'final', entry: () => runs++ },
    } as const;
    const spark = asc.giveAbility(
      defineAbility({
        id: 'spark',
        instancing: 'perExecution',
        machine: setupAbility().createMachine({ initial: 'a', states }),
      }),
    );
    asc.giveAbilityAndActivateOnce(
      defineAbility({
        id: 'storm',
        machine: after({ after: { 5: 'done' } }, () =>
          Array.from({ length: 4000 }, () => asc.tryActivateAbility(spark)),
        ),
      }),
    );
    world.tick(5);
    expect([runs, errors]).toEqual([4000, []]);
  });
});
