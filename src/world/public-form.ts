// What a definition says, apart from how this build stores it: its public fields, with defaults filled in. Functions are
// left out, since their text differs from one build to another, and a client's build may drop a server's hooks. One that is
// made from data counts as that data.
import type { AnyActorLogic, AnyStateMachine } from 'xstate';
import type { ProjectileDefinition } from '../api/projectile-types.js';
import { abilityFields } from '../asc/authoring/define-ability.js';
import type { AbilityRules, AbilitySetRules } from '../asc/state/ability-rules.js';
import type { AttributeSetRules } from '../effects/attributes/define-attributes.js';
import { effectFields, modifierFields } from '../effects/definition/effect-fields.js';
import type { EffectRules } from '../effects/definition/effect-rules.js';
import { capturesOf, type CalculationRules, type MagnitudeRules } from '../effects/definition/magnitude.js';
import { hash } from '../kernel/hash.js';
import { taskRulesOf } from '../tasks/define-task.js';
import type { TargeterRules } from '../tasks/targeting/define-targeter.js';
import { isObject } from '../validation/checks.js';
import { isDefinition, type Definition, type DefinitionKind } from '../validation/definition.js';
import { madeFrom } from '../validation/made-from.js';

/** Fields of a chart that only document it, and so stay out of the hash. */
const remarks = ['description', 'meta'];

/** Stands before what a function was made from. JSON escapes it, so no other text holds it. */
const FROM_DATA = '\0';

function pick(record: object, names: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(names.map((name) => [name, (record as Record<string, unknown>)[name]]));
}

function magnitudeForm(rules: MagnitudeRules | CalculationRules<unknown> | 'infinite' | undefined): unknown {
  if (typeof rules !== 'object') return rules;
  if ('calculate' in rules) return { captures: rules.captures, calculate: rules.calculate };
  const { capture, curve, setByCaller, coefficient = 1, preAdd = 0, postAdd = 0 } = rules;
  return { ...capture, curve, setByCaller, coefficient, preAdd, postAdd, default: rules.default };
}

function effectForm(rules: EffectRules): object {
  const { duration, period, modifiers, executions, stacking, grantedAbilities } = rules;
  return {
    ...pick(rules, Object.keys(effectFields)),
    meta: undefined,
    duration: magnitudeForm(duration),
    period: magnitudeForm(period),
    modifiers: modifiers.map((each) => ({
      ...pick(each, Object.keys(modifierFields)),
      magnitude: magnitudeForm(each.magnitude),
    })),
    absorb: rules.absorb && { ...rules.absorb, amount: magnitudeForm(rules.absorb.amount) },
    executions: executions.flatMap(capturesOf),
    calculations: executions.map(({ calculate }) => calculate),
    grantedAbilities: grantedAbilities.map((each) => ({ removal: 'cancel', ...each })),
    stacking: stacking && {
      duration: 'refresh',
      period: 'reset',
      expiration: 'clear',
      ...stacking,
      scale: String(stacking.scale ?? true),
    },
  };
}

/** A chart's config without its remarks. Under `states` and `on`, a key is the game's own name and always counts. */
function chartForm(config: unknown, keysAreNames = false): unknown {
  if (Array.isArray(config)) return config.map((item) => chartForm(item));
  if (!isObject(config) || isLogic(config)) return config;
  const fields = Object.entries(config).filter(([key]) => keysAreNames || !remarks.includes(key));
  return Object.fromEntries(
    fields.map(([key, value]) => {
      const isData = !keysAreNames && ['context', 'input', 'output', 'params'].includes(key);
      return [key, isData ? value : chartForm(value, !keysAreNames && (key === 'states' || key === 'on'))];
    }),
  );
}

const isLogic = (value: object): value is AnyActorLogic => 'getInitialSnapshot' in value;

function logicForm(logic: AnyActorLogic): unknown {
  const task = taskRulesOf(logic);
  if (task || !('implementations' in logic)) return task?.id;
  const { config, implementations } = logic as AnyStateMachine;
  const { actors, delays, actions, guards } = implementations;
  const fromData = Object.entries({ actions, guards }).flatMap(([kind, named]) =>
    Object.entries(named ?? {}).flatMap(([name, each]) => (madeFrom(each) ? [[`${kind}.${name}`, each] as const] : [])),
  );
  return { config: chartForm(config), actors, delays, fromData: fromData.length > 0 && new Map(fromData) };
}

/** A value as text, with its fields in order of name. A definition inside it is its id. What is absent, false or empty is left out. */
function textOf(value: unknown, parents: readonly unknown[], named: Set<Definition>): string {
  if (madeFrom(value) && !parents.includes(value))
    return `${FROM_DATA}${textOf(madeFrom(value), [...parents, value], named)}`;
  if (value === undefined || value === false || typeof value === 'function' || parents.includes(value)) return '';
  if (typeof value !== 'object' || value === null) return JSON.stringify(String(value));
  if (isDefinition(value)) {
    named.add(value);
    return JSON.stringify(value.id);
  }
  const inner = [...parents, value];
  if (isLogic(value)) return textOf(logicForm(value), inner, named);
  const fields = (value instanceof Map ? [...value] : Object.entries(value)).map(([name, field]) => [
    name,
    textOf(field, inner, named),
  ]);
  const parts = fields.filter(([, text]) => text !== '').sort(([a], [b]) => (a < b ? -1 : 1));
  // An empty object is kept, unlike an empty list: `{}` in a chart is still a state or a transition.
  return parts.length > 0 || !Array.isArray(value) ? `{${parts.join(';')}}` : '';
}

const forms: Record<DefinitionKind, (definition: never) => object> = {
  attributes: ({ attributes }: AttributeSetRules) => attributes,
  effect: effectForm,
  ability: (rules: AbilityRules) => ({
    ...pick(rules, Object.keys(abilityFields)),
    meta: undefined,
    values: Object.keys(rules.values)
      .sort()
      .map((name) => [name, magnitudeForm(rules.values[name])]),
    // A plain number is in the hash of the charges' effect.
    maxCharges: typeof rules.maxCharges === 'number' ? undefined : magnitudeForm(rules.maxCharges),
    triggers: rules.triggers.map((each) => ({ source: 'gameplayEvent', ...each })),
  }),
  abilitySet: (set: AbilitySetRules) => pick(set, ['attributes', 'abilities', 'effects']),
  targeter: (rules: TargeterRules) => pick(rules, ['produceOnServer']),
  projectile: (rules: ProjectileDefinition) =>
    pick(rules, [
      'speed',
      'range',
      'radius',
      'filter',
      'effects',
      'maxHits',
      'homing',
      'bounce',
      'rewind',
      'replication',
    ]),
};

/** The public fields in which two definitions of one kind differ. A change inside a function of the game's is not seen. */
export function changedFields(before: Definition, after: Definition): string[] {
  const [old, next] = [before, after].map((each): Map<string, unknown> => {
    const form = forms[each.kind](each as never);
    return form instanceof Map ? form : new Map(Object.entries(form));
  }) as [Map<string, unknown>, Map<string, unknown>];
  const text = (value: unknown): string => textOf(value, [], new Set());
  return [...new Set([...old.keys(), ...next.keys()])].filter((name) => text(old.get(name)) !== text(next.get(name)));
}

interface Summary {
  readonly hash: number;
  readonly references: ReadonlySet<Definition>;
}

/** A definition never changes, so every world that shares it, such as each room of a server, can share its summary. */
const summaries = new WeakMap<Definition, Summary>();

function summaryOf(definition: Definition): Summary {
  let summary = summaries.get(definition);
  if (!summary) {
    const references = new Set(definition.parts);
    summary = { hash: hash(textOf(forms[definition.kind](definition as never), [], references)), references };
    summaries.set(definition, summary);
  }
  return summary;
}

/** The definitions that one refers to: its parts, and those in its chart's config. What a function uses cannot be known. */
export const referencesOf = (definition: Definition): ReadonlySet<Definition> => summaryOf(definition).references;

/** A hash of what a definition says. An effect that it derives, such as its cooldown, has a hash of its own. */
export const hashDefinition = (definition: Definition): number => summaryOf(definition).hash;
