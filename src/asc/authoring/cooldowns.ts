import type { AbilityConfig, Cooldown } from '../../api/definition-types.js';
import { compileEffect } from '../../effects/definition/define-effect.js';
import { effectDefinition, effectFields } from '../../effects/definition/effect-fields.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { tagNames } from '../../tags/tag-table.js';
import { anything, either, fail, isObject, nonNegative, shape, type Check } from '../../validation/checks.js';
import { isDefinition } from '../../validation/definition.js';
import type { TagName } from '../../validation/register.js';

/** Checks a time in the ability's name, and leaves it as it is for the effect that is made from it. */
export function validTime(value: unknown, owner: string, path: string): unknown {
  effectFields.period(value, owner, path);
  return anything(value, owner, path);
}

/** An id as one segment of a tag. Tags ignore letter case, so capitals are marked, and two ids never share a tag. */
function ownCooldownTag(id: string): TagName {
  const segment = Array.from(id, (sign) =>
    /[a-z0-9_-]/.test(sign) ? sign : /[A-Z]/.test(sign) ? `^${sign}` : `%${sign.codePointAt(0)!.toString(16)};`,
  );
  return `Cooldown.Ability.${segment.join('')}`;
}

export const cooldown: Check = either((value) =>
  isDefinition(value)
    ? effectDefinition
    : isObject(value)
      ? 'calculate' in value
        ? (...given) => ({ duration: validTime(...given) })
        : shape({ duration: validTime, tags: tagNames }, 'duration')
      : nonNegative,
);

/** A cooldown that has passed its check, which gives a bare formula the form `{ duration }`. */
type Checked = Exclude<Cooldown, { calculate: unknown }>;

const isOwn = (given: Checked): boolean => typeof given === 'number' || !('kind' in given || given.tags?.length);

/**
 * An effect for each cooldown. The ability's own is `<id>.cooldown` wherever it stands in a list, so that a running one
 * outlives a patch that adds a shared one. The others are numbered.
 */
export function compileCooldowns({ id, cooldown: given = [] }: AbilityConfig, owner: string): EffectRules[] {
  const all = ([given].flat() as Checked[]).filter((each) => each !== 0);
  const main = Math.max(0, all.findIndex(isOwn));
  let numbered = 1;
  return all.map((each, index) => {
    if (typeof each === 'object' && 'kind' in each) {
      const effect = each as EffectRules;
      if (all.indexOf(each) !== index) fail(owner, `its cooldown "${effect.id}" is listed twice.`);
      return effect.grantedTags.length > 0
        ? effect
        : fail(
            owner,
            `its cooldown "${effect.id}" grants no tag, so it would never block. Give it a duration and grantedTags.`,
          );
    }
    const { duration, tags = [] } = typeof each === 'number' ? { duration: each } : each;
    const own = isOwn(each) ? ownCooldownTag(id) : undefined;
    const suffix = index === main ? '' : ++numbered;
    return compileEffect({ id: `${id}.cooldown${suffix}`, duration, grantedTags: own ? [own] : tags }, own);
  });
}
