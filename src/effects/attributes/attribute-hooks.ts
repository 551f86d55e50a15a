import type { AttributeExecuted, AttributeHookContext, ModifierOp } from '../../api/attribute-types.js';
import { finite } from '../../validation/checks.js';
import type { Application } from '../application.js';
import { BEHIND, contextOf } from '../hits/effect-context.js';
import type { Attribute } from './attribute.js';

type HookName = 'beforeExecute' | 'beforeBaseChange' | 'beforeChange' | 'afterChange' | 'afterExecute';

/** Runs a game's hook. A throw, or a number that is not finite, is reported and counts as no answer. */
function run(attribute: Attribute, name: HookName, cause: Application | undefined, details: object): unknown {
  const { host } = attribute;
  if (!host.world.cascade.enter(attribute)) return undefined;
  try {
    const hook = attribute.rules[name] as (context: AttributeHookContext) => unknown;
    const { data, ability, sourceObject, setByCaller } = contextOf(host.world, cause);
    const context = {
      asc: host.api,
      attribute: attribute.name,
      source: cause?.source?.api,
      effect: cause?.rules,
      data,
      ability,
      sourceObject,
      setByCaller,
      ...details,
    };
    const answer = hook('madeFrom' in hook ? Object.assign(context, { [BEHIND]: cause }) : context);
    if (typeof answer === 'number' && name.startsWith('before'))
      finite(answer, attribute.culprit(cause), `the result of ${name}`);
    return answer;
  } catch (error) {
    host.world.report(error, host);
    return undefined;
  } finally {
    host.world.cascade.leave();
  }
}

/** The magnitude to execute, or undefined for a veto. */
export function runBeforeExecute(
  attribute: Attribute,
  op: ModifierOp,
  magnitude: number,
  cause: Application,
): number | undefined {
  const answer = run(attribute, 'beforeExecute', cause, { op, magnitude });
  return answer === false ? undefined : typeof answer === 'number' ? answer : magnitude;
}

export function runBeforeWrite(
  attribute: Attribute,
  name: 'beforeBaseChange' | 'beforeChange',
  to: number,
  cause: Application | undefined,
): number {
  const answer = run(attribute, name, cause, {
    from: name === 'beforeChange' ? attribute.current : attribute.base,
    to,
  });
  return typeof answer === 'number' ? answer : to;
}

export function runAfterChange(attribute: Attribute, from: number, to: number, cause: Application | undefined): void {
  run(attribute, 'afterChange', cause, { from, to });
}

export function runAfterExecute(
  attribute: Attribute,
  cause: Application,
  details: Pick<AttributeExecuted, 'op' | 'magnitude' | 'change' | 'absorbed'>,
): void {
  run(attribute, 'afterExecute', cause, details);
}
