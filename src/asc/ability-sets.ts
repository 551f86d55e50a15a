import { applyEffect, checkInputs } from '../effects/apply-effect.js';
import { addAttributeSets, removeAttributeSet } from '../effects/attribute-sets.js';
import type { AttributeSetRules } from '../effects/define-attributes.js';
import { effectDefinition, inputId, type EffectRules } from '../effects/define-effect.js';
import { applicationOf } from '../effects/effect-spec.js';
import { requestRemoval } from '../effects/remove-effect.js';
import { tagName } from '../tags/tag-table.js';
import { anything, finite, listOf, ownerName, shape, text } from '../validation/checks.js';
import { definitionOf, type Definition } from '../validation/definition.js';
import type { GrantOptions } from './ability-types.js';
import type { AscState, SetGrant } from './asc-state.js';
import type { AbilityRules } from './define-ability.js';
import type { AbilitySet, AbilitySetConfig } from './definition-types.js';
import { clearAbility, createSpec, grantSpec, managesSpecs } from './grant.js';
import { underLock } from './list-lock.js';

type AbilitySetRules = Required<AbilitySetConfig> & Definition;

/** Defines attribute sets, abilities and effects that are granted together and revoked together: a weapon, a class. */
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

export function giveAbilitySet(
  asc: AscState,
  given: AbilitySet,
  options: Pick<GrantOptions, 'sourceObject'> = {},
): number {
  const set = definitionOf<AbilitySetRules>('abilitySet')(given, 'giveAbilitySet', 'the set');
  const { sourceObject } = shape<GrantOptions>({ sourceObject: anything })(options, 'giveAbilitySet', '');
  if (!managesSpecs(asc)) return 0;
  const { world } = asc;
  const grant: SetGrant = { attributes: set.attributes as AttributeSetRules[], specs: [], effects: [] };
  const applications = (): ReturnType<typeof applicationOf>[] =>
    set.effects.map(({ effect, level = 1 }) => applicationOf(world, effect as EffectRules, asc, level));
  world.admit(set);
  addAttributeSets(asc, grant.attributes);
  const handle = world.nextId();
  (asc.setGrants ??= new Map()).set(handle, grant);
  // Under the lock the abilities wait, so an `onSpawn` one sees the effects, and a fault leaves none behind.
  underLock(asc, () => {
    try {
      for (const application of applications()) checkInputs(asc, application);
      for (const { ability, inputTag, ...rest } of set.abilities) {
        const spec = createSpec(asc, ability as AbilityRules, {
          ...rest,
          sourceObject,
          dynamicTags: inputTag ? [inputTag] : [],
        });
        grant.specs.push(spec.handle);
        grantSpec(spec);
      }
      for (const application of applications()) grant.effects.push(applyEffect(asc, application).handle ?? 0);
    } catch (error) {
      clearAbilitySet(asc, handle);
      throw error;
    }
  });
  return handle;
}

export function clearAbilitySet(asc: AscState, handle: number): void {
  const grant = asc.setGrants?.get(finite(handle, 'clearAbilitySet', 'the handle'));
  if (!grant || !managesSpecs(asc)) return;
  asc.setGrants!.delete(handle);
  underLock(asc, () => {
    for (const spec of grant.specs) clearAbility(asc, spec);
    // One stack, since another set may have added to the same effect.
    for (const effect of grant.effects) requestRemoval(asc.effects.get(effect), 1);
    // The attributes go last, when the abilities that use them have ended.
    (asc.pendingChanges ??= []).push(() => grant.attributes.forEach((set) => removeAttributeSet(asc, set)));
  });
}
