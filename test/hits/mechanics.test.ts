// Staples of the genre, each in a few lines of the general blocks.
import { expect, test } from 'vitest';
import { defineAbility, defineEffect, type Asc, type EffectDefinition } from 'xstate-abilities';
import { add, damage, duel, health, magic, of, physical, shield, shieldsOf, stun, veil, vitalsWith } from './rules.js';

const remaining = (asc: Asc, effect: EffectDefinition) => asc.getEffects({ effect })[0]?.remaining ?? 0;

test('every third hit of one attacker deals 50 more, unless 3.5 s pass without one', () => {
  const bonus = defineEffect({ id: 'bonus', modifiers: [add('health', -50)] });
  const mark = defineEffect({
    id: 'mark',
    duration: 3500,
    stacking: { by: 'source', limit: 2, overflow: { effects: [bonus], deny: true, clear: true } },
  });
  function dealt(times: number[], attackers = ['hero', 'hero', 'hero']) {
    const { world, orc } = duel();
    times.forEach((time, index) => {
      world.tick(time - world.now);
      orc.applyEffect([physical, mark], { ...of(10), source: world.getAsc(attackers[index]!) });
    });
    return 1000 - health(orc);
  }
  expect([dealt([0, 3000, 6000]), dealt([0, 1000, 5000]), dealt([0, 1, 2], ['hero', 'orc', 'hero'])]).toEqual([
    80, 30, 30,
  ]);
});

test('a shield against magic and one against all take what each may', () => {
  const { hero, orc } = duel();
  const ward = shield('ward', 30, {
    duration: 2000,
    absorb: { attribute: 'health', amount: 30, query: { tags: ['Damage.Magic'] } },
  });
  for (const asc of [hero, orc]) asc.applyEffect([ward, shield('barrier', 50)]);
  hero.applyEffect(magic, of(100));
  orc.applyEffect(physical, of(40));
  expect([health(hero), shieldsOf(hero), health(orc), shieldsOf(orc)]).toEqual([980, [], 1000, [30, 10]]);
});

test('armour after penetration cuts a hit, and life steal follows the real change and a healing cut', () => {
  const vitals = vitalsWith(
    {
      base: 500,
      beforeExecute: ({ asc, magnitude }) =>
        magnitude > 0
          ? magnitude * asc.getAttribute('healing')
          : (magnitude * 100) / (100 + asc.getAttribute('armour') * 0.7 - 10),
      afterExecute: ({ source, change }) => void (change < 0 && source?.applyEffect(physical, of(change * 0.1))),
    },
    { armour: 100, healing: 1 },
  );
  const { hero, orc } = duel(vitals);
  const strike = () => [orc.applyEffect(physical, { ...of(160), source: hero }).changes!.health, health(hero)];
  expect(strike()).toEqual([-100, 510]);
  hero.applyEffect(defineEffect({ id: 'wounds', duration: 1000, modifiers: [add('healing', -0.4)] }));
  expect(strike()).toEqual([-100, 516]);
});

test('tenacity shortens a stun and not a knock-up, and a cleanse ends only the stun', () => {
  const { orc } = duel(vitalsWith({}, { tenacity: 0.3 }));
  const daze = defineEffect({
    id: 'daze',
    tags: ['Control'],
    grantedTags: ['State.Stunned'],
    duration: { attribute: 'tenacity', from: 'target', coefficient: -2000, postAdd: 2000 },
  });
  const knockUp = defineEffect({ id: 'knockUp', duration: 1000 });
  const purge = defineEffect({ id: 'purge', removeEffects: [{ tags: ['Control'] }] });
  orc.applyEffect([daze, knockUp]);
  expect([remaining(orc, daze), remaining(orc, knockUp)]).toEqual([1400, 1000]);
  orc.giveAbilityAndActivateOnce(
    defineAbility({ id: 'cleanse', activate: (ability) => void ability.applyEffectToOwner(purge) }),
  );
  expect([remaining(orc, daze), remaining(orc, knockUp)]).toEqual([0, 1000]);
});

test('a spell shield stops the damage and the stun of one spell, and the next lands whole', () => {
  const { orc } = duel();
  orc.applyEffect(veil);
  const spell = () => (orc.applyEffect([magic, stun], of(100)), [health(orc), orc.hasTag('State.Stunned')]);
  expect([spell(), spell()]).toEqual([
    [1000, false],
    [900, true],
  ]);
});

test('a stun diminishes to half, a quarter and nothing, and is whole again 18 s after the last one ended', () => {
  const { world, orc } = duel();
  const diminished = defineEffect({
    id: 'diminished',
    stacking: { by: 'target' },
    duration: ({ target }) => remaining(target, bash) + 18_000,
  });
  const bash: EffectDefinition = defineEffect({
    id: 'bash',
    duration: ({ target }) => [4000, 2000, 1000][target.getEffects({ effect: diminished })[0]?.stacks ?? 0] ?? 0,
    followOn: { applied: [diminished] },
  });
  const lengths = [0, 4000, 2000, 1000, 17_999, 1].map(
    (wait) => (world.tick(wait), orc.applyEffect(bash), remaining(orc, bash)),
  );
  expect(lengths).toEqual([4000, 2000, 1000, 0, 0, 4000]);
});

test("a poison's refresh keeps up to 30% of its length, and its ticks keep their rhythm", () => {
  const { world, orc } = duel();
  const poison: EffectDefinition = damage('poison', [], {
    period: 3000,
    stacking: { by: 'source', limit: 1, period: 'never' },
    duration: ({ target }) => 12_000 + Math.min(3600, remaining(target, poison)),
  });
  const ticks: number[] = [];
  orc.on('attribute.changed', () => ticks.push(world.now / 1000));
  expect(
    [0, 7000, 13_600].map((wait) => (world.tick(wait), orc.applyEffect(poison, of(1)), remaining(orc, poison))),
  ).toEqual([12_000, 15_600, 14_000]);
  world.tick(4000);
  expect(ticks).toEqual([3, 6, 9, 12, 15, 18, 21, 24]);
});

test('a 25% proc comes at most once in 10 s, rolls nothing meanwhile, and is not set off by its own damage', () => {
  const vitals = vitalsWith({
    afterExecute: ({ asc, source, data }) =>
      void (data?.proc || source?.sendGameplayEvent('Hit.Dealt', { target: asc })),
  });
  const { world, hero, orc } = duel(vitals, { seed: 3 });
  const [rolls, procs, hits]: [number[], number[], number[]] = [[], [], []];
  const proc = defineAbility({
    id: 'proc',
    triggers: [{ tag: 'Hit.Dealt' }],
    cooldown: 10_000,
    activate(ability) {
      rolls.push(world.now);
      if (world.random() >= 0.25 || !ability.commit()) return;
      procs.push(world.now);
      ability.applyEffectToTarget(magic, ability.event!.target, { ...of(1), data: { proc: true } });
    },
  });
  hero.giveAbility(proc);
  hero.on('gameplay.event', () => hits.push(world.now));
  for (let hit = 0; hit < 100; hit++, world.tick(1000)) orc.applyEffect(physical, { ...of(1), source: hero });
  expect(procs.length).toBeGreaterThan(4);
  expect(rolls).toEqual(hits.filter((time) => !procs.some((at) => time > at && time < at + 10_000)));
  expect([hits.length, health(orc)]).toEqual([100, 900 - procs.length]);
});

test('each hit steals 1 agility for its own 15 s', () => {
  const [gain, drain] = [1, -1].map((n) =>
    defineEffect({ id: `agility${n}`, duration: 15_000, modifiers: [add('agility', n)] }),
  );
  const { world, hero, orc } = duel(vitalsWith({}, { agility: 0 }));
  hero.on('effect.appliedBySelf', ({ effect }) => effect === drain && hero.applyEffect(gain!));
  const seen = [0, 5000, 10_000, 15_000, 20_000, 25_000].map((time) => {
    world.tick(time - world.now);
    if (time <= 10_000) orc.applyEffect([physical, drain!], { ...of(1), source: hero });
    return `${hero.getAttribute('agility')} ${orc.getAttribute('agility')}`;
  });
  expect(seen.slice(2)).toEqual(['3 -3', '2 -2', '1 -1', '0 0']);
});

test('a last stand adds 30% to health and its maximum, and its end does not kill', () => {
  const { world, orc } = duel(vitalsWith({ base: 400, onMaxChange: 'keepMissing' }));
  orc.applyEffect(
    defineEffect({
      id: 'lastStand',
      duration: 10_000,
      modifiers: [{ attribute: 'maxHealth', op: 'multiplyAdditive', magnitude: 1.3 }],
    }),
  );
  expect(orc.getAttributes()).toEqual({ health: 700, maxHealth: 1300 });
  orc.applyEffect(physical, of(500));
  world.tick(10_000);
  expect(orc.getAttributes()).toEqual({ health: 1, maxHealth: 1000 });
});

test('an execute is doubled below a quarter of health', () => {
  const execute = defineEffect({
    id: 'execute',
    modifiers: [add('health', ({ target }) => (health(target) < target.getAttribute('maxHealth') / 4 ? -200 : -100))],
  });
  expect([240, 250].map((base) => duel(vitalsWith({ base })).orc.applyEffect(execute).changes!.health)).toEqual([
    -200, -100,
  ]);
});
