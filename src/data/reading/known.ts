import type { AnyActorLogic } from 'xstate';
import type { AttributeSet } from '../../api/attribute-types.js';
import type { CurveData } from '../../api/curve-types.js';
import type { EffectConfig, EffectDefinition, GrantedAbility } from '../../api/effect-types.js';
import type { ProjectileDefinition } from '../../api/projectile-types.js';
import type { TargeterFactory } from '../../api/targeting-types.js';
import { calculation, curve } from '../../effects/definition/magnitude.js';
import { targeterFactory } from '../../tasks/targeting/define-targeter.js';
import { callable, isObject, listOf, recordOf, rule, shape, type Check } from '../../validation/checks.js';
import { definitionOf } from '../../validation/definition.js';

type ByName<T> = Readonly<Record<string, T>>;

/** What code gives to data: definitions, which data names by id, and the rest, which it names by these keys. */
export interface Known {
  /** With this, even an empty list, an attribute that no set has is a mistake. */
  readonly attributes?: readonly AttributeSet[];
  readonly abilities?: readonly GrantedAbility['ability'][];
  readonly effects?: readonly EffectDefinition[];
  readonly projectiles?: readonly ProjectileDefinition[];
  /** XState's actions and guards: `({ context, event }, params) => …`, with `context.ability`. */
  readonly actions?: ByName<(args: never, params: never) => unknown>;
  readonly guards?: ByName<(args: never, params: never) => boolean>;
  /** Tasks, or any other actor logic. */
  readonly tasks?: ByName<AnyActorLogic>;
  readonly targeters?: ByName<TargeterFactory<never>>;
  readonly executions?: ByName<NonNullable<EffectConfig['executions']>[number]>;
  /** For formulas to call. They must change nothing. */
  readonly functions?: ByName<(...args: never[]) => unknown>;
  /** Such as `parseCurveTable` gives. */
  readonly curves?: ByName<CurveData>;
}

export const checkKnown: Check<Known> = shape({
  attributes: listOf(definitionOf('attributes')),
  abilities: listOf(definitionOf('ability')),
  effects: listOf(definitionOf('effect')),
  projectiles: listOf(definitionOf('projectile')),
  actions: recordOf(callable),
  guards: recordOf(callable),
  tasks: recordOf(rule('a task, or other actor logic', (value) => isObject(value) && 'getInitialSnapshot' in value)),
  targeters: recordOf(targeterFactory),
  executions: recordOf(calculation),
  functions: recordOf(callable),
  curves: recordOf(curve),
});

/** What a table has under a name of its own, and not from its prototype. */
export const lookUp = <T>(table: ByName<T> | undefined, name: string): T | undefined =>
  table && Object.hasOwn(table, name) ? table[name] : undefined;
