import type { AbilitySet, AbilitySetConfig } from '../../api/definition-types.js';
import { effectDefinition, inputId } from '../../effects/definition/effect-fields.js';
import { tagName } from '../../tags/tag-table.js';
import { finite, listOf, ownerName, shape, text } from '../../validation/checks.js';
import { definitionOf } from '../../validation/definition.js';

/**
 * Defines attribute sets, abilities and effects that are granted together and revoked together: a weapon, a class.
 *
 * @example
 * const staff = defineAbilitySet({ id: 'staff', abilities: [{ ability: fireball, inputId: 'Q' }] });
 * const handle = mage.giveAbilitySet(staff);
 * mage.clearAbilitySet(handle);
 */
export function defineAbilitySet(config: AbilitySetConfig): AbilitySet {
  const {
    id,
    attributes = [],
    abilities = [],
    effects = [],
  } = shape<AbilitySetConfig>({
    id: text,
    attributes: listOf(definitionOf('attributes')),
    abilities: listOf(
      shape({ ability: definitionOf('ability'), level: finite, inputId, inputTag: tagName }, 'ability'),
    ),
    effects: listOf(shape({ effect: effectDefinition, level: finite }, 'effect')),
  })(config, ownerName('Ability set', config), '');
  const parts = [...attributes, ...abilities.map(({ ability }) => ability), ...effects.map(({ effect }) => effect)];
  return Object.freeze({
    kind: 'abilitySet',
    id,
    attributes,
    abilities,
    effects,
    parts,
    mentionedTags: abilities.flatMap(({ inputTag }) => inputTag ?? []),
  });
}
