import type { Asc } from '../api/asc-types.js';
import type { ModifierOp } from '../api/attribute-types.js';
import type { EffectData } from '../api/effect-types.js';
import type { ActiveEffect } from '../effects/active-effect.js';
import type { EffectRules, ModifierRules } from '../effects/definition/effect-rules.js';
import { capturesOf, magnitudeOf } from '../effects/definition/magnitude.js';
import { qualifies, scaled } from '../effects/held-modifiers.js';
import { finite } from '../validation/checks.js';
import type { AttributeName, Meta } from '../validation/register.js';
import { ifKnown, query } from './describing.js';
import type { AbilityRules } from './state/ability-rules.js';
import type { AscState } from './state/asc-state.js';

/** A running effect, for a buff bar. `asc.getEffect` has its stacks and its time. */
export interface EffectDescription {
  readonly meta: Meta | undefined;
  /** Whether it is an ability's `cooldown`, the `recharge` of its charges, or any other `effect`. */
  readonly kind: 'cooldown' | 'recharge' | 'effect';
  readonly modifiers: readonly {
    readonly attribute: AttributeName;
    readonly op: ModifierOp;
    /** With its stacks applied. For a periodic effect it is one tick's, and undefined on a client that lacks what it reads. */
    readonly magnitude: number | undefined;
    /** False while the effect is inhibited, or the modifier's own requirements are not met. */
    readonly active: boolean;
  }[];
  /** What a shield can still absorb. Absent for any other effect, and on a client that may not see the attribute. */
  readonly absorb?: { readonly attribute: AttributeName; readonly left: number };
  /** The `data` that it was applied with. */
  readonly data?: EffectData;
}

function kindOf({ world, specs }: AscState, effect: EffectRules): EffectDescription['kind'] {
  const is = (part: EffectRules | undefined): boolean => part !== undefined && world.current(part) === effect;
  // A cooldown outlasts its spec, and an onlooker's client is sent no specs.
  for (const definition of [...specs.map(({ rules }) => rules), ...world.definitions.all]) {
    if (definition.kind !== 'ability') continue;
    const { cooldowns, charges } = definition as AbilityRules;
    if (cooldowns.some(is)) return 'cooldown';
    if (is(charges)) return 'recharge';
  }
  return 'effect';
}

function tickMagnitude(asc: AscState, effect: ActiveEffect, { magnitude, purpose }: ModifierRules): number | undefined {
  const { application, stacks } = effect;
  // To a client, a source that it may not see looks like none, and the target would be read in its place.
  const mayBeHidden = !asc.world.side.decidesEffects && !application.source;
  if (mayBeHidden && capturesOf(magnitude).some(({ from }) => from === 'source')) return undefined;
  return ifKnown(asc, () => magnitudeOf(magnitude, application, asc, stacks, purpose));
}

/**
 * What a running effect does now, or undefined if it has ended. It changes nothing and draws no random number.
 *
 * @example
 * const buffs = mage.getEffects().filter(({ handle }) => describeEffect(mage, handle)?.kind === 'effect');
 */
export function describeEffect(asc: Asc, handle: number): EffectDescription | undefined {
  return query(asc, 'describeEffect', (host) => {
    const effect = host.effects.get(finite(handle, 'describeEffect', 'the handle'));
    if (!effect) return undefined;
    const { application, stacks, magnitudes, on } = effect;
    const rules = host.world.current(effect.rules);
    const modifiers = effect.rules.modifiers.flatMap((modifier, index) => {
      if (application.skipsModifier(modifier)) return [];
      const one = effect.rules.period === undefined ? magnitudes[index] : tickMagnitude(host, effect, modifier);
      return {
        attribute: modifier.attribute,
        op: modifier.op,
        magnitude: one === undefined ? undefined : scaled(modifier, one, application, stacks),
        active: on && qualifies(modifier, application, host),
      };
    });
    const absorb = effect.shield && rules.absorb && { attribute: rules.absorb.attribute, left: effect.shield.left };
    return {
      meta: rules.meta,
      kind: kindOf(host, rules),
      modifiers,
      ...(absorb && { absorb }),
      ...(application.data && { data: application.data }),
    };
  });
}
