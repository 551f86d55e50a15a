import type { Asc } from '../../api/asc-types.js';
import type { TargetFilter } from '../../api/targeting-types.js';
import { meetsRequirements, tagQuery } from '../../tags/tag-query.js';
import { tagNames } from '../../tags/tag-table.js';
import { flag, oneOf, shape, type Check } from '../../validation/checks.js';

export const targetFilter: Check<TargetFilter> = /* @__PURE__ */ shape({
  relation: /* @__PURE__ */ oneOf('ally', 'enemy'),
  self: /* @__PURE__ */ oneOf('notSelf', 'any', 'onlySelf'),
  require: tagNames,
  ignore: tagNames,
  query: tagQuery,
  invert: flag,
});

/** An ASC is its own ally, and without a team it has no other. */
const areAllies = (a: Asc, b: Asc): boolean => a === b || (a.team !== undefined && a.team === b.team);

export function passesFilter(target: Asc, caster: Asc, filter: TargetFilter = {}): boolean {
  const { self = 'notSelf', relation, invert = false } = filter;
  const passes =
    (self === 'any' || (target === caster) === (self === 'onlySelf')) &&
    (relation === undefined || areAllies(target, caster) === (relation === 'ally')) &&
    meetsRequirements({ has: (tag, exact) => target.hasTag(tag, { exact }) }, filter);
  return passes !== invert;
}
