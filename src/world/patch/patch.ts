import type { AscState } from '../../asc/state/asc-state.js';
import { tagKey } from '../../tags/tag-name.js';
import { tagName, type Tag } from '../../tags/tag-table.js';
import { callable, messageOf, recordOf, shape, text, type Check } from '../../validation/checks.js';
import type { Definition } from '../../validation/definition.js';
import type { TagName } from '../../validation/register.js';
import type { WorldState } from '../world-state.js';
import type { Misfit, PatchOptions, Renames } from './patch-types.js';

const names = /* @__PURE__ */ recordOf(text);

export const patchFields = (): Record<keyof PatchOptions, Check> => ({
  renames: shape({
    abilities: names,
    effects: names,
    attributes: names,
    tags: recordOf(tagName),
    states: recordOf(names),
  }),
  drop: callable,
});

/** Throws unless running state agrees with itself and with the definitions. */
export function expect(holds: unknown, problem: string): asserts holds {
  if (!holds) throw new Error(problem);
}

/** What is left to do for one ASC once the new definitions have taken over. */
export class Review {
  /** Attributes whose modifiers or rules have changed. */
  readonly attributes = new Set<string>();
  /** What runs the game's code, and so waits until every value is right. */
  readonly repairs: (() => void)[] = [];
}

/** One meeting of running state and new definitions. It gathers every misfit, so that one error can name them all. */
export class Patch {
  readonly renames: Renames;
  readonly reviews = new Map<AscState, Review>();
  /** For each fault, the first ASC that has it and how many do. */
  private readonly refused = new Map<string, { reason: string; count: number; cause: unknown }>();
  /** Stays true if `drop` throws, so that an outer attempt does not take that error for a misfit. */
  private asking = false;

  constructor(
    readonly world: WorldState,
    private readonly options: PatchOptions,
    /** Whether numbers are worked out again, and not kept as they were. */
    readonly refresh: boolean,
  ) {
    this.renames = options.renames ?? {};
  }

  review(asc: AscState): Review {
    return this.reviews.get(asc) ?? this.reviews.set(asc, new Review()).get(asc)!;
  }

  /** Tries to fit one thing. Returns undefined if it does not fit, and the caller goes on without it. */
  attempt<T>(asc: AscState, kind: Misfit['kind'], id: string, fit: () => T): T | undefined {
    try {
      return fit();
    } catch (cause) {
      if (this.asking) throw cause;
      const fault = `${kind === 'activation' ? 'ability' : kind} "${id}": ${messageOf(cause)}`;
      const reason = `${asc.label}, ${fault}`;
      this.asking = true;
      const dropped = this.options.drop?.({ kind, id, asc: asc.id, reason }) === true;
      this.asking = false;
      if (!dropped) this.refuse(cause, reason, fault.replaceAll(asc.label, ''));
      return undefined;
    }
  }

  /** Notes a fault that cannot be dropped. */
  refuse(cause: unknown, reason: string = messageOf(cause), fault: string = reason): void {
    const first = this.refused.get(fault) ?? { reason, count: 0, cause };
    this.refused.set(fault, first);
    first.count++;
  }

  /** Throws if anything did not fit and was not dropped. */
  conclude(): void {
    const faults = [...this.refused.values()];
    const lines = faults.map(({ reason, count }) => (count > 1 ? `${reason} (and ${count - 1} more like it)` : reason));
    if (faults.length > 0) throw new Error(lines.join('\n'), { cause: faults[0]!.cause });
  }

  /** The name that something has now. */
  renamed(kind: 'abilities' | 'effects' | 'attributes', name: string): string {
    const table = this.renames[kind];
    if (table && Object.hasOwn(table, name)) return table[name]!;
    const owner = kind === 'effects' && this.renames.abilities ? ownerOfDerived(name) : undefined;
    return owner === undefined ? name : this.renamed('abilities', owner) + name.slice(owner.length);
  }

  /** The tag that a name stands for now, or undefined if it is no longer listed. */
  tag(asc: AscState, name: string): Tag | undefined {
    return this.attempt(asc, 'tag', name, () => this.world.tags.get(name, asc.label));
  }

  tags(asc: AscState, given: readonly (string | Tag)[]): Tag[] {
    return given.flatMap((tag) => this.tag(asc, typeof tag === 'string' ? tag : tag.name) ?? []);
  }

  /** A tag's name as it is now. One that has not been renamed keeps its spelling. Throws for one that is no longer listed. */
  tagName(name: string): string {
    const now = this.world.tags.get(name).name;
    return tagKey(now) === tagKey(name) ? name : now;
  }

  tagNames(asc: AscState, given: readonly string[]): TagName[] {
    return given.flatMap((name) => this.attempt(asc, 'tag', name, () => this.tagName(name)) ?? []) as TagName[];
  }

  /** Runs the game's code for its result alone: the random numbers that it draws are put back. */
  consult<T>(ask: () => T): T {
    const { generator } = this.world;
    const state: typeof generator.state = [...generator.state];
    try {
      return ask();
    } finally {
      generator.state = state;
    }
  }
}

/** For the id of an effect that an ability's `cost`, `cooldown` or `charges` makes, the id of that ability. */
export const ownerOfDerived = (id: string): string | undefined =>
  /^(.*)\.(?:cost|cooldown|charges)[^a-z]*$/s.exec(id)?.[1];

export const derivedParts = ({ kind, id, parts }: Definition): Definition[] =>
  parts.filter((part) => kind === 'ability' && ownerOfDerived(part.id) === id);

/** Whether an effect was a cooldown or the charges of an ability that no longer has them. It then just goes. */
export const isObsolete = (id: string, owner: Definition | undefined): boolean =>
  owner !== undefined && !owner.parts.some((part) => part.id === id);
