/** A number that data gives as a formula. */
export interface FormulaView {
  readonly name: string;
  readonly text: string;
  /** Absent if it cannot be worked out here, as without a target. */
  readonly value: string | undefined;
}

export interface AbilityView {
  readonly spec: number;
  readonly name: string;
  readonly level: number;
  readonly active: number;
  readonly cooldown: { readonly remaining: number; readonly duration: number };
  readonly charges: { readonly count: number; readonly max: number };
  readonly refusals: readonly { readonly reason: string; readonly explanation: string }[];
  readonly formulas: readonly FormulaView[];
}

/** One line of the sum that gives an attribute its value. */
export interface Term {
  readonly from: string;
  readonly term: string;
  /** The value so far. */
  readonly total?: string | undefined;
  /** Why it does not count, if it does not. */
  readonly unused?: string | undefined;
}

export interface AttributeView {
  readonly name: string;
  readonly value: string;
  /** How full it is, from 0 to 1, if it has a maximum. */
  readonly share: number | undefined;
  readonly breakdown: readonly Term[];
}

export interface EffectView {
  readonly handle: number;
  readonly name: string;
  readonly source: string | undefined;
  readonly stacks: number;
  /** Absent for an infinite effect. */
  readonly time: { readonly remaining: number; readonly duration: number } | undefined;
  readonly inhibited: boolean;
  readonly shield: { readonly attribute: string; readonly left: string; readonly share: number } | undefined;
  /** What it gives immunity to, in words. */
  readonly immunities: readonly string[];
  readonly formulas: readonly FormulaView[];
}

export interface AscView {
  readonly id: string;
  readonly destroyed: boolean;
  readonly awaitsConfirm: boolean;
  readonly abilities: readonly AbilityView[];
  readonly tags: readonly { readonly name: string; readonly count: number; readonly holders: readonly string[] }[];
  readonly attributes: readonly AttributeView[];
  readonly effects: readonly EffectView[];
}

export type AscControl =
  | { readonly type: 'activate' | 'cancel'; readonly asc: string; readonly spec: number }
  | { readonly type: 'confirmInput' | 'cancelInput'; readonly asc: string };
