// Most states of a world are old parts in a new mix. The budget goes to those in which some part is new.
import type { AscState } from '../../asc/state/asc-state.js';
import { snapshotOf } from '../../machines/xstate/internals.js';
import { grantKey, whereIs } from '../charts.js';
import type { Move } from '../moves.js';
import type { Trial } from '../trial.js';

/** The small values of a chart's context, where a combo keeps its count. */
function countersOf(context: unknown): string {
  return Object.values(context ?? {})
    .filter(
      (value) =>
        typeof value === 'boolean' || typeof value === 'string' || (Number.isInteger(value) && Math.abs(value) < 20),
    )
    .join();
}

/** The parts of a world: the states that abilities are in, all that is there, and in what amounts. */
export function partsOf({ world }: Trial): Record<'running' | 'kinds' | 'amounts', string[]> {
  const [running, kinds, amounts]: [string[], string[], string[]] = [[], [], []];
  for (const { id, specs, effects, tags } of world.ascs.values()) {
    for (const { rules, activations, instance } of specs) {
      for (const activation of activations) {
        const where = `${id} runs ${rules.id} ${whereIs(activation)} ${activation.tasks.length}`;
        running.push(where);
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
  return { running, kinds: [...running, ...kinds], amounts };
}

type Paths = Map<string, readonly Move[]>;

/** Places from which to walk. */
export class Landmarks {
  /** The shortest known way to each part of a world. */
  readonly parts: Paths = new Map();
  /** The same for any two states that abilities are in at once. */
  readonly meetings: Paths = new Map();
  /** A way to the lowest and to the highest value of each attribute. */
  readonly extremes: Paths = new Map();
  /** For each grant and each attribute of its owner, a way to start it with the least, and with the most. */
  readonly brinks: Paths = new Map();
  private readonly values = new Map<string, number>();

  /** A brink is kept only if its path has at most `longest` steps. */
  constructor(private readonly longest: number) {}

  note(trial: Trial): void {
    const path = [...trial.path];
    const keep = (paths: Paths, name: string): void => {
      if (path.length < (paths.get(name)?.length ?? Infinity)) paths.set(name, path);
    };
    const { running, kinds, amounts } = partsOf(trial);
    for (const part of [...kinds, ...amounts]) keep(this.parts, part);
    for (const [index, one] of running.entries())
      for (const other of running.slice(0, index)) keep(this.meetings, one + other);
    const keepExtremes = (paths: Paths, prefix: string, { attributes }: AscState): void => {
      for (const [name, { current }] of attributes)
        for (const sign of [1, -1]) {
          const extreme = `${prefix} ${name} ${sign}`;
          const record = this.values.get(extreme) ?? -Infinity;
          if (sign * current > record) paths.delete(extreme);
          if (sign * current < record) continue;
          this.values.set(extreme, sign * current);
          keep(paths, extreme);
        }
    };
    for (const asc of trial.world.ascs.values()) keepExtremes(this.extremes, asc.id, asc);
    const grant = path.at(-1)?.grant;
    if (!grant || path.length > this.longest || trial.before.some((each) => each.grant === grant)) return;
    const started = trial.activations.find(({ spec }) => grantKey(spec) === grant);
    if (started) keepExtremes(this.brinks, grant, started.asc);
  }
}
