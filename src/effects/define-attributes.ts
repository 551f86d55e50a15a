import type { Asc } from '../asc/asc-types.js';
import { callable, either, fail, finite, flag, object, oneOf, shape, text } from '../validation/checks.js';
import type { Definition } from '../validation/definition.js';
import type { AttributeName } from '../validation/register.js';
import type { EffectDefinition, HeldModifier } from './effect-types.js';
import type { ModifierOp } from './formula.js';

/** What every attribute hook is told. */
export interface AttributeHookContext {
  /** The ASC that has the attribute. */
  readonly asc: Asc;
  readonly attribute: AttributeName;
  /** The source of the effect behind the change, if there is one. */
  readonly source: Asc | undefined;
  readonly effect: EffectDefinition | undefined;
}

/** A change of base or current value. */
export interface AttributeChange extends AttributeHookContext {
  readonly from: number;
  readonly to: number;
}

/** One executed modifier. */
export interface AttributeExecution extends AttributeHookContext {
  readonly op: ModifierOp;
  readonly magnitude: number;
}

/** One attribute. A hook that throws is reported to `onError`, and the change goes on without it. */
export interface AttributeConfig {
  /** The starting value. */
  readonly base: number;
  /** Clamps base and current: a number, or the name of another attribute. */
  readonly min?: number | string;
  /** Clamps base and current. Lowering it lowers the value, and raising it again does not give that back. */
  readonly max?: number | string;
  /** Chooses which held modifiers count. `strongestPenalty` keeps one penalty of each operation. */
  readonly filter?: 'strongestPenalty' | ((modifiers: readonly HeldModifier[]) => readonly HeldModifier[]);
  /** A scratch value such as `damage`: each executed modifier starts from `base`, and it goes back after `afterExecute`. */
  readonly meta?: boolean;
  /** Which clients see it. Default `all`, or `none` for a meta attribute. */
  readonly replication?: 'all' | 'owner' | 'none';
  /** First for each executed modifier. Return a number to change its magnitude, or false to drop it. */
  readonly beforeExecute?: (execution: AttributeExecution) => number | boolean | void;
  /** Before base is written. Return a number to write that instead. */
  readonly beforeBaseChange?: (change: AttributeChange) => number | void;
  /** Before current is written. Return a number to write that instead. */
  readonly beforeChange?: (change: AttributeChange) => number | void;
  /** After current has changed. */
  readonly afterChange?: (change: AttributeChange) => void;
  /** Last for each executed modifier. */
  readonly afterExecute?: (execution: AttributeExecution) => void;
}

/** A result of `defineAttributes`. */
export interface AttributeSet<Name extends string = string> {
  readonly kind: 'attributes';
  readonly id: string;
  readonly names: readonly Name[];
}

export interface AttributeSetRules extends AttributeSet, Definition {
  readonly kind: 'attributes';
  readonly attributes: ReadonlyMap<string, AttributeConfig>;
}

const bound = either((value) => (typeof value === 'string' ? text : finite));
const attributeShape = shape<AttributeConfig>(
  {
    base: finite,
    min: bound,
    max: bound,
    filter: either((value) => (typeof value === 'function' ? callable : oneOf('strongestPenalty'))),
    meta: flag,
    replication: oneOf('all', 'owner', 'none'),
    beforeExecute: callable,
    beforeBaseChange: callable,
    beforeChange: callable,
    afterChange: callable,
    afterExecute: callable,
  },
  'base',
);

// Every attribute's rules get the same fields in the same order, which keeps the code that reads them fast.
const blank = {
  base: 0,
  min: undefined,
  max: undefined,
  filter: undefined,
  meta: false,
  replication: undefined,
  beforeExecute: undefined,
  beforeBaseChange: undefined,
  beforeChange: undefined,
  afterChange: undefined,
  afterExecute: undefined,
};

function checkAttribute(name: string, given: unknown): AttributeConfig {
  const owner = `Attribute "${text(name, 'defineAttributes', 'a name')}"`;
  const config = attributeShape(typeof given === 'object' ? given : { base: given }, owner, '');
  const { min, max } = config;
  if (typeof min === 'number' && typeof max === 'number' && min > max) fail(owner, `min ${min} is above max ${max}.`);
  if (min === name || max === name) fail(owner, 'it cannot be its own min or max.');
  return { ...blank, ...config };
}

/**
 * Defines attributes that an ASC gets together. A bare number is a starting value with no clamps. The `id`, by which a
 * save or a peer names the set, defaults to its attributes' names.
 */
export function defineAttributes<Name extends string>(
  attributes: Readonly<Record<Name, number | AttributeConfig>>,
  options: { readonly id?: string } = {},
): AttributeSet<Name> {
  const entries = Object.entries(object(attributes, 'defineAttributes', ''));
  const names = entries.map(([name]) => name as Name);
  const { id = names.join('+') } = shape<typeof options>({ id: text })(options, 'defineAttributes', '');
  const rules = new Map(entries.map(([name, given]) => [name, checkAttribute(name, given)]));
  return Object.freeze({ kind: 'attributes', id, names, attributes: rules, mentionedTags: [], parts: [] });
}
