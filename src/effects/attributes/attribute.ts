import type { AttributeConfig } from '../../api/attribute-types.js';
import type { HeldModifier } from '../../api/effect-types.js';
import { fail } from '../../validation/checks.js';
import type { AttributeName } from '../../validation/register.js';
import { didYouMean } from '../../validation/suggest.js';
import type { ActiveEffect } from '../active-effect.js';
import type { Application } from '../application.js';
import { formulaOf } from '../definition/magnitude.js';
import type { EffectHost } from '../effect-host.js';
import { runBeforeWrite } from './attribute-hooks.js';
import { evaluate, strongestPenalty } from './formula.js';
import { baseAfterMaxChange, warnIfSwallowed } from './pools.js';
import { evaluateTerms, listTerms, type HeldTerm, type Terms } from './terms.js';

/** One attribute of one ASC. Writes are silent: the caller flushes the announcer. */
export class Attribute {
  base: number;
  current: number;
  /** The current value that listeners last heard. */
  announced: number;
  /** What made the change that is not announced yet. */
  cause: Application | undefined = undefined;
  terms: Terms = undefined;
  minFrom: Attribute | undefined = undefined;
  maxFrom: Attribute | undefined = undefined;
  /** The attributes that have this one as a min or a max. */
  bounds: Attribute[] | undefined = undefined;
  /** The effects whose held modifiers read this attribute live. */
  dependents: Set<ActiveEffect> | undefined = undefined;
  /** On a client that is not sent the modifiers, the server's current value. */
  given: number | undefined = undefined;
  private writes = 0;
  private low = -Infinity;
  private high = Infinity;

  constructor(
    readonly host: EffectHost,
    public name: AttributeName,
    public rules: AttributeConfig,
  ) {
    this.base = this.current = this.announced = rules.base;
    this.adopt(name, rules);
  }

  /** Takes on a name and rules, and forgets the attributes that bound it. No value changes yet. */
  adopt(name: AttributeName, rules: AttributeConfig): void {
    this.name = name;
    this.rules = rules;
    this.minFrom = this.maxFrom = this.bounds = undefined;
    this.low = typeof rules.min === 'number' ? rules.min : -Infinity;
    this.high = typeof rules.max === 'number' ? rules.max : Infinity;
  }

  get label(): string {
    return `attribute "${this.name}"`;
  }

  get min(): number {
    return this.minFrom ? this.minFrom.current : this.low;
  }

  get max(): number {
    return this.maxFrom ? this.maxFrom.current : this.high;
  }

  /** Sets values that were worked out elsewhere, in a save or on a server. It runs no hook, and nobody hears of it. */
  restore(base: number, current: number): void {
    this.base = base;
    this.current = this.announced = current;
  }

  /** Who to name in an error about this attribute. */
  culprit(cause: Application | undefined): string {
    return `${cause ? `Effect "${cause.rules.id}" on ` : ''}${this.host.label}, ${this.label}`;
  }

  clamp(value: number): number {
    const { min, max } = this;
    // Adding 0 turns -0 into 0.
    return (value > max ? (max < min ? min : max) : value < min ? min : value) + 0;
  }

  /** The terms that the attribute's filter lets through. */
  counted(terms: readonly HeldTerm[]): readonly HeldTerm[] {
    const { filter } = this.rules;
    if (!filter || terms.length === 0) return terms;
    if (filter === 'strongestPenalty') return strongestPenalty(terms);
    const views = terms.map(describeTerm);
    try {
      const kept = new Set(filter(views));
      return terms.filter((_, index) => kept.has(views[index]!));
    } catch (error) {
      this.host.world.report(error, this.host);
      return terms;
    }
  }

  /** The current value, before clamps, that a base would give. */
  valueAt(base: number): number {
    return this.valueWith(base, this.terms);
  }

  valueWith(base: number, terms: Terms): number {
    if (this.given !== undefined || !terms) return this.given ?? base;
    return this.rules.filter ? evaluate(base, this.counted(listTerms(terms))) : evaluateTerms(base, terms);
  }

  assertFinite(value: number, cause: Application | undefined): number {
    return Number.isFinite(value)
      ? value
      : fail(this.culprit(cause), `the result would be ${value}, so nothing was written.`);
  }

  /** Returns the base that it wrote. Throws, and writes nothing, when base or current would not be finite. */
  setBase(wanted: number, cause: Application | undefined): number {
    this.assertFinite(wanted, cause);
    const asked = this.rules.beforeBaseChange ? runBeforeWrite(this, 'beforeBaseChange', wanted, cause) : wanted;
    const base = this.clamp(asked);
    this.write(base, this.assertFinite(this.valueAt(base), cause), cause);
    if (base !== asked && this.terms) warnIfSwallowed(this, asked, base);
    return base;
  }

  /** Brings both values in line with the terms and the clamps. */
  recompute(cause: Application | undefined, wanted: number = this.base): void {
    const base = this.clamp(wanted);
    try {
      this.write(base, this.assertFinite(this.valueAt(base), cause), cause);
    } catch (error) {
      this.host.world.report(error, this.host);
    }
  }

  /** The attributes that this one bounds follow its change. A client works out a pool from the server's word instead. */
  private moveBounded(from: number, cause: Application | undefined): void {
    const { current: to, host } = this;
    for (const bounded of this.bounds!) {
      const follows = bounded.maxFrom === this && host.world.side.decidesEffects;
      bounded.recompute(cause, follows ? baseAfterMaxChange(bounded, bounded.base, from, to) : bounded.base);
    }
  }

  private write(base: number, value: number, cause: Application | undefined): void {
    const { host } = this;
    // A destroyed ASC keeps its last values.
    if (host.destroyed) return;
    const baseMoved = base !== this.base;
    const write = ++this.writes;
    this.base = base;
    if (this.rules.beforeChange && this.given === undefined) {
      value = runBeforeWrite(this, 'beforeChange', value, cause);
      // If the hook itself wrote this attribute, that newer value stands.
      if (write !== this.writes) value = this.current;
    }
    const current = this.clamp(value);
    const before = this.current;
    if (current !== before) {
      this.current = current;
      if (host.events.size > 0 || this.rules.afterChange || host.world.announcer.holds > 0) {
        this.cause = cause;
        host.world.announcer.note(host, this);
      } else this.announced = current;
      if (this.bounds) this.moveBounded(before, cause);
    } else if (!baseMoved) return;
    host.world.touch(host);
    // Dependent effects are recomputed by handle, since the set's own order changes with restacking and with a restore.
    if (this.dependents?.size)
      for (const effect of [...this.dependents].sort((a, b) => a.handle - b.handle)) effect.capturesChanged();
  }
}

export function describeTerm({ op, magnitude, channel, effect, index }: HeldTerm): HeldModifier {
  const formula = formulaOf(effect.rules.modifiers[index]?.magnitude)?.text;
  return {
    op,
    magnitude,
    channel,
    effect: effect.rules,
    handle: effect.handle,
    source: effect.application.source?.api,
    ...(formula !== undefined && { formula }),
  };
}

/** Throws for an unknown name, with `owner` as the culprit. */
export function attributeOf(
  host: EffectHost,
  name: string,
  owner?: { readonly label: string },
  advice = '',
): Attribute {
  const attribute = host.attributes.get(name);
  if (attribute) return attribute;
  const hint = didYouMean(String(name), host.attributes.keys()) || advice;
  return owner
    ? fail(owner.label, `${host.label} has no attribute "${name}".${hint}`)
    : fail(host.label, `unknown attribute "${name}".${hint}`);
}
