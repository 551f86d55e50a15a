import type { TagHolder } from '../../../api/ability-types.js';
import type { Asc } from '../../../api/asc-types.js';
import type { Immunity } from '../../../api/effect-types.js';
import { withoutRolling } from '../../../asc/checks/own-magnitudes.js';
import type { AscState } from '../../../asc/state/asc-state.js';
import type { Spec } from '../../../asc/state/spec.js';
import type { ActiveEffect } from '../../../effects/active-effect.js';
import type { Attribute } from '../../../effects/attributes/attribute.js';
import type { AbilityView, AscView, AttributeView, EffectView } from '../../protocol/asc.js';
import { figure } from '../figure.js';
import { holderName } from '../history/reasons.js';
import { readableTags } from '../readable-tag.js';
import { breakdownOf } from './breakdown.js';
import { abilityFormulas, effectFormulas } from './formulas.js';

export function refusalsOf(asc: Asc, handle: number): AbilityView['refusals'] {
  try {
    return asc
      .explainActivation(handle)
      .map(({ reason, explanation }) => ({ reason, explanation: readableTags(explanation) }));
  } catch (error) {
    return [{ reason: 'error', explanation: `A check threw: ${String(error)}` }];
  }
}

function abilityView(spec: Spec): AbilityView {
  const {
    asc: { api },
    handle,
    rules,
    level,
    activeCount,
  } = spec;
  const charges = api.getCharges(handle);
  const { remaining, duration } = api.getCooldown(handle);
  return {
    spec: handle,
    name: rules.id,
    level,
    active: activeCount,
    // An endless cooldown has no bar. Its refusal tells of it.
    cooldown: Number.isFinite(duration) ? { remaining, duration } : { remaining: 0, duration: 0 },
    charges: { count: charges.count, max: charges.max },
    refusals: refusalsOf(api, handle),
    formulas: abilityFormulas(spec),
  };
}

const countedHolder = (holder: TagHolder): string =>
  `${holderName(holder)}${holder.count > 1 ? ` ×${holder.count}` : ''}`;

function tagViews(asc: Asc): AscView['tags'] {
  return [...asc.getTags().names].sort().map((name) => ({
    name: readableTags(name),
    count: asc.getTagCount(name, { exact: true }),
    holders: asc
      .explainTag(name)
      .filter(({ tag }) => tag === name)
      .map(countedHolder),
  }));
}

function attributeView(attribute: Attribute): AttributeView {
  const { name, current, max } = attribute;
  const share = Number.isFinite(max) && max > 0 ? current / max : undefined;
  return { name, value: figure(current), share, breakdown: breakdownOf(attribute) };
}

function immunityWords({ consume, ...query }: Immunity): string {
  const parts = Object.entries(query).map(([field, value]) => `${field} ${JSON.stringify(Object(value).id ?? value)}`);
  return `${consume ? 'stops one spell' : 'immune to effects'}${parts.length > 0 ? ` with ${parts.join(', ')}` : ''}`;
}

function effectView(effect: ActiveEffect): EffectView {
  const { handle, source, stacks, remaining, duration, inhibited } = effect.info();
  const { id, absorb, immunities, stacking } = effect.rules;
  const { amount = 0, left = 0 } = effect.shield ?? {};
  const full = amount * (stacking?.scale === false ? 1 : stacks);
  return {
    handle,
    name: id,
    source: source?.id,
    stacks,
    time: Number.isFinite(duration) ? { remaining, duration } : undefined,
    inhibited,
    shield: absorb && effect.shield && { attribute: absorb.attribute, left: figure(left), share: left / (full || 1) },
    immunities: immunities.map(immunityWords),
    formulas: effectFormulas(effect),
  };
}

/** The game's checks and magnitudes run for this, and none of them may use up the world's random numbers. */
export const ascView = (asc: AscState): AscView => withoutRolling(asc.world, () => viewOf(asc));

function viewOf(asc: AscState): AscView {
  const { id, api, specs, activations, destroyed } = asc;
  return {
    id,
    destroyed,
    awaitsConfirm: [...activations].some(({ tasks }) =>
      tasks.some((task) => task.listensTo('confirm') || task.listensTo('cancel')),
    ),
    abilities: specs.map(abilityView),
    tags: tagViews(api),
    attributes: Object.keys(api.getAttributes()).map((name) => attributeView(asc.attributes.get(name)!)),
    effects: api.getEffects().map(({ handle }) => effectView(asc.effects.get(handle)!)),
  };
}
