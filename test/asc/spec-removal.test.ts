import { expect, test } from 'vitest';
import { defineAbility, restoreWorld, type Asc } from 'xstate-abilities';
import { arena, vitals } from './arena.js';

const stance = defineAbility({ id: 'stance' });
const flagsOf = (asc: Asc) => asc.getAbilities().map((spec) => [spec.pendingRemoval, spec.removeAfterActivation]);

test('a spec in its last run is removeAfterActivation, in a restored world too', () => {
  const { world, asc, foe } = arena();
  asc.giveAbility(stance);
  asc.tryActivateAbility(stance);
  expect(flagsOf(asc)).toEqual([[false, false]]);
  asc.setRemoveAbilityOnEnd(stance);
  foe.giveAbilityAndActivateOnce(stance);
  const restored = restoreWorld(world.save(), { definitions: [vitals, stance] }).getAscs();
  expect([asc, foe, ...restored].flatMap(flagsOf)).toEqual(Array(4).fill([true, true]));
});

test('a spec whose removal only waits for the list lock is not', () => {
  const { asc, start } = arena();
  let during: unknown;
  start({
    id: 'vanish',
    activate() {
      asc.clearAllAbilities();
      during = flagsOf(asc);
    },
  });
  expect([during, flagsOf(asc)]).toEqual([[[true, false]], []]);
});
