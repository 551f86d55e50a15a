// What a designer might do to any definition, drawn at random.
import type { AbilityConfig, AttributeConfig, EffectConfig, Modifier } from 'xstate-abilities';
import type { Dice } from './dice.js';

const scaled = <T>(dice: Dice, value: T): T =>
  typeof value === 'number' && dice.chance(0.5) ? ((value * dice.pick([0.5, 1.5, 2])) as T) : value;

export const mapValues = <From, To>(table: Readonly<Record<string, From>>, map: (value: From, key: string) => To) =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, map(value, key)]));

const operations = [
  { op: 'add', magnitude: -30 },
  { op: 'add', magnitude: 45 },
  { op: 'multiplyAdditive', magnitude: 1.2 },
  { op: 'divideAdditive', magnitude: 2 },
  { op: 'multiplyCompound', magnitude: 0.8 },
  { op: 'addFinal', magnitude: 7 },
  { op: 'override', magnitude: 33 },
] as const;

function editHeldModifiers(dice: Dice, given: readonly Modifier[]): Modifier[] {
  const other = (): Modifier => ({ attribute: dice.pick(given).attribute, ...dice.pick(operations) });
  const modifiers = given.flatMap((each) => (dice.chance(0.1) ? [] : dice.chance(0.3) ? other() : each));
  if (given.length > 0 && dice.chance(0.2)) modifiers.push({ ...other(), channel: dice.pick([0, 1]) });
  return dice.chance(0.4) ? modifiers.reverse() : modifiers;
}

/** `mood` is the root of some loose tags that come and go in play. */
export function editEffect(dice: Dice, config: EffectConfig, mood: string): EffectConfig {
  const { duration, period, stacking, grantedTags = [], cues = [] } = config;
  const modifiers = (config.modifiers ?? []).map((each) => ({ ...each, magnitude: scaled(dice, each.magnitude) }));
  if (duration === undefined) return { ...config, modifiers };
  return {
    ...config,
    modifiers: period === undefined ? editHeldModifiers(dice, modifiers) : modifiers,
    duration: scaled(dice, duration),
    period: scaled(dice, period),
    stacking: stacking && { ...stacking, limit: dice.pick([1, 2, 4]) },
    ...(dice.chance(0.3) && { grantedTags: [...grantedTags, 'Mark'] }),
    ...(dice.chance(0.3) && { cues: [...cues, 'GameplayCue.Mark'] }),
    ...(dice.chance(0.3) && { ongoingRequirements: { [dice.pick(['require', 'ignore'])]: [`${mood}.Angry`] } }),
  };
}

export function editAbility(dice: Dice, config: AbilityConfig): AbilityConfig {
  const { cost, cooldown, charges } = config;
  return {
    ...config,
    cost: cost && (mapValues(cost as Record<string, unknown>, (amount) => scaled(dice, amount)) as typeof cost),
    cooldown: scaled(dice, cooldown),
    charges: charges && { ...charges, max: dice.pick([1, 2, 3]), recharge: scaled(dice, charges.recharge) },
  };
}

export function editAttribute(dice: Dice, config: AttributeConfig): AttributeConfig {
  const max = scaled(dice, config.max);
  return { ...config, max, base: typeof max === 'number' ? Math.min(config.base ?? 0, max) : config.base };
}

type Node = Record<string, any>;

/** A chart with other delays, and with each state's key put through `rename`. */
export function editChart(dice: Dice | undefined, node: Node, rename: (key: string) => string): Node {
  const path = (target: string) =>
    target
      .split('.')
      .map((key) => (key === '' || key.startsWith('#') ? key : rename(key)))
      .join('.');
  const transition = (given: any): unknown => {
    if (Array.isArray(given)) return given.map(transition);
    if (typeof given === 'string') return path(given);
    return given?.target ? { ...given, target: transition(given.target) } : given;
  };
  const withTransitions = (holder: Node): Node =>
    mapValues(holder, (value, key) => (/^(initial|always|on[A-Z].*)$/.test(key) ? transition(value) : value));
  const delay = (key: string) => (dice && Number(key) > 0 ? scaled(dice, Number(key)) : key);
  const rekeyed = (table: Node, key: (old: string) => string | number, value: (old: any) => unknown) =>
    Object.fromEntries(Object.entries(table).map(([old, each]) => [key(old), value(each)]));
  const { on, after, invoke, states } = node;
  return {
    ...withTransitions(node),
    ...(on && { on: mapValues(on, transition) }),
    ...(after && { after: rekeyed(after, delay, transition) }),
    ...(invoke && { invoke: [invoke].flat().map(withTransitions) }),
    ...(states && { states: rekeyed(states, rename, (state) => editChart(dice, state, rename)) }),
  };
}
