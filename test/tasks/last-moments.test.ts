import { expect, test } from 'vitest';
import { defineTask, moveToLocation, playMontageAndWait } from 'xstate-abilities';
import { stage, wave } from './task-table.js';

test("a notify at a montage's very end is sent", () => {
  const { world, hero, start } = stage(playMontageAndWait, {
    montage: { ...wave, notifies: [{ at: 1000, tag: 'Done' }] },
  });
  const times: number[] = [];
  hero.on('gameplay.event', () => times.push(world.now));
  start();
  world.tick(2000);
  expect(times).toEqual([1000]);
});

test('a montage that another interrupts is announced as stopped before the other starts', () => {
  const { hero, start } = stage(playMontageAndWait, { montage: wave });
  const ability = start();
  const heard: string[] = [];
  hero.on('montage.stopped', ({ montage, outcome }) => heard.push(`${montage} ${outcome}`));
  hero.on('montage.started', ({ montage }) => heard.push(`${montage} started`));
  ability.actor!.send({ type: 'spawn' });
  expect(heard).toEqual(['wave interrupted', 'wave started']);
});

test('a move whose body is destroyed just before it arrives finishes without an error', () => {
  const { world, other, log, errors, start } = stage(moveToLocation, { asc: 'other', to: { x: 0, y: 0 }, ms: 100 });
  start();
  world.tick(50);
  other.destroy();
  world.tick(50);
  expect([log, errors]).toEqual([[{ type: 'done' }], []]);
});

test("setting a task's timer again moves it, and clearing the unnamed one leaves the named", () => {
  const fired: string[] = [];
  const alarm = defineTask({
    id: 'alarm',
    start(task) {
      task.setTimer(50);
      task.setTimer(100, 'bell');
      task.setTimer(200, 'bell');
      task.clearTimer();
    },
    timer: (task, name) => void fired.push(`${name} ${task.elapsed}`),
  });
  const { world, start } = stage(alarm, {});
  start();
  world.tick(300);
  expect(fired).toEqual(['bell 200']);
});
