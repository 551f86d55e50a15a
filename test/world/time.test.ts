import { describe, expect, test } from 'vitest';
import {
  defineAbility,
  defineEffect,
  record,
  repeat,
  replay,
  restoreWorld,
  setupAbility,
  waitDelay,
} from 'xstate-abilities';
import { arena, vitals } from '../asc/arena.js';

const wound = [{ attribute: 'health', op: 'add', magnitude: -1 }] as const;
const hastes = Array.from({ length: 60 }, (_, index) => 1 + (index + 1) / 100);

describe('times that are equal on paper are equal', () => {
  test.each([false, true])('an extended poison keeps its last tick at any haste (across a save: %s)', (saves) => {
    for (const haste of hastes) {
      const period = 3000 / haste;
      const ticks = Math.round(12_000 / period);
      const stacking = { by: 'target', limit: 1, duration: 'extend', period: 'never' } as const;
      const poison = defineEffect({ id: 'poison', duration: ticks * period, period, stacking, modifiers: wound });
      let { world } = arena();
      world.getAsc('foe')!.applyEffect(poison);
      world.tick(4000);
      if (saves) world = restoreWorld(JSON.parse(JSON.stringify(world.save())), { definitions: [vitals, poison] });
      world.getAsc('foe')!.applyEffect(poison);
      world.tick(60_000);
      expect(world.getAsc('foe')!.getAttribute('health'), `haste ${haste}`).toBe(100 - 2 * ticks);
    }
  });

  test('stacks that run out one by one keep their last tick', () => {
    for (const haste of hastes) {
      const period = 1000 / haste;
      const stacking = { by: 'target', expiration: 'removeOne', scale: false } as const;
      const bleed = defineEffect({ id: 'bleed', duration: period, period, stacking, modifiers: wound });
      const { world, foe } = arena();
      for (let stack = 0; stack < 7; stack++) foe.applyEffect(bleed);
      world.tick(60_000);
      expect(foe.getAttribute('health'), `haste ${haste}`).toBe(93);
    }
  });

  test.each([60, 144, 128])(
    'a cooldown of ten frames at %i a second is over after ten, whichever frame it began in',
    (rate) => {
      const { world, asc, give } = arena();
      const jab = give({ id: 'jab', cooldown: 10_000 / rate, activate: (ability) => void ability.commit() });
      const casts = Array.from({ length: 300 }, (_, frame) => [
        frame,
        asc.tryActivateAbility(jab).ok,
        world.tick(1000 / rate),
      ]);
      expect(casts.filter(([, ok]) => ok).map(([frame]) => frame)).toEqual(
        Array.from({ length: 30 }, (_, cast) => cast * 10),
      );
    },
  );

  test('six waits of a sixth of a second end at one second', () => {
    const { world, asc, start } = arena();
    const waits = [0, 1, 2, 3, 4, 5].map((at) => [
      `s${at}`,
      at % 2
        ? { after: { sixth: `s${at + 1}` } }
        : { invoke: { src: 'waitDelay', input: { ms: 1000 / 6 }, onDone: `s${at + 1}` } },
    ]);
    const machine = setupAbility({ actors: { waitDelay }, delays: { sixth: 1000 / 6 } }).createMachine({
      initial: 's0',
      states: { ...Object.fromEntries(waits), s6: { type: 'final' } },
    });
    const combo = start({ id: 'combo', machine });
    world.tick(999.999);
    expect(asc.isActive(combo)).toBe(true);
    world.tick(0.001);
    expect(asc.isActive(combo)).toBe(false);
  });
});

describe('the largest time', () => {
  const ever = Number.MAX_VALUE;

  test('durations saturate there, and the save opens', () => {
    const curse = defineEffect({
      id: 'curse',
      duration: ever,
      period: ever,
      stacking: { by: 'target', duration: 'extend' },
      modifiers: wound,
    });
    const mark = defineEffect({ id: 'mark', duration: 5 });
    const machine = setupAbility({ actors: { waitDelay, repeat }, delays: { ever } }).createMachine({
      entry: 'commit',
      after: { ever: { actions: 'end' } },
      invoke: [
        { src: 'waitDelay', input: { ms: ever } },
        { src: 'repeat', input: { interval: ever } },
      ],
    });
    const vigil = defineAbility({ id: 'vigil', cooldown: ever, charges: { max: 1, recharge: ever }, machine });
    const { world, asc, errors } = arena();
    asc.tryActivateAbility(asc.giveAbility(vigil));
    asc.adjustCooldown(vigil, ever);
    for (const effect of [curse, curse]) asc.applyEffect(effect);
    asc.updateEffect(asc.applyEffect(mark).handle!, { remaining: ever });
    const restored = restoreWorld(JSON.parse(JSON.stringify(world.save())), {
      definitions: [vitals, curse, mark, vigil],
    });
    restored.tick(8.9e12);
    const hero = restored.getAsc('hero')!;
    expect(hero.getEffects().map(({ endsAt, duration }) => [endsAt, duration])).toEqual(Array(4).fill([9e12, 9e12]));
    expect([hero.isActive(vigil), hero.getAttribute('health'), errors]).toEqual([true, 100, []]);
  });

  test.each([9e12, Number.MAX_SAFE_INTEGER, ever])('a tick of %d is an error, and changes nothing', (ms) => {
    const { world } = arena();
    const recorder = record(world);
    expect(() => world.tick(ms)).toThrow('would take the clock to its limit of 9000000000000 ms');
    world.tick(1);
    const played = replay(recorder.stop(), { definitions: [vitals] });
    played.seek(1);
    expect([world.now, played.divergence]).toEqual([1, undefined]);
  });
});
