import type { AscState } from '../../asc/state/asc-state.js';
import type { Spec } from '../../asc/state/spec.js';
import type { ActiveEffect } from '../../effects/active-effect.js';
import { originRecord } from '../../effects/hits/effect-context.js';
import { progressOf } from '../../effects/restore-effect.js';
import { snapshotOf } from '../../machines/xstate/internals.js';
import type { Encoder } from './encoder.js';
import { saveHolds } from './holds.js';
import { outlineEffect, passiveCause } from './outlines.js';
import { copy, deadlineOf, lean, nameOf, some } from './records.js';
import { saveActivation, saveMemory } from './save-activation.js';
import type { AscBasics, AscRecord, CueRecord, EffectRecord, SpecRecord, TagSettings } from './save-format.js';

function saveSpec(encoder: Encoder, spec: Spec): SpecRecord {
  const { rules, label, instance, sourceObject } = spec;
  const record = lean<SpecRecord>({
    handle: spec.handle,
    ability: encoder.idOf(rules),
    level: spec.level,
    inputId: spec.inputId,
    dynamicTags: some(spec.dynamicTags, nameOf),
    setByCaller: copy(spec.setByCaller),
    grantedBy: spec.grantedBy,
    inputPressed: spec.inputPressed,
    removeOnEnd: spec.state.removeOnEnd,
    passive: encoder.outlines && passiveCause(rules),
    kept:
      !!rules.keepContext &&
      instance!.used &&
      !instance!.activation &&
      saveMemory(encoder, snapshotOf(instance!.actor), label, true),
  });
  return sourceObject === undefined
    ? record
    : { ...record, sourceObject: encoder.encode(sourceObject, label, 'its source object, which has no "id",') };
}

function saveEffect(encoder: Encoder, effect: ActiveEffect): EffectRecord {
  const { application, time, period, cues } = progressOf(effect);
  const { source } = application;
  return lean<EffectRecord>({
    handle: effect.handle,
    effect: encoder.idOf(effect.rules),
    level: application.level,
    stacks: effect.stacks,
    inhibited: !effect.on,
    magnitudes: some(effect.magnitudes, (magnitude) => magnitude + 0),
    time: time as EffectRecord['time'],
    period: period as EffectRecord['period'],
    outline: encoder.outlines && outlineEffect(effect.rules),
    cues: some(cues, ({ id }) => id),
    source: source ? encoder.encode(source.api, effect.label, 'source') : application.sourceId,
    sourceTags: some(application.sourceTags.tags, nameOf),
    castTags: effect.host.world.readsCast ? application.castTags?.names : undefined,
    sourceValues: copy(application.sourceValues),
    lastSourceValues: copy(application.lastSourceValues),
    targetValues: copy(application.targetValues),
    // Even an empty list says that follow-on effects and patched modifiers may skip.
    skipped: application.skipped?.slice(),
    setByCaller: copy(application.setByCaller),
    tags: some(application.tags),
    grantedTags: some(application.grantedTags),
    cueParameters: copy(application.cueParameters),
    data: copy(application.data),
    origin: encoder.holdsOrigins && originRecord(application.origin),
    shield: copy(effect.shield),
  });
}

const saveLooseTags = ({ looseTags }: AscState): AscBasics['looseTags'] =>
  some(looseTags, ([tag, { count, replicated }]) => [tag.name, count, replicated] as const);

export function saveBasics(encoder: Encoder, asc: AscState): AscBasics {
  return lean<AscBasics>({
    id: asc.id,
    attributeSets: some(asc.attributeSets, ([set, grants]): [string, number] => [encoder.idOf(set), grants]) ?? [],
    attributes: Object.fromEntries(some(asc.attributes, ([name, { base, current }]) => [name, [base, current]]) ?? []),
    team: asc.team,
    looseTags: saveLooseTags(asc),
  });
}

export function saveTagSettings(encoder: Encoder, asc: AscState): TagSettings {
  const { inputTags } = asc;
  return lean<TagSettings>({
    looseTags: saveLooseTags(asc),
    tagRelationships: some(asc.relationships, copy),
    tagResponses: some(asc.responses, ({ tag, effect, opposingTag, opposingEffect, handle }) =>
      copy({
        tag: tag.name,
        effect: encoder.idOf(effect),
        opposingTag: opposingTag?.name,
        opposingEffect: opposingEffect && encoder.idOf(opposingEffect),
        handle,
      }),
    ),
    blockedTags: some(asc.directBlocks, ([tag, count]) => [tag.name, count] as const),
    inputTags: inputTags && {
      held: Array.from(inputTags.held, nameOf),
      pressed: Array.from(inputTags.pressed, nameOf),
      released: Array.from(inputTags.released, nameOf),
    },
    inputTagBuffers: some(inputTags?.buffers, ([tag, ms]) => [tag.name, ms] as const),
  });
}

export function saveAsc(encoder: Encoder, asc: AscState): AscRecord {
  const { api, label, bufferedPress, montage } = asc;
  const party = (role: 'owner' | 'avatar'): object | false =>
    asc[role] !== api && { [role]: encoder.encode(asc[role], label, role) };
  return Object.assign(
    saveBasics(encoder, asc),
    saveTagSettings(encoder, asc),
    { ...party('owner'), ...party('avatar') },
    lean<Omit<AscRecord, keyof AscBasics>>({
      replication: asc.replication,
      specs: asc.specs.map((spec) => saveSpec(encoder, spec)),
      activations: some(asc.activations, (activation) => saveActivation(encoder, activation)) ?? [],
      effects: some(asc.effects.values(), (effect) => saveEffect(encoder, effect)) ?? [],
      cues: some(asc.cues, ({ id, tag, parameters, started, late }) =>
        lean<CueRecord>({ id, tag: tag.name, parameters: copy(parameters), waiting: !started && !late }),
      ),
      abilitySets: some(asc.setGrants, ([handle, { attributes, specs, effects }]) => ({
        handle,
        attributeSets: attributes.map((set) => encoder.idOf(set)),
        specs: [...specs],
        effects: [...effects],
      })),
      holds: saveHolds(asc),
      blockedInputs: some(asc.blockedInputs),
      inhibited: asc.inhibited,
      boundInputs: copy(asc.boundInputs),
      bufferedPress:
        bufferedPress &&
        lean<NonNullable<AscRecord['bufferedPress']>>({
          specs: [...bufferedPress.specs],
          byTag: bufferedPress.byTag,
          ends: deadlineOf(bufferedPress.expiry),
        }),
      montage: montage && { id: montage.id, info: copy(montage.info) },
      readBySpecs: asc.readBySpecs,
      heldTags:
        encoder.outlines && some(asc.tags.snapshot().tags, (tag) => [tag.name, asc.tags.count(tag, true)] as const),
    }),
  );
}
