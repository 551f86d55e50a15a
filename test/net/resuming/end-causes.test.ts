import { expect, test } from 'vitest';
import { defineAbility, redefine, setupAbility, type Asc } from 'xstate-abilities';
import { createScene } from './scene.js';

const passive = (ms: number) =>
  defineAbility({
    id: 'passive',
    activationPolicy: 'onSpawn',
    netExecution: 'serverInitiated',
    machine: setupAbility({}).createMachine({ after: { [ms]: { actions: 'end' } } }),
  });

function causesOn(asc: Asc): unknown[] {
  const causes: unknown[] = [];
  asc.on('ability.ended', ({ cause }) => causes.push(cause));
  return causes;
}

test('an ability whose spec is cleared ends as removed, and its client hears that the server ended it', () => {
  const ability = passive(60_000);
  const { hero, mine, run } = createScene([ability]);
  const causes = [causesOn(hero), causesOn(mine)];
  hero.clearAbility(ability);
  run(200);
  expect(causes).toEqual([[{ kind: 'removed' }], [{ kind: 'server' }]]);
});

test('a passive that a patch restarts ends as redefined', () => {
  const { hero, world } = createScene([passive(60_000)]);
  const causes = causesOn(hero);
  const patched = passive(30_000);
  redefine(world, [patched]);
  expect([causes, hero.isActive(patched)]).toEqual([[{ kind: 'redefined' }], true]);
});
