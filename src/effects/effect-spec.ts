import type { EffectDefinition, EffectOptions, EffectSpec } from '../api/effect-types.js';
import { nothing } from '../kernel/lists.js';
import { tagSetOf } from '../tags/tag-container.js';
import { tagNames } from '../tags/tag-table.js';
import { anything, fail, finite, flag, isObject, recordOf, rule, shape, text } from '../validation/checks.js';
import { json } from '../validation/json.js';
import { Application } from './application.js';
import { effectDefinition } from './definition/effect-fields.js';
import type { EffectRules } from './definition/effect-rules.js';
import type { EffectHost, EffectWorld } from './effect-host.js';

/** How many destroyed sources a world remembers. A spec from an older one reads the values that it was made with. */
const DEPARTED_LIMIT = 1000;

/** The checks of an application's options, but for its source. */
export const particulars = {
  level: finite,
  setByCaller: recordOf(finite),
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
const specShape = shape<EffectSpec>(
  { ...particulars, effect: text, source: text, sourceTags: tagNames, captured: recordOf(pair) },
  'effect',
  'level',
  'sourceTags',
  'captured',
);

function addParticulars(world: EffectWorld, application: Application, given: Omit<EffectOptions, 'source'>): void {
  const { rules } = application;
  const { level, setByCaller, tags, grantedTags, cueParameters } = given;
  if (grantedTags?.length && rules.duration === undefined) fail(rules.label, 'an instant effect cannot grant tags.');
  if (tags || grantedTags) world.tags.all([...(tags ?? []), ...(grantedTags ?? [])], rules.label);
  if (given.skipMissingAttributes) application.skipped = nothing;
  if (level !== undefined) application.level = level;
  if (setByCaller) application.setByCaller = { ...application.setByCaller, ...setByCaller };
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
  application.captureSource();
  return application;
}

function fromSpec(world: EffectWorld, given: unknown): Application {
  const spec = specShape(given, 'An effect spec', '');
  const rules = world.definition<EffectRules>('effect', spec.effect);
  const source = spec.source === undefined ? undefined : world.find(spec.source);
  const application = new Application(rules, spec.level, source, tagSetOf(world.tags, spec.sourceTags));
  application.sourceId = spec.source;
  application.sourceValues = spec.captured;
  if (!source && spec.source !== undefined) application.lastSourceValues = world.departed.get(spec.source);
  addParticulars(world, application, spec);
  return application;
}

/** Reads the arguments of any call that applies an effect. `source` and `level` are the caller's defaults. */
export function prepareEffect(
  world: EffectWorld,
  effect: EffectDefinition | EffectSpec,
  options: EffectOptions | undefined,
  source: EffectHost | undefined,
  level: number,
): Application {
  const isSpec = isObject(effect) && 'effect' in effect;
  const fromData = isSpec ? fromSpec(world, effect) : undefined;
  const rules = fromData?.rules ?? effectDefinition(effect, 'applyEffect', 'the effect');
  world.admit(rules);
  if (options === undefined) return fromData ?? applicationOf(world, rules, source, level);
  const checked = optionsShape(options, rules.label, '');
  if (checked.source !== undefined) {
    if (isSpec) fail(rules.label, 'a spec keeps the source that made it, so "source" cannot be given.');
    source = world.stateOf(checked.source, rules.label, 'source');
  }
  const application = fromData ?? applicationOf(world, rules, source, level);
  addParticulars(world, application, checked);
  return application;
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
    captured: sourceValues,
    setByCaller,
    tags,
    grantedTags,
    cueParameters,
    skipMissingAttributes: application.skipped && true,
  };
  return json(spec, rules.label, 'spec') as unknown as EffectSpec;
}

export function makeEffectSpec(
  host: EffectHost,
  effect: EffectDefinition,
  options: EffectOptions | undefined,
  level: number,
): EffectSpec {
  const application = prepareEffect(host.world, effect, options, host, level);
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
