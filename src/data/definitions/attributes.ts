import type { AttributeConfig, AttributeHookContext } from '../../api/attribute-types.js';
import { defineAttributes } from '../../effects/attributes/define-attributes.js';
import { finite as checkFinite } from '../../validation/checks.js';
import { actionsHook, formulaHook, type HookPlace } from '../actions/hooks.js';
import { attributeScope } from '../formulas/scope.js';
import { either, fields, leaf, named, recordOf, andThen, withSchema, type Field } from '../reading/description.js';
import { attribute, finite, flag, oneOf } from '../values/basics.js';

const place: HookPlace<[AttributeHookContext]> = {
  noun: "an attribute's hook",
  names: ['source', 'target', 'event', 'effect', 'cast', 'caller', 'data'],
  scopeOf: attributeScope,
};
const before = formulaHook(place, (result) => result);
const after = actionsHook(place);

/** Text is an attribute's name here, so a formula needs its `=`. */
const bound = either({ number: leaf(checkFinite, { type: 'number' }), attribute, formula: finite }, (value) =>
  typeof value !== 'string' ? 'number' : value.startsWith('=') ? 'formula' : 'attribute',
);

const rules = named('attribute', () =>
  withSchema(
    fields(
      {
        base: [finite, 'The starting value.'],
        min: [bound, 'Clamps base and current: a number, or the name of another attribute.'],
        max: [bound, 'Clamps base and current: a number, or the name of another attribute.'],
        onMaxChange: [oneOf('keepRatio', 'keepMissing'), 'Moves the value with a max that is an attribute.'],
        filter: [oneOf('strongestPenalty'), 'Counts only the strongest held penalty of each operation.'],
        meta: [flag, 'A scratch value that returns to base after each executed modifier. Default false.'],
        replication: [
          oneOf('all', 'owner', 'none'),
          'Which clients see it. Default all, or none for a meta attribute.',
        ],
        beforeExecute: [before, 'A formula that gives the magnitude to use for event.magnitude, or false to drop it.'],
        beforeBaseChange: [before, 'A formula that gives the base to write for event.to.'],
        beforeChange: [before, 'A formula that gives the current value to write for event.to.'],
        afterChange: [after, 'Actions for when the current value has gone from event.from to event.to.'],
        afterExecute: [
          after,
          'Actions for after each hit, which has event.magnitude, event.change and event.absorbed.',
        ],
      } satisfies Record<keyof AttributeConfig, Field>,
      'base',
    ),
    { dependencies: { onMaxChange: { type: 'object', properties: { max: { type: 'string' } }, required: ['max'] } } },
  ),
);

const written = either({ finite, rules }, (value) => (typeof value === 'object' ? 'rules' : 'finite'));

/** Each is defined alone first, so that a mistake in one does not hide another's. */
const oneAttribute: typeof written = {
  ...written,
  read(value, outer) {
    const name = outer.path.at(-1) as string;
    const at = outer.with({ owner: `Attribute "${name}"` }, typeof value === 'object' ? '' : 'base');
    return andThen(written, (config: AttributeConfig) => (defineAttributes({ [name]: config }), config)).read(
      value,
      at,
    );
  },
};

export const attributeSet = withSchema(recordOf(oneAttribute), { propertyNames: { type: 'string', minLength: 1 } });
