import type { Curve } from '../../api/curve-types.js';
import { didYouMean } from '../../validation/suggest.js';
import type { Cursor } from './cursor.js';
import type { Known } from './known.js';
import { Mistakes } from './mistakes.js';

export const nouns = {
  attributes: 'Attribute set',
  effects: 'Effect',
  abilities: 'Ability',
  abilitySets: 'Ability set',
  projectiles: 'Projectile',
};
export type Kind = keyof typeof nouns;

/** A definition is made inside the making of one that holds it, so a longer chain could overflow the stack. */
const MAX_CHAIN = 256;

interface Entry {
  readonly kind: Kind;
  readonly id: string;
  /** Whether it is from the data, and not from code. */
  readonly isOwn: boolean;
  /** Present until it has run. */
  make: (() => unknown) | undefined;
  /** Undefined if it had a mistake. */
  made: unknown;
}

/** Everything that one load can name. A definition is made when it is first needed, so their order does not matter. */
export class Catalog {
  readonly mistakes = new Mistakes();
  /** The curves of the data and of `known`. */
  readonly curves: Record<string, Curve> = Object.create(null) as Record<string, Curve>;
  /** Every attribute's name, if the load is to check them. */
  readonly attributeNames: Set<string> | undefined;
  readonly effectIds = new Set<string>();
  /** The definitions from code that the data names. */
  readonly borrowed = new Set<unknown>();
  /** What reads each file's scenario, once every file has declared its definitions. */
  readonly scenarios: (() => unknown)[] = [];
  private readonly entries = new Map(Object.keys(nouns).map((kind) => [kind, new Map<string, Entry>()]));
  private readonly making: Entry[] = [];

  constructor(readonly known: Known) {
    Object.assign(this.curves, known.curves);
    this.attributeNames = known.attributes && new Set(known.attributes.flatMap(({ names }) => names));
  }

  /** `source` is a definition from code, or what makes one from data. */
  declare(kind: Kind, id: string, at: Cursor, source: object | (() => unknown)): void {
    const table = this.entries.get(kind)!;
    const make = typeof source === 'function' ? (source as () => unknown) : undefined;
    if (table.has(id))
      return at
        .with({ owner: `${nouns[kind]} "${id}"` }, '')
        .mistake('two different definitions have this id. Give each its own.');
    table.set(id, { kind, id, isOwn: !!make, make, made: make ? undefined : source });
    if (kind === 'effects') this.effectIds.add(id);
  }

  /** Checks that an id is known, and returns what will give its definition once the load is over. */
  promise(kind: Kind, id: string, at: Cursor): (() => unknown) | undefined {
    const entry = this.find(kind, id, at);
    return entry && (() => entry.made);
  }

  /** The definition, made now if need be. */
  resolve(kind: Kind, id: string, at: Cursor): unknown {
    const entry = this.find(kind, id, at);
    if (!entry) return undefined;
    if (this.making.includes(entry)) {
      const cycle = [...this.making.slice(this.making.indexOf(entry)), entry];
      const what = cycle.every((each) => each.kind === 'effects') ? 'effects apply' : 'definitions hold';
      return at
        .with({ owner: `${nouns[kind]} "${id}"` }, '')
        .mistake(`${what} each other in a cycle: ${cycle.map((each) => each.id).join(' → ')}.`);
    }
    if (entry.make && this.making.length >= MAX_CHAIN)
      return at.mistake(`makes a chain of more than ${MAX_CHAIN} definitions that hold each other.`);
    if (this.finish(entry) === undefined) this.mistakes.faults++;
    return entry.made;
  }

  /** The definition behind an id that a formula gave during play. */
  get(kind: Kind, id: string): unknown {
    return this.entries.get(kind)!.get(id)?.made;
  }

  /** Makes every definition of a kind that the data has, and returns them by id. */
  makeAll(kind: Kind): Record<string, unknown> {
    const own = [...this.entries.get(kind)!.values()].filter(({ isOwn }) => isOwn);
    return Object.fromEntries(own.map((entry) => [entry.id, this.finish(entry)]));
  }

  private find(kind: Kind, id: string, at: Cursor): Entry | undefined {
    const table = this.entries.get(kind)!;
    const entry = table.get(id);
    if (entry && !entry.isOwn) this.borrowed.add(entry.made);
    if (entry) return entry;
    const hint = didYouMean(id, table.keys()) || ` Pass its definition in the option "${kind}".`;
    return at.mistake(`names the unknown id "${id}".${hint}`);
  }

  private finish(entry: Entry): unknown {
    const { make } = entry;
    if (make) {
      entry.make = undefined;
      this.making.push(entry);
      entry.made = make();
      this.making.pop();
    }
    return entry.made;
  }
}
