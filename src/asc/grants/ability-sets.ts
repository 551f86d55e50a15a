import type { GrantOptions } from '../../api/ability-types.js';
import type { AbilitySet } from '../../api/definition-types.js';
import { applyEffect, checkInputs } from '../../effects/apply-effect.js';
import { addAttributeSets, removeAttributeSets } from '../../effects/attributes/attribute-sets.js';
import type { AttributeSetRules } from '../../effects/attributes/define-attributes.js';
import { checkpoint } from '../../effects/checkpoint.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { applicationOf } from '../../effects/effect-spec.js';
import { forgetHolder, holdApplied, releaseEffects } from '../../effects/holders.js';
import { anything, finite, shape } from '../../validation/checks.js';
import { definitionOf } from '../../validation/definition.js';
import type { AbilityRules, AbilitySetRules } from '../state/ability-rules.js';
import type { AscState, SetGrant } from '../state/asc-state.js';
import { underLock } from '../state/list-lock.js';
import { clearAbility, createSpec, grantSpec, managesSpecs } from './grant.js';

export function giveAbilitySet(
  asc: AscState,
  given: AbilitySet,
  options: Pick<GrantOptions, 'sourceObject'> = {},
): number {
  const set = asc.world.current(definitionOf<AbilitySetRules>('abilitySet')(given, 'giveAbilitySet', 'the set'));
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
    let rollBack: (() => void) | undefined;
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
      // An effect may read what the one before it wrote, so they cannot be worked out ahead as a commit's are.
      const planned = applications();
      rollBack = checkpoint(asc, planned);
      for (const application of planned) {
        const handles = holdApplied(asc, application, applyEffect(asc, application));
        grant.effects.push(...(handles.length > 0 ? handles : [0]));
      }
    } catch (error) {
      // An effect that is older than the set was only stacked onto, and stays.
      for (const effect of grant.effects.splice(0))
        if (effect > handle) releaseEffects(asc, [effect]);
        else forgetHolder(asc, effect);
      rollBack?.();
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
    releaseEffects(asc, grant.effects);
    // The attributes go last, when the abilities that use them have ended.
    (asc.pendingChanges ??= []).push(() => removeAttributeSets(asc, grant.attributes));
  });
}
