import { expect, test } from 'vitest';
import { defineTask, setupAbility } from 'xstate-abilities';
import { arena } from '../asc/arena.js';

test('input tags are handled for the oldest ASC first, whoever pressed first', () => {
  const { world, asc, foe, log, give, watch } = arena();
  give({ id: 'older' }, { dynamicTags: ['Input.Fire'] }, asc);
  give({ id: 'younger' }, { dynamicTags: ['Input.Fire'] }, foe);
  watch('ability.activated');
  foe.pressInputTag('Input.Fire');
  asc.pressInputTag('Input.Fire');
  world.tick(0);
  expect(log).toEqual(['activated older', 'activated younger']);
});

test("a timer without delay that a task's tick hook sets fires within that tick", () => {
  const { world, log, start } = arena();
  const follow = defineTask({
    id: 'follow',
    start: () => {},
    tick: (task) => task.setTimer(0),
    timer: () => void log.push(`timer at ${world.now}`),
  });
  start({ id: 'chase', machine: setupAbility({ actors: { follow } }).createMachine({ invoke: { src: 'follow' } }) });
  world.tick(16);
  expect(log).toEqual(['timer at 16']);
});
