import { expect, test } from 'vitest';
import * as library from 'xstate-abilities';
import { defineTargeter, type Targeting } from 'xstate-abilities';
import { equip, taskTable, vitals, type TaskRow } from '../tasks/task-table.js';
import { walkTaskLifecycle, type TaskTrial } from './task-lifecycle.js';

type Prepare = TaskTrial['prepare'];

const fromRow =
  ({ id, input, provoke }: TaskRow): Prepare =>
  ({ world, asc }) => {
    equip(asc);
    world.createAsc({ avatar: { position: { x: 10, y: 0 } } });
    // A press would start the ability again once it has ended.
    return { input, finish: () => (id !== 'waitInputPress' || world.stats().activeAbilities > 0) && provoke(asc) };
  };

/** With a target in sight a confirm would finish the task, which the chart of its own covers. */
const aimBlindly: Prepare = () => {
  let targeting: Targeting;
  const targeter = defineTargeter({ id: 'blind', start: (given) => void (targeting = given), produce() {} })();
  return { input: { targeter, confirmation: 'custom' }, finish: () => targeting.confirm([]) };
};

const trials = [
  ...taskTable.map((row) => ({
    id: row.id,
    prepare: row.id === 'waitTargetData' ? aimBlindly : fromRow(row),
    atOnce: row.kind === 'instant',
    endless: row.holds,
  })),
  // These have nothing to wait for in a world with no network.
  ...(['waitNetSync', 'waitServerConfirm'] as const).map((id) => ({
    id,
    prepare: () => ({ input: {} }),
    atOnce: true,
    endless: undefined,
  })),
];

test.each(trials)(
  '$id follows the task lifecycle chart for every event in every state',
  ({ id, prepare, atOnce, endless }) => {
    const logic = library[id] as TaskTrial['logic'];
    const covered = walkTaskLifecycle({
      logic,
      prepare,
      atOnce,
      endless,
      attributes: [vitals],
      audible: ['sendOutput'],
    });
    expect(covered).toEqual(atOnce ? { states: 2, steps: 20 } : { states: 3, steps: 30 });
  },
);
