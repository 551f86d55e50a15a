// What a save notes of the definitions that its state was made under, so that a restore can tell what a patch has changed.
import type { InputId } from '../../api/ability-types.js';
import type { AbilityRules } from '../../asc/state/ability-rules.js';
import type { EffectRules, ModifierRules } from '../../effects/definition/effect-rules.js';
import { hash } from '../../kernel/hash.js';
import { lean, some } from './records.js';

export interface EffectOutline {
  /** For each held magnitude, its attribute and all else about its modifier but the numbers. */
  readonly modifiers?: readonly (readonly [attribute: string, form: string])[];
  readonly grants?: readonly { readonly ability: string; readonly level?: number; readonly inputId?: InputId }[];
}

function modifierForm({ op, channel, magnitude, sourceRequirements, targetRequirements }: ModifierRules): string {
  const source =
    typeof magnitude === 'number'
      ? ''
      : 'calculate' in magnitude
        ? 'function'
        : (magnitude.setByCaller ?? magnitude.capture?.from ?? 'curve');
  const conditions =
    sourceRequirements || targetRequirements ? hash(JSON.stringify([sourceRequirements, targetRequirements])) : '';
  return `${op} ${channel} ${source} ${conditions}`.trimEnd();
}

export function outlineEffect({ period, modifiers, grantedAbilities }: EffectRules): EffectOutline {
  return lean<EffectOutline>({
    modifiers:
      period === undefined && some(modifiers, (modifier) => [modifier.attribute, modifierForm(modifier)] as const),
    grants: some(grantedAbilities, ({ ability, level, inputId }) => lean({ ability: ability.id, level, inputId })),
  });
}

/** What keeps a passive running: `onSpawn`, or the tags that it waits for. Undefined for any other ability. */
export function passiveCause({ activationPolicy, triggers }: AbilityRules): string | undefined {
  const tags = triggers.flatMap(({ tag, source }) => (source === 'ownedTagPresent' ? tag : []));
  return activationPolicy === 'onSpawn' ? 'onSpawn' : tags.join() || undefined;
}
