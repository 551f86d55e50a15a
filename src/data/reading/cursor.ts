import { messageOf, type Check } from '../../validation/checks.js';

import { withOrigin } from '../../validation/made-from.js';
import type { Formula, Name } from '../formulas/compile.js';
import type { Catalog } from './catalog.js';
import { DefinitionsError, type Mistake } from './mistakes.js';

/** What the chart that is being read needs of XState's implementations. */
export interface ChartParts {
  readonly actors: Record<string, unknown>;
  readonly actions: Record<string, unknown>;
  readonly guards: Record<string, unknown>;
  readonly delays: Record<string, unknown>;
}

/** What holds for a whole stretch of a file, such as one ability or one list of actions. */
export interface Setting {
  /** Whom errors name: `Ability "fireball"`. */
  readonly owner: string;
  /** Where formulas stand, for errors, and what they may use there. */
  readonly noun: string;
  readonly names: readonly Name[];
  /** Whether any value may be a formula that is worked out during play, as in an action's parameters. */
  readonly live?: boolean;
  /** The names of the ability's values, and of its context. */
  readonly values?: ReadonlySet<string>;
  readonly contextKeys?: ReadonlySet<string>;
  /** The id of the ability that is being read. */
  readonly ability?: string;
  /** What the actions here have to work with. */
  readonly within?: 'cast' | 'execution';
  readonly chart?: ChartParts;
  /** The function that is being made notes its formulas here, and what else it holds. */
  readonly formulas?: Formula[];
  readonly uses?: (() => unknown)[];
}

/** A place in a file that is being read. */
export class Cursor {
  constructor(
    readonly catalog: Catalog,
    readonly setting: Setting,
    readonly path: Mistake['path'],
    /** The path inside the owner, as messages show it. */
    readonly label: string,
  ) {}

  into(step: string | number): Cursor {
    const label = typeof step === 'number' ? `${this.label}[${step}]` : this.label ? `${this.label}.${step}` : step;
    return new Cursor(this.catalog, this.setting, [...this.path, step], label);
  }

  with(changes: Partial<Setting>, label: string = this.label): Cursor {
    return new Cursor(this.catalog, { ...this.setting, ...changes }, this.path, label);
  }

  /** Reports a sentence that follows the label. */
  mistake(problem: string, key?: true): undefined {
    const message = `${this.setting.owner}: ${this.label}${/^\w/.test(problem) && this.label ? ' ' : ''}${problem}`;
    return this.catalog.mistakes.add({ path: this.path, message, ...(key && { key }) });
  }

  /** Reports a name that the library or JavaScript has a use for. */
  taken(key?: true): undefined {
    return this.mistake('is a name that is taken. Choose another.', key);
  }

  /** Runs one of the library's own checks, so that data gets the message that code gets. */
  check<T>(check: Check<T>, value: unknown): T | undefined {
    return this.attempt(() => check(value, this.setting.owner, this.label));
  }

  /** Reports what `work` throws as a mistake at this place. */
  attempt<T>(work: () => T, key?: true): T | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof DefinitionsError) throw error;
      return this.catalog.mistakes.add({ path: this.path, message: messageOf(error), ...(key && { key }) });
    }
  }

  /** Whether `work` met no mistake, with its result. */
  trial<T>(work: () => T): [sound: boolean, result: T] {
    const { mistakes } = this.catalog;
    const before = mistakes.faults;
    const result = work();
    return [mistakes.faults === before, result];
  }

  /** Makes a function from `source`, and marks it so that a handshake and a patch can tell whether it has changed. */
  make<T extends object>(source: unknown, build: (at: Cursor, formulas: readonly Formula[]) => T): T {
    const formulas: Formula[] = [];
    const uses: (() => unknown)[] = [];
    const made = build(this.with({ formulas, uses }), formulas);
    this.setting.formulas?.push(...formulas);
    this.setting.uses?.push(...uses);
    return withOrigin(made, () => [JSON.stringify(source), ...uses.map((use) => use())]);
  }
}
