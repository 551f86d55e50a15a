import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineEffect,
  defineTask,
  restoreWorld,
  setupAbility,
  waitInputPress,
  type AnyDefinition,
  type World,
} from 'xstate-abilities';
import { throughJson } from './twins.js';

const endless = setupAbility({}).createMachine({});

function reload(from: World, ...definitions: AnyDefinition[]) {
  const world = restoreWorld(throughJson(from.save()), { definitions });
  return { world, asc: world.getAsc('hero')! };
}

const createHero = () => createWorld().createAsc({ id: 'hero' });

test.each([
  { ids: ['hero'], arrows: 9 },
  { ids: [], arrows: 10 },
])('a cost that is paid only on a hit leaves $arrows arrows after a restore, with targets $ids', (expected) => {
  let arrows = 10;
  const shot = defineAbility({
    id: 'shot',
    machine: endless,
    additionalCosts: [{ check: () => true, pay: () => arrows--, onlyOnHit: true }],
  });
  const hero = createHero();
  hero.giveAbilityAndActivateOnce(shot, { payload: { targetData: [{ kind: 'actors', ids: expected.ids }] } });
  reload(hero.world, shot).asc.getAbilityInstances()[0]!.commit();
  expect(arrows).toBe(expected.arrows);
});

test.each([
  ['cancelTaskByInstanceName', ['cancel', 'stop']],
  ['endTaskByInstanceName', ['stop']],
] as const)('%s before a save is carried out at the first tick after the restore', (request, expected) => {
  const calls: string[] = [];
  const probe = defineTask({
    id: 'probe',
    start: () => {},
    cancel: () => void calls.push('cancel'),
    stop: () => void calls.push('stop'),
  });
  const machine = setupAbility({ actors: { probe } }).createMachine({ invoke: { id: 'aim', src: 'probe' } });
  const shot = defineAbility({ id: 'shot', machine });
  const hero = createHero();
  hero.giveAbilityAndActivateOnce(shot);
  hero.getAbilityInstances()[0]![request]('aim');
  const { world } = reload(hero.world, shot);
  expect(calls).toEqual([]);
  world.tick(0);
  expect(calls).toEqual(expected);
});

test('a held input that a task has heard is not heard again after a restore, and the next press is', () => {
  let presses = 0;
  const machine = setupAbility({ actors: { waitInputPress } }).createMachine({
    invoke: { src: 'waitInputPress', input: { ifAlready: true, repeat: true } },
    on: { 'input.pressed': { actions: () => presses++ } },
  });
  const combo = defineAbility({ id: 'combo', machine });
  const hero = createHero();
  hero.giveAbility(combo, { inputId: 'fire' });
  hero.pressInput('fire');
  const { world, asc } = reload(hero.world, combo);
  world.tick(0);
  expect(presses).toBe(1);
  asc.pressInput('fire');
  expect(presses).toBe(2);
});

test('after a restore, the next stack of an extended effect lasts for one application', () => {
  const stacking = { by: 'target', duration: 'extend', expiration: 'removeOne' } as const;
  const bleed = defineEffect({ id: 'bleed', duration: 10, stacking });
  const hero = createHero();
  hero.applyEffect(bleed);
  hero.applyEffect(bleed);
  const { world, asc } = reload(hero.world, bleed);
  world.tick(20);
  expect(asc.getEffects()).toMatchObject([{ stacks: 1, remaining: 10 }]);
});
