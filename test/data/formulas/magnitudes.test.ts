import { describe, expect, it } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  describeAbility,
  formula,
  restoreWorld,
  setupAbility,
} from 'xstate-abilities';
import type { AnyDefinition, EffectSpec, Magnitude } from 'xstate-abilities';

const stats = defineAttributes({ health: 500, mana: 200, power: 50, haste: 25, armour: 0 });
const adds = (attribute: string, magnitude: Magnitude) => [{ attribute, op: 'add', magnitude }] as const;

function scene(...definitions: AnyDefinition[]) {
  const world = createWorld({ definitions: [stats, ...definitions] });
  const [hero, foe] = ['hero', 'foe'].map((id) => world.createAsc({ id, attributes: [stats] }));
  return { world, hero: hero!, foe: foe! };
}

describe('a formula in an effect', () => {
  it('follows attributes unless it is a snapshot, and shows its text', () => {
    const { hero, foe } = scene();
    for (const snapshot of [false, true]) {
      const modifiers = adds('armour', formula('source.power / 10', { snapshot }));
      foe.applyEffect(defineEffect({ id: `ward${snapshot}`, duration: 'infinite', modifiers }), { source: hero });
    }
    hero.setBaseAttribute('power', 80);
    expect(foe.explainAttribute('armour').modifiers).toMatchObject([
      { magnitude: 8, formula: 'source.power / 10' },
      { magnitude: 5, formula: 'source.power / 10' },
    ]);
  });

  it('has a falsy source with attributes of 0 when there is none, while a plain capture reads the target', () => {
    const { foe } = scene();
    const modifiers = [
      ...adds('mana', formula('source.power + source.luck + (source ? 9 : 1)')),
      ...adds('armour', { attribute: 'power' }),
    ];
    foe.applyEffect(defineEffect({ id: 'trap', duration: 10, modifiers }));
    expect(foe.getAttributes()).toMatchObject({ mana: 201, armour: 50 });
  });

  it('finds a missing caller value before the first tick', () => {
    const { foe } = scene();
    const burn = defineEffect({
      id: 'burn',
      duration: 900,
      period: 300,
      modifiers: adds('health', formula('-caller.amount')),
    });
    expect(() => foe.applyEffect(burn)).toThrow('no value was set for "amount"');
    expect(foe.getEffects()).toEqual([]);
  });

  it.each([
    [7000, 15_600],
    [10_000, 14_000],
  ])('works out a refresh at %d ms from the time that was left', (wait, expected) => {
    const { world, foe } = scene();
    const duration = formula("12000 + min(3600, remainingOf(target, 'poison'))");
    const poison = defineEffect({ id: 'poison', duration, stacking: { by: 'target', limit: 1 } });
    foe.applyEffect(poison);
    world.tick(wait);
    foe.applyEffect(poison);
    expect(foe.getEffects()[0]!.remaining).toBe(expected);
  });

  it('counts stacks by id, tag and source, and does not follow them or tags', () => {
    const { hero, foe } = scene();
    const mark = defineEffect({
      id: 'mark',
      tags: ['Debuff.Mark'],
      grantedTags: ['Marked'],
      duration: 99,
      stacking: { by: 'source' },
    });
    foe.applyEffect(mark, { source: hero, stacks: 2 });
    foe.applyEffect(mark, { source: foe });
    const text =
      "stacksOf(target, 'mark', source) + 10 * stacksOf(target, 'Debuff') + 100 * stacksOf(target, 'Marked') + 1000 * hasTag(target, 'Marked') * hasTag(effect, 'Extra')";
    const tally = defineEffect({ id: 'tally', duration: 99, modifiers: adds('armour', formula(text)) });
    foe.applyEffect(tally, { source: hero, tags: ['Extra.One'] });
    foe.removeEffects({ effect: mark });
    expect(foe.getAttribute('armour')).toBe(1332);
  });

  it('cannot read values', () => {
    expect(() => defineEffect({ id: 'e', duration: formula('values.x') })).toThrow('which only an ability has');
  });
});

describe('formulas in an ability', () => {
  it('read its values in other values, the cost, the cooldown and the charges', () => {
    const { hero } = scene();
    const fireball = defineAbility({
      id: 'fireball',
      meta: { description: '{damage} {bonus} {execute} {twice}' },
      values: {
        base: formula('rank(80, 120, 160)'),
        damage: formula('values.base + 0.6 * source.power'),
        bonus: formula('caller.bonus'),
        execute: formula('target.health / 2'),
        twice: formula('2 * values.execute'),
      },
      cost: { mana: formula('values.damage / 3') },
      cooldown: formula('8000 * values.base / 1.2 / (100 + source.haste)'),
      charges: { max: formula('values.base / 60'), recharge: formula('values.damage * 100') },
      activate: (ability) => void ability.commit(),
    });
    hero.giveAbility(fireball, { level: 2 });
    expect(describeAbility(hero, fireball)).toMatchObject({ text: '150 ? ? ?', cost: { mana: 50 }, cooldown: 6400 });
    hero.tryActivateAbility(fireball);
    expect([hero.getAttribute('mana'), hero.getCooldown(fireball).remaining]).toEqual([150, 6400]);
    expect(hero.getCharges(fireball)).toEqual({ count: 1, max: 2, remaining: 15_000 });
  });

  it('are refused for an unknown value, a cycle and too long a chain', () => {
    const chain = (length: number) => {
      const next = (index: number) =>
        index === length - 1
          ? 1
          : formula(
              Array(8)
                .fill(`values.v${index + 1}`)
                .join('+'),
            );
      return defineAbility({
        id: 'a',
        values: Object.fromEntries(Array.from({ length }, (_, i) => [`v${i}`, next(i)])),
      });
    };
    expect(() => defineAbility({ id: 'a', values: { time: 1 }, cooldown: formula('values.tme') })).toThrow(
      'Did you mean "time"?',
    );
    expect(() => defineAbility({ id: 'a', values: { a: formula('values.b'), b: formula('values.a') } })).toThrow(
      'a → b → a',
    );
    expect(() => chain(17)).toThrow('more than 16');
    expect(describeAbility(scene().hero, chain(16)).values['v0']).toBe(8 ** 15);
  });
});

describe("a cast's tags", () => {
  function ambush(magnitude: Magnitude) {
    const bleed = defineEffect({ id: 'bleed', duration: 100, period: 100, modifiers: adds('health', magnitude) });
    const specs: EffectSpec[] = [];
    const machine = setupAbility({}).createMachine({
      initial: 'winding',
      states: {
        winding: { entry: 'commit', after: { 100: 'hit' } },
        hit: {
          type: 'final',
          entry: ({ context: { ability } }) => {
            specs.push(ability.makeEffectSpec(bleed));
            ability.applyEffectToTarget(bleed, ability.asc.world.getAsc('foe'));
          },
        },
      },
    });
    const stab = defineAbility({ id: 'stab', machine });
    const { world, hero } = scene(bleed, stab);
    hero.addTag('State.Stealthed');
    hero.tryActivateAbility(hero.giveAbility(stab));
    hero.removeTag('State.Stealthed');
    return { world, specs, definitions: [stats, bleed, stab] };
  }

  it('are those before the commit, in its effects and specs, through saves', () => {
    const { specs, definitions, ...made } = ambush(formula("hasTag(cast, 'State.Stealthed') ? -150 : -100"));
    let { world } = made;
    for (let step = 0; step < 4; step++) {
      world = restoreWorld(JSON.parse(JSON.stringify(world.save())), { definitions });
      world.tick(50);
    }
    expect(world.getAsc('foe')!.getAttribute('health')).toBe(350);
    world.getAsc('foe')!.applyEffect(specs[0]!);
    world.tick(100);
    expect(world.getAsc('foe')!.getAttribute('health')).toBe(200);
  });

  it('stay out of the saves and specs of a game that does not read them', () => {
    const { world, specs } = ambush(formula('-100'));
    const during = world.save();
    world.tick(100);
    expect(specs).toHaveLength(1);
    expect(JSON.stringify([during, world.save(), specs])).not.toContain('castTags');
  });
});
