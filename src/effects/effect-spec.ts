import type { EffectDefinition, EffectOptions, EffectSpec, Spell } from '../api/effect-types.js';
import { nothing } from '../kernel/lists.js';
import { tagSetOf, type TagSet } from '../tags/tag-container.js';
import { tagNames } from '../tags/tag-table.js';
import { anything, fail, finite, flag, isObject, recordOf, rule, shape, text } from '../validation/checks.js';
import { json } from '../validation/json.js';
import { Application } from './application.js';
import { effectDefinition } from './definition/effect-fields.js';
import type { EffectRules } from './definition/effect-rules.js';
import type { CaptureRules } from './definition/magnitude.js';
import type { EffectHost, EffectWorld } from './effect-host.js';
import { addData, effectData, effectOrigin, originFrom, originRecord, type Origin } from './hits/effect-context.js';

/** How many destroyed sources a world remembers. A spec from an older one reads the values that it was made with. */
const DEPARTED_LIMIT = 1000;

/** The most stacks that one application gives. */
const STACKS_LIMIT = 10_000;

/** The checks of an application's options, but for its source. */
export const particulars = {
  level: finite,
  setByCaller: recordOf(finite),
  data: effectData,
  stacks: rule(
    `a whole number from 1 to ${STACKS_LIMIT}`,
    (n: number) => Number.isInteger(n) && n > 0 && n <= STACKS_LIMIT,
  ),
  tags: tagNames,
  grantedTags: tagNames,
  cueParameters: recordOf(json),
  skipMissingAttributes: flag,
};
const optionsShape = shape<EffectOptions>({ ...particulars, source: anything });
const pair = rule(
  '[base, current]',
  (value: unknown[]) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite),
);
export const specShape = shape<EffectSpec>(
  {
    ...particulars,
    effect: text,
    source: text,
    sourceTags: tagNames,
    castTags: tagNames,
    captured: recordOf(pair),
    origin: effectOrigin,
  },
  'effect',
  'level',
  'sourceTags',
  'captured',
);

function addParticulars(world: EffectWorld, application: Application, given: Omit<EffectOptions, 'source'>): void {
  const { rules } = application;
  const { level, setByCaller, tags, grantedTags, cueParameters, data, stacks } = given;
  if (stacks !== undefined && !rules.stacking) fail(rules.label, 'it has no "stacking", so "stacks" cannot be given.');
  if (grantedTags?.length && rules.duration === undefined) fail(rules.label, 'an instant effect cannot grant tags.');
  if (tags || grantedTags) world.tags.all([...(tags ?? []), ...(grantedTags ?? [])], rules.label);
  if (given.skipMissingAttributes) application.skipped = nothing;
  if (level !== undefined) application.level = level;
  if (stacks !== undefined) application.stacks = stacks;
  if (data) addData(application, data);
  if (setByCaller)
    application.setByCaller = application.setByCaller ? { ...application.setByCaller, ...setByCaller } : setByCaller;
  if (tags) application.tags = [...(application.tags ?? []), ...tags];
  if (grantedTags) application.grantedTags = [...(application.grantedTags ?? []), ...grantedTags];
  if (cueParameters) application.cueParameters = { ...application.cueParameters, ...cueParameters };
}

/** Makes the application of a definition that the world has admitted, taking the source's snapshots now. */
export function applicationOf(
  world: EffectWorld,
  rules: EffectRules,
  source: EffectHost | undefined,
  level: number,
): Application {
  const application = new Application(
    world.current(rules),
    level,
    source,
    source ? source.tags.snapshot() : world.noTags,
  );
  if (source) application.captureSource();
  return application;
}

function fromSpec(world: EffectWorld, given: unknown): Application {
  const spec = specShape(given, 'An effect spec', '');
  const rules = world.definition<EffectRules>('effect', spec.effect);
  const source = spec.source === undefined ? undefined : world.find(spec.source);
  const application = new Application(rules, spec.level, source, tagSetOf(world.tags, spec.sourceTags));
  application.sourceId = spec.source;
  // A patch may have made the effect read what its spec did not capture, and that is read now.
  const lacks = ({ from, snapshot, attribute }: CaptureRules): boolean =>
    from === 'source' && snapshot && !Object.hasOwn(spec.captured, attribute);
  if (rules.captures.some(lacks)) application.captureSource();
  application.sourceValues = application.sourceValues
    ? { ...application.sourceValues, ...spec.captured }
    : spec.captured;
  application.origin = originFrom(world, spec.origin);
  application.castTags = spec.castTags && tagSetOf(world.tags, spec.castTags);
  if (!source && spec.source !== undefined) application.lastSourceValues = world.departed.get(spec.source);
  addParticulars(world, application, spec);
  return application;
}

const isSpec = (effect: unknown): effect is EffectSpec => isObject(effect) && 'effect' in effect;

export const isSpell = (effect: unknown): effect is Spell => Array.isArray(effect);

/** Reads the arguments of any call that applies an effect. `source` and `level` are the caller's defaults. */
export function prepareEffect(
  world: EffectWorld,
  effect: EffectDefinition | EffectSpec,
  options: EffectOptions | undefined,
  source: EffectHost | undefined,
  level: number,
): Application {
  const fromData = isSpec(effect) ? fromSpec(world, effect) : undefined;
  const rules = fromData?.rules ?? effectDefinition(effect, 'applyEffect', 'the effect');
  world.admit(rules);
  if (options === undefined) return fromData ?? applicationOf(world, rules, source, level);
  const checked = optionsShape(options, rules.label, '');
  if (checked.source !== undefined) {
    if (fromData) fail(rules.label, 'a spec keeps the source that made it, so "source" cannot be given.');
    source = world.stateOf(checked.source, rules.label, 'source');
  }
  const application = fromData ?? applicationOf(world, rules, source, level);
  addParticulars(world, application, checked);
  return application;
}

/** The most effects in one spell. */
export const SPELL_LIMIT = 64;

/**
 * One part's share of a spell's options: `stacks` goes to the parts that stack, and `grantedTags` to those that last. An
 * option that suits no part goes to all, and is refused there.
 */
export function optionsOfPart(
  rules: EffectRules,
  spell: readonly EffectRules[],
  options: EffectOptions,
): EffectOptions {
  const suits = (field: 'stacking' | 'duration'): boolean =>
    rules[field] !== undefined || spell.every((other) => other[field] === undefined);
  const own = { ...options };
  if (!suits('stacking')) delete own.stacks;
  if (!suits('duration')) delete own.grantedTags;
  return own;
}

/** `prepareEffect` for a list. */
export function prepareSpell(
  world: EffectWorld,
  spell: Spell,
  options: EffectOptions | undefined,
  source: EffectHost | undefined,
  level: number,
): Application[] {
  if (spell.length > SPELL_LIMIT)
    fail('applyEffect', `a spell has at most ${SPELL_LIMIT} effects, not ${spell.length}.`);
  const definitions = Array.from(spell, (part, index) =>
    isSpec(part)
      ? fromSpec(world, part).rules
      : world.current(effectDefinition(part, 'applyEffect', `effect ${index} of the list`)),
  );
  const checked = options === undefined ? {} : optionsShape(options, 'applyEffect', '');
  return definitions.map((rules, index) =>
    prepareEffect(world, spell[index]!, optionsOfPart(rules, definitions, checked), source, level),
  );
}

function toSpec(application: Application): EffectSpec {
  const {
    rules,
    level,
    sourceId: source,
    sourceTags,
    sourceValues = {},
    setByCaller,
    tags,
    grantedTags,
    cueParameters,
  } = application;
  const spec = {
    effect: rules.id,
    level,
    source,
    sourceTags: sourceTags.names,
    castTags: application.castTags?.names,
    captured: sourceValues,
    setByCaller,
    tags,
    grantedTags,
    cueParameters,
    data: application.data,
    stacks: application.stacks > 1 ? application.stacks : undefined,
    origin: originRecord(application.origin),
    skipMissingAttributes: application.skipped && true,
  };
  return json(spec, rules.label, 'spec') as unknown as EffectSpec;
}

export function makeEffectSpec(
  host: EffectHost,
  effect: EffectDefinition,
  options: EffectOptions | undefined,
  level: number,
  origin?: Origin,
  castTags?: TagSet,
): EffectSpec {
  const application = prepareEffect(host.world, effect, options, host, level);
  application.origin ??= origin;
  if (castTags && host.world.readsCast) application.castTags ??= castTags;
  const { rules, source } = application;
  // The spec names its definition by id, so the id must not be ambiguous.
  host.world.definition('effect', rules.id);
  if (source && application.sourceValues) source.readBySpecs = true;
  return toSpec(application);
}

/** Freezes what other ASCs' effects, and specs not yet applied, read from an ASC that is being destroyed. */
export function keepLastValues(host: EffectHost): void {
  host.lastValues = Object.fromEntries(
    Array.from(host.attributes, ([name, { base, current }]) => [name, [base, current]]),
  );
  for (const attribute of host.attributes.values()) attribute.dependents = undefined;
  const { departed } = host.world;
  departed.delete(host.id);
  if (!host.readBySpecs) return;
  departed.set(host.id, host.lastValues);
  if (departed.size > DEPARTED_LIMIT) departed.delete(departed.keys().next().value!);
}
