import { describe, expect, test } from 'vitest';
import * as library from 'xstate-abilities';
import type { Ability } from 'xstate-abilities';
import { TaskRun } from '../../src/tasks/task-run.js';
import { taskEvents } from '../../src/testing/charts.js';
import { endings, held, nothing } from './endings.js';
import { restored, stage, taskOf, taskTable } from './task-table.js';

test('the table lists every exported task but the two of the network', () => {
  const tasks = Object.entries(library).filter(
    ([, value]) => typeof value === 'object' && 'task' in value && 'transition' in value,
  );
  expect([...taskTable.map(({ id }) => id), 'waitNetSync', 'waitServerConfirm'].sort()).toEqual(
    tasks.map(([id]) => id).sort(),
  );
});

test('explore knows exactly the types of event that the tasks send', () => {
  const sent = new Set<string>();
  const rare = [
    { repeat: true },
    { timeout: 0 },
    { handle: 999, query: undefined },
    { at: { x: 1, y: 0 }, actor: 'nothing' },
  ];
  for (const row of taskTable)
    for (const change of [{}, ...rare])
      for (const act of [
        (ability: Ability) => row.provoke(ability.asc),
        (ability: Ability) => ability.asc.initAbilityActorInfo({ avatar: {} }),
        (ability: Ability) => ability.asc.world.tick(0),
        endings['cancelled by name']!,
      ]) {
        // A task that does not take the change refuses it, and has no ability left.
        const { log, start } = stage(taskOf(row), { ...row.input, ...change });
        const ability = start();
        if (ability) act(ability);
        for (const { type, name } of log) if (name) sent.add(type);
      }
  expect([...sent].sort()).toEqual(Object.keys(taskEvents).sort());
});

describe.each(taskTable)('$id', (row) => {
  const open = (change = {}) => stage(taskOf(row), { ...row.input, ...change });

  if (row.holds)
    test('says nothing when provoked, holds the same after a restore, and lets go when it is left', () => {
      const { world, hero, log, errors, definitions, start } = open();
      const holdings = (of: typeof world) => of.getAscs().map((asc) => [asc.getTags().names, asc.getEffects().length]);
      const before = holdings(world);
      start();
      row.provoke(hero);
      const during = holdings(world);
      expect(during).not.toEqual(before);
      for (const each of [restored(world, definitions), world]) {
        expect(holdings(each)).toEqual(during);
        endings['left by a transition']!(each.getAsc('hero')!.getAbilityInstances()[0]!);
        expect([holdings(each), held(each), log, errors]).toEqual([before, nothing, [], []]);
      }
    });

  if (!row.holds)
    test('reports when provoked, then holds nothing', () => {
      const { world, hero, log, errors, start } = open();
      start();
      expect(held(world).tasks).toBe(row.kind === 'instant' ? 0 : 1);
      row.provoke(hero);
      expect(log.filter(({ type }) => type === 'done')).toHaveLength(1);
      expect([held(world), errors]).toEqual([nothing, []]);
    });

  test('cancels its ability for wrong input, and names the ability, the task and the field', () => {
    const [change, field] = row.wrong;
    const { world, log, errors, start } = open(change);
    expect(start()).toBeUndefined();
    expect(errors).toEqual([
      expect.stringMatching(new RegExp(`^Ability "tester", task "${row.id}".*input\\.${field}`)),
    ]);
    expect([held(world), log]).toEqual([nothing, []]);
  });

  if (row.kind === 'instant') return;

  test.each(Object.keys(endings))('stops once, sends nothing more and holds nothing when %s', (ending) => {
    const { world, hero, log, errors, start } = open();
    const ability = start();
    let stops = 0;
    ability.actor!.getSnapshot().children.it.subscribe({ complete: () => stops++ });
    endings[ending]!(ability);
    expect([held(world), hero.getMontage()]).toEqual([nothing, undefined]);
    const sent = [...log];
    if (row.id !== 'waitInputPress' || ability.isActive) row.provoke(hero);
    world.tick(5000);
    expect([stops, log, errors]).toEqual([1, sent, []]);
    expect(log.map(({ type }) => type)).not.toContain('done');
  });

  if (!row.holds)
    test('reports the same after a restore', () => {
      const { world, hero, log, definitions, start } = open();
      start();
      world.tick(100);
      const twin = restored(world, definitions);
      const [first, second] = [hero, twin.getAsc('hero')!].map((asc) => {
        log.length = 0;
        row.provoke(asc);
        return JSON.stringify(log);
      });
      expect(first).toContain('"done"');
      expect(second).toBe(first);
    });

  test(row.kind === 'follows' ? 'works in every tick' : 'is not touched by a tick while it waits', () => {
    const { world, start } = open();
    start();
    // The one way into a task is `run`, and a hook that follows ticks has to pass through it.
    let calls = 0;
    const { run } = TaskRun.prototype;
    TaskRun.prototype.run = function (hook) {
      calls++;
      run.call(this, hook);
    };
    try {
      for (let tick = 0; tick < 100; tick++) world.tick(1);
    } finally {
      TaskRun.prototype.run = run;
    }
    expect(calls).toBe(row.kind === 'follows' ? 100 : 0);
  });

  if (row.kind !== 'watches') return;

  test('hears the ASC that it watches, and not its own', () => {
    const { hero, other, log, start } = open({ asc: 'other' });
    start();
    row.provoke(hero);
    expect(log).toEqual([]);
    row.provoke(other);
    expect(log.map(({ type }) => type)).toEqual(['done']);
  });

  test('ends without a result when that ASC is destroyed, or is already gone', () => {
    const { world, other, log, errors, start } = open({ asc: 'other' });
    const ability = start();
    other.destroy();
    expect([held(world), ability.isActive]).toEqual([nothing, true]);
    ability.end();
    expect(start().isActive).toBe(true);
    expect([held(world), log, errors]).toEqual([nothing, [], []]);
  });
});
