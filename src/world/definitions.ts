import type { TagTable } from '../tags/tag-table.js';
import { fail, rule, type Check } from '../validation/checks.js';
import { isDefinition, type Definition, type DefinitionKind } from '../validation/definition.js';
import { didYouMean } from '../validation/suggest.js';
import { readsCast } from './reads-cast.js';

const nouns: Record<DefinitionKind, string> = {
  attributes: 'Attribute set',
  effect: 'Effect',
  ability: 'Ability',
  abilitySet: 'Ability set',
  targeter: 'Targeter',
  projectile: 'Projectile',
};

/** A targeter's function stands for its definition. */
export const anyDefinition: Check<Definition> = (value, owner, path) =>
  rule<Definition>('a definition: attributes, an effect, an ability, a set, a projectile or a targeter', isDefinition)(
    typeof value === 'function' && 'definition' in value ? value.definition : value,
    owner,
    path,
  );

type Named = Pick<Definition, 'kind' | 'id'>;

export const definitionKey = ({ kind, id }: Named): string => `${kind}:${id}`;
const nameOf = ({ kind, id }: Named): string => `${nouns[kind]} "${id}"`;

/** Throws for a tag that the definition names and a table's list lacks. */
export function checkMentionedTags(tags: TagTable, definition: Definition): void {
  if (definition.madeUpTag) tags.supply(definition.madeUpTag);
  for (const name of definition.feature?.tags ?? []) tags.supply(name);
  tags.all(definition.mentionedTags, nameOf(definition));
}

/** The definitions that a world has met, by kind and id. */
export class Definitions {
  /** One for each id. A second definition of an id is checked, but not kept, so a game may make as many as it likes. */
  byId = new Map<string, Definition>();
  ambiguous = new Set<string>();
  /** Every object that has been checked, with its place in their order. */
  readonly checked = new WeakMap<Definition, number>();
  checks = 0;
  /** In a fork, the same of the worlds that it comes from, and how many each had checked by then. */
  inherited: readonly (readonly [checked: WeakMap<Definition, number>, checks: number])[] = [];
  /** What has been passed to `redefine`, by kind and id. It counts as listed in the world's `definitions`. */
  readonly passed = new Map<string, Definition>();
  private latest: Definition | undefined;
  anyReadsCast: boolean | undefined = undefined;
  /** What `redefine` has put in force, or a rename has led to, by kind and id. */
  newest: Partial<Record<DefinitionKind, Map<string, Definition>>> | undefined = undefined;

  constructor(
    private readonly tags: TagTable,
    private readonly warn: (message: string) => void,
  ) {}

  get all(): Definition[] {
    return [...this.byId.values()];
  }

  /** Whether any has a formula that reads `cast`. */
  get readsCast(): boolean {
    return (this.anyReadsCast ??= this.all.some(readsCast));
  }

  /** The definition that this one stands for: itself, unless its id has been redefined or renamed. */
  current<T extends Pick<Definition, 'kind' | 'id'>>(definition: T): T {
    return (this.newest?.[definition.kind]?.get(definition.id) as T | undefined) ?? definition;
  }

  /** Whether the world has met this very object. */
  knows(definition: Definition): boolean {
    return (
      this.checked.has(definition) ||
      this.inherited.some(([checked, checks]) => (checked.get(definition) ?? checks) < checks)
    );
  }

  /** Checks a definition and its parts against the tag list, once. */
  admit(given: Definition): void {
    if (given === this.latest) return;
    const definition = this.current(given);
    if (!this.knows(definition)) {
      for (const part of definition.parts) this.admit(part);
      checkMentionedTags(this.tags, definition);
      this.accept(definition);
      const key = definitionKey(definition);
      if (this.byId.has(key)) this.ambiguous.add(key);
      else this.byId.set(key, definition);
    }
    this.latest = given;
  }

  /** The definition in force under an id, or the first of two that share it. */
  find(kind: DefinitionKind, id: string): Definition | undefined {
    return this.newest?.[kind]?.get(id) ?? this.byId.get(definitionKey({ kind, id }));
  }

  isAmbiguous(definition: Named): boolean {
    return this.ambiguous.has(definitionKey(definition));
  }

  has(kind: DefinitionKind, id: string): boolean {
    return this.find(kind, id) !== undefined;
  }

  get<T extends Definition>(kind: DefinitionKind, id: string): T {
    const found = this.find(kind, id);
    if (this.isAmbiguous({ kind, id }))
      fail(
        nameOf({ kind, id }),
        'two different definitions have this id. Give each its own. To put one in the place of the other, pass it to redefine.',
      );
    const known = (): string[] => this.all.flatMap((each) => (each.kind === kind ? each.id : []));
    return (
      (found as T | undefined) ??
      fail(
        nameOf({ kind, id }),
        `this world does not know it. Add it to the world's "definitions".${didYouMean(id, known())}`,
      )
    );
  }

  /** Notes that a definition has been checked. */
  accept(definition: Definition): void {
    if (!this.knows(definition)) {
      if (definition.warning) this.warn(definition.warning);
      this.checked.set(definition, this.checks++);
    }
    this.anyReadsCast = undefined;
  }
}

/** Makes a checked definition the one that every other of this id stands for. The id is its own, or one that it used to have. */
export function replaceDefinition(definitions: Definitions, id: string, definition: Definition): void {
  const { kind } = definition;
  const newest = ((definitions.newest ??= {})[kind] ??= new Map());
  const before = definitions.find(kind, id);
  // An id that is used again after a rename no longer speaks for the definition that left it.
  if (before?.id === id) for (const [alias, other] of newest) if (other === before) newest.set(alias, definition);
  newest.set(id, definition);
  definitions.accept(definition);
  definitions.ambiguous.delete(definitionKey({ kind, id }));
  if (id === definition.id) definitions.byId.set(definitionKey(definition), definition);
  else definitions.byId.delete(definitionKey({ kind, id }));
}

/** Starts a new world out with all that another has met so far. */
export function inheritDefinitions(heir: Definitions, other: Definitions): void {
  heir.byId = new Map(other.byId);
  heir.ambiguous = new Set(other.ambiguous);
  heir.inherited = other.checks > 0 ? [...other.inherited, [other.checked, other.checks]] : other.inherited;
  heir.anyReadsCast = other.anyReadsCast;
  for (const [key, definition] of other.passed) heir.passed.set(key, definition);
  heir.newest =
    other.newest && Object.fromEntries(Object.entries(other.newest).map(([kind, byId]) => [kind, new Map(byId)]));
}
