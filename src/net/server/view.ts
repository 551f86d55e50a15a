import type { Activation } from '../../asc/state/activation.js';
import type { Hold } from '../../asc/state/holds.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { Spec } from '../../asc/state/spec.js';
import type { ActiveEffect } from '../../effects/active-effect.js';
import type { Attribute } from '../../effects/attributes/attribute.js';
import type { LastingCue } from '../../effects/cues.js';
import { withAbility } from '../../effects/execute-effect.js';
import { toMillis, whole } from '../../kernel/timer.js';
import { snapshotOf } from '../../machines/xstate/internals.js';
import { nameMatches } from '../../tags/tag-name.js';
import type { Tag } from '../../tags/tag-table.js';
import { json, type Json } from '../../validation/json.js';
import {
  outlineOf,
  type CueEntry,
  type EffectDetails,
  type EffectEntry,
  type HeaderEntry,
  type MontageEntry,
  type RunningEntry,
  type SpecEntry,
} from '../entries.js';
import type { Changes } from '../messages.js';
import type { Catalog } from './catalog.js';
import { replicatedTags, seesAttribute, withoutHiddenMagnitude } from './redaction.js';

/** The client that controls an ASC, as its view needs to know it. */
export interface Controller {
  /** A key of the server's as that client knows it, or 0 if it is another's. */
  ownKey(key: number): number;
  /** Whether that client is running its own copy, and so has the tags and the montage already. */
  runs(activation: Activation | undefined): boolean;
}

type Put = (name: string, value: unknown) => void;

const millis = (micros: number): number => (micros === Infinity ? 0 : toMillis(whole(micros)));

/** Of its source's tags, a viewer needs only those that the effect's definition asks about. */
function sourceTagsOf({ rules, application, host }: ActiveEffect, withholdHidden: boolean): string[] {
  const asked = application.sourceTags.names.filter((name) =>
    rules.mentionedTags.some((tag) => nameMatches(name, host.world.tags.get(tag).name)),
  );
  if (!withholdHidden || application.sourceId === undefined) return asked;
  const shown = replicatedTags((host as AscState).world.find(application.sourceId));
  return asked.filter((name) => shown.has(name));
}

/** Those of an effect's numbers that a viewer is sent. */
type Numbers = Pick<ActiveEffect, 'magnitudes' | 'shield'>;

function effectEntry(
  effect: ActiveEffect,
  catalog: Catalog,
  key: number,
  withholdHidden: boolean,
  holders: number,
  { magnitudes, shield }: Numbers,
): EffectEntry {
  const { rules, application, stacks } = effect;
  const details: EffectDetails = {
    ...(application.level !== 1 && { level: application.level }),
    ...(stacks > 1 && { stacks }),
    ...(holders > 0 && { holders }),
    ...(!effect.on && { off: true }),
    ...(effect.fullDuration !== effect.duration && { full: millis(effect.fullDuration) }),
    ...(magnitudes.length > 0 && { magnitudes }),
    ...(shield && { shield: [shield.amount, shield.left] as const }),
    ...(application.data && { data: application.data }),
    tags: application.tags,
    grantedTags: application.grantedTags,
    ...(rules.modifiers.some((each) => each.sourceRequirements) && {
      sourceTags: sourceTagsOf(effect, withholdHidden),
    }),
    ...(!catalog.isCommon(rules) && {
      outline: { ...outlineOf(rules), ...(magnitudes.length === 0 && { modifiers: [] }) },
    }),
  };
  return [rules.id, millis(effect.endsAt), millis(effect.duration), key, application.sourceId ?? null, details];
}

/** What one kind of viewer has been sent of one ASC: its controlling client, or all the others. */
export class View {
  private sent = new Map<string, { readonly value: Json; readonly text: string }>();

  constructor(
    private readonly asc: AscState,
    private readonly catalog: Catalog,
    private readonly controller: Controller | undefined,
    private readonly withholdHidden: boolean,
  ) {}

  /** Catches up with the ASC, and returns what differs. */
  update(): Changes {
    const changes: Json[] = [];
    const before = this.sent;
    const sent: View['sent'] = new Map();
    this.describe((name, value) => {
      const text = JSON.stringify(value);
      sent.set(name, { value: value as Json, text });
      if (before.get(name)?.text !== text) changes.push(name, value as Json);
    });
    for (const name of before.keys()) if (!sent.has(name)) changes.push(name, null);
    this.sent = sent;
    return changes;
  }

  whole(): Changes {
    return [...this.sent].flatMap(([name, { value }]) => [name, value]);
  }

  private sees(attribute: Pick<Attribute, 'rules'>): boolean {
    return seesAttribute(attribute, this.controller !== undefined);
  }

  /** Whether the viewer's own copy of the task has this hold too. */
  private predicts({ activation }: Hold): boolean {
    return activation?.asc === this.asc && !!this.controller?.runs(activation);
  }

  /** A client that lets go of a shared effect needs these, to tell whether the effect goes. */
  private otherHolders({ handle, rules }: ActiveEffect): number {
    const { asc, controller } = this;
    const all = controller && rules.stacking && asc.holders?.get(handle);
    if (!all) return 0;
    const own = [
      ...[...asc.activations].filter((activation) => controller.runs(activation)),
      ...[...(asc.holds ?? [])].filter((hold) => this.predicts(hold)),
    ];
    return all - own.flatMap(({ effects }) => effects ?? []).filter((held) => held === handle).length;
  }

  private describe(put: Put): void {
    const { asc, controller, catalog, withholdHidden } = this;
    const effects = asc.replication === 'full' || (asc.replication === 'mixed' && controller !== undefined);
    const isSent = ({ rules }: ActiveEffect): boolean => effects || rules.replication === 'all';
    const keyOf = (key: number): number => controller?.ownKey(key) ?? 0;
    const sets = Array.from(
      asc.attributeSets.keys(),
      ({ id, attributes }) =>
        [id, [...attributes].flatMap(([name, rules]) => (this.sees({ rules }) ? name : []))] as const,
    );
    put('h', {
      sets,
      controlled: controller !== undefined,
      effects,
      relationships: controller ? asc.relationships : [],
      team: asc.team,
    } satisfies HeaderEntry);
    for (const attribute of asc.attributes.values()) {
      const { name, base, current } = attribute;
      if (this.sees(attribute)) put(`a${name}`, base === current ? base : [base, current]);
    }
    const holders = new Map<LastingCue, ActiveEffect>();
    const counts = new Map<Tag, number>();
    const count = (tag: Tag, by = 1): void => void counts.set(tag, (counts.get(tag) ?? 0) + by);
    for (const effect of asc.effects.values()) {
      if (isSent(effect))
        put(
          `e${effect.handle}`,
          effectEntry(
            effect,
            catalog,
            keyOf(effect.key),
            withholdHidden,
            this.otherHolders(effect),
            this.numbersOf(effect, effects),
          ),
        );
      else if (effect.on) for (const tag of effect.grantedTags) count(tag);
      for (const cue of effect.cues) holders.set(cue, effect);
    }
    for (const activation of asc.activations)
      if (!controller?.runs(activation)) for (const tag of activation.ownedTags) count(tag);
    for (const hold of asc.holds ?? []) if (!this.predicts(hold)) for (const tag of hold.tags) count(tag);
    for (const [tag, { replicated }] of asc.looseTags ?? []) if (replicated > 0) count(tag, replicated);
    for (const [tag, total] of counts) put(`t${tag.name}`, total);
    for (const cue of asc.cues ?? []) {
      const holder = holders.get(cue);
      const parameters =
        holder && withholdHidden
          ? withoutHiddenMagnitude(cue.parameters, asc, holder.rules, controller !== undefined)
          : cue.parameters;
      put(`c${cue.id}`, [
        cue.tag.name,
        holder ? withAbility(parameters, holder.application) : parameters,
        keyOf(cue.key),
        holder && isSent(holder) ? holder.handle : 0,
      ] satisfies CueEntry);
    }
    const montage = controller?.runs(asc.montage?.by) ? undefined : asc.montage;
    const last = this.sent.get('m')?.value as unknown as MontageEntry | undefined;
    if (montage || last?.[1])
      put('m', [montage?.id ?? 0, montage?.info ?? null, asc.lastMontageOutcome] satisfies MontageEntry);
    else if (last) put('m', last);
    if (controller) for (const spec of asc.specs) this.describeSpec(spec, put);
  }

  /**
   * A modifier or a shield on an attribute that the viewer may not see would give its value away. A viewer who is not sent
   * `all` the effects cannot add up an attribute, and so gets no magnitudes.
   */
  private numbersOf({ rules, magnitudes, shield }: ActiveEffect, all: boolean): Numbers {
    const shown = (name: string): boolean => this.sees(this.asc.attributes.get(name) ?? { rules: { base: 0 } });
    return {
      magnitudes: all ? magnitudes.map((value, index) => (shown(rules.modifiers[index]!.attribute) ? value : 0)) : [],
      shield: shield && shown(rules.absorb!.attribute) ? shield : undefined,
    };
  }

  private describeSpec(spec: Spec, put: Put): void {
    const { rules, handle, level, inputId, setByCaller, grantedBy, activations, instance } = spec;
    if (!this.catalog.has(rules))
      return this.asc.world.warn(
        `${rules.label} is not in the world's "definitions", so its client cannot be given it.`,
        spec.tags,
      );
    const dynamicTags = spec.dynamicTags.map(({ name }) => name);
    put(`s${handle}`, {
      id: rules.id,
      level,
      inputId,
      dynamicTags,
      setByCaller,
      grantedBy,
      ...(spec.state.removeOnEnd && { leaving: true }),
    } satisfies SpecEntry);
    if (activations.some((activation) => !this.controller!.runs(activation)))
      put(`r${handle}`, true satisfies RunningEntry);
    if (!rules.replicateContext || !instance?.used) return;
    const { ability: _ability, ...context } = snapshotOf(instance.actor).context as Record<string, unknown>;
    const value =
      activations.length > 0
        ? this.sent.get(`x${handle}`)?.value
        : spec.contain(() => json(context, rules.label, 'context'), undefined);
    if (value) put(`x${handle}`, value);
  }
}
