import type { AbilityRef, ActivationOptions, GrantOptions } from '../../api/ability-types.js';
import type { AbilityDefinition } from '../../api/definition-types.js';
import { object, shape } from '../../validation/checks.js';
import { activate } from '../activation/activate.js';
import { requestEnd } from '../activation/end.js';
import { Instance } from '../actors/instance.js';
import { abilityDefinition, type AbilityRules } from '../state/ability-rules.js';
import type { ActivationRequest } from '../state/activation.js';
import type { AscState } from '../state/asc-state.js';
import { eventFrom } from '../state/event-payload.js';
import { underLock, whenUnlocked } from '../state/list-lock.js';
import { findSpec, grantFields, Spec } from '../state/spec.js';
import { finishDestroy } from './destroy.js';
import { registerTriggers, tryAutomatically, unregisterTriggers } from './triggers.js';

export const managesSpecs = (asc: AscState): boolean => asc.world.role === 'authority' && !asc.destroyed;

/** Makes a pending spec, or throws and changes nothing. */
export function createSpec(
  asc: AscState,
  rules: AbilityRules,
  options: GrantOptions | undefined,
  handle?: number,
): Spec {
  const checked = options && shape<GrantOptions>(grantFields)(options, rules.label, '');
  asc.world.admit(rules);
  const spec = new Spec(asc, handle ?? asc.world.nextId(), rules);
  if (checked) spec.change(checked);
  asc.specsByHandle.set(spec.handle, spec);
  return spec;
}

/** Puts a spec in the list, with its instance and its triggers. It runs no user code. */
export function installSpec(spec: Spec): void {
  const { asc, rules } = spec;
  spec.status = 'granted';
  asc.specs = [...asc.specs, spec];
  if (rules.instancing === 'perActor') spec.instance = new Instance(spec, `${rules.id}:${spec.handle}`);
  registerTriggers(spec);
}

/** Grants a pending spec as soon as the list lock allows. With `once`, it is activated and then removed. */
export function grantSpec(spec: Spec, once?: ActivationRequest, onRefused?: () => void): void {
  const { asc, rules } = spec;
  whenUnlocked(asc, () => {
    if (spec.status !== 'pending') return;
    const cause = (asc.granting ??= { label: '', repeats: 0, round: 0 });
    cause.label = rules.label;
    if (asc.world.role === 'authority' && !asc.world.cascade.repeat(cause)) return removeSpec(spec);
    installSpec(spec);
    spec.removeOnEnd = once !== undefined;
    if (rules.onGive) spec.guard(() => rules.onGive!(spec.context()), undefined);
    spec.announce('ability.given');
    spec.announce('spec.changed');
    if (!once) tryAutomatically(spec);
    else if (!spec.guard(() => activate(spec, once).ok, false)) {
      onRefused?.();
      removeSpec(spec);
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
  spec.change(checked);
  if (spec.status !== 'pending') spec.announce('spec.changed');
  return true;
}

/** Marks a spec, and removes it as soon as the list lock allows. A pending grant is just dropped. */
export function removeSpec(spec: Spec): void {
  const { asc } = spec;
  if (spec.status === 'pending') {
    spec.status = 'gone';
    asc.specsByHandle.delete(spec.handle);
  } else if (!spec.pendingRemoval) {
    spec.pendingRemoval = true;
    asc.world.touch(asc);
    whenUnlocked(asc, () => {
      spec.status = 'leaving';
      for (const activation of spec.activations) requestEnd(activation, false, true);
      finishRemoval(spec);
    });
  }
}

/** An activation that was in mid-step keeps its spec until it has ended, and then comes here again. */
export function finishRemoval(spec: Spec): void {
  const { asc, rules } = spec;
  if (spec.status !== 'leaving' || spec.unfinished > 0) return;
  spec.status = 'gone';
  underLock(asc, () => {
    unregisterTriggers(spec);
    if (rules.onRemove) spec.guard(() => rules.onRemove!(spec.context()), undefined);
    asc.specs = asc.specs.filter((other) => other !== spec);
    asc.specsByHandle.delete(spec.handle);
    spec.instance?.retire();
    spec.announce('ability.removed');
  });
  if (asc.destroyed) finishDestroy(asc);
}

export function clearAbility(asc: AscState, ability: AbilityRef): void {
  const spec = findSpec(asc, ability, true);
  if (spec && managesSpecs(asc)) removeSpec(spec);
}

/** Takes the specs that there are now, so a grant that is asked for later stays. */
export function clearAbilities(asc: AscState, matches: (spec: Spec) => boolean): void {
  if (managesSpecs(asc)) underLock(asc, () => [...asc.specsByHandle.values()].filter(matches).forEach(removeSpec));
}

export function removeSpecOnEnd(spec: Spec): void {
  if (spec.unfinished === 0) return removeSpec(spec);
  spec.removeOnEnd = true;
  spec.announce('spec.changed');
}
