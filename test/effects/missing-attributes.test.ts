import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAbilitySet,
  defineAttributes,
  defineEffect,
  restoreWorld,
} from 'xstate-abilities';

const [body, mind] = [defineAttributes({ health: 100 }), defineAttributes({ mana: 50 })];
const modifiers = [
  { attribute: 'mana', op: 'add', magnitude: -20 },
  {
    attribute: 'health',
    op: 'add',
    magnitude: { attribute: 'mana', from: 'target', snapshot: true, coefficient: -0.1 },
  },
  { attribute: 'health', op: 'add', magnitude: -1 },
] as const;
const burn = defineEffect({
  id: 'burn',
  modifiers,
  executions: [() => [{ attribute: 'mana', op: 'add', magnitude: -5 }]],
});
const skip = { skipMissingAttributes: true };

function stage() {
  const world = createWorld();
  return {
    world,
    mage: world.createAsc({ id: 'mage', attributes: [body, mind] }),
    ogre: world.createAsc({ id: 'ogre', attributes: [body] }),
  };
}

test('a target that lacks an attribute is an error that names the cure, before anyone is hit', () => {
  const { mage } = stage();
  const blast = (options?: object) =>
    mage.giveAbilityAndActivateOnce(
      defineAbility({
        id: 'blast',
        activate: (ability) =>
          void ability.applyEffectToTarget(burn, [{ kind: 'actors', ids: ['mage', 'ogre'] }], options),
      }),
    );
  expect(blast).toThrow(
    'ASC "ogre" has no attribute "mana". To spare such a target, apply the effect with { skipMissingAttributes: true }.',
  );
  expect(mage.getAttributes()).toEqual({ health: 100, mana: 50 });
  blast(skip);
  expect(mage.world.getAscs().map((asc) => asc.getAttributes())).toEqual([{ health: 94, mana: 25 }, { health: 99 }]);
});

test('an effect spec and a follow-on keep the option', () => {
  const { mage, ogre } = stage();
  ogre.applyEffect(mage.makeEffectSpec(defineEffect({ id: 'hex', followOn: { applied: [burn] } }), skip));
  expect(ogre.getAttribute('health')).toBe(99);
});

test.each([undefined, 100])(
  'a lasting effect goes on skipping, across a save and a new attribute set (period %s)',
  (period) => {
    const drain = defineEffect({ id: 'drain', duration: 100, period, modifiers });
    const { world, ogre } = stage();
    ogre.applyEffect(drain, skip);
    ogre.giveAbilitySet(defineAbilitySet({ id: 'wits', attributes: [mind] }));
    const restored = restoreWorld(JSON.parse(JSON.stringify(world.save())), { definitions: [body, mind, drain] });
    restored.tick(period ?? 0);
    restored.getAsc('ogre')!.setBaseAttribute('mana', 40);
    expect(restored.getAsc('ogre')!.getAttributes()).toEqual({ health: 99, mana: 40 });
  },
);
