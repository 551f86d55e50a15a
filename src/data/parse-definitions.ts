import type { AttributeConfig, AttributeSet } from '../api/attribute-types.js';
import type { EffectConfig, EffectDefinition, GrantedAbility } from '../api/effect-types.js';
import { defineAttributes } from '../effects/attributes/define-attributes.js';
import { defineEffect } from '../effects/definition/define-effect.js';
import { fail, isObject, list, listOf, object, ownerName, recordOf, shape, text } from '../validation/checks.js';
import { definitionOf } from '../validation/definition.js';
import { json } from '../validation/json.js';
import { didYouMean } from '../validation/suggest.js';

const OWNER = 'parseDefinitions';

interface DefinitionFile {
  readonly attributes?: Record<string, Record<string, AttributeConfig>>;
  readonly effects?: unknown[];
}

const fileShape = shape<DefinitionFile>({ $schema: text, attributes: recordOf(object), effects: list });
const knownShape = shape({ abilities: listOf(definitionOf('ability')), effects: listOf(definitionOf('effect')) });

/** Where an effect holds another's definition. `*` stands for every item of a list. */
const effectPlaces = [
  'conditionalEffects.*.effect',
  'followOn.applied.*',
  'followOn.expired.*',
  'followOn.removed.*',
  'stacking.overflow.effects.*',
];
/** A query keeps the id, so it may name its own effect, or one that names it back. */
const queryPlaces = ['immunities.*', 'removeEffects.*', 'absorb.query'];

/** Replaces what lies at `steps` inside `value`. Anything misshapen on the way is left for `defineEffect` to name. */
function replaceAt(
  value: unknown,
  [step, ...rest]: string[],
  path: string,
  replace: (found: unknown, path: string) => unknown,
): unknown {
  if (step === undefined) return replace(value, path);
  if (step === '*')
    return Array.isArray(value) ? value.map((item, at) => replaceAt(item, rest, `${path}[${at}]`, replace)) : value;
  if (!isObject(value) || !(step in value)) return value;
  return { ...value, [step]: replaceAt(value[step], rest, path ? `${path}.${step}` : step, replace) };
}

function parseText(content: string): unknown {
  try {
    return JSON.parse(content.replace(/^\uFEFF/, ''));
  } catch (error) {
    return fail(OWNER, `the text is not JSON. ${(error as Error).message}`);
  }
}

function byId<T extends { readonly id: string }>(noun: string, items: readonly T[]): Map<string, T> {
  const found = new Map<string, T>();
  for (const item of new Set(items)) {
    if (found.has(item.id)) fail(`${noun} "${item.id}"`, 'two different definitions have this id. Give each its own.');
    found.set(item.id, item);
  }
  return found;
}

/**
 * Defines the attribute sets and effects of a JSON file, given as text or already parsed, and returns them by id. Its
 * effects may name each other in any order, and those in `known`. Throws what `defineAttributes` and `defineEffect`
 * would, and for an unknown id or a cycle. `xstate-abilities/schema.json` describes the file.
 */
export function parseDefinitions(
  content: string | object,
  known: {
    readonly abilities?: readonly GrantedAbility['ability'][];
    readonly effects?: readonly EffectDefinition[];
  } = {},
): { readonly attributes: Record<string, AttributeSet>; readonly effects: Record<string, EffectDefinition> } {
  knownShape(known, OWNER, '');
  const data = json(typeof content === 'string' ? parseText(content) : content, OWNER, 'file');
  const { attributes = {}, effects = [] } = fileShape(data, OWNER, '');
  effects.forEach((config, index) => ownerName(`${OWNER}, effects[${index}]`, config));
  const configs = effects as EffectConfig[];
  const named = {
    abilities: byId('Ability', known.abilities ?? []),
    effects: byId<{ readonly id: string }>('Effect', [...(known.effects ?? []), ...configs]),
  };
  const defined = new Map(known.effects?.map((effect) => [effect.id, effect]));

  function define(id: string, chain: readonly string[]): EffectDefinition {
    const owner = `Effect "${id}"`;
    if (defined.has(id)) return defined.get(id)!;
    if (chain.includes(id))
      fail(owner, `effects apply each other in a cycle: ${[...chain.slice(chain.indexOf(id)), id].join(' → ')}.`);
    let config: unknown = named.effects.get(id);
    if ((config as EffectConfig).executions) fail(owner, 'executions are functions, so define this effect in code.');
    const resolve = (places: string[], kind: keyof typeof named, use: (name: string) => unknown): void => {
      const lookUp = (found: unknown, path: string): unknown => {
        const name = text(found, owner, path);
        if (named[kind].has(name)) return use(name);
        const hint = didYouMean(name, named[kind].keys()) || ` Pass its definition in the option "${kind}".`;
        return fail(owner, `${path} names the unknown id "${name}".${hint}`);
      };
      for (const place of places) config = replaceAt(config, place.split('.'), '', lookUp);
    };
    resolve(effectPlaces, 'effects', (name) => define(name, [...chain, id]));
    resolve(
      queryPlaces.map((place) => `${place}.effect`),
      'effects',
      (name) => name,
    );
    resolve(['grantedAbilities.*.ability'], 'abilities', (name) => named.abilities.get(name));
    config = queryPlaces.reduce<unknown>(
      (value, place) =>
        replaceAt(value, [...place.split('.'), 'source'], '', (found, path) => text(found, owner, path)),
      config,
    );
    return defined.set(id, defineEffect(config as EffectConfig)).get(id)!;
  }

  return {
    attributes: Object.fromEntries(Object.entries(attributes).map(([id, set]) => [id, defineAttributes(set, { id })])),
    effects: Object.fromEntries(configs.map(({ id }) => [id, define(id, [])])),
  };
}
