import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { assign } from 'xstate';
import { expect, test } from 'vitest';
import {
  defineAbility,
  defineEffect,
  parseDefinitions,
  record,
  redefine,
  replay,
  restoreWorld,
  setupAbility,
  type EffectResult,
  type World,
} from 'xstate-abilities';
import { explore } from 'xstate-abilities/testing';
import { add, damage, duel, health, magic, of, physical, shield, shieldsOf, stun, veil, vitalsWith } from './rules.js';

const vitals = vitalsWith({ onMaxChange: 'keepMissing' });
const ward = shield('ward', 100);
const giant = defineEffect({ id: 'giant', duration: 3000, modifiers: [add('maxHealth', 500)] });
const burn = damage('burn', [], { duration: 4000, period: 1000, cues: ['GameplayCue.Burn'] });
const ignite = defineAbility({
  id: 'ignite',
  machine: setupAbility({ context: { hit: undefined as EffectResult | undefined } }).createMachine({
    entry: assign({
      hit: ({ context: { ability } }) =>
        ability.applyEffectToTarget([physical, burn], ability.asc.world.getAsc('orc'), {
          ...of(30),
          data: { school: 'fire' },
        })[0]![0],
    }),
  }),
});
const definitions = [vitals, ward, giant, burn, ignite, physical, magic, stun, veil];
const torch = { id: 'torch' };
const viaJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

const orcOf = (world: World) => world.getAsc('orc')!;
const script: ((world: World) => unknown)[] = [
  (world) => orcOf(world).applyEffect([ward, giant]),
  (world) => world.getAsc('hero')!.giveAbilityAndActivateOnce(ignite, { sourceObject: torch }),
  (world) => orcOf(world).applyEffect(veil, { stacks: 2 }),
  (world) => orcOf(world).applyEffect([magic, stun], of(10)),
  ...Array(4).fill((world: World) => world.tick(1000)),
];

test('shields, data, origins and pools go on alike through a save at every step, and in a replay', () => {
  function play(saving: boolean) {
    let { world } = duel(vitals, { definitions });
    const seen: unknown[] = [];
    for (const step of script) {
      const listener = orcOf(world).on('attribute.changed', ({ data, ability, sourceObject }) =>
        seen.push([data, ability?.id, sourceObject]),
      );
      step(world);
      listener.unsubscribe();
      seen.push([health(orcOf(world)), ...shieldsOf(orcOf(world))]);
      if (saving) world = restoreWorld(viaJson(world.save()), { definitions, sourceObjects: { torch } });
    }
    return seen;
  }
  expect(play(false).slice(-2)).toEqual([[{ school: 'fire' }, 'ignite', torch], [950]]);
  expect(play(true)).toEqual(play(false));

  const { world } = duel(vitals, { definitions });
  const recorder = record(world);
  for (const step of script) step(world);
  const again = replay(viaJson(recorder.stop()), { definitions, sourceObjects: { torch } });
  again.seek(world.now);
  expect([again.divergence, again.world.save()]).toEqual([undefined, world.save()]);
});

test('a running shield and pool follow redefine', () => {
  const { world, orc } = duel(vitals, { definitions });
  orc.applyEffect([ward, giant, stun]);
  orc.applyEffect(physical, of(75));
  redefine(world, [
    shield('ward', 200),
    shield('stun', 5),
    defineEffect({ id: 'giant', duration: 3000, modifiers: [add('maxHealth', 200)] }),
  ]);
  expect([shieldsOf(orc), health(orc)]).toEqual([[50, 5], 1200]);
  redefine(world, [defineEffect({ id: 'ward', duration: 5000 }), vitalsWith({ onMaxChange: 'keepRatio' })]);
  orc.applyEffect(physical, of(605));
  world.tick(3000);
  expect([shieldsOf(orc), health(orc)]).toEqual([[], 500]);
});

test('explore tells a shield that has been hit from one that has not', () => {
  const jab = defineAbility({ id: 'jab', activate: (ability) => void ability.applyEffectToOwner(physical, of(40)) });
  const seen = new Set<number | undefined>();
  function setUp() {
    const { world, orc } = duel(vitals);
    orc.applyEffect(shield('ward', 100, { duration: 'infinite' }));
    orc.giveAbility(jab);
    orc.on('ability.ended', () => seen.add(shieldsOf(orc)[0]));
    return world;
  }
  expect(explore({ create: setUp, maxDepth: 4 }).failure).toBeUndefined();
  expect([...seen]).toEqual([60, 20, undefined]);
});

test('a data file can say all of it, and its schema agrees about mistakes', () => {
  const validate = new Ajv().compile(
    JSON.parse(readFileSync(new URL('../../schema/definitions.schema.json', import.meta.url), 'utf8')),
  );
  const file = (effect: object = {}, pool: object = {}) =>
    viaJson({
      attributes: {
        vitals: { maxHealth: 100, health: { base: 50, max: 'maxHealth', onMaxChange: 'keepRatio', ...pool } },
      },
      effects: [
        {
          id: 'ward',
          duration: 100,
          replication: 'all',
          modifiers: [add('maxHealth', 60)],
          absorb: { attribute: 'health', amount: 8, query: { effect: 'jab' } },
          ...effect,
        },
        { id: 'veil', duration: 100, immunities: [{ effect: 'jab', consume: true }] },
        { id: 'jab', modifiers: [add('health', { setByCaller: 'amount', default: -5 })] },
      ],
    });
  const { attributes, effects } = parseDefinitions(file());
  const { orc } = duel(attributes.vitals as never);
  for (const id of ['ward', 'veil', 'jab', 'jab']) orc.applyEffect(effects[id]!);
  expect([validate(file()), health(orc), shieldsOf(orc)]).toEqual([true, 80, [3]]);
  const mistakes = {
    'absorb needs a duration': file({ duration: undefined }),
    'absorb.amount is required': file({ absorb: { attribute: 'health' } }),
    'absorb.amount must be': file({ absorb: { attribute: 'health', amount: 0 } }),
    'replication must be one of': file({ replication: 'owner' }),
    'unknown option "removeEffects[0].consume"': file({ removeEffects: [{ consume: true }] }),
    'onMaxChange needs a max': file({}, { max: 100 }),
  };
  for (const [message, wrong] of Object.entries(mistakes)) {
    expect(() => parseDefinitions(wrong)).toThrow(message);
    expect(validate(wrong), message).toBe(false);
  }
  expect(() =>
    parseDefinitions(file({ absorb: { attribute: 'health', amount: 1, query: { effect: 'jam' } } })),
  ).toThrow('absorb.query.effect names the unknown id "jam"');
});
