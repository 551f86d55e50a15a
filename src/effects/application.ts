import type { EffectEventFields } from '../api/effect-events.js';
import type { EffectData } from '../api/effect-types.js';
import { nothing } from '../kernel/lists.js';
import type { TagSet } from '../tags/tag-container.js';
import type { Json } from '../validation/json.js';
import type { TagName } from '../validation/register.js';
import { attributeOf, type Attribute } from './attributes/attribute.js';
import type { EffectRules, ModifierRules } from './definition/effect-rules.js';
import { capturesOf, failForInput, type CaptureRules } from './definition/magnitude.js';
import type { EffectHost } from './effect-host.js';
import { contextOf, type Origin } from './hits/effect-context.js';

export type CapturedValues = Readonly<Record<string, readonly [base: number, current: number]>>;

export const SKIP_ADVICE = ' To spare such a target, apply the effect with { skipMissingAttributes: true }.';

const valueIn = (values: CapturedValues | undefined, name: string): CapturedValues[string] | undefined =>
  values && Object.hasOwn(values, name) ? values[name] : undefined;

/** An effect with its particulars, on its way to a target or held by one: the working form of an effect spec. */
export class Application {
  /** The source's id, which outlives the source. */
  sourceId: string | undefined;
  setByCaller: Readonly<Record<string, number>> | undefined = undefined;
  data: EffectData | undefined = undefined;
  origin: Origin | undefined = undefined;
  /** Its caster's tags just before the commit, if it comes from a cast that has committed. */
  castTags: TagSet | undefined = undefined;
  /** Gives a formula the ability's values, where one of its magnitudes is worked out and no effect is applied. */
  readValue: ((name: string) => number) | undefined = undefined;
  /** How many stacks it gives. */
  stacks = 1;
  /** The source's captured attributes when the spec was made. */
  sourceValues: CapturedValues | undefined = undefined;
  /** The last values of a source that was gone before the spec was applied, or before its attributes were renamed. */
  lastSourceValues: CapturedValues | undefined = undefined;
  /** The target's snapshot attributes at application. */
  targetValues: CapturedValues | undefined = undefined;
  tags: readonly TagName[] | undefined = undefined;
  grantedTags: readonly TagName[] | undefined = undefined;
  cueParameters: Readonly<Record<string, Json>> | undefined = undefined;
  /** With `skipMissingAttributes`, the attributes that its target lacked. Empty until it has a target. */
  skipped: readonly string[] | undefined = undefined;
  /** Results that were worked out ahead, by their magnitude or function, so that applying it cannot throw. */
  workedOut: Map<unknown, unknown> | undefined = undefined;

  constructor(
    readonly rules: EffectRules,
    public level: number,
    readonly source: EffectHost | undefined,
    public sourceTags: TagSet,
  ) {
    this.sourceId = source?.id;
  }

  /** The same particulars, for another target or for a follow-on effect. */
  copy(rules: EffectRules = this.rules): Application {
    const copy = new Application(rules, this.level, this.source, this.sourceTags);
    if (rules === this.rules) return Object.assign(copy, this);
    copy.sourceId = this.sourceId;
    copy.skipped = this.skipped && nothing;
    copy.setByCaller = this.setByCaller;
    copy.data = this.data;
    copy.origin = this.origin;
    copy.castTags = this.castTags;
    copy.cueParameters = this.cueParameters;
    copy.lastSourceValues = this.lastSourceValues;
    copy.sourceValues = this.sourceValues;
    copy.captureSource();
    return copy;
  }

  allTags(): readonly TagName[] {
    return this.tags ? [...this.rules.tags, ...this.tags] : this.rules.tags;
  }

  allGrantedTags(): readonly TagName[] {
    return this.grantedTags ? [...this.rules.grantedTags, ...this.grantedTags] : this.rules.grantedTags;
  }

  /** Reads the source for this effect and for those that follow from it, which may be applied when the source is gone. */
  captureSource(): void {
    const { source, rules } = this;
    if (!source || (rules.captures.length === 0 && rules.parts.length === 0)) return;
    const values: Record<string, CapturedValues[string]> = {};
    // Redefined effects can lead back to each other.
    const seen = new Set<EffectRules>();
    const visit = (effect: EffectRules): void => {
      if (seen.has(effect)) return;
      seen.add(effect);
      for (const { attribute: name, from } of effect.captures) {
        if (from !== 'source') continue;
        const attribute =
          effect === rules && !source.destroyed ? attributeOf(source, name, rules) : source.attributes.get(name);
        const value = valueIn(source.lastValues, name) ?? (attribute && ([attribute.base, attribute.current] as const));
        if (value) values[name] = value;
      }
      for (const part of effect.parts) if (part.kind === 'effect') visit(source.world.current(part as EffectRules));
    };
    visit(rules);
    this.sourceValues = { ...this.sourceValues, ...values };
  }

  /** The attributes that the effect needs of a target, and that this one does not have. */
  missingOn(target: EffectHost): string[] {
    const { rules } = this;
    const named = [
      ...rules.modifiers,
      ...rules.captures.filter((capture) => this.readsTarget(capture)),
      ...(rules.absorb ? [rules.absorb] : []),
    ];
    return [...new Set(named.map(({ attribute }) => attribute))].filter((name) => !target.attributes.has(name));
  }

  lacks(attribute: string): boolean {
    return this.skipped?.includes(attribute) ?? false;
  }

  /** Whether any of these reads an attribute that the target lacks, so that what needs them is skipped. */
  skips(captures: readonly CaptureRules[]): boolean {
    return captures.some((capture) => this.readsTarget(capture) && this.lacks(capture.attribute));
  }

  skipsModifier({ attribute, magnitude }: ModifierRules): boolean {
    return this.skipped !== undefined && (this.lacks(attribute) || this.skips(capturesOf(magnitude)));
  }

  /** Takes the target's snapshots. Throws for any attribute that the target lacks. */
  captureTarget(target: EffectHost): void {
    for (const capture of this.rules.captures) {
      if (!this.readsTarget(capture) || this.lacks(capture.attribute)) continue;
      const { base, current } = attributeOf(target, capture.attribute, this.rules, SKIP_ADVICE);
      if (capture.snapshot) this.targetValues = { ...this.targetValues, [capture.attribute]: [base, current] };
    }
  }

  /** The attribute that a live capture reads, unless its ASC is gone. */
  liveAttribute(capture: CaptureRules, target: EffectHost): Attribute | undefined {
    const host = this.readsTarget(capture) ? target : this.source;
    return host && !host.destroyed ? host.attributes.get(capture.attribute) : undefined;
  }

  read(capture: CaptureRules, target: EffectHost): number {
    if (this.sourceId === undefined && !this.readsTarget(capture)) return capture.ifNoSource!;
    const live = capture.snapshot ? undefined : this.liveAttribute(capture, target);
    const [base, current] = live ? [live.base, live.current] : this.stored(capture, target);
    return capture.read === 'current' ? current : capture.read === 'base' ? base : current - base;
  }

  eventFields(target: EffectHost, handle: number): EffectEventFields {
    const { rules: effect, level, source, sourceTags } = this;
    const { data, ability, sourceObject, setByCaller } = contextOf(target.world, this);
    return {
      effect,
      handle,
      source: source?.api,
      target: target.api,
      level,
      tags: this.allTags(),
      grantedTags: this.allGrantedTags(),
      sourceTags: sourceTags.names,
      data,
      ability,
      sourceObject,
      setByCaller,
    };
  }

  readsTarget({ from, ifNoSource }: CaptureRules): boolean {
    return from === 'target' || (this.sourceId === undefined && ifNoSource === undefined);
  }

  private stored(capture: CaptureRules, target: EffectHost): CapturedValues[string] {
    const { attribute, snapshot } = capture;
    const value = this.readsTarget(capture)
      ? valueIn(snapshot ? this.targetValues : target.lastValues, attribute)
      : (valueIn(snapshot ? undefined : (this.lastSourceValues ?? this.source?.lastValues), attribute) ??
        valueIn(this.sourceValues, attribute));
    return (
      value ??
      failForInput(this.rules.label, `it reads the ${capture.from}'s attribute "${attribute}", which was not captured.`)
    );
  }
}
