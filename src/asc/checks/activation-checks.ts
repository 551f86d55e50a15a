import type { ActivationRefusal, GameplayEvent } from '../../api/ability-types.js';
import { isUnder, tagName, type Tag } from '../../tags/tag-table.js';
import type { ActivationRequest } from '../state/activation.js';
import { blocksOn } from '../state/blocks.js';
import type { Refusal } from '../state/refusal.js';
import type { Spec } from '../state/spec.js';
import { isOnCooldown } from './cooldown.js';
import { findUnpaidCost } from './cost.js';
import { isGroupBlocked } from './group-blocks.js';

export type { Refusal };

type ActivationCheck = (spec: Spec, request: ActivationRequest) => Refusal | undefined;

const FAIL = 'Ability.ActivateFail.';
export const failureTags: readonly string[] = [
  'Cooldown',
  'Cost',
  'Cost.Charges',
  'TagsBlocked',
  'TagsMissing',
  'Networking',
  'ActivationGroup',
  'CanActivateAbility',
].map((name) => FAIL + name);

export function refusal(reason: ActivationRefusal, general?: string, specific: readonly string[] = []): Refusal {
  return { reason, tags: general ? [...new Set([FAIL + general, ...specific])] : [] };
}

const namesOf = (tags: readonly Tag[]): string[] => tags.map(({ name }) => name);
const heldUnder = (held: readonly Tag[], rules: readonly Tag[]): Tag[] =>
  held.filter((tag) => rules.some((rule) => isUnder(tag, rule)));
const lacking = (held: readonly Tag[], rules: readonly Tag[]): Tag[] =>
  rules.filter((rule) => !held.some((tag) => isUnder(tag, rule)));

/** Every tag that blocks an activation, as it is held, and every one that is missing. */
export function findTagFaults(
  { asc, tags }: Spec,
  event: GameplayEvent | undefined,
): { blocked: string[]; missing: string[] } {
  const owned = asc.tags.snapshot().tags;
  const blocked = [...blocksOn(asc, tags.tags), ...heldUnder(owned, tags.activationBlockedTags)];
  const missing = lacking(owned, tags.activationRequiredTags);
  const parties = [
    [event?.instigatorTags, tags.sourceBlockedTags, tags.sourceRequiredTags],
    [event?.targetTags, tags.targetBlockedTags, tags.targetRequiredTags],
  ] as const;
  for (const [names, blocking, required] of parties) {
    if (!names) continue;
    const held = asc.world.tags.all(names);
    blocked.push(...heldUnder(held, blocking));
    missing.push(...lacking(held, required));
  }
  return { blocked: namesOf(blocked), missing: namesOf(missing) };
}

export function tagRefusal(spec: Spec, { event }: Pick<ActivationRequest, 'event'>): Refusal | undefined {
  const { asc, tags } = spec;
  if (!tags.hasRequirements && !asc.blocks?.size) return undefined;
  if (
    !(event && tags.asksOfParties) &&
    !asc.blocks?.size &&
    tags.activationRequiredTags.length === 0 &&
    !asc.tags.hasAny(tags.activationBlockedTags)
  )
    return undefined;
  const { blocked, missing } = findTagFaults(spec, event);
  if (blocked.length === 0) return missing.length > 0 ? refusal('tagsMissing', 'TagsMissing', missing) : undefined;
  const second = missing.length > 0 ? refusal('tagsMissing', 'TagsMissing', missing).tags : [];
  return { reason: 'tagsBlocked', tags: [...refusal('tagsBlocked', 'TagsBlocked', blocked).tags, ...second] };
}

const granted: ActivationCheck = ({ asc, state: { pendingRemoval, removeOnEnd } }, { once }) =>
  asc.destroyed
    ? refusal('destroyed')
    : pendingRemoval || (removeOnEnd && !once)
      ? refusal('pendingRemoval')
      : undefined;

const embodied: ActivationCheck = ({ asc }) => (asc.state.noAvatar ? refusal('noAvatar') : undefined);

const allowedByNetwork: ActivationCheck = (spec, request) =>
  spec.world.side.route(spec, request) === 'refused' ? refusal('network', 'Networking') : undefined;

const respondsToEvent: ActivationCheck = (spec, { event }) => {
  const { shouldRespondToEvent } = spec.rules;
  return event && shouldRespondToEvent && !spec.runHook(() => shouldRespondToEvent(event, spec.context(event)), false)
    ? refusal('eventRefused')
    : undefined;
};

const notInhibited: ActivationCheck = ({ asc, rules }) =>
  asc.inhibited && !rules.ignoreInhibition ? refusal('inhibited') : undefined;

export const offCooldown = (spec: Spec): Refusal | undefined =>
  isOnCooldown(spec)
    ? refusal('cooldown', 'Cooldown', namesOf(heldUnder(spec.asc.tags.snapshot().tags, spec.tags.cooldown)))
    : undefined;

export const affordable = (spec: Spec, { event }: Pick<ActivationRequest, 'event'>): Refusal | undefined => {
  const tags = findUnpaidCost(spec, event);
  return tags && refusal('cost', 'Cost', tags);
};

const inputOpen: ActivationCheck = ({ asc, inputId }) =>
  asc.blockedInputs?.has(inputId!) ? refusal('inputBlocked') : undefined;

const customCheck: ActivationCheck = (spec, { event }) => {
  const { canActivate } = spec.rules;
  if (!canActivate) return undefined;
  const added: string[] = [];
  const addFailureTag = (tag: string): void =>
    void added.push(spec.asc.world.tags.get(tagName(tag, spec.label, 'a failure tag'), spec.label).name);
  return spec.runHook(() => canActivate({ ...spec.context(event), addFailureTag }), false)
    ? undefined
    : refusal('custom', 'CanActivateAbility', added);
};

const groupOpen: ActivationCheck = ({ asc, rules, activations }) =>
  // An ability that retriggers ends its own run first, so that run is not in its way.
  isGroupBlocked(asc, rules.activationGroup, rules.retrigger ? activations[0] : undefined)
    ? refusal('activationGroup', 'ActivationGroup')
    : undefined;

const idle: ActivationCheck = ({ instance, activations, rules }) =>
  instance && activations.length > 0 && !rules.retrigger ? refusal('alreadyActive') : undefined;

/** The checks, in the order in which they are reported. */
export const activationChecks: readonly ActivationCheck[] = [
  granted,
  embodied,
  allowedByNetwork,
  respondsToEvent,
  notInhibited,
  offCooldown,
  affordable,
  tagRefusal,
  inputOpen,
  customCheck,
  groupOpen,
  idle,
];

/** Those that a client still makes for an ability whose definition is not the server's. */
const checksOfOutdated = [granted, embodied, allowedByNetwork, respondsToEvent, notInhibited, inputOpen, idle];

export function firstRefusal(spec: Spec, request: ActivationRequest): Refusal | undefined {
  const checks = spec.world.side.differsFromServer?.(spec) ? checksOfOutdated : activationChecks;
  for (let i = 0; i < checks.length; i++) {
    const found = checks[i]!(spec, request);
    if (found) return found;
  }
  // The game's own checks may have removed what they were checking.
  return granted(spec, request);
}
