// How a grant, a kept context and a running task meet a new definition.
import { restoreEndedActivation } from '../../asc/activation/activate.js';
import { requestEnd } from '../../asc/activation/end.js';
import { tryAutomatically } from '../../asc/grants/triggers.js';
import type { AbilityRules } from '../../asc/state/ability-rules.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { Spec } from '../../asc/state/spec.js';
import type { CapturedValues } from '../../effects/application.js';
import { attributeOf } from '../../effects/attributes/attribute.js';
import { isObject } from '../../validation/checks.js';
import { isDefinition } from '../../validation/definition.js';
import { deepCopy } from '../../validation/json.js';
import { passiveCause } from '../save/outlines.js';
import { renameCaptured } from './fit-effect.js';
import type { Patch } from './patch.js';

/**
 * Ends a passive that can no longer go on, and starts it again or for the first time. `before` is what kept it running
 * under the old definition, and `restart` whether a run of it must not, or could not, carry on.
 */
export function fitPassive(patch: Patch, spec: Spec, before: string | undefined, restart: boolean): void {
  const now = passiveCause(spec.rules);
  const normal = (cause: string | undefined): string | undefined =>
    cause
      ?.split(',')
      .map((name) => patch.world.tags.find(name)?.name ?? name)
      .join();
  if (
    (before ?? now) === undefined ||
    (!restart && normal(before) === normal(now)) ||
    !spec.world.side.firesTriggers(spec)
  )
    return;
  for (const activation of [...spec.activations]) requestEnd(activation, 'redefined');
  tryAutomatically(spec);
}

/** A context with the fields that its chart has gained, at their defaults. A function that makes the context is asked only with `refresh`. */
export function withDefaults(patch: Patch, spec: Spec, rules: AbilityRules, context: object): object {
  const given: unknown = rules.machine?.config.context;
  let defaults = typeof given === 'function' ? undefined : given;
  if (typeof given === 'function' && patch.refresh) {
    const input = { ability: restoreEndedActivation(spec, 0) };
    defaults = patch.consult(() => given({ input, self: spec.instance?.actor, spawn: () => undefined }));
  }
  const gained = Object.entries(defaults ?? {}).filter(([name]) => !Object.hasOwn(context, name));
  return gained.length > 0 ? { ...context, ...deepCopy(Object.fromEntries(gained)) } : context;
}

const tagFields = new Set([
  'tag',
  'tags',
  'grantedTags',
  'sourceTags',
  'castTags',
  'require',
  'ignore',
  'any',
  'all',
  'none',
]);
/** What these hold is the game's own, whatever its fields are called. */
const gameFields = new Set(['data', 'cueParameters', 'parameters', 'mode']);
const attributeFields = new Set(['attribute', 'numerator', 'denominator']);

/**
 * The input of a built-in task with today's names in it, or the same object if they are. Throws for a tag or an attribute
 * of its own ASC that is gone, for which the task would wait in vain. Without `asc`, attributes are only renamed.
 */
export function fitInput(patch: Patch, asc: AscState | undefined, input: unknown): unknown {
  const watchesItself = (input as { asc?: unknown } | undefined)?.asc === undefined;
  function fit(value: unknown, field: string, depth: number): unknown {
    if (typeof value === 'string') {
      if (tagFields.has(field)) return patch.tagName(value);
      if (field === 'effect') return patch.renamed('effects', value);
      if (field === 'ability') return patch.renamed('abilities', value);
      if (!attributeFields.has(field)) return value;
      const name = patch.renamed('attributes', value);
      return asc && watchesItself && depth === 1 ? attributeOf(asc, name).name : name;
    }
    if (Array.isArray(value)) {
      // A tag that a spec's source once had may leave the list.
      const kept =
        field === 'sourceTags' || field === 'castTags' ? value.filter((name) => patch.world.tags.allows(name)) : value;
      const items = kept.map((item) => fit(item, field, depth + 1));
      return value.every((item, index) => item === items[index]) ? value : items;
    }
    if (
      !isObject(value) ||
      Object.getPrototypeOf(value) !== Object.prototype ||
      isDefinition(value) ||
      gameFields.has(field)
    )
      return value;
    if (field === 'captured' && patch.renames.attributes) return renameCaptured(patch, value as CapturedValues);
    const changes = Object.entries(value).flatMap(([key, item]) => {
      const fitted = fit(item, key, depth + 1);
      return Object.is(fitted, item) ? [] : [[key, { value: fitted, enumerable: true }]];
    });
    // A targeter's value carries its definition in a hidden field.
    return changes.length > 0
      ? Object.create(Object.prototype, { ...Object.getOwnPropertyDescriptors(value), ...Object.fromEntries(changes) })
      : value;
  }
  return fit(input, '', 0);
}
