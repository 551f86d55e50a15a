// Where an aura meets immunities, avatars and patches.
import { expect, test } from 'vitest';
import {
  applyAura,
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  redefine,
  setupAbility,
  type WorldOptions,
} from 'xstate-abilities';

const statsWith = (power: string) => defineAttributes({ armour: 0, [power]: 5 }, { id: 'stats' });
const platingFrom = (attribute: string) =>
  defineEffect({
    id: 'plating',
    duration: 'infinite',
    modifiers: [{ attribute: 'armour', op: 'add', magnitude: { attribute, snapshot: true } }],
  });
const [stats, plating] = [statsWith('power'), platingFrom('power')];

function createCamp(bardAt: number, orcAt: number, options?: WorldOptions) {
  const world = createWorld({ definitions: [stats, plating], ...options });
  const at = (x: number) => world.createAsc({ attributes: [stats], avatar: { position: { x, y: 0 } } });
  const [bard, orc] = [at(bardAt), at(orcAt)];
  function sing(more: object = {}) {
    const input = { effect: plating, radius: 5, ...more };
    const machine = setupAbility({ actors: { applyAura } }).createMachine({ invoke: { src: 'applyAura', input } });
    bard.giveAbilityAndActivateOnce(defineAbility({ id: 'anthem', machine }));
  }
  return { world, bard, orc, sing };
}

test('an aura spends one stack of a consumed immunity at the entry, and not one in each tick', () => {
  const { world, orc, sing } = createCamp(0, 2);
  const veil = defineEffect({
    id: 'veil',
    duration: 1000,
    stacking: { by: 'target', limit: 3 },
    modifiers: [{ attribute: 'power', op: 'add', magnitude: 1 }],
    immunities: [{ effect: plating, consume: true }],
  });
  orc.applyEffect(veil, { stacks: 3 });
  sing();
  for (let step = 0; step < 5; step++) world.tick(100);
  expect([orc.getAttribute('power'), orc.getAttribute('armour')]).toEqual([7, 0]);
  world.tick(500);
  expect(orc.getAttribute('armour')).toBe(5);
});

test('an aura whose caster has lost its avatar does not move to the origin', () => {
  const { world, bard, orc, sing } = createCamp(100, 2);
  sing();
  bard.initAbilityActorInfo({ avatar: null });
  world.tick(16);
  expect(orc.getAttribute('armour')).toBe(0);
  bard.initAbilityActorInfo({ avatar: { position: { x: 1, y: 0 } } });
  world.tick(16);
  expect(orc.getAttribute('armour')).toBe(5);
});

test("an aura's spec keeps its snapshot when a patch renames the attribute and unlists a tag that the source had", () => {
  const { world, bard, orc, sing } = createCamp(0, 20, { tags: ['Old', 'Other'] });
  bard.addTag('Old');
  sing({ effect: bard.makeEffectSpec(plating), cueParameters: { tag: 'the game’s own word' } });
  bard.removeTag('Old');
  bard.setBaseAttribute('power', 99);
  redefine(world, [statsWith('might'), platingFrom('might')], {
    tags: ['Other'],
    renames: { attributes: { power: 'might' } },
  });
  world.spatial.move(orc, { x: 1, y: 0 });
  world.tick(16);
  expect(orc.getAttribute('armour')).toBe(5);
});

test('the tags of hold are refused, with the option that gives a tag to those inside', () => {
  const { orc, sing } = createCamp(0, 2);
  expect(() => sing({ tags: ['State.Slowed'] })).toThrow(/input\.tags is an option of "hold".*"grantedTags"/);
  expect(orc.getAttribute('armour')).toBe(0);
  const camp = createCamp(0, 2);
  camp.sing({ grantedTags: ['State.Slowed'] });
  expect(camp.orc.hasTag('State.Slowed')).toBe(true);
});
