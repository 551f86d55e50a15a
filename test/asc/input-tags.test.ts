import { expect, test } from 'vitest';
import { hold, setupAbility, waitInputPress, type Ability } from 'xstate-abilities';
import { arena } from './arena.js';

const onFire = { dynamicTags: ['Input.Fire'] };
const activate = (ability: Ability) => void ability.commit();

test('a press of a tag reaches a running ability as a press, and does not start it again', () => {
  const { world, asc, log, give, watch } = arena();
  const onInputPressed = ({ spec }: Ability) => log.push(`pressed ${spec.inputPressed}`);
  asc.tryActivateAbility(give({ id: 'beam', instancing: 'perExecution', onInputPressed }, onFire));
  watch('ability.activated', 'ability.failed');
  asc.pressInputTag('Input.Fire');
  world.tick(10);
  expect(log).toEqual(['pressed true']);
});

test('blocked input lets go of a tag that is held', () => {
  const { world, asc, give } = arena();
  const beam = give({ id: 'beam' }, onFire);
  asc.pressInputTag('Input.Fire');
  world.tick(10);
  expect(asc.getAbility(beam)!.inputPressed).toBe(true);
  asc.addTag('Gameplay.AbilityInputBlocked');
  world.tick(10);
  expect(asc.getAbility(beam)!.inputPressed).toBe(false);
});

test.each([0, 100])('with a buffer of %i, a press passes over an ability that an earlier one has cleared', (buffer) => {
  const { world, asc, log, give, watch } = arena();
  give(
    {
      id: 'first',
      activationPolicy: buffer ? 'whileInputActive' : undefined,
      activate: () => asc.clearAbility(second),
    },
    onFire,
  );
  const second = give({ id: 'second' }, onFire);
  watch('ability.activated', 'ability.failed');
  asc.pressInputTag('Input.Fire', { buffer });
  world.tick(10);
  expect(log).toEqual(['activated first']);
});

test('a buffered press does not start an ability whose policy is onSpawn', () => {
  const { world, asc, log, give, watch } = arena();
  give({ id: 'passive', activationPolicy: 'onSpawn', activate }, onFire);
  watch('ability.activated');
  asc.pressInputTag('Input.Fire', { buffer: 100 });
  world.tick(10);
  expect(log).toEqual([]);
});

test('buffered presses that come due together fire in the order of their ASCs, and their buttons stay down', () => {
  const { world, asc, foe, log, give, watch } = arena();
  const abilities = [foe, asc].map((each) => {
    const ability = give({ id: each.id, cooldown: 100, activate }, { inputId: 'fire' }, each);
    each.pressInput('fire');
    each.pressInput('fire', { buffer: 500 });
    return ability;
  });
  watch('ability.activated');
  world.tick(100);
  expect(log).toEqual(['activated hero', 'activated foe']);
  expect(foe.getAbility(abilities[0]!)!.inputPressed).toBe(true);
});

test('a buffered press that outwaits a running ability fails as already active', () => {
  const { world, asc, log, give } = arena();
  give({ id: 'beam', instancing: 'perExecution' }, { inputId: 'fire' });
  asc.on('ability.failed', ({ reason }) => log.push(`${world.now} ${reason}`));
  asc.pressInput('fire');
  asc.pressInput('fire', { buffer: 100 });
  world.tick(200);
  expect(log).toEqual(['100 alreadyActive']);
});

test('a press that checks requirements needs the required tags, and is not blocked by a tag that its own ability holds', () => {
  const { asc, give } = arena();
  const machine = setupAbility({ actors: { hold, waitInputPress } }).createMachine({
    initial: 'waiting',
    states: {
      waiting: {
        invoke: [
          { src: 'hold', input: { tags: ['Busy'] } },
          { src: 'waitInputPress', input: { checkRequirements: true }, onDone: 'done' },
        ],
      },
      done: { type: 'final' },
    },
  });
  const combo = give(
    { id: 'combo', machine, activationRequiredTags: ['Armed'], activationBlockedTags: ['Busy'] },
    { inputId: 'fire' },
  );
  const runsAfterPress = () => (asc.pressInput('fire'), asc.isActive(combo));
  asc.addTag('Armed');
  expect(runsAfterPress()).toBe(true);
  asc.removeTag('Armed');
  expect(runsAfterPress()).toBe(true);
  asc.addTag('Armed');
  expect(runsAfterPress()).toBe(false);
});
