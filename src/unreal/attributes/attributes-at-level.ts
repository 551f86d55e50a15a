import type { Curve } from '../../api/curve-types.js';
import { shape, text } from '../../validation/checks.js';
import { rowsByAttribute } from './attribute-rows.js';

/**
 * Reads each curve of a table at one level, for `defineAttributes`. The row `Hero.Vitals.Health` gives the attribute
 * `Health`. `prefix` picks the rows of one group (`'Hero'`) or one set (`'Hero.Vitals'`). Throws if it matches no row,
 * or two rows give one attribute.
 *
 * @example
 * const curves = parseCurveTable('---,1,11\nHero.Vitals.Health,100,200');
 * attributesAtLevel(curves, 6, { prefix: 'Hero' }); // { Health: 150 }
 */
export function attributesAtLevel(
  curves: Readonly<Record<string, Curve>>,
  level: number,
  options: { readonly prefix?: string } = {},
): Record<string, number> {
  shape({ prefix: text })(options, 'attributesAtLevel', '');
  const rows = Object.entries(curves).map(([name, curve]) => ({ name, curve }));
  const picked = rowsByAttribute(rows, options.prefix, (_, cause) => new Error(`attributesAtLevel: ${cause}`));
  return Object.fromEntries(picked.map(([attribute, { curve }]) => [attribute, curve.at(level)]));
}
