import { describe, expect, test } from 'vitest';
import {
  defineAbility,
  defineEffect,
  defineProjectile,
  getProjectiles,
  launchProjectile,
  playMontageAndWait,
  setupAbility,
  type Asc,
  type World,
} from 'xstate-abilities';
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

/** The server plays on and its messages arrive, while the client does not tick. */
function sleep({ world, orc, player }: ReturnType<typeof createDuo>, ms: number): void {
  for (let time = 20; time <= ms; time += 20) {
    orc.setBaseAttribute('mana', world.now);
    world.tick(20);
    player.link.tick(20);
  }
}

test.each([
  [300, 300],
  [300, 20],
  [30_000, 30_000],
])('a client that makes up a pause of %i ms in steps of %i ms keeps its cooldowns', (pause, step) => {
  const duo = createDuo([ultimate]);
  const { hero, orc, mine, player, run } = duo;
  mine.tryActivateAbility(ultimate);
  run(500);
  const lead = () => hero.getCooldown(ultimate).remaining - mine.getCooldown(ultimate).remaining;
  const before = lead();
  sleep(duo, pause);
  for (let time = 0; time < pause; time += step) player.world.tick(step);
  orc.setBaseAttribute('mana', 0);
  run(200);
  expect(lead()).toBe(before);
});

test.each([
  ['its own', 'mine', 500],
  ['its own, launched just before', 'mine', 10],
  ["another's", 'orc', 500],
] as const)('a projectile catches up after a sleep: %s', (_, caster, flown) => {
  const orb = defineProjectile({ id: 'orb', speed: 1, range: 100 });
  const cast = defineAbility({
    id: 'cast',
    activate: (ability) => launchProjectile(ability, orb, { from: { x: 5, y: 0 }, to: { x: 6, y: 0 } }),
  });
  const duo = createDuo([orb, cast]);
  duo.orc.giveAbility(cast);
  duo[caster].tryActivateAbility(cast);
  duo.run(flown);
  sleep(duo, 30_000);
  duo.player.world.tick(250);
  duo.orc.setBaseAttribute('mana', 0);
  duo.run(200);
  const xIn = (world: World) => getProjectiles(world)[0]!.position.x;
  expect(Math.abs(xIn(duo.player.world) - xIn(duo.world))).toBeLessThanOrEqual(0.1);
});

test("the server's end stops a sleeping client's chart and montage", () => {
  const chant = defineAbility({
    id: 'chant',
    machine: setupAbility({ actors: { playMontageAndWait } }).createMachine({
      invoke: { src: 'playMontageAndWait', input: { montage: { id: 'chant', length: 9000 } } },
      after: { 5000: { actions: 'end' } },
    }),
  });
  const duo = createDuo([chant]);
  const heard: string[] = [];
  duo.mine.on('ability.ended', ({ cause }) => heard.push(cause.kind));
  duo.mine.on('montage.stopped', ({ type }) => heard.push(type));
  duo.mine.tryActivateAbility(chant);
  duo.run(500);
  sleep(duo, 4400);
  expect(heard).toEqual([]);
  sleep(duo, 300);
  expect(heard).toEqual(['montage.stopped', 'server']);
});
