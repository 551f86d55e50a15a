import { whole } from '../kernel/timer.js';
import { builtInId, type TaskRun } from '../tasks/task-run.js';
import { LenientEncoder } from '../world/replay/checksum.js';
import type { AscRecord, Deadline, TaskRecord, Value } from '../world/save/save-format.js';
import { saveWorld } from '../world/save/save-world.js';
import type { WorldState } from '../world/world-state.js';

/** The tasks that never look at how long they have run. */
const TIMELESS = /^wait(?!Input)|^hold$/;

/** Whether it matters that a spec's button is down. */
const hearsInput = ({ activations, bufferedPress }: AscRecord, handle: number): boolean =>
  activations.some(({ spec }) => spec === handle) || !!bufferedPress?.specs.includes(handle);

/** Tells apart more than a save could hold, since a search never has to restore it. */
class KeyEncoder extends LenientEncoder {
  private nested = false;

  override refuse(_owner?: string, _problem?: string, value?: unknown): Value {
    if (this.nested || !(value instanceof Map || value instanceof Set))
      return typeof value === 'object' ? null : String(value);
    this.nested = true;
    const items = this.encode([...value], '', '');
    this.nested = false;
    return items;
  }
}

/** The same for two worlds that differ only in the time of day and in the numbers of their handles. */
export function stateKey(world: WorldState): string {
  const { ascs, random } = saveWorld(world, 'explore', new KeyEncoder(world));
  const { now, heap } = world.clock;
  const numbers = new Map<number | undefined, number>();
  const renumber = (handle: number | undefined): number =>
    numbers.get(handle) ?? numbers.set(handle, numbers.size).size - 1;
  const due = ([at, order]: Deadline): number[] => [
    whole(at) - now,
    heap.filter((other) => other.at === whole(at) && other.order < order).length,
  ];
  // An aura follows movement, but does the same at any age.
  const clocked = [...world.tickingTasks].some((each) => builtInId(each as TaskRun) !== 'applyAura');
  const timeless = new Set<number>();
  for (const { activations } of world.ascs.values())
    for (const { tasks } of activations)
      for (const each of tasks as TaskRun[]) {
        const id = builtInId(each);
        if (id === 'applyAura' || (TIMELESS.test(id) && !clocked)) timeless.add(each.serial);
      }
  const task = (saved: TaskRecord): object => ({
    ...saved,
    serial: renumber(saved.serial),
    startedAt: timeless.has(saved.serial) ? 0 : whole(saved.startedAt) - now,
    timers: saved.timers?.map((timer) => [timer.name, due(timer.due)]),
  });
  const normal = (asc: AscRecord): object => ({
    ...asc,
    place: (['positionOf', 'aimOf'] as const).map((query) => {
      const { x, y, z } = world.api.spatial[query](world.find(asc.id)!.api);
      return [x, y, z];
    }),
    specs: asc.specs.map((spec) => ({
      ...spec,
      handle: renumber(spec.handle),
      grantedBy: renumber(spec.grantedBy),
      inputPressed: (hearsInput(asc, spec.handle) && spec.inputPressed) || undefined,
    })),
    effects: asc.effects.map(({ handle, time, period, cues: _cues, ...effect }) => ({
      ...effect,
      handle: renumber(handle),
      time: time && [time.duration, time.fullDuration, due(time.ends)],
      period: period && [period.ms, due([world.find(asc.id)!.effects.get(handle)!.nextTick!.at, period.order])],
    })),
    activations: asc.activations.map((activation) => ({
      ...activation,
      id: 0,
      spec: renumber(activation.spec),
      camera: activation.camera?.mode,
      effects: activation.effects?.map(renumber),
      cues: activation.cues?.length,
      chart: { ...activation.chart, children: 0 },
      children: activation.children?.map((child) => ({
        ...child,
        chart: { ...child.chart, children: 0 },
        task: child.task && task(child.task),
      })),
      timers: activation.timers?.map((timer) => ({ ...timer, due: due(timer.due) })),
    })),
    holds: asc.holds?.map((hold) => [renumber(hold.task), hold.tags, hold.effects?.map(renumber)]),
    bufferedPress: asc.bufferedPress && [
      asc.bufferedPress.specs.map(renumber),
      asc.bufferedPress.byTag,
      due(asc.bufferedPress.ends),
    ],
    cues: asc.cues?.map((cue) => ({ ...cue, id: 0 })),
    abilitySets: asc.abilitySets?.length,
    tagResponses: 0,
    montage: asc.montage && { ...asc.montage.info, startedAt: Math.round(asc.montage.info.startedAt * 1000) - now },
  });
  const features = [...world.features.values()].flatMap((feature) =>
    Array.from(feature.records.values(), (record) => feature.stateKey(record, new KeyEncoder(world))),
  );
  return JSON.stringify([random, features, ascs.map(normal)]);
}

/** A key without the state of the random generator, which comes first in it. */
export const withoutRolls = (key: string): string => key.slice(key.indexOf(']'));
