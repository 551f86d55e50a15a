// The effects that a projectile carries, at the launch and under a patch.
import { describe, expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { defineAbility, defineEffect, getProjectiles, redefine, restoreWorld } from 'xstate-abilities';
import { body, boltWith, createRange, east, scorch, vitals } from './range.js';

const chill = defineEffect({
  id: 'chill',
  duration: 5000,
  stacking: { by: 'target', limit: 5 },
  modifiers: [{ attribute: 'power', op: 'add', magnitude: -10 }],
});

test('stacks and granted tags go to the effects that can take them, as in any spell', () => {
  const { launch, run, asc, log } = createRange({ effects: [scorch, chill] }, { a: body(10) });
  launch(east, { stacks: 3, grantedTags: ['State.Chilled'] });
  run(450);
  expect([log[0], asc('a').getAttribute('power'), asc('a').hasTag('State.Chilled')]).toEqual(['a -100 @450', 70, true]);
  expect(() => createRange({}, {}).launch(east, { stacks: 3 })).toThrow('"stacks" cannot be given');
});

test('more effects than a spell can have are refused at the definition, and a bad option even with no effects', () => {
  expect(() => boltWith({ effects: Array(65).fill(scorch) })).toThrow('at most 64, not 65');
  expect(() => createRange({ effects: [] }, {}).launch(east, { level: NaN })).toThrow('level must be a finite number');
});

test('a caster that has lost its avatar launches only from a point that it gives', () => {
  const { launch, mage, world } = createRange({}, {});
  mage.initAbilityActorInfo({ avatar: null });
  expect(launch()).toBe(0);
  launch(east, { from: { x: 1, y: 0 } });
  expect(getProjectiles(world).map(({ position }) => position.x)).toEqual([1]);
});

describe('in flight', () => {
  test('they lose the stacks and granted tags that a patch leaves them no use for, and still land', () => {
    const { launch, run, world, log } = createRange({ effects: [scorch, chill] }, { a: body(10) });
    launch(east, { stacks: 3, grantedTags: ['State.Chilled'] });
    redefine(world, [defineEffect({ id: 'chill', modifiers: [{ attribute: 'health', op: 'add', magnitude: -5 }] })]);
    run(450);
    expect(log).toEqual(['a -100 @450', 'a -5 @450', 'spent @450']);
  });

  test('they do not stop a patch from unlisting a tag that the caster had at the launch', () => {
    const tags = ['State.Untargetable', 'State.Deflecting'];
    const { launch, run, world, mage, log } = createRange({}, { a: body(10) }, { tags: [...tags, 'Old'] });
    mage.addTag('Old');
    launch();
    mage.removeTag('Old');
    redefine(world, [], { tags });
    run(450);
    expect(log[0]).toBe('a -100 @450');
  });

  test('they know their renamed ability, also in a save that is made after the patch', () => {
    const { launch, world, bolt, avatars } = createRange({}, { a: body(10) });
    launch();
    const pose = defineAbility({ id: 'pose', machine: createMachine({}) });
    redefine(world, [pose], { renames: { abilities: { stance: 'pose' } } });
    const restored = restoreWorld(world.save(), { definitions: [vitals, bolt, pose], avatars });
    const abilities: unknown[] = [];
    restored.getAsc('a')!.on('effect.applied', ({ ability }) => abilities.push(ability?.id));
    restored.tick(450);
    expect(abilities).toEqual(['pose']);
  });
});
