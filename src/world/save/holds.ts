// What tasks hold on an ASC, into a save and back.
import type { AscState } from '../../asc/state/asc-state.js';
import { placeHold, releaseHold, type Hold } from '../../asc/state/holds.js';
import { countHolders } from '../../effects/holders.js';
import { lean, nameOf, some } from './records.js';
import type { Restoration } from './restoration.js';
import type { AscRecord, HoldRecord } from './save-format.js';

export function saveHolds({ holds, effects }: AscState): HoldRecord[] | undefined {
  return some(holds, (hold) =>
    lean<HoldRecord>({
      task: hold.task,
      tags: some(hold.tags, nameOf),
      effects: some(hold.effects.filter((handle) => effects.has(handle))),
    }),
  );
}

/** Puts the holds back, and counts the holders of each effect, which a save does not list. */
export function restoreHolds(restoration: Restoration, asc: AscState, saved: AscRecord): void {
  const { holds = [], abilitySets = [], activations } = saved;
  for (const { effects = [] } of [...holds, ...abilitySets, ...activations]) countHolders(asc, effects);
  for (const { task, tags = [], effects = [] } of holds)
    placeHold({ target: asc, task, activation: undefined, tags: restoration.tags(asc, tags), effects: [...effects] });
}

/** Gives each hold to its task, once all tasks exist. One whose task did not come back is released. */
export function linkHolds(restoration: Restoration): void {
  const { world, tasks } = restoration;
  const held: Hold[] = [];
  for (const { holds } of world.ascs.values()) holds?.forEach((hold) => held.push(hold));
  if (held.length === 0) return;
  const bySerial = new Map(tasks.map((task) => [task.serial, task]));
  for (const hold of held) {
    const task = bySerial.get(hold.task);
    hold.activation = task?.activation;
    if (task) (task.holds ??= new Map()).set(hold.target, hold);
    else restoration.review(hold.target).repairs.push(() => releaseHold(hold));
  }
}
