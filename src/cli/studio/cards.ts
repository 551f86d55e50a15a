// What the studio shows and offers: a card for each ability and each body, one for the caster's inputs, and one for the effects.
import type { AbilitySpec } from '../../api/ability-types.js';
import type { Asc } from '../../api/asc-types.js';
import { describeAbility } from '../../asc/describe-ability.js';
import { describeEffect } from '../../asc/describe-effect.js';
import type { AbilityRules } from '../../asc/state/ability-rules.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { formulaOf, setByCallerOf } from '../../effects/definition/magnitude.js';
import type { HostCard, Notice } from '../../inspect/protocol/host.js';
import { figure } from '../../inspect/session/figure.js';
import type { Offer } from '../../inspect/session/host.js';
import { isObject, messageOf } from '../../validation/checks.js';
import type { LiveSandbox } from './live-sandbox.js';

type Card = HostCard<Offer>;

const amount = (value: number | undefined): string => (value === undefined ? '?' : figure(value));
const time = (ms: number | undefined): string => (ms === Infinity ? '∞' : `${amount(ms && ms / 1000)} s`);
const countdown = (ms: number): string => (ms === Infinity ? '∞' : `${(ms / 1000).toFixed(1)} s`);

function statusOf(caster: Asc, { handle, activeCount }: AbilitySpec): Notice {
  if (activeCount > 0) return { text: 'active', tone: 'plain' };
  const [refusal] = caster.explainActivation(handle);
  if (!refusal) return { text: 'ready', tone: 'good' };
  const left = refusal.reason === 'cooldown' ? ` ${countdown(caster.getCooldown(handle).remaining)}` : '';
  return { text: refusal.reason + left, tone: 'bad' };
}

function tooltipOf(
  { sandbox: { caster }, target }: LiveSandbox,
  spec: AbilitySpec,
): Pick<Card, 'text' | 'facts' | 'status'> {
  try {
    const { text, values, cost, cooldown, charges } = describeAbility(caster, spec.handle, { target });
    const facts = [
      ...Object.entries(values).map(([name, value]) => ({ name, value: amount(value) })),
      ...Object.entries(cost).map(([name, value]) => ({ name: `${name} cost`, value: amount(value) })),
      ...(cooldown === 0 ? [] : [{ name: 'cooldown', value: time(cooldown) }]),
      ...(charges ? [{ name: 'charges', value: `${amount(charges.max)}, one each ${time(charges.recharge)}` }] : []),
    ];
    return { text, facts, status: statusOf(caster, spec) };
  } catch (error) {
    // A formula may fail at this level only, so the card keeps its commands.
    return { text: messageOf(error), facts: [], status: { text: 'error', tone: 'bad' } };
  }
}

/** An ability that a gameplay event starts gets a button to send that event, with a magnitude and the caster's target in it. */
function triggerCommands(live: LiveSandbox, { ability }: AbilitySpec): Offer[] {
  const { caster } = live.sandbox;
  const { triggers } = ability as AbilityRules;
  const tags = triggers.filter(({ source = 'gameplayEvent' }) => source === 'gameplayEvent').map(({ tag }) => tag);
  if (tags.length === 0) return [];
  const { magnitude, target } = live;
  return [
    { label: 'Magnitude', value: magnitude, run: (value = magnitude) => void (live.magnitude = value) },
    ...[...new Set(tags)].map((tag) => ({
      label: `Send ${tag}`,
      run: () => caster.sendGameplayEvent(tag, { instigator: caster, target, magnitude }),
    })),
  ];
}

function abilityCard(live: LiveSandbox, spec: AbilitySpec): Card {
  const { caster } = live.sandbox;
  const { id, meta } = spec.ability;
  const name: unknown = isObject(meta) && meta['name'];
  return {
    id: `ability ${id}`,
    column: 'Abilities',
    title: typeof name === 'string' && name ? name : id,
    ...tooltipOf(live, spec),
    commands: [
      { label: 'Level', value: spec.level, run: (level = 1) => live.setLevel(id, level) },
      { label: 'Press', run: () => caster.pressInput(id) },
      { label: 'Release', disabled: !spec.inputPressed, run: () => caster.releaseInput(id) },
      ...triggerCommands(live, spec),
    ],
  };
}

function bodyCard(live: LiveSandbox, asc: Asc): Card {
  const effects = asc.getEffects().filter(({ handle }) => describeEffect(asc, handle)?.kind === 'effect');
  return {
    id: `body ${asc.id}`,
    column: 'Bodies',
    title: asc.id,
    facts: [
      ...Object.entries(asc.getAttributes()).map(([name, value]) => ({ name, value: figure(value) })),
      ...effects.map(({ effect, stacks, remaining }) => ({
        name: stacks > 1 ? `${effect.id} ×${stacks}` : effect.id,
        value: countdown(remaining),
      })),
    ],
    commands: [{ label: 'Aim here', chosen: asc === live.aimedBody, run: () => live.aimAt(asc) }],
  };
}

function sandboxCard(live: LiveSandbox): Card {
  const { caster } = live.sandbox;
  return {
    id: 'sandbox',
    column: 'Abilities',
    title: 'Sandbox',
    facts: [
      { name: 'aiming at', value: live.aimedBody?.id ?? `${figure(live.aimPoint!.x)}, ${figure(live.aimPoint!.y)}` },
    ],
    commands: [
      { label: 'Confirm', run: () => caster.confirmInput() },
      { label: 'Cancel', run: () => caster.cancelInput() },
      { label: 'Reset', run: () => live.reset() },
    ],
  };
}

/** A number that has a default is left to it. */
const callersNeededBy = ({ setByCallerNames, executions }: EffectRules): string[] => [
  ...setByCallerNames,
  ...executions.flatMap((execution) => formulaOf(execution)?.callersInBranches ?? []),
];

/** The set-by-caller numbers that the effects need. Until the designer sets one, a time is a second and an amount is 10. */
function callerNumbers({ setByCaller }: LiveSandbox, effects: readonly EffectRules[]): Record<string, number> {
  const times = effects.flatMap(({ duration, period }) => (duration === 'infinite' ? [period] : [duration, period]));
  const timeNames = new Set(times.flatMap(setByCallerOf));
  const names = effects.flatMap(callersNeededBy);
  return Object.fromEntries(names.map((name) => [name, setByCaller.get(name) ?? (timeNames.has(name) ? 1000 : 10)]));
}

/** The dummies never act, so this is how the caster comes to be stunned, silenced or hit. */
function effectsCard(live: LiveSandbox, effects: readonly EffectRules[]): Card {
  const { sandbox, target: source } = live;
  const numbers = callerNumbers(live, effects);
  const apply = (effect: EffectRules): void => {
    const setByCaller = Object.fromEntries(callersNeededBy(effect).map((name) => [name, numbers[name]!]));
    sandbox.caster.applyEffect(effect, { source, setByCaller });
  };
  return {
    id: 'effects',
    column: 'Bodies',
    title: 'Effects on the caster',
    facts: [{ name: 'from', value: source.id }],
    commands: [
      ...Object.entries(numbers).map(([name, value]) => ({
        label: `caller.${name}`,
        value,
        run: (typed = value) => void live.setByCaller.set(name, typed),
      })),
      ...effects.map((effect) => ({
        label: `Apply ${effect.id}`,
        run: () => apply(effect),
      })),
    ],
  };
}

export function cardsOf(live: LiveSandbox): Card[] {
  const { world, caster } = live.sandbox;
  const specs = Object.values(live.rules.abilities).flatMap((ability) => caster.getAbility(ability) ?? []);
  const effects = Object.values(live.rules.effects) as EffectRules[];
  return [
    sandboxCard(live),
    ...specs.map((spec) => abilityCard(live, spec)),
    ...world.getAscs().map((asc) => bodyCard(live, asc)),
    ...(effects.length > 0 ? [effectsCard(live, effects)] : []),
  ];
}
