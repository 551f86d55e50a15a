import type { AscState } from '../../asc/state/asc-state.js';
import { anyUnder, setTagRelationships } from '../../asc/state/bound-tags.js';
import { Application } from '../../effects/application.js';
import { effectData } from '../../effects/hits/effect-context.js';
import { toMicros } from '../../kernel/timer.js';
import { tagSetOf } from '../../tags/tag-container.js';
import type { TagName } from '../../validation/register.js';
import type {
  AttributeEntry,
  ContextEntry,
  CueEntry,
  EffectEntry,
  HeaderEntry,
  MontageEntry,
  SpecEntry,
} from '../entries.js';
import type { Changes } from '../messages.js';
import { takeEndPrediction } from './adopt.js';
import type { ClientState } from './client-state.js';
import { effectFor, serverTag } from './patch/stand-ins.js';
import { fitAttributes } from './replica-attributes.js';
import type { Replica, ServerEffect } from './replica.js';

/** What reading one message needs to know. */
export interface Reading {
  readonly client: ClientState;
  /** Whether this is a connection's first message, so that what the replicas hold may be long out of date. */
  readonly first: boolean;
  /** The server's time, in microseconds. */
  readonly time: number;
  /** For each key that the message answers, what to add to the server's times to get those of the prediction. */
  readonly shifts: ReadonlyMap<number, number>;
  /** Whether this is the first that the client sees of a world that was there before it. */
  readonly late: boolean;
  /** The montage entries, which are acted on after the rest. */
  readonly montages: Map<Replica, MontageEntry>;
}

function readHeader(client: ClientState, replica: Replica, header: HeaderEntry): void {
  const { asc } = replica;
  const before = replica.header;
  replica.header = header;
  asc.control = header.controlled && client.session?.state.connected ? 'local' : 'simulated';
  if (asc.team !== header.team) {
    asc.team = header.team;
    asc.world.touch(asc);
  }
  fitAttributes(client, replica);
  for (const name of header.relationships.flatMap((row) => Object.values(row).flat()))
    serverTag(asc.world.tags, name as string);
  if (header.relationships.length + before.relationships.length > 0) setTagRelationships(asc, header.relationships);
}

function readEffect({ client, first, shifts }: Reading, replica: Replica, handle: number, entry: EffectEntry): void {
  const { world } = client;
  const [
    id,
    endsAt,
    length,
    key,
    sourceId,
    {
      level = 1,
      stacks = 1,
      holders = 0,
      off,
      full,
      magnitudes = [],
      tags,
      grantedTags,
      sourceTags = [],
      outline,
      data,
      shield,
    },
  ] = entry;
  const rules = effectFor(client, replica, id, outline);
  for (const name of [...sourceTags, ...(tags ?? []), ...(grantedTags ?? [])]) serverTag(world.tags, name);
  const application = new Application(
    rules,
    level,
    sourceId === null ? undefined : world.find(sourceId),
    tagSetOf(world.tags, sourceTags),
  );
  application.sourceId = sourceId ?? undefined;
  application.tags = tags as TagName[] | undefined;
  application.grantedTags = grantedTags as TagName[] | undefined;
  application.data = data && effectData(data, rules.label, 'data');
  const known = replica.effects.get(handle);
  const before = first ? undefined : known;
  const predicted = known ? undefined : takeEndPrediction(replica, rules);
  // It keeps the head start that it had, as far as the link explains it.
  const lead = predicted && length > 0 ? toMicros(endsAt) + client.clock.shift - predicted.endsAt : 0;
  const ahead = Math.max(0, Math.min(lead, client.clock.roundTripTime));
  const shift = shifts.get(key) ?? before?.shift ?? client.clock.shift - ahead;
  const duration = length === 0 ? Infinity : toMicros(length);
  const effect: ServerEffect = {
    handle: known?.handle ?? predicted?.handle ?? handle,
    application,
    magnitudes,
    shield: shield && { amount: shield[0], left: shield[1] },
    on: !off,
    stacks,
    endsAt: length === 0 ? Infinity : toMicros(endsAt) + shift,
    duration,
    fullDuration: full === undefined ? duration : toMicros(full),
    anticipated: before?.anticipated ?? false,
    key,
    shift,
    estimated: !shifts.has(key) && (before?.estimated ?? ahead === 0),
    holders,
  };
  replica.effects.set(handle, effect);
}

/** A controlling client does not wait to be told that a cooldown has ended or a charge is back. */
export function anticipateCooldowns({ asc, effects }: Replica): void {
  for (const effect of effects.values()) {
    const { rules } = effect.application;
    const granted = asc.world.tags.all(effect.application.allGrantedTags());
    effect.anticipated ||= asc.specs.some(
      (spec) => spec.rules.charges === rules || anyUnder(granted, spec.tags.cooldown),
    );
  }
}

function put<Key, Value>(map: Map<Key, Value>, key: Key, value: Value | null): void {
  if (value === null) map.delete(key);
  else map.set(key, value);
}

function readEntry(reading: Reading, replica: Replica, name: string, value: unknown): void {
  const { asc } = replica;
  const rest = name.slice(1);
  const number = Number(rest);
  put(replica.entries, name, value);
  switch (name[0]) {
    case 'h':
      return readHeader(reading.client, replica, value as HeaderEntry);
    case 'a':
      return put(
        replica.attributes,
        rest,
        typeof value === 'number' ? [value, value] : (value as Exclude<AttributeEntry, number> | null),
      );
    case 't':
      return put(replica.tags, rest, value as number | null);
    case 'e': {
      if (value !== null) return readEffect(reading, replica, number, value as EffectEntry);
      const { endsAt = Infinity, shift = 0, handle = 0 } = replica.effects.get(number) ?? {};
      if (endsAt - shift <= reading.time) replica.expired.add(handle);
      return void replica.effects.delete(number);
    }
    case 'c': {
      if (value === null) return void replica.cues.delete(number);
      const [tagName, parameters, key, effect] = value as CueEntry;
      const [tag, known] = [serverTag(asc.world.tags, tagName), replica.cues.get(number)];
      return void replica.cues.set(number, {
        tag,
        parameters,
        key,
        effect,
        late: reading.late || (known?.late ?? false),
        local: known?.local?.tag === tag ? known.local : undefined,
      });
    }
    case 's':
      return put(replica.specs, number, value as SpecEntry | null);
    case 'r':
      return void replica.running[value === null ? 'delete' : 'add'](number);
    case 'x':
      replica.staleContexts.add(number);
      return put(replica.contexts, number, value as ContextEntry | null);
    case 'm':
      reading.montages.set(replica, (value as MontageEntry | null) ?? [0, null, 'interrupted']);
  }
}

/** Writes the server's word into a replica. After a `whole` state, nothing that it does not name is left. */
export function readState(reading: Reading, replica: Replica, changes: Changes, whole: boolean): void {
  const entries = new Map<string, unknown>();
  for (let at = 0; at < changes.length; at += 2) entries.set(changes[at] as string, changes[at + 1]);
  if (whole)
    for (const name of new Set(['m', ...replica.entries.keys()]))
      if (!entries.has(name)) readEntry(reading, replica, name, null);
  for (const [name, value] of entries) readEntry(reading, replica, name, value);
}

/** Reads again the entries whose meaning depends on the definitions, after a patch of either side. */
export function readAgain(client: ClientState, replica: Replica): void {
  const reading: Reading = { client, first: false, time: 0, shifts: new Map(), late: false, montages: new Map() };
  for (const [name, value] of replica.entries) if ('hec'.includes(name[0]!)) readEntry(reading, replica, name, value);
  replica.reread = true;
}

/** An ASC's first values are not changes, so nobody hears of them. */
export function startAttributes(asc: AscState, { attributes }: Replica): void {
  for (const [name, [base, current]] of attributes) asc.attributes.get(name)?.restore(base, current);
}
