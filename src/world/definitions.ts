import type { TagTable } from '../tags/tag-table.js';
import { fail, rule, type Check } from '../validation/checks.js';
import { isDefinition, type Definition, type DefinitionKind } from '../validation/definition.js';
import { didYouMean } from '../validation/suggest.js';

const nouns: Record<DefinitionKind, string> = {
  attributes: 'Attribute set',
  effect: 'Effect',
  ability: 'Ability',
  abilitySet: 'Ability set',
  targeter: 'Targeter',
};

/** A targeter's function stands for its definition. */
export const anyDefinition: Check<Definition> = (value, owner, path) =>
  rule<Definition>('a definition: attributes, an effect, an ability, a set or a targeter', isDefinition)(
    typeof value === 'function' && 'definition' in value ? value.definition : value,
    owner,
    path,
  );

/** The definitions that a world has met, by kind and id. */
export class Definitions {
  readonly all = new Set<Definition>();
  private readonly byId = new Map<string, Definition | 'ambiguous'>();
  private latest: Definition | undefined;

  constructor(
    private readonly tags: TagTable,
    private readonly warn: (message: string) => void,
  ) {}

  /** Checks a definition and its parts against the tag list, once. */
  admit(definition: Definition): void {
    if (definition === this.latest) return;
    if (!this.all.has(definition)) {
      const { kind, id, madeUpTag, parts, mentionedTags } = definition;
      if (madeUpTag) this.tags.declare(madeUpTag);
      for (const part of parts) this.admit(part);
      this.tags.all(mentionedTags, `${nouns[kind]} "${id}"`);
      this.all.add(definition);
      this.byId.set(`${kind}:${id}`, this.byId.has(`${kind}:${id}`) ? 'ambiguous' : definition);
      if (definition.warning) this.warn(definition.warning);
    }
    this.latest = definition;
  }

  has(kind: DefinitionKind, id: string): boolean {
    return this.byId.has(`${kind}:${id}`);
  }

  get<T extends Definition>(kind: DefinitionKind, id: string): T {
    const found = this.byId.get(`${kind}:${id}`);
    const owner = `${nouns[kind]} "${id}"`;
    if (found === 'ambiguous') fail(owner, 'two different definitions have this id. Give each its own.');
    const known = (): string[] => [...this.all].flatMap((each) => (each.kind === kind ? each.id : []));
    return (
      (found as T | undefined) ??
      fail(owner, `this world does not know it. Add it to the world's "definitions".${didYouMean(id, known())}`)
    );
  }
}
