// The rules that hold after any patch, worked out from the game's configs and not by the library.
import { deepStrictEqual, ok, strictEqual } from 'node:assert';
import type { Asc, EffectInfo, Magnitude, Modifier, TagRequirements, World } from 'xstate-abilities';
import type { Build } from './builds.js';
import { BONUS } from './kit.js';

/** NaN for a form that depends on the past, such as a snapshot. */
function valueOf(magnitude: Magnitude, target: Asc, source: Asc | undefined): number {
  if (typeof magnitude === 'number') return magnitude;
  if ('setByCaller' in magnitude) return magnitude.setByCaller === 'bonus' ? BONUS : NaN;
  if (!('attribute' in magnitude) || !magnitude.from || magnitude.snapshot) return NaN;
  return ({ target, source }[magnitude.from]?.getAttribute(magnitude.attribute) ?? NaN) * (magnitude.coefficient ?? 1);
}

const meets = (asc: Asc, { require = [], ignore = [] }: TagRequirements = {}): boolean =>
  require.every((tag) => asc.hasTag(tag)) && !ignore.some((tag) => asc.hasTag(tag));

function formula(base: number, terms: readonly (Modifier & { value: number; stacks: number })[]): number {
  const channels = [...new Set(terms.map(({ channel = 0 }) => channel))].sort((a, b) => a - b);
  return channels.reduce((input, at) => {
    const of = (wanted: Modifier['op']) => terms.filter(({ op, channel = 0 }) => op === wanted && channel === at);
    const sum = (op: Modifier['op'], bias: number) =>
      of(op).reduce((total, { value, stacks }) => total + (value - bias) * stacks, bias);
    const compound = of('multiplyCompound').reduce((total, { value, stacks }) => total * value ** stacks, 1);
    const factor = (sum('multiplyAdditive', 1) / sum('divideAdditive', 1)) * compound;
    return of('override')[0]?.value ?? (input + sum('add', 0)) * factor + sum('addFinal', 0);
  }, base);
}

function checkAsc(asc: Asc, { effects, attributes, abilities, kit }: Build): void {
  const running = asc
    .getEffects()
    .flatMap((info) => (effects.has(info.effect.id) ? { ...info, config: effects.get(info.effect.id)! } : []));
  for (const { config, inhibited, stacks, remaining } of running) {
    const { id, ongoingRequirements, stacking, duration } = config;
    strictEqual(inhibited, !meets(asc, ongoingRequirements), `${id} is ${inhibited ? '' : 'not '}inhibited`);
    ok(stacks <= (stacking ? (stacking.limit ?? Infinity) : 1), `${id} has ${stacks} stacks`);
    if (stacking?.by === 'target') strictEqual(asc.getEffects({ effect: id }).length, 1, `${id} is not one stack`);
    if (typeof duration === 'number') ok(remaining <= duration, `${id} has ${remaining} ms left of ${duration}`);
  }

  const on = running.filter(({ inhibited }) => !inhibited);
  const terms = on.flatMap(({ config: { modifiers = [], period }, stacks, source }) =>
    period === undefined
      ? modifiers
          .filter((each) => meets(asc, each.targetRequirements))
          .map((each) => ({ ...each, stacks, value: valueOf(each.magnitude, asc, source) }))
      : [],
  );
  for (const [name, current] of Object.entries(asc.getAttributes())) {
    const { min = -Infinity, max = Infinity } = attributes.get(name)!;
    const [low, high] = [min, max].map((bound) => (typeof bound === 'string' ? asc.getAttribute(bound) : bound));
    const clamp = (value: number) => Math.max(low!, Math.min(high!, value));
    const [base, own] = [asc.getBaseAttribute(name), terms.filter(({ attribute }) => attribute === name)];
    strictEqual(base, clamp(base), `the base of ${name} is out of bounds at ${base}`);
    if (own.some(({ value }) => Number.isNaN(value))) continue;
    const expected = clamp(formula(base, own));
    ok(Math.abs(current - expected) < 1e-6, `${name} is ${current}, and the formula gives ${expected}`);
  }

  const marks = on.filter(({ config }) => config.grantedTags?.includes('Mark'));
  strictEqual(asc.hasTag('Mark'), marks.length > 0, 'the tag Mark does not follow its effects');
  deepStrictEqual(
    asc
      .getAbilities()
      .flatMap(({ ability, grantedBy }) => (ability.id === kit.roar.id ? grantedBy! : []))
      .sort(),
    on
      .flatMap(({ config, handle }) =>
        config.grantedAbilities?.some(({ ability }) => ability === kit.roar) ? handle : [],
      )
      .sort(),
  );
  for (const { ability, handle, activeCount } of asc.getAbilities()) {
    const config = abilities.get(ability.id);
    ok(config, `${ability.id} is still granted under its old id`);
    if (config.activationPolicy === 'onSpawn') strictEqual(activeCount, 1, `the passive ${ability.id} is not running`);
    if (!config.charges) continue;
    const { count, max } = asc.getCharges(handle);
    ok(max === config.charges.max && count >= 0 && count <= max, `${ability.id} has ${count} of ${max} charges`);
  }
}

export function checkAlways(world: World, build: Build): void {
  for (const asc of world.getAscs()) checkAsc(asc, build);
}

/** The kit's buffs keep their handles, and their stacks and time as far as the new limits allow. */
export function checkCarriedOver(hero: Asc, before: readonly EffectInfo[], old: Build, now: Build): void {
  for (const [index, { id }] of old.kit.buffs.entries()) {
    const { id: newId, stacking, duration } = now.effects.get(now.kit.buffs[index]!.id)!;
    const held = before.filter(({ effect }) => effect.id === id);
    const groups = stacking && held.length > 0 ? [held] : held.map((each) => [each]);
    const left = (group: EffectInfo[]) => Math.max(...group.map(({ remaining }) => remaining));
    deepStrictEqual(
      hero.getEffects({ effect: newId }).map(({ handle, stacks, remaining }) => ({ id, handle, stacks, remaining })),
      groups.map((group) => ({
        id,
        handle: group[0]!.handle,
        stacks: Math.min(
          group.reduce((sum, { stacks }) => sum + stacks, 0),
          stacking?.limit ?? 1,
        ),
        remaining: duration === 'infinite' ? Infinity : Math.min(left(group), duration as number),
      })),
    );
  }
}

/** Returns the check that a listener has heard each change of an attribute, and none twice. */
export function listen(hero: Asc, renames: Readonly<Record<string, string>> = {}): () => void {
  const known = new Map(Object.entries(hero.getAttributes()).map(([name, value]) => [renames[name] ?? name, value]));
  const heard: { attribute: string; from: number; to: number }[] = [];
  const subscription = hero.on('attribute.changed', (event) => void heard.push(event));
  return () => {
    subscription.unsubscribe();
    for (const { attribute, from, to } of heard) {
      strictEqual(from, known.get(attribute) ?? from, `${attribute} was heard to change from a value it never had`);
      known.set(attribute, to);
    }
    for (const [name, value] of Object.entries(hero.getAttributes()))
      strictEqual(known.get(name) ?? value, value, `a change of ${name} went unheard`);
  };
}
