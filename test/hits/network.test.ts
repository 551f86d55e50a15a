import { expect, test } from 'vitest';
import {
  defineAbility,
  defineEffect,
  describeEffect,
  type Ability,
  type AnyDefinition,
  type EffectResult,
} from 'xstate-abilities';
import { cuesOf, valuesOf } from '../net/duo.js';
import { createStage } from '../net/stage.js';
import { add, damage, health, magic, of, physical, shield, shieldsOf, stun, veil, vitalsWith } from './rules.js';

const vitals = vitalsWith(
  { base: 500, onMaxChange: 'keepRatio' },
  { speed: 100, gold: { base: 9, replication: 'owner' } },
);

/** A hero with one predicted ability, its client and an onlooker. A round trip takes 100 ms. */
function match(
  effects: AnyDefinition[],
  activate: (ability: Ability) => unknown = () => {},
  replication: 'full' | 'mixed' | 'minimal' = 'full',
) {
  const ability = defineAbility({
    id: 'cast',
    activationBlockedTags: ['Silenced'],
    activate: (each) => void activate(each),
  });
  const stage = createStage([vitals, physical, magic, ability, ...effects]);
  const hero = stage.world.createAsc({ id: 'hero', attributes: [vitals], replication });
  hero.giveAbility(ability);
  const clients = [stage.join(['hero']), stage.join()];
  stage.run(500);
  const [mine, theirs] = [clients[0]!.asc('hero'), clients[1]!.asc('hero')];
  return { ...stage, hero, mine, theirs, cast: () => mine.tryActivateAbility(ability) };
}

test('a predicted shield, and what it takes of a predicted hit, show at once and do not move when the server agrees', () => {
  const ward = shield('ward', 30, { stacking: { by: 'target' } });
  const results: EffectResult[] = [];
  const { run, cast, hero, mine, theirs } = match([ward], (ability) =>
    results.push(ability.applyEffectToOwner([ward, physical, physical], { ...of(25), stacks: 2 })[2]!),
  );
  cast();
  for (let time = 0; time < 300; time += 10, run(10)) expect([health(mine), shieldsOf(mine)]).toEqual([500, [10]]);
  expect([shieldsOf(hero), shieldsOf(theirs)]).toEqual([[10], [10]]);
  expect(results.map(({ changes, absorbed }) => [changes, absorbed])).toEqual(
    Array(2).fill([{ health: 0 }, { health: 25 }]),
  );
});

test('a rejected cast gives back the shield and the immunity that it was predicted to spend', () => {
  const ward = shield('ward', 30);
  const { run, cast, hero, mine } = match([ward, veil, stun], (ability) => {
    ability.applyEffectToOwner([magic, stun], of(40));
    ability.applyEffectToOwner(physical, of(40));
  });
  hero.applyEffect([ward, veil]);
  run(200);
  hero.addTag('Silenced');
  cast();
  expect([health(mine), mine.getEffects()]).toEqual([490, []]);
  run(300);
  expect([health(mine), shieldsOf(mine), mine.getEffects().length]).toEqual([500, [30], 2]);
});

test('a pool moves with a predicted maximum, in the order of the cast, and never jumps', () => {
  const giant = defineEffect({ id: 'giant', duration: 1000, modifiers: [add('maxHealth', 1000)] });
  const { run, cast, hero, mine } = match([giant], (ability) =>
    ability.applyEffectToOwner([physical, giant, physical], of(100)),
  );
  const seen = valuesOf(mine, 'health');
  cast();
  run(1500);
  expect([seen, health(hero)]).toEqual([[400, 800, 700, 350], 350]);
});

test("replication: 'all' shows enemies a stun's timer and not the victim's other effects", () => {
  const bash = defineEffect({
    id: 'bash',
    duration: 1000,
    replication: 'all',
    grantedTags: ['State.Stunned'],
    modifiers: [add('speed', -60)],
    cues: ['GameplayCue.Stun'],
  });
  const { run, hero, theirs } = match([bash, veil], undefined, 'mixed');
  const cues = cuesOf(theirs.world);
  hero.applyEffect([bash, veil]);
  run(200);
  expect(theirs.getEffects().map(({ effect, duration }) => [effect.id, duration])).toEqual([['bash', 1000]]);
  expect([theirs.getTagCount('State.Stunned'), theirs.getAttribute('speed')]).toEqual([1, 40]);
  run(1000);
  expect([theirs.getEffects(), cues]).toEqual([[], ['Stun active', 'Stun whileActive', 'Stun removed']]);
});

test("such an effect counts once when it is predicted on a 'minimal' ASC", () => {
  const sprint = defineEffect({
    id: 'sprint',
    duration: 1000,
    replication: 'all',
    modifiers: [add('speed', 50)],
    cues: ['GameplayCue.Run'],
  });
  const { run, cast, mine } = match([sprint], (ability) => ability.applyEffectToOwner(sprint), 'minimal');
  const [speeds, cues] = [valuesOf(mine, 'speed'), cuesOf(mine.world)];
  cast();
  run(1500);
  expect([speeds, cues]).toEqual([
    [150, 100],
    ['Run active', 'Run whileActive', 'Run removed'],
  ]);
});

test("clients get data and a cue's ability, but no set-by-caller value and no shield on a hidden attribute", () => {
  const purse = shield('purse', 1, { absorb: { attribute: 'gold', amount: 5 }, cues: ['GameplayCue.Purse'] });
  const hit = damage('hit', [], { cues: ['GameplayCue.Hit'] });
  const { run, cast, mine, theirs } = match([purse, hit], (ability) =>
    ability.applyEffectToOwner([hit, purse], { ...of(7), data: { from: 'chest' } }),
  );
  const cues: unknown[] = [];
  theirs.world.onCue(
    'GameplayCue',
    ({ event, data, ability, setByCaller }) => event !== 'whileActive' && cues.push([data, ability, setByCaller]),
  );
  cast();
  run(300);
  expect(cues).toEqual(Array(2).fill([{ from: 'chest' }, 'cast', undefined]));
  expect([describeEffect(theirs, theirs.getEffects()[0]!.handle)!.data, shieldsOf(theirs), shieldsOf(mine)]).toEqual([
    { from: 'chest' },
    [],
    [5],
  ]);
});
