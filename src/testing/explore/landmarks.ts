// Most states of a world are old parts in a new mix. The budget goes to those in which some part is new.
import { snapshotOf } from '../../machines/xstate/internals.js';
import { whereIs } from '../charts.js';
import type { Move } from '../moves.js';
import type { Trial } from '../trial.js';

/** 2 for a new state of a chart, tag or effect, 1 for only a new count or value, and 0 for nothing new. */
export type Novelty = 0 | 1 | 2;

/** The small values of a chart's context, where a combo keeps its count. */
function countersOf(context: unknown): string {
  return Object.values(context ?? {})
    .filter(
      (value) =>
        typeof value === 'boolean' || typeof value === 'string' || (Number.isInteger(value) && Math.abs(value) < 20),
    )
    .join();
}

/** The parts of a world: what is there, and in what amounts. */
export function partsOf({ world }: Trial): { kinds: string[]; amounts: string[] } {
  const [kinds, amounts]: [string[], string[]] = [[], []];
  for (const { id, specs, effects, tags } of world.ascs.values()) {
    for (const { rules, activations, instance } of specs) {
      for (const activation of activations) {
        const where = `${id} runs ${rules.id} ${whereIs(activation)} ${activation.tasks.length}`;
        kinds.push(where);
        if (activation.instance)
          amounts.push(`${where} ${activations.length} ${countersOf(snapshotOf(activation.instance.actor).context)}`);
      }
      if (rules.keepContext && instance && activations.length === 0)
        amounts.push(`${id} keeps ${rules.id} ${countersOf(snapshotOf(instance.actor).context)}`);
    }
    for (const { rules, stacks, on } of effects.values()) {
      kinds.push(`${id} has ${rules.id} ${on}`);
      if (stacks > 1) amounts.push(`${id} has ${rules.id} ${stacks}`);
    }
    for (const tag of tags.snapshot().tags) {
      kinds.push(`${id} is ${tag.name}`);
      if (tags.count(tag) > 1) amounts.push(`${id} is ${tag.name} ${tags.count(tag)}`);
    }
  }
  return { kinds, amounts };
}

/** The shortest known way to each part of a world, and to the lowest and highest value of each attribute. */
export class Landmarks {
  private readonly paths = new Map<string, readonly Move[]>();
  private readonly records = new Map<string, number>();

  get all(): (readonly Move[])[] {
    return [...new Set(this.paths.values())];
  }

  note(trial: Trial): Novelty {
    let path: readonly Move[] | undefined;
    const isNew = (part: string): boolean => {
      const known = this.paths.get(part);
      if (!known || known.length > trial.path.length) this.paths.set(part, (path ??= [...trial.path]));
      return !known;
    };
    const { kinds, amounts } = partsOf(trial);
    const [newKinds, newAmounts] = [kinds.filter(isNew), amounts.filter(isNew)];
    for (const { id, attributes } of trial.world.ascs.values())
      for (const [name, { current }] of attributes)
        for (const sign of [1, -1]) {
          const part = `${id} ${name} ${sign}`;
          const record = this.records.get(part) ?? -Infinity;
          if (sign * current <= record) continue;
          this.records.set(part, sign * current);
          this.paths.set(part, (path ??= [...trial.path]));
        }
    return newKinds.length > 0 ? 2 : newAmounts.length > 0 ? 1 : 0;
  }
}
