import { describe, expect, it } from 'vitest';
import {
  applyAura,
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  defineProjectile,
  defineTask,
  launchProjectile,
  setupAbility,
  targetIds,
  unitTarget,
  waitInputPress,
  waitInputRelease,
  waitTargetData,
  type Ability,
  type AbilityConfig,
  type AbilityDefinition,
  type Asc,
  type World,
} from 'xstate-abilities';
import { simulate, type Policy, type SimulateOptions } from 'xstate-abilities/testing';
import { planOf } from '../../src/testing/simulate/plan.js';
import { playRun } from '../../src/testing/simulate/play-run.js';
import { Tally } from '../../src/testing/simulate/tally.js';

const vitals = defineAttributes({ health: { base: 100, min: 0 }, mana: { base: 100, min: 0 } });
const wound = defineEffect({
  id: 'wound',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { setByCaller: 'change' } }],
});
const hit = (ability: Ability, damage: number): void =>
  void ability.applyEffectToTarget(wound, ability.event!.target!, { setByCaller: { change: -damage } });

const strike = (id: string, damage: number | ((world: World) => number), config: Partial<AbilityConfig> = {}) =>
  defineAbility({
    id,
    ...config,
    activate(ability: Ability) {
      if (ability.commit()) hit(ability, typeof damage === 'number' ? damage : damage(ability.asc.world));
    },
  } as AbilityConfig);

const windUp = (id: string, ms: number, damage: number, config: Partial<AbilityConfig> = {}) =>
  defineAbility({
    id,
    ...config,
    machine: setupAbility({}).createMachine({
      initial: 'casting',
      states: {
        casting: { entry: 'commit', after: { [ms]: 'done' } },
        done: { type: 'final', entry: ({ context }) => hit(context.ability, damage) },
      },
    }),
  } as AbilityConfig);

const isDead = (asc: Asc): boolean => asc.getAttribute('health') === 0;
function lastStanding(world: World): string | number | undefined {
  const sides = new Set(world.getAscs().flatMap((asc) => (isDead(asc) ? [] : (asc.team ?? asc.id))));
  return sides.size > 1 ? undefined : ([...sides][0] ?? 'draw');
}

/** `a` and `b` stand 10 apart, and each casts its kit in order. */
function duel(a: AbilityDefinition[], b: AbilityDefinition[] = [], policy?: Policy): SimulateOptions {
  return {
    create(seed) {
      const world = createWorld({ seed });
      for (const [id, kit, y] of [['a', a, 0] as const, ['b', b, 10] as const]) {
        const asc = world.createAsc({ id, attributes: [vitals], avatar: { position: { x: 0, y }, radius: 1 } });
        for (const ability of kit) asc.giveAbility(ability);
      }
      return world;
    },
    policies: { a: policy ?? a.map(({ id }) => id), b: b.map(({ id }) => id) },
    until: lastStanding,
    runs: 1,
  };
}

const exactly = (mean: number) => ({ mean, low: mean, high: mean });
const jab = strike('jab', 10, { cooldown: 1000 });
const gamble = strike('gamble', (world) => (world.random() < 0.5 ? 100 : 0), { cooldown: 1000 });

describe('the attributes at the end', () => {
  it('tell how close a fight was, and leave out what it did not change', () => {
    // The bolts land at 0, 2.1, 4.2 and 6.3 s, by when seven jabs have.
    const bolt = strike('bolt', 25, { cooldown: 2100, cost: { mana: 10 } });
    expect(simulate(duel([bolt], [jab])).attributes).toEqual({
      a: { health: { end: exactly(30) }, mana: { end: exactly(60) } },
      b: { health: { end: exactly(0) } },
    });
  });

  it('count the fights that left them as they were', () => {
    const { wins, attributes } = simulate({ ...duel([gamble]), duration: 500, runs: 40 });
    expect(wins['a']!.rate).toBeGreaterThan(0.2);
    expect(wins['a']!.rate).toBeLessThan(0.8);
    expect(attributes['b']!['health']!.end.mean).toBeCloseTo(100 * (1 - wins['a']!.rate));
  });

  it('are the last that a destroyed fighter had', () => {
    const finish = (_: Asc, enemy: Asc | undefined) => {
      enemy?.setBaseAttribute('health', 7);
      enemy?.destroy();
    };
    expect(simulate(duel([], [], finish)).attributes).toEqual({ b: { health: { end: exactly(7) } } });
  });
});

describe('a fight without chance', () => {
  it('gives the length, casts, changes, refusals and uptime that are worked out on paper', () => {
    // 25 at 0, 2, 4 and 6 s. The jab lands at 0 to 5 s, and at 6 s only if it moves first.
    const bolt = strike('bolt', 25, { cooldown: 2000, cost: { mana: 10 } });
    const result = simulate({ ...duel([bolt], [jab]), runs: 10 });
    expect(result.wins['a']).toEqual({ count: 10, rate: 1, low: expect.closeTo(0.7225, 4), high: 1 });
    expect(result.wins['b']).toEqual({ count: 0, rate: 0, low: 0, high: expect.closeTo(0.2775, 4) });
    expect(result.time).toMatchObject({ ...exactly(6000), histogram: [{ from: 6000, to: 6001, count: 10 }] });
    expect(result.abilities['a']!['bolt']).toEqual({
      casts: exactly(4),
      changes: { self: { mana: exactly(-40) }, allies: {}, enemies: { health: exactly(-100) } },
      refused: { cooldown: exactly(6000) },
    });
  });

  it('credits periodic damage to its ability, and splits lost time by refusal', () => {
    const poison = defineEffect({
      id: 'poison',
      duration: 2500,
      period: 1000,
      executeOnApplication: false,
      modifiers: [{ attribute: 'health', op: 'add', magnitude: -5 }],
    });
    const sting = defineAbility({
      id: 'sting',
      cooldown: 3000,
      cost: { mana: 50 },
      activate: (ability) => void (ability.commit() && ability.applyEffectToTarget(poison, ability.event!.target!)),
    });
    const { abilities, effects, warnings } = simulate({ ...duel([sting]), until: undefined, duration: 10_000 });
    expect(abilities['a']!['sting']!.changes.enemies).toEqual({ health: exactly(-20) });
    expect(abilities['a']!['sting']!.refused).toEqual({ cooldown: exactly(6000), cost: exactly(4000) });
    expect(effects['b']).toEqual({ poison: { uptime: exactly(0.5) } });
    expect(warnings).toEqual([]);
  });

  it('is won by a team, even with one of its fighters down', () => {
    // The ogre fells the nearer one at 500 ms, after one jab each. The other needs eight more.
    const smash = windUp('smash', 500, 100, { cooldown: 60_000 });
    const { wins, time } = simulate({
      create() {
        const world = createWorld();
        for (const [id, team, x] of [['ogre', 2, 0] as const, ['near', 1, 1] as const, ['far', 1, 5] as const])
          world
            .createAsc({ id, team, attributes: [vitals], avatar: { position: { x, y: 0 } } })
            .giveAbility(team === 1 ? jab : smash);
        return world;
      },
      policies: { ogre: ['smash'], near: ['jab'], far: ['jab'] },
      defeated: isDead,
      until: lastStanding,
      runs: 4,
    });
    expect(Object.entries(wins).map(([side, { count }]) => `${side}: ${count}`)).toEqual(['1: 4', '2: 0']);
    expect(time).toMatchObject(exactly(8000));
  });

  it('goes step by step while a task ticks', () => {
    const beam = defineTask({ id: 'beam', start() {}, tick: (task) => hit(task.ability, 10) });
    const ray = defineAbility({
      id: 'ray',
      machine: setupAbility({ actors: { beam } }).createMachine({ invoke: { src: 'beam' } }),
    });
    expect(simulate({ ...duel([ray]), step: 30 }).time.mean).toBe(300);
  });

  it('does not count the end of an aura from before the fight as a loss', () => {
    const focus = defineEffect({
      id: 'focus',
      duration: 'infinite',
      modifiers: [{ attribute: 'mana', op: 'add', magnitude: 5 }],
    });
    const aura = defineAbility({
      id: 'aura',
      activationPolicy: 'onSpawn',
      machine: setupAbility({ actors: { applyAura } }).createMachine({
        invoke: { src: 'applyAura', input: { effect: focus, radius: 20 } },
        after: { 900: { actions: 'end' } },
      }),
    });
    const { abilities, effects } = simulate({ ...duel([jab], [aura]), policies: { a: ['jab'] } });
    expect([effects['a']!['focus']!.uptime.mean, abilities['b']]).toEqual([0.1, undefined]);
  });

  describe.each([
    ['copies', undefined],
    ['stacks', { by: 'target', limit: 9 }],
  ] as const)('with %s of a debuff that was on before the fight', (_, stacking) => {
    const sap = defineEffect({
      id: 'sap',
      duration: 5000,
      stacking,
      modifiers: [{ attribute: 'mana', op: 'add', magnitude: -10 }],
    });
    const curse = defineAbility({
      id: 'curse',
      cooldown: 1000,
      cost: { mana: 30 },
      activate: (ability) => void (ability.commit() && ability.applyEffectToTarget(sap, ability.event!.target!)),
    });
    function changeAfter(duration: number) {
      const options = duel([curse]);
      function create(seed: number): World {
        const world = options.create(seed);
        const a = world.getAsc('a')!;
        a.tryActivateAbility(curse, { payload: { target: world.getAsc('b')! } });
        world.tick(1000);
        return world;
      }
      return simulate({ ...options, create, duration }).abilities['a']!['curse']!.changes.enemies['mana']!.mean;
    }

    it('counts the two that the fight adds, and 0 once all have ended', () => {
      expect(changeAfter(3000)).toBe(-20);
      expect(changeAfter(9000)).toBeCloseTo(0);
    });
  });

  it('is a draw when two casts land at once', () => {
    const blast = windUp('blast', 700, 100);
    expect(simulate(duel([blast], [blast]))).toMatchObject({ draws: { rate: 1 }, time: { mean: 700 }, warnings: [] });
  });

  it('stops at the very moment of a projectile’s hit', () => {
    const doom = defineEffect({ id: 'doom', modifiers: [{ attribute: 'health', op: 'add', magnitude: -100 }] });
    const arrow = defineProjectile({ id: 'arrow', speed: 7, range: 50, effects: [doom] });
    const shoot = defineAbility({
      id: 'shoot',
      cooldown: 5000,
      activate: (ability) =>
        void (
          ability.commit() && launchProjectile(ability, arrow, { to: ability.asc.world.spatial.aimOf(ability.asc) })
        ),
    });
    expect(simulate(duel([shoot])).time.mean).toBeCloseTo(9000 / 7, 2);
  });
});

describe('a fight with chance', () => {
  it('gives nobody the first move', () => {
    const kill = strike('kill', 100);
    const { low, high } = simulate({ ...duel([kill], [kill]), runs: 400 }).wins['a']!;
    expect([low < 0.5, high > 0.5]).toEqual([true, true]);
  });

  it('has intervals that hold the true win rate and length', () => {
    // `a` has two tries at one half before the blast lands. The length is 0, 1,000 or 1,500 ms, at 1/2, 1/4 and 1/4.
    const { wins, time } = simulate({ ...duel([gamble], [windUp('blast', 1500, 100)]), runs: 400 });
    expect([wins['a']!.low < 0.75, wins['a']!.high > 0.75]).toEqual([true, true]);
    expect([time.low < 625, time.high > 625]).toEqual([true, true]);
    expect((time.high - time.low) / 2 / ((1.966 * 649.5) / 20)).toBeCloseTo(1, 1);
    expect(time.histogram.filter(({ count }) => count > 0).map(({ from }) => from)).toEqual([0, 960, 1472]);
  });

  it('gives the very same result in any order of runs, and another for another seed', () => {
    const wild = strike('wild', (world) => world.random() * 33.3, { cooldown: 333.3 });
    const options = { ...duel([wild], [wild]), runs: 40, duration: 1800, seed: 'x' };
    const tally = new Tally();
    for (let at = 0; at < 40; at++) tally.add(structuredClone(playRun(planOf(options), (at * 17 + 5) % 40)));
    const result = simulate(options);
    expect(JSON.stringify(tally.result())).toBe(JSON.stringify(result));
    expect(simulate({ ...options, seed: 'y' })).not.toEqual(result);
  });
});

describe('a policy', () => {
  const castsOf = (options: SimulateOptions) =>
    Object.values(simulate(options).abilities['a']!).map(({ casts }) => casts.mean);

  it('casts the first ability whose condition holds', () => {
    const execute = strike('execute', 100);
    const options = duel([jab, execute], [], [{ ability: 'execute', if: 'target.health <= 70' }, 'jab']);
    expect([castsOf(options), simulate(options).time.mean]).toEqual([[1, 3], 2000]);
  });

  it('sees a condition on remaining time come true between two timers', () => {
    const policy = [
      'jab',
      { ability: 'execute', if: "remainingOf(source, 'jab.cooldown') <= 300 && target.health < 100" },
    ];
    expect(simulate(duel([jab, strike('execute', 100)], [], policy)).time.mean).toBe(700);
  });

  it('repeats a free instant cast once a step', () => {
    expect(simulate({ ...duel([strike('poke', 10)]), step: 20 }).time.mean).toBe(180);
  });

  it('does not restart a running cast, or cut it short for a lower line', () => {
    const config = { activationGroup: 'exclusiveReplaceable', retrigger: true } as const;
    const kit = [windUp('big', 1000, 50, config), windUp('small', 300, 1, config)];
    expect(castsOf(duel(kit))).toEqual([2, 0]);
  });

  it('aims at the nearest enemy that is not defeated, and confirms', () => {
    const struck: string[] = [];
    const snipe = defineAbility({
      id: 'snipe',
      cooldown: 1000,
      machine: setupAbility({ actors: { waitTargetData } }).createMachine({
        invoke: {
          src: 'waitTargetData',
          input: { targeter: unitTarget({ range: 50 }), confirmation: 'userConfirmed' },
        },
        on: {
          'target.valid': {
            actions: ['commit', ({ event }) => void struck.push(...targetIds(event.data)), 'end'],
          },
        },
      }),
    });
    simulate({
      create() {
        const world = createWorld();
        for (const [id, team, y] of [
          ['a', 1, 0],
          ['far', 2, -9],
          ['ally', 1, 2],
          ['near', 2, 6],
        ] as const)
          world.createAsc({ id, team, avatar: { position: { x: 0, y }, radius: 0.5 } }).giveAbility(snipe);
        return world;
      },
      policies: { a: ['snipe'] },
      defeated: ({ id }) => struck.includes(id),
      duration: 1500,
      runs: 1,
    });
    expect(struck).toEqual(['near', 'far']);
  });

  it('holds a button for as long as its line says, and otherwise taps it', () => {
    const charge = defineAbility({
      id: 'charge',
      machine: setupAbility({ actors: { waitInputRelease } }).createMachine({
        invoke: {
          src: 'waitInputRelease',
          input: { ifAlready: true },
          onDone: { actions: [({ context }) => hit(context.ability, 100), 'end'] },
        },
      }),
    });
    expect(simulate(duel([charge], [], [{ ability: 'charge', hold: 730 }])).time.mean).toBe(730);
    expect(simulate(duel([charge])).time.mean).toBe(0);
  });

  it('presses a running ability again only for a recast line', () => {
    const mine = defineAbility({
      id: 'mine',
      machine: setupAbility({ actors: { waitInputPress } }).createMachine({
        invoke: { src: 'waitInputPress', onDone: { actions: [({ context }) => hit(context.ability, 100), 'end'] } },
      }),
    });
    const policy = [{ ability: 'mine', recast: true, if: 'target.health < 80' }, 'mine', 'jab'];
    expect(simulate(duel([mine, jab], [], policy)).time.mean).toBe(2000);
    expect(simulate(duel([mine, jab])).time.mean).toBe(9000);
  });

  it('may be code, which is called at every step', () => {
    const late: Policy = (asc, target) => {
      if (asc.world.now >= 150) asc.tryActivateAbility(jab, { payload: { target } });
    };
    const { time, abilities } = simulate(duel([jab], [], late));
    expect([time.mean, abilities['a']!['jab']!.refused]).toEqual([9150, { cooldown: exactly(9000) }]);
  });
});

describe('a mistake', () => {
  it('in a policy is named, with a seed', () => {
    expect(() => simulate(duel([jab], [], ['jabb']))).toThrow(/seed \d+.*"a".*unknown ability "jabb".*"jab"/);
    expect(() => simulate({ ...duel([]), policies: { c: [] } })).toThrow('a policy for "c", but no ASC');
    expect(() => simulate(duel([jab], [], [{ ability: 'jab', if: 'mana >' }]))).toThrow('policies.a[0].if');
    expect(() => simulate({ ...duel([]), until: undefined })).toThrow('nothing would end a fight');
  });

  it('that lists an ability which the fighter never gets is a warning, and one that it gets later is not', () => {
    const policy = [{ ability: 'jab', recast: true }, 'jab', 'learn'];
    const learn = (gift: AbilityDefinition) =>
      defineAbility({
        id: 'learn',
        cooldown: 60_000,
        activate: (it) => void (it.commit() && it.asc.giveAbility(gift)),
      });
    expect(simulate(duel([learn(gamble)], [jab], policy)).warnings).toEqual([
      'The priority list of "a" names "jab", but "a" was not given that ability in any fight.',
    ]);
    expect(simulate(duel([learn(jab)], [jab], policy)).warnings).toEqual([]);
  });

  it('is not hidden by the onError of the world, which still hears of it', () => {
    const heard: unknown[] = [];
    const fault = new Error('Out of arrows.');
    const broken = strike('broken', () => {
      throw fault;
    });
    function create(): World {
      const world = createWorld({ onError: (error) => heard.push(error) });
      world.createAsc({ id: 'a' }).giveAbility(broken);
      return world;
    }
    expect(() => simulate({ create, policies: { a: ['broken'] }, duration: 100, only: 7 })).toThrow(
      expect.objectContaining({ seed: 7, cause: fault }),
    );
    expect(heard).toEqual([fault]);
  });

  it('that keeps a fight from ending is an error, or with a duration a draw and a warning', () => {
    expect(() => simulate(duel([]))).toThrow(/seed \d+.*never ends/);
    const { draws, warnings } = simulate({ ...duel([jab]), duration: 5000, only: 7 });
    expect([draws.count, warnings]).toEqual([1, [expect.stringMatching(/not ended after 5000 ms.*only: 7/)]]);
  });

  it('inside one run gives the seed that plays it again', () => {
    const flaky = strike('flaky', (world) => {
      if (world.random() < 0.01) throw new Error('Out of arrows.');
      return 10;
    });
    const failureOf = (options: SimulateOptions) => {
      try {
        simulate(options);
      } catch (error) {
        return error as Error & { seed: number };
      }
      throw new Error('No run failed.');
    };
    const { message, seed } = failureOf({ ...duel([flaky]), runs: 200 });
    expect(message).toContain(`Out of arrows.\nTo play just that run, pass { only: ${seed} }.`);
    expect(failureOf({ ...duel([flaky]), seed: 99, only: seed }).message).toBe(message);
  });
});
