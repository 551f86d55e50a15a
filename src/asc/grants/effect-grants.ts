import type { GrantedAbility } from '../../api/effect-types.js';
import type { ActiveEffect } from '../../effects/active-effect.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { cancelWhere, hasAnyTag } from '../activation/cancel.js';
import { requestEnd } from '../activation/end.js';
import type { AbilityRules } from '../state/ability-rules.js';
import type { AscState } from '../state/asc-state.js';
import { underLock } from '../state/list-lock.js';
import type { Spec } from '../state/spec.js';
import { createSpec, grantSpec, managesSpecs } from './grant.js';
import { removeSpec, removeSpecOnEnd, setRemoveOnEnd } from './spec-moves.js';

export const grantedBy = (asc: AscState, { handle }: ActiveEffect): Spec[] =>
  [...asc.specsByHandle.values()].filter((spec) => spec.grantedBy === handle && !spec.state.pendingRemoval);

export function grantOne(asc: AscState, { handle, application }: ActiveEffect, granted: GrantedAbility): void {
  const { ability, level = application.level, inputId } = granted;
  const spec = createSpec(asc, ability as AbilityRules, { level, inputId, setByCaller: application.setByCaller });
  spec.grantedBy = handle;
  grantSpec(spec);
}

/** An effect has begun to apply: it cancels what it cancels, and grants what it grants. */
export function grantFromEffect(asc: AscState, rules: EffectRules, effect: ActiveEffect | undefined): void {
  const switches = effect?.switches;
  if (rules.cancelAbilitiesWithTags.length > 0) {
    const tags = asc.world.tags.all(rules.cancelAbilitiesWithTags);
    cancelWhere(asc, (activation) => hasAnyTag(activation, tags), 'effect', rules.id);
  }
  if (!effect || rules.grantedAbilities.length === 0 || effect.switches !== switches || !managesSpecs(asc)) return;

  // A spec may have outlasted an inhibition, by being kept or by still running.
  const survivors = grantedBy(asc, effect);
  underLock(asc, () => {
    for (const granted of rules.grantedAbilities) {
      const at = survivors.findIndex((spec) => spec.rules === asc.world.current(granted.ability));
      if (at >= 0) setRemoveOnEnd(survivors.splice(at, 1)[0]!, false);
      else grantOne(asc, effect, granted);
    }
  });
}

export function revokeFromEffect(asc: AscState, effect: ActiveEffect): void {
  if (!managesSpecs(asc)) return;
  underLock(asc, () => {
    for (const spec of grantedBy(asc, effect)) {
      const { removal = 'cancel' } =
        effect.rules.grantedAbilities.find(({ ability }) => asc.world.current(ability) === spec.rules) ?? {};
      if (removal === 'onEnd') removeSpecOnEnd(spec);
      if (removal !== 'cancel') continue;
      removeSpec(spec);
      for (const activation of [...spec.activations]) requestEnd(activation, 'effectRemoved', effect.rules.id);
    }
  });
}
