import { expect, test } from 'vitest';
import { defineAbility, setupAbility, waitInputPress } from 'xstate-abilities';
import { createDuo, valuesOf } from './duo.js';

const endless = setupAbility({}).createMachine({});

test('clients see the blow that kills an ASC which is destroyed in the same tick', () => {
  const { orc, onlooker, run } = createDuo([]);
  const health = valuesOf(onlooker.asc('orc'), 'health');
  orc.setBaseAttribute('health', 0);
  orc.destroy();
  run(200);
  expect(health).toEqual([0]);
  expect(onlooker.world.getAsc('orc')).toBeUndefined();
});

test('clients see what is left of a replicated loose tag when some of its counts are removed', () => {
  const { hero, mine, theirs, run } = createDuo([]);
  hero.addTag('Combo', { count: 3, replicate: true });
  run(200);
  hero.removeTag('Combo', { count: 2 });
  run(200);
  expect([mine, theirs].map((asc) => asc.getTagCount('Combo'))).toEqual([1, 1]);
});

test('an input that a client held is up once that client has gone', () => {
  const guard = defineAbility({ id: 'guard', machine: endless });
  const { hero, mine, player, run } = createDuo([guard]);
  mine.pressInput('guard');
  run(200);
  expect(hero.getAbility(guard)!.inputPressed).toBe(true);
  player.connection.close();
  run(200);
  expect(hero.getAbility(guard)!.inputPressed).toBe(false);
});

test('events that a task has taken no longer count against the limit of queued events', () => {
  const machine = setupAbility({ actors: { waitInputPress } }).createMachine({
    invoke: { src: 'waitInputPress', input: { repeat: true } },
    on: { 'input.pressed': { actions: ({ context }) => context.ability.commitCost() } },
  });
  const combo = defineAbility({ id: 'combo', cost: { mana: 1 }, machine });
  const { hero, mine, player, run } = createDuo([combo], { limits: { openKeys: 4 } });
  for (let press = 0; press <= 12; press++) {
    mine.pressInput('combo');
    run(200);
  }
  expect([player.connection.status, hero.getAttribute('mana')]).toEqual(['connected', 88]);
});
