import { expect, test } from 'vitest';
import { defineAbility, defineEffect, setupAbility, waitInputPress, type EffectResult } from 'xstate-abilities';
import { add, instant } from '../effects/arena.js';
import { createDuo, cuesOf, valuesOf } from './duo.js';

test('a client predicts that a full stack denies one more', () => {
  const rage = defineEffect({
    id: 'rage',
    duration: 5000,
    stacking: { by: 'target', limit: 1, overflow: { deny: true } },
  });
  const results: EffectResult[] = [];
  const roar = defineAbility({
    id: 'roar',
    activate: (ability) => void results.push(ability.applyEffectToOwner(rage)),
  });
  const { hero, mine, run } = createDuo([rage, roar]);
  hero.applyEffect(rage);
  run(200);
  mine.tryActivateAbility(roar);
  expect(results).toEqual([{ ok: false, reason: 'stackLimit' }]);
});

test('each predicted modifier is clamped before the next, as on the server', () => {
  const surge = instant(add(20, 'stamina'), add(-30, 'stamina'));
  const dash = defineAbility({ id: 'dash', activate: (ability) => void ability.applyEffectToOwner(surge) });
  const { mine, run } = createDuo([surge, dash]);
  const stamina = valuesOf(mine, 'stamina');
  mine.tryActivateAbility(dash);
  run(500);
  expect(stamina).toEqual([70]);
});

test("a cue that was predicted once stands for only one of the server's two", () => {
  const strike = defineAbility({
    id: 'strike',
    activate(ability) {
      ability.executeCue('GameplayCue.Hit');
      if (ability.asc.world.role === 'authority') ability.executeCue('GameplayCue.Hit');
    },
  });
  const { mine, player, run } = createDuo([strike]);
  const cues = cuesOf(player.world);
  mine.tryActivateAbility(strike);
  expect(cues).toEqual(['Hit executed']);
  run(500);
  expect(cues).toEqual(['Hit executed', 'Hit executed']);
});

test('a rejection also undoes a later window of that activation, without waiting for its answer', () => {
  const strain = instant(add(-10, 'mana'));
  const charge = defineAbility({
    id: 'charge',
    activationBlockedTags: ['State.Silenced'],
    machine: setupAbility({ actors: { waitInputPress } }).createMachine({
      invoke: {
        src: 'waitInputPress',
        input: {},
        onDone: { actions: ({ context }) => void context.ability.applyEffectToOwner(strain) },
      },
    }),
  });
  const { hero, mine, run } = createDuo([strain, charge]);
  const mana = valuesOf(mine, 'mana');
  let atRejection: number[] | undefined;
  mine.on('ability.failed', () => (atRejection = [...mana]));
  hero.addTag('State.Silenced');
  mine.tryActivateAbility(charge);
  run(40);
  mine.pressInput('charge');
  run(500);
  expect({ atRejection, mana }).toEqual({ atRejection: [90, 100], mana: [90, 100] });
});
