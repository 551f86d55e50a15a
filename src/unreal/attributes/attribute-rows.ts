import { tagKey } from '../../tags/tag-name.js';
import { didYouMean } from '../../validation/suggest.js';
import { quote } from '../unreal-file-error.js';

/** Everything that a row name starts with, short of the attribute: `A` and `A.B` for `A.B.Health`. */
function prefixesOf(name: string): string[] {
  return Array.from(name.matchAll(/\./g), ({ index }) => name.slice(0, index));
}

/**
 * Picks the rows under `prefix`, or all, and keys them by attribute: the last segment of the row's name. Throws what
 * `fault` makes, with no row if the prefix matches none.
 */
export function rowsByAttribute<R extends { readonly name: string }>(
  rows: readonly R[],
  prefix: string | undefined,
  fault: (row: R | undefined, cause: string) => Error,
): [attribute: string, row: R][] {
  const start = prefix === undefined ? '' : `${tagKey(prefix)}.`;
  const picked = new Map<string, [string, R]>();
  for (const row of rows) {
    if (!tagKey(row.name).startsWith(start)) continue;
    const attribute = row.name.slice(row.name.lastIndexOf('.') + 1).trim();
    if (attribute === '') throw fault(row, `The row name ${quote(row.name)} does not end in an attribute.`);
    const rival = picked.get(tagKey(attribute))?.[1].name;
    if (rival !== undefined) {
      const advice = tagKey(rival) === tagKey(row.name) ? 'Remove one.' : 'Choose one with the option prefix.';
      throw fault(row, `The rows ${quote(rival)} and ${quote(row.name)} both give ${quote(attribute)}. ${advice}`);
    }
    picked.set(tagKey(attribute), [attribute, row]);
  }
  if (prefix !== undefined && picked.size === 0) {
    const known = new Set(rows.flatMap(({ name }) => prefixesOf(name)));
    throw fault(undefined, `No row is under the prefix ${quote(prefix)}.${didYouMean(prefix, known)}`);
  }
  return [...picked.values()];
}
