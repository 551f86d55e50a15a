import type { AttributeConfig, AttributeSet } from '../../api/attribute-types.js';
import { callable, either, fail, finite, flag, object, oneOf, shape, text } from '../../validation/checks.js';
import type { Definition } from '../../validation/definition.js';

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
    onMaxChange: oneOf('keepRatio', 'keepMissing'),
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
  onMaxChange: undefined,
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
  if (config.onMaxChange && typeof max !== 'string') fail(owner, 'onMaxChange needs a max that names an attribute.');
  return { ...blank, ...config };
}

/**
 * Defines attributes that an ASC gets together. A bare number is a starting value with no clamps. The `id`, by which a
 * save or a peer names the set, defaults to its attributes' names.
 *
 * @example
 * const vitals = defineAttributes({ health: { base: 100, min: 0, max: 'maxHealth' }, maxHealth: 100, mana: 50 });
 * world.createAsc({ attributes: [vitals] }).getAttribute('mana'); // 50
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
