import type { AbilityRef, ActivationOptions, GrantOptions } from '../../api/ability-types.js';
import type { AbilityDefinition } from '../../api/definition-types.js';
import { object, shape } from '../../validation/checks.js';
import { activate } from '../activation/activate.js';
import { abilityDefinition, type AbilityRules } from '../state/ability-rules.js';
import type { ActivationRequest } from '../state/activation.js';
import type { AscState } from '../state/asc-state.js';
import { eventFrom } from '../state/event-payload.js';
import { underLock, whenUnlocked } from '../state/list-lock.js';
import { findSpec, grantFields, Spec } from '../state/spec.js';
import { moveSpec, removeSpec } from './spec-moves.js';
import { tryAutomatically } from './triggers.js';

export const managesSpecs = (asc: AscState): boolean => asc.world.side.decidesSpecs && !asc.destroyed;

/** Makes a pending spec, or throws and changes nothing. */
export function createSpec(
  asc: AscState,
  rules: AbilityRules,
  options: GrantOptions | undefined,
  handle?: number,
): Spec {
  const checked = options && shape<GrantOptions>(grantFields)(options, rules.label, '');
  asc.world.admit(rules);
  const spec = new Spec(asc, handle ?? asc.world.nextId(), asc.world.current(rules));
  if (checked) spec.change(checked);
  asc.specsByHandle.set(spec.handle, spec);
  return spec;
}

/** Puts back a spec that a save or a server has. It runs no user code, and announces nothing. */
export function restoreSpec(
  asc: AscState,
  rules: AbilityRules,
  {
    handle,
    grantedBy,
    inputPressed = false,
    removeOnEnd,
    ...options
  }: GrantOptions & Pick<Spec, 'handle' | 'grantedBy'> & { inputPressed?: boolean; removeOnEnd?: boolean },
): Spec {
  const spec = Object.assign(createSpec(asc, rules, options, handle), { grantedBy, inputPressed });
  moveSpec(spec, removeOnEnd ? 'installOnce' : 'install');
  return spec;
}

function install(spec: Spec, once: ActivationRequest | undefined, onRefused: (() => void) | undefined): void {
  const { rules } = spec;
  moveSpec(spec, once ? 'installOnce' : 'install');
  if (rules.onGive) spec.contain(() => rules.onGive!(spec.context()), undefined);
  spec.announce('ability.given');
  spec.announce('spec.changed');
  if (!once) tryAutomatically(spec);
  else if (!spec.contain(() => activate(spec, once).ok, false)) {
    onRefused?.();
    removeSpec(spec);
  }
}

/** Grants a pending spec as soon as the list lock allows. With `once`, it is activated and then removed. */
export function grantSpec(spec: Spec, once?: ActivationRequest, onRefused?: () => void): void {
  const { asc, rules } = spec;
  const { cascade } = asc.world;

  whenUnlocked(asc, () => {
    if (!spec.state.pending) return;
    const lineage = cascade.turn(cascade.lineage, rules.granting, asc);
    if (!lineage || !cascade.enter(rules.granting)) return (onRefused?.(), removeSpec(spec));
    try {
      cascade.under(lineage, () => install(spec, once, onRefused));
    } finally {
      cascade.leave();
    }
  });
}

export function giveAbility(asc: AscState, ability: AbilityDefinition, options?: GrantOptions): number {
  const rules = abilityDefinition(ability, 'giveAbility', 'the ability');
  if (!managesSpecs(asc)) return 0;
  const spec = createSpec(asc, rules, options);
  grantSpec(spec);
  return spec.handle;
}

export function giveAbilityAndActivateOnce(
  asc: AscState,
  ability: AbilityDefinition,
  options: GrantOptions & Pick<ActivationOptions, 'payload'> = {},
): number {
  const rules = abilityDefinition(ability, 'giveAbilityAndActivateOnce', 'the ability');
  const { payload, ...grant } = shape<typeof options>({ ...grantFields, payload: object })(
    options,
    'giveAbilityAndActivateOnce',
    '',
  );
  const event = payload && eventFrom(asc, payload);
  if (!managesSpecs(asc)) return 0;
  const spec = createSpec(asc, rules, grant);
  let { handle } = spec;
  grantSpec(spec, { origin: 'automatic', event, once: true }, () => (handle = 0));
  return handle;
}

export function updateAbility(asc: AscState, ability: AbilityRef, changes: GrantOptions): boolean {
  const checked = shape<GrantOptions>(grantFields)(changes, 'updateAbility', '');
  const spec = findSpec(asc, ability, true);
  if (!spec || !managesSpecs(asc)) return false;
  const { level } = spec;
  spec.change(checked);
  if (!spec.state.pending) spec.announce('spec.changed');
  if (spec.level !== level) for (const task of spec.activations.flatMap(({ tasks }) => tasks)) task.levelChanged(level);
  return true;
}

export function clearAbility(asc: AscState, ability: AbilityRef): void {
  const spec = findSpec(asc, ability, true);
  if (spec && managesSpecs(asc)) removeSpec(spec);
}

/** Removes the matching specs that exist at the call, pending ones included. One granted during the removals stays. */
export function clearAbilities(asc: AscState, matches: (spec: Spec) => boolean): void {
  if (managesSpecs(asc)) underLock(asc, () => [...asc.specsByHandle.values()].filter(matches).forEach(removeSpec));
}
