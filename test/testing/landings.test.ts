import { expect, test } from 'vitest';
import { createWorld, defineAbility, defineEffect, removeProjectile, type AbilityDefinition } from 'xstate-abilities';
import { explore } from 'xstate-abilities/testing';
import { chart, type Args } from './heroes.js';

const mark = defineEffect({ id: 'mark', duration: 5, grantedTags: ['Marked'] });
const dart = chart('dart', {
  flying: {
    after: {
      730: {
        target: 'done',
        actions: ({ context }: Args) => context.ability.asc.world.getAsc('mage')!.applyEffect(mark),
      },
    },
  },
});
const isMarked = ({ context }: Args) => context.ability.asc.hasTag('Marked');
const leak = ({ context }: Args) => context.ability.asc.addTag('Rooted');

const duel = (ability: AbilityDefinition) => () => {
  const world = createWorld();
  world.createAsc({ id: 'mage' }).giveAbility(ability);
  world.createAsc({ id: 'ogre' }).giveAbility(dart);
  return world;
};

test('an effect that must be started first is timed to land just before the timer of a chart', () => {
  const cast = chart('cast', {
    casting: { after: { 410: [{ guard: isMarked, actions: leak, target: 'done' }, { target: 'done' }] } },
  });
  const { failure } = explore({ create: duel(cast), maxStates: 50 });
  expect(failure?.kind).toBe('leak');
  expect(failure?.steps[0]).toContain('dart');
});

test('an ability that needs the data of a real projectile is not failed by an invented one', () => {
  const parry = defineAbility({
    id: 'parry',
    triggers: [{ tag: 'Projectile.Incoming' }],
    activate: ({ asc, event }) => void removeProjectile(asc.world, event!.data!['projectile'] as number),
  });
  expect(explore({ create: duel(parry), maxStates: 10 })).toMatchObject({
    ok: true,
    warnings: [expect.stringMatching(/made up, and led to an error[^]*An error was thrown/)],
    coverage: { neverActivated: ['parry'] },
  });
});
