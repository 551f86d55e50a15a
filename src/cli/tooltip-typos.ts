import type { Asc } from '../api/asc-types.js';
import type { AbilityDefinition } from '../api/definition-types.js';
import { describeAbility, namedNumbers, PLACEHOLDER, type AbilityDescription } from '../asc/describe-ability.js';
import { didYouMean } from '../validation/suggest.js';

/** Shorter words in braces, such as `{b}`, are near to any short name, and are taken for the game's own markup. */
const MIN_TYPO_LENGTH = 4;

/** Warnings for the braces in an ability's description that look meant for a number, and would be shown as they are. */
export function tooltipTypos(caster: Asc, ability: AbilityDefinition): string[] {
  let described: AbilityDescription;
  try {
    described = describeAbility(caster, ability);
  } catch {
    // A formula that fails is for the exploration to report, with the steps that lead to it.
    return [];
  }
  const names = [...namedNumbers(described).keys()];
  return Array.from(described.text.matchAll(PLACEHOLDER)).flatMap(([whole, inside = '']) => {
    const words = inside.match(/[\w.]+/g) ?? [];
    const hint = words.some((word) => names.includes(word.replace(/^values\./, '')))
      ? ' Braces hold a name alone: work the number out in "values".'
      : inside.length >= MIN_TYPO_LENGTH && didYouMean(inside, names);
    return hint ? `The description of "${ability.id}" would show ${whole} as it is.${hint}` : [];
  });
}
