export interface AbilityView {
  readonly spec: number;
  readonly name: string;
  readonly level: number;
  readonly active: number;
  readonly cooldown: { readonly remaining: number; readonly duration: number };
  readonly charges: { readonly count: number; readonly max: number };
  readonly refusals: readonly { readonly reason: string; readonly explanation: string }[];
}

export interface AttributeView {
  readonly name: string;
  readonly value: string;
  /** How full it is, from 0 to 1, if it has a maximum. */
  readonly share: number | undefined;
  readonly breakdown: readonly { readonly term: string; readonly from: string; readonly counted: boolean }[];
}

export interface EffectView {
  readonly handle: number;
  readonly name: string;
  readonly source: string | undefined;
  readonly stacks: number;
  /** Absent for an infinite effect. */
  readonly time: { readonly remaining: number; readonly duration: number } | undefined;
  readonly inhibited: boolean;
}

export interface AscView {
  readonly id: string;
  readonly awaitsConfirm: boolean;
  readonly abilities: readonly AbilityView[];
  readonly tags: readonly { readonly name: string; readonly count: number; readonly holders: readonly string[] }[];
  readonly attributes: readonly AttributeView[];
  readonly effects: readonly EffectView[];
}
