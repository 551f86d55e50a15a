import type { TagHolder } from '../../api/ability-types.js';
import type { Asc } from '../../api/asc-types.js';
import type { EffectInfo, HeldModifier } from '../../api/effect-types.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { Spec } from '../../asc/state/spec.js';
import type { AbilityView, AscView, AttributeView, EffectView } from '../protocol/asc.js';
import { figure } from './figure.js';

function refusalsOf(asc: Asc, handle: number): AbilityView['refusals'] {
  try {
    return asc.explainActivation(handle).map(({ reason, explanation }) => ({ reason, explanation }));
  } catch (error) {
    return [{ reason: 'error', explanation: `A check threw: ${String(error)}` }];
  }
}

function abilityView({ asc: { api }, handle, rules, level, activeCount }: Spec): AbilityView {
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
  };
}

const holderName = ({ kind, id, count }: TagHolder): string =>
  `${id === undefined ? kind : `${kind} ${id}`}${count > 1 ? ` ×${count}` : ''}`;

function tagViews(asc: Asc): AscView['tags'] {
  return [...asc.getTags().names].sort().map((name) => ({
    name,
    count: asc.getTagCount(name, { exact: true }),
    holders: asc
      .explainTag(name)
      .filter(({ tag }) => tag === name)
      .map(holderName),
  }));
}

const signs: Record<HeldModifier['op'], string> = {
  add: '+',
  multiplyAdditive: '×',
  divideAdditive: '÷',
  multiplyCompound: '×',
  addFinal: '+',
  override: '=',
};

function attributeView(asc: AscState, name: string): AttributeView {
  const { base, modifiers, clamp, current } = asc.api.explainAttribute(name);
  const { max } = asc.attributes.get(name)!;
  const terms = modifiers.map(({ op, magnitude, effect, formula, counted }) => ({
    term: signs[op] === '+' && magnitude < 0 ? `− ${figure(-magnitude)}` : `${signs[op]} ${figure(magnitude)}`,
    from: `${effect.id}${op === 'add' ? '' : ` (${op})`}${formula ? `: ${formula}` : ''}`,
    counted,
  }));
  const bound = clamp && {
    term: `${clamp.bound === 'max' ? '≤' : '≥'} ${figure(clamp.value)}`,
    from: `clamped by ${clamp.attribute ?? `its ${clamp.bound}`}`,
    counted: true,
  };
  const parts = bound ? [...terms, bound] : terms;
  return {
    name,
    value: figure(current),
    share: Number.isFinite(max) && max > 0 ? current / max : undefined,
    breakdown: parts.length > 0 ? [{ term: figure(base), from: 'base', counted: true }, ...parts] : [],
  };
}

function effectView({ handle, effect, source, stacks, remaining, duration, inhibited }: EffectInfo): EffectView {
  const time = Number.isFinite(duration) ? { remaining, duration } : undefined;
  return { handle, name: effect.id, source: source?.id, stacks, time, inhibited };
}

export function ascView(asc: AscState): AscView {
  const { id, api, specs, activations } = asc;
  return {
    id,
    awaitsConfirm: [...activations].some(({ tasks }) =>
      tasks.some((task) => task.listensTo('confirm') || task.listensTo('cancel')),
    ),
    abilities: specs.map(abilityView),
    tags: tagViews(api),
    attributes: Object.keys(api.getAttributes()).map((name) => attributeView(asc, name)),
    effects: api.getEffects().map(effectView),
  };
}
