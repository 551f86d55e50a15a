// What is taken out of a refusal, an event, a cue or an effect before a client is sent it.
import type { GameplayEvent } from '../../api/ability-types.js';
import type { CueParameters } from '../../api/cue-types.js';
import type { EffectSpec } from '../../api/effect-types.js';
import { targetIds, type Target } from '../../api/target-data.js';
import { refusal, tagRefusal, type Refusal } from '../../asc/checks/activation-checks.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { Spec } from '../../asc/state/spec.js';
import type { Attribute } from '../../effects/attributes/attribute.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import type { Tag } from '../../tags/tag-table.js';
import type { Json } from '../../validation/json.js';
import type { CueEntry, EffectEntry } from '../entries.js';
import type { Changes } from '../messages.js';
import type { Peer } from './peer.js';

/** Whether a viewer is sent an attribute. `controls` is true for the ASC's own client. */
export function seesAttribute({ rules: { replication, meta } }: Pick<Attribute, 'rules'>, controls: boolean): boolean {
  const audience = replication ?? (meta ? 'none' : 'all');
  return audience === 'all' || (audience === 'owner' && controls);
}

/** The names of the tags that an ASC's viewers are sent: all but its unreplicated loose tags. */
export function replicatedTags(asc: AscState | undefined): Set<string> {
  if (!asc) return new Set();
  const tags: Tag[] = [
    ...[...asc.effects.values()].flatMap(({ on, grantedTags }) => (on ? grantedTags : [])),
    ...[...asc.activations].flatMap(({ ownedTags }) => ownedTags),
    ...[...(asc.holds ?? [])].flatMap((hold) => hold.tags),
    ...[...(asc.looseTags ?? [])].flatMap(([tag, { replicated }]) => (replicated > 0 ? tag : [])),
  ];
  return new Set(tags.map(({ name }) => name));
}

function unreplicatedTags(asc: AscState | undefined): Set<string> {
  const replicated = replicatedTags(asc);
  return new Set(asc?.tags.snapshot().names.filter((name) => !replicated.has(name)));
}

function withoutUnreplicatedTags({ world }: Peer, event: GameplayEvent): GameplayEvent {
  const kept = { ...event };
  for (const role of ['instigator', 'target'] as const) {
    const [party, names] = [event[role], event[`${role}Tags`]];
    if (!party || !names) continue;
    const shown = replicatedTags(world.find(party.id));
    kept[`${role}Tags`] = names.filter((name) => shown.has(name));
  }
  return kept;
}

/** A refusal for tags, worked out again from those that the client is sent. */
export function redactRefusal(peer: Peer, spec: Spec, event: GameplayEvent | undefined, found: Refusal): Refusal {
  const { reason } = found;
  const forTags = reason === 'tagsBlocked' || reason === 'tagsMissing';
  if (!forTags && reason !== 'cooldown') return found;
  const told =
    forTags && event
      ? (tagRefusal(spec, { event: withoutUnreplicatedTags(peer, event) }) ??
        refusal(reason, reason === 'tagsBlocked' ? 'TagsBlocked' : 'TagsMissing'))
      : found;
  const own = unreplicatedTags(spec.asc);
  return { reason: told.reason, tags: told.tags.filter((name) => !own.has(name)) };
}

export function withoutHiddenIds(peer: Peer, target: Target): Target {
  if (!targetIds([target]).some((id) => peer.isHidden(id))) return target;
  const { id: _hidden, ids, ...rest } = target as { id?: unknown; ids?: unknown };
  return (Array.isArray(ids) ? { ...rest, ids: ids.filter((id) => !peer.isHidden(id)) } : rest) as Target;
}

/** An event that starts an ability on a client, without the parties and targets that are hidden from it. */
export function redactEvent(peer: Peer, event: GameplayEvent | undefined): GameplayEvent | undefined {
  if (!event) return undefined;
  const kept = peer.server.withholdHidden ? withoutUnreplicatedTags(peer, event) : { ...event };
  const hidden = (['instigator', 'target'] as const).filter((role) => event[role] && peer.isHidden(event[role].id));
  return {
    ...kept,
    ...Object.fromEntries(hidden.flatMap((role) => [role, `${role}Tags`].map((field) => [field, undefined]))),
    ...(event.targetData && { targetData: event.targetData.map((target) => withoutHiddenIds(peer, target)) }),
  };
}

/** An effect spec that a cast keeps. A captured attribute that the client is not sent reads as 0. */
export function redactEffectSpec(peer: Peer, spec: EffectSpec): EffectSpec {
  const { source: id, sourceTags, castTags, captured } = spec;
  const hidden = id !== undefined && peer.isHidden(id);
  const source = id === undefined || hidden ? undefined : peer.world.find(id);
  const shown = replicatedTags(source);
  const sees = (name: string): boolean => {
    const attribute = source?.attributes.get(name);
    return attribute !== undefined && seesAttribute(attribute, peer.controls.has(id!));
  };
  const visible = (tags: EffectSpec['sourceTags']): EffectSpec['sourceTags'] =>
    hidden || peer.server.withholdHidden ? tags.filter((name) => shown.has(name)) : tags;
  return {
    ...spec,
    ...(hidden && { source: undefined, origin: undefined }),
    sourceTags: visible(sourceTags),
    ...(castTags && { castTags: visible(castTags) }),
    captured: Object.fromEntries(Object.entries(captured).map(([name, pair]) => [name, sees(name) ? pair : [0, 0]])),
  };
}

/** The parameters of an effect's cue, without its magnitude if that may be a hidden attribute's. */
export function withoutHiddenMagnitude(
  parameters: CueParameters,
  asc: AscState,
  effect: EffectRules | undefined,
  controls: boolean,
): CueParameters {
  // An execution may change any attribute.
  const changed =
    !effect || effect.executions.length > 0
      ? [...asc.attributes.values()]
      : effect.modifiers.flatMap(({ attribute }) => asc.attributes.get(attribute) ?? []);
  return changed.every((each) => seesAttribute(each, controls)) ? parameters : { ...parameters, magnitude: undefined };
}

export function withoutHiddenSource(peer: Peer, parameters: CueParameters): CueParameters {
  const { source } = parameters;
  return typeof source === 'string' && peer.isHidden(source) ? { ...parameters, source: undefined } : parameters;
}

/** The id of the ASC that an effect's or a cue's entry names as its source. */
export function sourceOf(name: string, entry: unknown): string | undefined {
  if (entry === null) return undefined;
  const source = name[0] === 'e' ? (entry as EffectEntry)[4] : name[0] === 'c' && (entry as CueEntry)[1]['source'];
  return typeof source === 'string' ? source : undefined;
}

/** Changes of state without the sources that are hidden from a client. Returns the same list if there are none. */
export function withoutHiddenSources(peer: Peer, changes: Changes): Changes {
  let kept: unknown[] | undefined;
  for (let at = 0; at < changes.length; at += 2) {
    const [name, entry] = [changes[at] as string, changes[at + 1] as unknown];
    const source = sourceOf(name, entry);
    if (source === undefined || !peer.isHidden(source)) continue;
    kept ??= [...changes];
    if (name[0] === 'c') {
      const [tag, parameters, ...rest] = entry as CueEntry;
      kept[at + 1] = [tag, withoutHiddenSource(peer, parameters), ...rest];
    } else {
      const [id, endsAt, duration, key, , details] = entry as EffectEntry;
      kept[at + 1] = [id, endsAt, duration, key, null, { ...details, sourceTags: undefined }];
    }
  }
  return (kept as Json[] | undefined) ?? changes;
}
