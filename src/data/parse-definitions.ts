import type { AttributeSet } from '../api/attribute-types.js';
import type { Curve } from '../api/curve-types.js';
import type { AbilityDefinition, AbilitySet } from '../api/definition-types.js';
import type { EffectDefinition } from '../api/effect-types.js';
import type { ProjectileDefinition } from '../api/projectile-types.js';
import type { AnyDefinition } from '../api/world-types.js';
import { fail, messageOf } from '../validation/checks.js';
import { json } from '../validation/json.js';
import { file } from './definitions/file.js';
import type { Scenario } from './definitions/scenario.js';
import { Catalog, nouns, type Kind } from './reading/catalog.js';
import { Cursor } from './reading/cursor.js';
import { checkKnown, type Known } from './reading/known.js';

const OWNER = 'parseDefinitions';
/** In characters. */
const MAX_TEXT = 16 * 2 ** 20;

/** What `parseDefinitions` gives: the data's definitions by id. */
export interface ParsedDefinitions {
  readonly attributes: Record<string, AttributeSet>;
  readonly effects: Record<string, EffectDefinition>;
  readonly abilities: Record<string, AbilityDefinition>;
  readonly abilitySets: Record<string, AbilitySet>;
  readonly projectiles: Record<string, ProjectileDefinition>;
  readonly curves: Record<string, Curve>;
  /** For `createWorld({ definitions })` and `redefine`. It also has those from code that the data names. */
  readonly all: AnyDefinition[];
}

function parseText(content: string): unknown {
  if (content.length > MAX_TEXT)
    fail(OWNER, `the text has ${content.length} characters, and the limit is ${MAX_TEXT}.`);
  try {
    return JSON.parse(content.replace(/^\uFEFF/, ''));
  } catch (error) {
    return fail(OWNER, `the text is not JSON. ${messageOf(error)}`);
  }
}

function readFile(content: unknown, at: Cursor): void {
  const data = at.attempt(() => json(typeof content === 'string' ? parseText(content) : content, OWNER, 'file'));
  if (data !== undefined) file.read(data, at);
}

/** `parseDefinitions`, which also gives the files' scenarios. */
export function parseData(
  content: string | object,
  known: Known,
): { definitions: ParsedDefinitions; scenarios: Scenario[] } {
  const catalog = new Catalog(checkKnown(known, OWNER, ''));
  const top = new Cursor(catalog, { owner: OWNER, noun: 'data', names: [] }, [], '');
  for (const kind of ['attributes', 'abilities', 'effects', 'projectiles'] as const)
    for (const each of new Set<{ readonly id: string }>(known[kind])) catalog.declare(kind, each.id, top, each);
  if (Array.isArray(content)) content.forEach((each, index) => readFile(each, top.into(index).with({}, '')));
  else readFile(content, top);
  const made = (Object.keys(nouns) as Kind[]).map((kind) => [kind, catalog.makeAll(kind)] as const);
  // What only a scenario names from code is no part of the rules.
  const borrowed = [...catalog.borrowed];
  const scenarios = catalog.scenarios.map((read) => read() as Scenario);
  catalog.mistakes.throwIfAny();
  const definitions = {
    ...Object.fromEntries(made),
    curves: Object.fromEntries(Object.entries(catalog.curves).filter(([id]) => !Object.hasOwn(known.curves ?? {}, id))),
    all: [...made.flatMap(([, byId]) => Object.values(byId)), ...borrowed],
  } as ParsedDefinitions;
  return { definitions, scenarios };
}

/**
 * Makes definitions from data: JSON text, a parsed value, or a list of them for several files. Everything in it names
 * everything else by id, in any order, and what code supplies in `known`. Throws a `DefinitionsError` with every mistake.
 * `xstate-abilities/schema.json` describes the data.
 *
 * @example
 * const { abilities, all } = parseDefinitions({ abilities: [{ id: 'dash', cooldown: 3000, activate: 'commit' }] });
 * createWorld({ definitions: all }).createAsc().giveAbility(abilities.dash!);
 */
export function parseDefinitions(content: string | object, known: Known = {}): ParsedDefinitions {
  return parseData(content, known).definitions;
}
