import type { AscState } from '../../asc/state/asc-state.js';
import { ActiveEffect } from '../../effects/active-effect.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { adoptHolding, dropDependencies, placeTerms } from '../../effects/held-modifiers.js';
import { progressOf, restoreEffect, type EffectProgress } from '../../effects/restore-effect.js';
import { formerTags } from '../../tags/tag-container.js';
import { definitionKey } from '../definitions.js';
import { outlineEffect } from '../save/outlines.js';
import { fitEffect, fitMagnitudes, followUp, takeOff } from './fit-effect.js';
import { isObsolete, ownerOfDerived } from './patch.js';
import type { Redefinition } from './redefinition.js';
import { discardEffect } from './settle.js';

/** The running effect as it will be under new rules. Throws if it does not fit them. */
function refit(patch: Redefinition, asc: AscState, effect: ActiveEffect, rules: EffectRules): EffectProgress {
  const { tags } = asc.world;
  const application = Object.assign(effect.application.copy(), { rules });
  // A destroyed source keeps its last values under their old names.
  if (patch.renames.attributes) application.lastSourceValues ??= application.source?.lastValues;
  if (patch.retags) {
    application.sourceTags = formerTags(tags, application.sourceTags.names);
    application.castTags &&= formerTags(tags, application.castTags.names);
  }
  const refresh = patch.changed.has(rules);
  const progress = fitEffect(patch, asc, { ...progressOf(effect), application }, refresh);
  return { ...progress, magnitudes: fitMagnitudes(patch, asc, progress, refresh ? [] : effect.magnitudes) };
}

/**
 * While a patch is checked, circular dependencies are looked for among the new definitions: an effect reads nothing until
 * it is fitted, and then a stand-in reads what it will.
 */
function hideReads(patch: Redefinition, effect: ActiveEffect): void {
  if (effect.dependencies.length === 0) return;
  dropDependencies(effect);
  patch.undo.push(() => effect.dependencies.forEach(({ dependents }) => dependents?.add(effect)));
}

function showReads(patch: Redefinition, asc: AscState, progress: EffectProgress): void {
  if (progress.application.rules.captures.length === 0) return;
  const standIn = new ActiveEffect(asc, progress.handle, progress.application);
  adoptHolding(standIn, progress);
  patch.undo.push(() => dropDependencies(standIn));
}

/** Plans to swap each effect that has a new definition for one with the same handle. With `all`, names that any effect may use have changed. */
export function planEffects(patch: Redefinition, asc: AscState, all: boolean): void {
  const swapped = new Map<ActiveEffect, EffectProgress>();
  for (const effect of asc.effects.values()) if (patch.next(effect.rules) !== effect.rules) hideReads(patch, effect);
  for (const effect of asc.effects.values()) {
    const rules = patch.next(effect.rules);
    const owner = ownerOfDerived(patch.renamed('effects', rules.id));
    const obsolete =
      owner !== undefined &&
      rules === effect.rules &&
      isObsolete(rules.id, patch.incoming.get(definitionKey({ kind: 'ability', id: owner })));
    if (rules === effect.rules && !all && !obsolete) continue;
    const progress = !obsolete && patch.attempt(asc, 'effect', effect.rules.id, () => refit(patch, asc, effect, rules));
    if (progress) swapped.set(effect, progress);
    if (progress) showReads(patch, asc, progress);
    patch.takeOff.push(() => (progress ? takeOff : discardEffect)(patch, effect));
  }
  if (swapped.size === 0) return;
  patch.putOn.push(() => {
    const fitted = Array.from(swapped, ([old, progress]) => {
      const effect = Object.assign(restoreEffect(asc, progress), { key: old.key });
      followUp(patch, effect, outlineEffect(old.rules));
      if (effect.stacks !== old.stacks)
        asc.events.post({
          type: 'effect.stackChanged',
          ...effect.application.eventFields(asc, effect.handle),
          from: old.stacks,
          to: effect.stacks,
        });
      return effect;
    });
    for (const { name } of fitted.flatMap(placeTerms)) patch.review(asc).attributes.add(name);
    // They were put on last, and an ASC lists its effects by age.
    for (const [handle, effect] of [...asc.effects].sort(([a], [b]) => a - b))
      if (asc.effects.delete(handle)) asc.effects.set(handle, effect);
    patch.review(asc).repairs.push(() => asc.events.deliver());
  });
}
