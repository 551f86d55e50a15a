import { assign } from 'xstate';
import { describe, expect, test } from 'vitest';
import {
  defineAbility,
  defineEffect,
  repeat,
  setupAbility,
  waitInputPress,
  type AbilityConfig,
} from 'xstate-abilities';
import { countsOf, createDuo } from '../net/duo.js';
import { count, play, ways } from './three-ways.js';

const hit = defineEffect({
  id: 'hit',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { setByCaller: 'amount', coefficient: -1 } }],
});
const stun = defineEffect({ id: 'stun', duration: 1000, grantedTags: ['Stunned'] });
const orc = [{ kind: 'actors', ids: ['orc'] }] as const;

/** Three swings of 10, with 4 s for each recast. The last takes 300 ms. */
const swings = (more?: Partial<AbilityConfig>) =>
  defineAbility({
    id: 'swings',
    cooldown: { duration: 10_000, tags: ['Cooldown.Swings'] },
    cooldownStarts: 'end',
    tags: ['Attack'],
    blockAbilitiesWithTags: ['Attack'],
    activationOwnedTags: ['Busy'],
    activationBlockedTags: ['Stunned', 'Busy'],
    machine: setupAbility({ actors: { waitInputPress }, context: { made: 0 } }).createMachine({
      entry: 'commit',
      initial: 'swinging',
      states: {
        swinging: {
          entry: [
            assign({ made: ({ context }) => context.made + 1 }),
            ({ context }) => context.ability.applyEffectToTarget(hit, orc, { setByCaller: { amount: 10 } }),
          ],
          always: [{ guard: ({ context }) => context.made === 3, target: 'recovering' }, 'waiting'],
        },
        waiting: {
          invoke: { src: 'waitInputPress', input: { timeout: 4000, checkRequirements: true }, onDone: 'swinging' },
          on: { 'input.timedOut': 'done' },
        },
        recovering: { after: { 300: 'done' } },
        done: { type: 'final' },
      },
    }),
    ...more,
  });

describe.each(ways)('a three-swing recast, played %s', (way) => {
  function start() {
    const ability = swings();
    const game = play(way, [hit, stun, ability]);
    const press = (options?: object) => game.player().pressInput('swings', options);
    press();
    return {
      ...game,
      ability,
      press,
      dealt: () => 1000 - game.asc('orc').getAttribute('health'),
      left: () => game.player().getCooldown(ability).remaining,
    };
  }

  test('starts its cooldown after the third swing, and mashing never shows a fourth', () => {
    const { runTo, press, dealt, left, story, player } = start();
    const [tags, removed] = [countsOf(player(), 'Cooldown.Swings'), count(player(), 'effect.removed')];
    for (const at of [1000, 2000]) {
      runTo(at);
      expect(left()).toBe(0);
      press();
    }
    for (let at = 2010; at <= 3000; at += 10) {
      runTo(at);
      press();
      expect(left()).toBe(at < 2300 ? 0 : 12_300 - at);
    }
    expect([dealt(), story.filter((line) => !line.includes('failed'))]).toEqual([30, ['0 swings']]);
    if (way !== 'through a save at every step') expect([tags, removed.times]).toEqual([[1], 0]);
    runTo(12_300);
    press();
    runTo(12_500);
    expect([dealt(), story.at(-1)]).toEqual([40, '12300 swings']);
  });

  test('starts it when a window lapses', () => {
    const { runTo, press, dealt, left, asc, ability, lag, player } = start();
    const removed = count(player(), 'effect.removed');
    runTo(3990);
    press();
    runTo(7980);
    expect(left()).toBe(0);
    runTo(7990);
    expect(left()).toBe(10_000);
    runTo(9000);
    expect([dealt(), asc().getCooldown(ability).remaining]).toEqual([20, 8990 + lag]);
    // The server's word may move a client's timer by one step of the link.
    expect([left(), removed.times]).toEqual([lag > 0 ? 9000 : 8990, 0]);
  });

  test('makes no swing while stunned, and a buffered one as the stun ends', () => {
    const { runTo, press, dealt, asc } = start();
    runTo(500);
    asc().applyEffect(stun);
    runTo(1000);
    press();
    runTo(1400);
    press({ buffer: 400 });
    runTo(1490);
    expect(dealt()).toBe(10);
    runTo(1800);
    expect(dealt()).toBe(20);
  });

  test('starts it once when the authority cancels', () => {
    const { runTo, asc, player, ability } = start();
    runTo(500);
    asc().cancelAbility(ability);
    runTo(1000);
    expect([asc().getCooldown(ability).remaining, player().getEffects().length]).toEqual([9500, 1]);
  });
});

describe('a recast over a link', () => {
  test('that was made before the client knew of a stun waits on the server until the stun is over', () => {
    const { runTo, asc, player } = play('with a client at 100 ms', [hit, stun, swings()]);
    player().pressInput('swings');
    runTo(500);
    asc().applyEffect(stun);
    player().pressInput('swings');
    runTo(1490);
    expect(asc('orc').getAttribute('health')).toBe(990);
    runTo(1500);
    expect(asc('orc').getAttribute('health')).toBe(980);
  });

  test.each([1, 2, 3, 4, 5, 6])(
    'in the last moment of its window counts on both sides, despite jitter (%d)',
    (seed) => {
      const { mine, orc: victim, run } = createDuo([hit, swings()], { link: { jitter: 40, seed } });
      mine.pressInput('swings');
      run(3990);
      mine.pressInput('swings');
      run(500);
      expect(victim.getAttribute('health')).toBe(80);
    },
  );

  test('times out on the server by itself when the client says nothing', () => {
    const ability = swings();
    const { mine, hero, run, world } = createDuo([hit, ability]);
    mine.pressInput('swings');
    run(50);
    world.tick(4090);
    expect(hero.isActive(ability)).toBe(true);
    world.tick(10);
    expect(hero.getCooldown(ability).remaining).toBe(10_000);
  });

  test('does not time out early on the server for a client whose clock runs fast', () => {
    const ability = swings();
    const { mine, hero, run } = createDuo([hit, ability]);
    mine.pressInput('swings');
    run(100);
    mine.world.tick(3900);
    run(3000);
    expect(hero.isActive(ability)).toBe(true);
    run(1000);
    expect(hero.isActive(ability)).toBe(false);
  });
});

test('an ability that ends without a commit starts no cooldown', () => {
  const feint = defineAbility({ id: 'feint', cooldown: 500, cooldownStarts: 'end', activate: (it) => it.cancel() });
  const { asc } = play('alone', [feint]);
  asc().pressInput('feint');
  expect(asc().getCooldown(feint).remaining).toBe(0);
});

test.each([
  [{ cooldownStarts: 'later' }, 'cooldownStarts must be one of "commit", "end"'],
  [{ cooldown: undefined }, '"cooldownStarts" needs a "cooldown"'],
  [{ retrigger: true }, 'a retrigger would start the cooldown'],
])('a late cooldown with %j is refused', (change, message) => {
  expect(() => swings(change as never)).toThrow(message);
});

describe.each(ways)('a channel of 10, 20, 30 and 40, played %s', (way) => {
  const lock = defineEffect({ id: 'lock', duration: 4000, grantedTags: ['Locked.Fire'] });
  const spell = (id: string, school: string, more?: Partial<AbilityConfig>) =>
    defineAbility({ id, activationBlockedTags: [`Locked.${school}`], ...more });
  const channel = spell('channel', 'Fire', {
    onEnd: (cancelled, ability) => void (cancelled && ability.applyEffectToOwner(lock)),
    machine: setupAbility({ actors: { repeat } }).createMachine({
      initial: 'channelling',
      states: {
        channelling: {
          invoke: { src: 'repeat', input: { interval: 500, count: 4, immediate: false }, onDone: 'done' },
          on: {
            'repeat.performed': {
              actions: ({ context, event }) =>
                context.ability.applyEffectToTarget(hit, orc, { setByCaller: { amount: 10 * (event.index + 1) } }),
            },
          },
        },
        done: { type: 'final' },
      },
    }),
  });
  const start = () => {
    const game = play(way, [hit, lock, channel, spell('frost', 'Frost')]);
    game.player().pressInput('channel');
    return {
      ...game,
      dealtBy: (ms: number) => (game.runTo(ms + game.lag), 1000 - game.asc('orc').getAttribute('health')),
    };
  };

  test('deals them at 500 ms and each 500 after', () => {
    const { dealtBy, asc } = start();
    expect([490, 500, 1000, 1500, 2000].map(dealtBy)).toEqual([0, 10, 30, 60, 100]);
    expect(asc().isActive(channel)).toBe(false);
  });

  test('deals 30 if it is interrupted at 1,200, which locks only its school for 4 s', () => {
    const { dealtBy, asc, player } = start();
    dealtBy(1200);
    asc().cancelAbility(channel);
    expect(dealtBy(5000)).toBe(30);
    const free = () =>
      player()
        .getAbilities()
        .map(({ handle }) => player().canActivateAbility(handle));
    expect(free()).toEqual([false, true]);
    dealtBy(5300);
    expect(free()).toEqual([true, true]);
  });
});
