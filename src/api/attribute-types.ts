import type { AttributeName } from '../validation/register.js';
import type { Asc } from './asc-types.js';
import type { EffectContext, EffectDefinition, HeldModifier } from './effect-types.js';

/** What every attribute hook is told. */
export interface AttributeHookContext extends EffectContext {
  /** The ASC that has the attribute. */
  readonly asc: Asc;
  readonly attribute: AttributeName;
  /** The source of the effect behind the change, if there is one. */
  readonly source: Asc | undefined;
  readonly effect: EffectDefinition | undefined;
}

/** A change of base or current value. */
export interface AttributeChange extends AttributeHookContext {
  readonly from: number;
  readonly to: number;
}

/** One executed modifier. */
export interface AttributeExecution extends AttributeHookContext {
  readonly op: ModifierOp;
  readonly magnitude: number;
}

/** One executed modifier, and what it came to. */
export interface AttributeExecuted extends AttributeExecution {
  /** How far the base really moved, after shields and clamps. */
  readonly change: number;
  /** What shields took: 0 or more. */
  readonly absorbed: number;
}

/** One attribute. A hook that throws is reported to `onError`, and the change goes on without it. */
export interface AttributeConfig {
  /** The starting value. */
  readonly base: number;
  /** Clamps base and current: a number, or the name of another attribute. */
  readonly min?: number | string;
  /** Clamps base and current. Lowering it lowers the value, and raising it again does not give that back. */
  readonly max?: number | string;
  /**
   * Moves the value with a `max` that is an attribute: 50 of 100 becomes 80 of 160 with `keepRatio`, and 110 with
   * `keepMissing`. A falling maximum leaves at least 1, or what there was if that is less.
   */
  readonly onMaxChange?: 'keepRatio' | 'keepMissing';
  /** Chooses which held modifiers count. `strongestPenalty` keeps one penalty of each operation. */
  readonly filter?: 'strongestPenalty' | ((modifiers: readonly HeldModifier[]) => readonly HeldModifier[]);
  /** A scratch value such as `damage`: each executed modifier starts from `base`, and it goes back after `afterExecute`. */
  readonly meta?: boolean;
  /** Which clients see it. Default `all`, or `none` for a meta attribute. */
  readonly replication?: 'all' | 'owner' | 'none';
  /** First for each executed modifier. Return a number to change its magnitude, or false to drop it. */
  readonly beforeExecute?: (execution: AttributeExecution) => number | boolean | void;
  /** Before base is written. Return a number to write that instead. */
  readonly beforeBaseChange?: (change: AttributeChange) => number | void;
  /** Before current is written. Return a number to write that instead. */
  readonly beforeChange?: (change: AttributeChange) => number | void;
  /** After current has changed. */
  readonly afterChange?: (change: AttributeChange) => void;
  /** Last for each executed modifier, even one that shields took whole. */
  readonly afterExecute?: (execution: AttributeExecuted) => void;
}

/** A result of `defineAttributes`. */
export interface AttributeSet<Name extends string = string> {
  readonly kind: 'attributes';
  readonly id: string;
  readonly names: readonly Name[];
}

/** How an attribute's current value comes about. */
export interface AttributeExplanation {
  readonly attribute: AttributeName;
  readonly base: number;
  /** In the order in which they are combined. One that the attribute's filter drops is not `counted`. */
  readonly modifiers: readonly (HeldModifier & { readonly counted: boolean })[];
  /** What the formula gives, before hooks and clamps. */
  readonly unclamped: number;
  /** The bound that cut the value, if one did, and the attribute that it comes from. */
  readonly clamp:
    { readonly bound: 'min' | 'max'; readonly value: number; readonly attribute?: AttributeName } | undefined;
  readonly current: number;
}

export const modifierOps = [
  'add',
  'multiplyAdditive',
  'divideAdditive',
  'multiplyCompound',
  'addFinal',
  'override',
] as const;

/**
 * How a modifier changes an attribute. Held modifiers combine as
 * `(base + add) × multiplyAdditive ÷ divideAdditive × multiplyCompound + addFinal`, and the earliest `override` wins.
 */
export type ModifierOp = (typeof modifierOps)[number];
