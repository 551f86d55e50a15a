// How a projectile in flight meets new definitions. Its own numbers are read when they are used, so only its specs need fitting.
import type { EffectSpec } from '../api/effect-types.js';
import type { AscState } from '../asc/state/asc-state.js';
import type { EffectRules } from '../effects/definition/effect-rules.js';
import { fail } from '../validation/checks.js';
import { renameCaptured } from '../world/patch/fit-effect.js';
import type { Patch } from '../world/patch/patch.js';

/** Throws for a value that the effect would lack at the hit, which itself gives only `hit`. */
export function checkSetByCaller({ setByCallerNames, label }: EffectRules, { setByCaller = {} }: EffectSpec): void {
  const missing = setByCallerNames.find((name) => name !== 'hit' && !Object.hasOwn(setByCaller, name));
  if (missing !== undefined)
    fail(label, `it needs the set-by-caller value "${missing}", which the launch did not give.`);
}

/** A spec under its effect's new definition. It keeps its snapshots, and takes now those that it lacks. Throws for a misfit. */
export function fitSpec(patch: Patch, source: AscState, spec: EffectSpec, rules: EffectRules): EffectSpec {
  checkSetByCaller(rules, spec);
  const captured = { ...renameCaptured(patch, spec.captured) };
  for (const { attribute: name, from } of rules.captures) {
    if (from !== 'source' || Object.hasOwn(captured, name)) continue;
    const { base, current } =
      source.attributes.get(name) ?? fail(rules.label, `it reads "${name}", which its source does not have.`);
    captured[name] = [base, current];
  }
  // As for a running effect, a tag that the source once had may leave the list.
  const sourceTags = spec.sourceTags.filter((name) => patch.world.tags.allows(name));
  const fitted = { ...spec, effect: rules.id, captured, sourceTags };
  if (spec.castTags) fitted.castTags = spec.castTags.filter((name) => patch.world.tags.allows(name));
  if (spec.origin) fitted.origin = { ...spec.origin, ability: patch.renamed('abilities', spec.origin.ability) };
  if (!rules.stacking) delete fitted.stacks;
  if (rules.duration === undefined) delete fitted.grantedTags;
  for (const field of ['sourceTags', 'castTags', 'tags', 'grantedTags'] as const)
    if (fitted[field]) fitted[field] = patch.tagNames(source, fitted[field]);
  return fitted;
}
