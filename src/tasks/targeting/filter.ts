import type { Asc } from '../../api/asc-types.js';
import { meetsRequirements, tagQuery, type TagRequirements } from '../../tags/tag-query.js';
import { tagNames } from '../../tags/tag-table.js';
import { flag, oneOf, shape, type Check } from '../../validation/checks.js';

/** Which ASCs count as targets: those that pass the self rule and the tag requirements. */
export interface TargetFilter extends TagRequirements {
  /** Default `notSelf`. */
  readonly self?: 'notSelf' | 'any' | 'onlySelf';
  /** Takes exactly those that the rest would leave out, the self rule included. Default false. */
  readonly invert?: boolean;
}

export const targetFilter: Check<TargetFilter> = /* @__PURE__ */ shape({
  self: /* @__PURE__ */ oneOf('notSelf', 'any', 'onlySelf'),
  require: tagNames,
  ignore: tagNames,
  query: tagQuery,
  invert: flag,
});

export function passesFilter(target: Asc, caster: Asc, filter: TargetFilter = {}): boolean {
  const { self = 'notSelf', invert = false } = filter;
  const passes =
    (self === 'any' || (target === caster) === (self === 'onlySelf')) &&
    meetsRequirements({ has: (tag, exact) => target.hasTag(tag, { exact }) }, filter);
  return passes !== invert;
}
