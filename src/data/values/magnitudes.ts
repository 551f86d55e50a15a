// Numbers that are worked out when an effect or an ability needs them.
import { finite as checkFinite, isObject, type Check } from '../../validation/checks.js';
import { formulaMagnitude } from '../formulas/magnitude.js';
import type { Cursor } from '../reading/cursor.js';
import {
  either,
  fields,
  has,
  leaf,
  named,
  type DataOf,
  type Description,
  type Schema,
} from '../reading/description.js';
import { readFormula } from '../reading/read-formula.js';
import { advising, attribute, finite, flag, formulaSchema, looksLikeFormula, oneOf, text } from './basics.js';
import { curve } from './references.js';

const coefficient = [finite, 'Multiplies the value. Default 1.'] as const;
const snapshot = [flag, 'Reads attributes once instead of following them. Default false.'] as const;

const ofAttribute = named('attributeMagnitude', () =>
  fields(
    {
      attribute: [attribute, 'Gives coefficient × (this attribute + preAdd) + postAdd.'],
      from: [oneOf('source', 'target'), 'Whose attribute. Default source; an effect with no source reads its target.'],
      snapshot,
      read: [oneOf('current', 'base', 'bonus'), 'Default current. bonus is current less base.'],
      coefficient,
      preAdd: [finite, 'Added before the coefficient. Default 0.'],
      postAdd: [finite, 'Added last. Default 0.'],
      curve: [curve, 'Maps the attribute before anything else.'],
    },
    'attribute',
  ),
);
const ofCaller = named('callerMagnitude', () =>
  fields(
    {
      setByCaller: [text, 'The name of a number that is given when the effect is applied.'],
      coefficient,
      default: [finite, 'The number to use when none is given. Without it, a missing one is an error.'],
    },
    'setByCaller',
  ),
);
const ofCurve = named('curveMagnitude', () =>
  fields({ curve: [curve, 'A curve or its id, read at the level.'], coefficient }, 'curve'),
);

function compile(source: string, at: Cursor, options?: { snapshot?: boolean }): unknown {
  const formula = readFormula(source, at);
  return formula && formulaMagnitude(formula, options);
}

const formulaFields = fields({ formula: [text, 'The formula.'], snapshot }, 'formula');
const ofFormula: typeof formulaFields = {
  ...formulaFields,
  read(value, at) {
    const { formula, ...options } = formulaFields.read(value, at) as DataOf<typeof formulaFields>;
    return formula && compile(formula, at.into('formula'), options);
  },
};

const computed = named('computed', () =>
  either({ ofFormula, ofCaller, ofCurve, ofAttribute }, (value) => {
    if (has(value, 'formula')) return 'ofFormula';
    if (has(value, 'setByCaller')) return 'ofCaller';
    return has(value, 'curve') && !has(value, 'attribute') ? 'ofCurve' : 'ofAttribute';
  }),
);

const bareFormula: Description<string> = {
  read: (value, at) => compile(value as string, at),
  schema: () => formulaSchema,
};

export type MagnitudeData = number | string | DataOf<typeof computed>;

/** A magnitude whose plain numbers pass `check`. */
export function magnitude(check: Check, schema: Schema): Description<MagnitudeData> {
  const plain = leaf(
    advising((value, ...rest) => (typeof value === 'number' ? check : checkFinite)(value, ...rest)),
    schema,
  );
  return either({ plain: plain as Description<number>, bareFormula, computed }, (value) =>
    isObject(value) ? 'computed' : looksLikeFormula(value) ? 'bareFormula' : 'plain',
  );
}
