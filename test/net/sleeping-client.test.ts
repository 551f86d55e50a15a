import { describe, expect, test } from 'vitest';
import { defineAbility, defineEffect, type Asc } from 'xstate-abilities';
import { createDuo } from './duo.js';

const ultimate = defineAbility({ id: 'ultimate', cooldown: 60_000 });
const blink = defineAbility({ id: 'blink', cooldown: 10_000 });
const wave = defineAbility({ id: 'wave' });
const blessing = defineEffect({ id: 'blessing', duration: 45_000 });
const curse = defineEffect({ id: 'curse', duration: 20_000 });

const timesLeft = (asc: Asc) => [
  asc.getCooldown(ultimate).remaining,
  asc.getCooldown(blink).remaining,
  ...[blessing, curse].map((effect) => asc.getEffects({ effect })[0]?.remaining ?? 0),
];

describe.each([
  { latency: 0, jitter: 0 },
  { latency: 50, jitter: 30 },
  { latency: 100, jitter: 0 },
  { latency: 150, jitter: 0 },
])('with a latency of $latency ms and $jitter of jitter', (link) => {
  test.each([
    ['an idle server', { busy: false, hears: true, stepEvery: Infinity, castsLast: false }],
    ['a busy server', { busy: true, hears: true, stepEvery: Infinity, castsLast: false }],
    ['messages that wait for it', { busy: true, hears: false, stepEvery: Infinity, castsLast: false }],
    ['one capped step a second', { busy: true, hears: true, stepEvery: 1000, castsLast: false }],
    ['a cast that had no answer yet', { busy: true, hears: true, stepEvery: Infinity, castsLast: true }],
  ])('a client that was hidden for 30 s catches up, with %s', (_, { busy, hears, stepEvery, castsLast }) => {
    const { world, hero, orc, mine, player, run } = createDuo([ultimate, blink, wave, blessing, curse], {
      link: { ...link, seed: 1 },
    });
    hero.applyEffect(blessing);
    mine.tryActivateAbility(ultimate);
    mine.tryActivateAbility(blink);
    run(castsLast ? 10 : 500);
    for (let time = 20; time <= 30_000; time += 20) {
      if (busy) orc.setBaseAttribute('mana', time);
      if (time === 20_000) hero.applyEffect(curse);
      if (time % stepEvery === 0) player.world.tick(250);
      world.tick(20);
      if (hears) player.link.tick(20);
    }
    if (!hears) player.link.tick(1000);
    player.world.tick(250);
    mine.tryActivateAbility(wave);
    run(2 * (link.latency + link.jitter) + 20);

    const wanted = timesLeft(hero);
    expect(wanted.map((left) => left > 0)).toEqual([true, false, true, true]);
    const errors = timesLeft(mine).map((left, at) => Math.abs(left - wanted[at]!));
    expect(Math.max(...errors)).toBeLessThanOrEqual(100);
  });
});
