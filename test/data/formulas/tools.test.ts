import { expect, it } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineEffect,
  defineProjectile,
  formula,
  launchProjectile,
  redefine,
  restoreWorld,
} from 'xstate-abilities';
import { hashDefinition } from '../../../src/world/public-form.js';
import { bundleOf } from '../../bundle.js';
import { createDuo, valuesOf, vitals } from '../../net/duo.js';

const haste = (text: string, top = 20, snapshot = false) => {
  const magnitude = formula(text, { snapshot, curves: { Row: { keys: [[1, top]] } } });
  return defineEffect({ id: 'haste', duration: 'infinite', modifiers: [{ attribute: 'speed', op: 'add', magnitude }] });
};

it("the digest covers a formula's text and curves", () => {
  const hashes = [
    haste("curve('Row')"),
    haste("=curve('Row')"),
    haste("curve('Row') + 1"),
    haste("curve('Row')", 21),
  ].map((each) => hashDefinition(each as never));
  expect(hashes[1]).toBe(hashes[0]);
  expect(new Set(hashes).size).toBe(3);
});

it.each([false, true])(
  'redefine sees only a changed formula, and refits an effect with no source (snapshot: %s)',
  (snapshot) => {
    const world = createWorld();
    const hero = world.createAsc({ attributes: [vitals] });
    hero.applyEffect(haste("curve('Row')", 20, snapshot));
    expect(redefine(world, [haste("curve('Row')", 20, snapshot)])).toEqual({ changed: [] });
    expect(redefine(world, [haste("curve('Row') + source.mana + target.gold", 30, snapshot)])).toEqual({
      changed: ['haste'],
    });
    expect(hero.getAttribute('speed')).toBe(537);
  },
);

it('a client predicts a cost and a cooldown from formulas, with no correction', () => {
  const dash = defineAbility({
    id: 'dash',
    values: { price: formula('source.speed / 20') },
    cost: { mana: formula('values.price') },
    cooldown: formula('values.price * 100'),
    activate: (ability) => void ability.commit(),
  });
  const { mine, hero, run } = createDuo([dash]);
  const seen = valuesOf(mine, 'mana');
  mine.tryActivateAbility(dash);
  expect([mine.getAttribute('mana'), mine.getCooldown(dash).remaining]).toEqual([75, 2500]);
  run(500);
  expect([seen, hero.getAttribute('mana')]).toEqual([[75], 75]);
});

it("a projectile carries its cast's tags through a save", () => {
  const magnitude = formula("hasTag(cast, 'Hidden') ? -15 : -10");
  const wound = defineEffect({ id: 'wound', modifiers: [{ attribute: 'health', op: 'add', magnitude }] });
  const arrow = defineProjectile({ id: 'arrow', speed: 10, range: 20, radius: 0.5, effects: [wound] });
  const shoot = defineAbility({
    id: 'shoot',
    activate(ability) {
      ability.commit();
      ability.asc.removeTag('Hidden');
      launchProjectile(ability, arrow, { to: { x: 5, y: 0 } });
    },
  });
  const definitions = [vitals, arrow, shoot];
  const world = createWorld({ definitions });
  const hero = world.createAsc({ id: 'hero', attributes: [vitals] });
  const avatar = { position: { x: 5, y: 0 }, radius: 0.5 };
  world.createAsc({ id: 'foe', attributes: [vitals], avatar });
  hero.addTag('Hidden');
  hero.tryActivateAbility(hero.giveAbility(shoot));
  const restored = restoreWorld(world.save(), { definitions, avatars: { foe: avatar } });
  restored.tick(1000);
  expect(restored.getAsc('foe')!.getAttribute('health')).toBe(85);
});

it('only a game that uses a formula bundles jsep', () => {
  expect(bundleOf('createWorld, defineAbility, defineEffect', 'node_modules/jsep/').text).not.toContain('JSEP');
  expect(bundleOf('formula', 'node_modules/jsep/').text).toContain('JSEP');
});
