import { isObject, rule, type Check } from './checks.js';

export type DefinitionKind = 'attributes' | 'effect' | 'ability' | 'abilitySet' | 'targeter' | 'projectile';

/** What a world needs to know of any definition, to check it against its tag list and to find it by id. */
export interface Definition {
  readonly kind: DefinitionKind;
  readonly id: string;
  /** Every tag that the definition names. */
  readonly mentionedTags: readonly string[];
  /** A tag that the library made up for it, which a world's tag list need not hold. */
  readonly madeUpTag?: string | undefined;
  /** What each world tells its `onWarning`, on first meeting it. */
  readonly warning?: string;
  /** The optional feature that it belongs to, which is how a world comes to know of that feature. */
  readonly feature?: { readonly tags: readonly string[] };
  /** The definitions that it refers to. */
  readonly parts: readonly Definition[];
}

const makers = {
  attributes: 'defineAttributes',
  effect: 'defineEffect',
  ability: 'defineAbility',
  abilitySet: 'defineAbilitySet',
  targeter: 'defineTargeter',
  projectile: 'defineProjectile',
};

export function isDefinition(value: unknown, kind?: DefinitionKind): value is Definition {
  return isObject(value) && 'parts' in value && (kind === undefined || value['kind'] === kind);
}

export function definitionOf<T>(kind: DefinitionKind): Check<T> {
  return rule(`a result of ${makers[kind]}`, (value) => isDefinition(value, kind));
}
