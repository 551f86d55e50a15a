// An attribute's value as a sum that a reader can follow, in the order of `effects/attributes/formula.ts`.
import { modifierOps, type ModifierOp } from '../../../api/attribute-types.js';
import type { ActiveEffect } from '../../../effects/active-effect.js';
import type { Attribute } from '../../../effects/attributes/attribute.js';
import { evaluate } from '../../../effects/attributes/formula.js';
import { listTerms, type HeldTerm } from '../../../effects/attributes/terms.js';
import { scaled } from '../../../effects/held-modifiers.js';
import type { Term } from '../../protocol/asc.js';
import { figure } from '../figure.js';

/** A held modifier, whether or not it counts. */
type Line = HeldTerm & { unused?: string | undefined };

const signed = (value: number, unit = ''): string => `${value < 0 ? '−' : '+'} ${figure(Math.abs(value))}${unit}`;
const signs: Partial<Record<ModifierOp, string>> = { divideAdditive: '÷', override: '=' };

function termOf({ op, magnitude }: Pick<Line, 'op' | 'magnitude'>): string {
  return op === 'add' || op === 'addFinal' ? signed(magnitude) : `${signs[op] ?? '×'} ${figure(magnitude)}`;
}

function idleModifiers({ name }: Attribute, effect: ActiveEffect, held: readonly HeldTerm[]): Line[] {
  const { rules, magnitudes, application, stacks, on } = effect;
  return rules.modifiers.flatMap((modifier, index) => {
    if (modifier.attribute !== name || index >= magnitudes.length || held.some((term) => term.index === index))
      return [];
    const { op, channel } = modifier;
    const skipped = application.skipsModifier(modifier);
    const unused = !on ? 'inhibited' : skipped ? 'it reads what is not there' : 'its tags are not met';
    return { op, channel, effect, index, magnitude: scaled(modifier, magnitudes[index]!, application, stacks), unused };
  });
}

function linesOf(attribute: Attribute): Line[] {
  const terms = listTerms(attribute.terms);
  const counted = new Set(attribute.counted(terms));
  const byEffect = new Map<ActiveEffect, HeldTerm[]>();
  for (const term of terms) byEffect.set(term.effect, [...(byEffect.get(term.effect) ?? []), term]);
  const lines: Line[] = [
    ...terms.map((term) => ({ ...term, unused: counted.has(term) ? undefined : "dropped by the attribute's filter" })),
    ...[...attribute.host.effects.values()].flatMap((each) => idleModifiers(attribute, each, byEffect.get(each) ?? [])),
  ];
  const rank = ({ op }: Line): number => modifierOps.indexOf(op);
  return lines.sort((a, b) => a.channel - b.channel || rank(a) - rank(b) || a.effect.handle - b.effect.handle);
}

/** The oldest override of the last channel that has one replaces all that comes before it, and all else in its channel. */
function markOverridden(lines: readonly Line[]): string | undefined {
  const overrides = lines.filter(({ op, unused }) => op === 'override' && !unused);
  const winner = overrides.find(({ channel }) => channel === overrides.at(-1)!.channel);
  if (!winner) return undefined;
  const why = `overridden by ${winner.effect.rules.id}`;
  for (const line of lines) if (line !== winner && line.channel <= winner.channel) line.unused ??= why;
  return why;
}

function modifierTerms(base: number, lines: readonly Line[]): Term[] {
  const showsChannels = lines.some(({ channel }) => channel !== 0);
  const counted = lines.filter(({ unused }) => !unused);
  let value = base;
  return lines.flatMap((line): Term[] => {
    const { op, channel, effect, unused } = line;
    const name = `${effect.rules.id}${effect.stacks > 1 ? ` ×${effect.stacks}` : ''}`;
    const from = showsChannels ? `${name}, channel ${channel}` : name;
    if (unused) return [{ from, term: termOf(line), unused }];
    // These factors add up before they are applied: 1.5 and 1.2 make 1.7.
    const isPooled = op === 'multiplyAdditive' || op === 'divideAdditive';
    const pool = isPooled ? counted.filter((other) => other.op === op && other.channel === channel) : [line];
    const share = { from, term: signed((line.magnitude - 1) * 100, '%') };
    if (line !== pool.at(-1)) return [share];
    const total = figure((value = evaluate(value, pool)));
    if (pool.length === 1) return [{ from, term: termOf(line), total }];
    const magnitude = pool.reduce((sum, each) => sum + each.magnitude - 1, 1);
    return [share, { from: 'together', term: termOf({ op, magnitude }), total }];
  });
}

/** Empty for an attribute that is just its base. */
export function breakdownOf(attribute: Attribute): Term[] {
  const { base, current, given, min, max, minFrom, maxFrom, rules } = attribute;
  const lines = given === undefined ? linesOf(attribute) : [];
  const first = { from: 'base', term: figure(base), unused: markOverridden(lines) };
  const terms = modifierTerms(base, lines);
  let value = attribute.valueAt(base);
  function become(next: number, from: string, sign: string): void {
    if (next !== value) terms.push({ from, term: `${sign} ${figure(next)}`, total: figure(next) });
    value = next;
  }
  if (given !== undefined && given !== base) {
    value = base;
    become(given, "the server's modifiers, which this client is not sent", '=');
  }
  if (attribute.clamp(value) !== current) become(current, rules.beforeChange ? 'its beforeChange' : 'as last set', '=');
  else if (value > max && max >= min) become(max, `at most ${maxFrom?.name ?? 'its max'}`, '≤');
  else become(current, `at least ${minFrom?.name ?? 'its min'}`, '≥');
  return terms.length > 0 ? [first, ...terms] : [];
}
