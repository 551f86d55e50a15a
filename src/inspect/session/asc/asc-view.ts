import type { FailedCheck, TagHolder } from '../../../api/ability-types.js';
import type { Asc } from '../../../api/asc-types.js';
import type { Immunity } from '../../../api/effect-types.js';
import type { AscState } from '../../../asc/state/asc-state.js';
import type { Spec } from '../../../asc/state/spec.js';
import type { ActiveEffect } from '../../../effects/active-effect.js';
import type { Attribute } from '../../../effects/attributes/attribute.js';
import type { WorldState } from '../../../world/world-state.js';
import type { AbilityView, AscView, AttributeView, EffectView } from '../../protocol/asc.js';
import { figure } from '../figure.js';
import { holderName } from '../history/reasons.js';
import { look } from '../look.js';
import { readableTags } from '../readable-tag.js';
import { breakdownOf } from './breakdown.js';
import { abilityFormulas, effectFormulas } from './formulas.js';

/** A check that throws counts as a refusal, and is shown as the fault that it is. */
export function refusalsOf({ api, world }: AscState, handle: number): AbilityView['refusals'] {
  return look(world as WorldState, (errors) => {
    let failed: FailedCheck[] = [];
    try {
      failed = api.explainActivation(handle);
    } catch (error) {
      errors.push(error);
    }
    return [
      ...errors.slice(0, 1).map((error) => ({ reason: 'error', explanation: `A check threw: ${String(error)}` })),
      ...failed
        .filter(({ reason }) => errors.length === 0 || reason !== 'custom')
        .map(({ reason, explanation }) => ({ reason, explanation: readableTags(explanation) })),
    ];
  });
}

function chargesView({ asc, handle }: Spec): AbilityView['charges'] {
  try {
    const { count, max } = asc.api.getCharges(handle);
    return { count, max };
  } catch {
    // The check of its cost meets the same fault, so the refusals tell of it.
    return { count: 0, max: 0 };
  }
}

function abilityView(spec: Spec): AbilityView {
  const { asc, handle, rules, level, activeCount } = spec;
  const { remaining, duration } = asc.api.getCooldown(handle);
  return {
    spec: handle,
    name: rules.id,
    level,
    active: activeCount,
    // An endless cooldown has no bar. Its refusal tells of it.
    cooldown: Number.isFinite(duration) ? { remaining, duration } : { remaining: 0, duration: 0 },
    charges: chargesView(spec),
    refusals: refusalsOf(asc, handle),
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

export const ascView = (asc: AscState): AscView => look(asc.world as WorldState, () => viewOf(asc));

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
