// How an ability starts: 1. the checks, 2. the side of the network that runs it, 3. the end of a run that it retriggers,
// 4. its owned tags and `ability.activated`, 5. its blocks, and what it cancels, 6. its body.
import type {
  Ability,
  AbilityRef,
  ActivationFailure,
  ActivationOptions,
  ActivationResult,
} from '../../api/ability-types.js';
import { targetIds } from '../../api/target-data.js';
import { countTags } from '../../effects/announcer.js';
import { appended } from '../../kernel/lists.js';
import { isUnder } from '../../tags/tag-table.js';
import { callable, flag, object, shape } from '../../validation/checks.js';
import type { TagName } from '../../validation/register.js';
import { firstRefusal, refusal, type Refusal } from '../checks/activation-checks.js';
import type { AbilityRules } from '../state/ability-rules.js';
import { Activation, plainCall, type ActivationRequest } from '../state/activation.js';
import type { AscState } from '../state/asc-state.js';
import type { RefusedAttempt } from '../state/asc-watcher.js';
import { holdBlocks } from '../state/blocks.js';
import { eventFrom } from '../state/event-payload.js';
import { unlock } from '../state/list-lock.js';
import { findSpec, type Spec } from '../state/spec.js';
import { createAbilityApi } from './ability-api.js';
import { queueBody } from './body.js';
import { cancelWhere, hasAnyTag } from './cancel.js';
import { moveActivation, requestEnd } from './end.js';
import { replaceOthers } from './groups.js';

const started: ActivationResult = Object.freeze({ ok: true });
const forwarded: ActivationResult = Object.freeze({ ok: true, remote: true });
const optionsShape = shape<ActivationOptions>({ payload: object, onEnded: callable, allowRemoteActivation: flag });

export function requestFrom(asc: AscState, options: ActivationOptions | undefined): ActivationRequest {
  if (options === undefined) return plainCall;
  const { payload, ...rest } = optionsShape(options, 'tryActivateAbility', '');
  return { origin: 'call', event: payload && eventFrom(asc, payload), ...rest };
}

/** The definition's first failure message and animation that match a refusal's tags. */
export function failureTexts(
  asc: AscState,
  rules: AbilityRules | undefined,
  tags: readonly string[],
): Pick<ActivationFailure, 'message' | 'animation'> {
  const firstMatch = (table: Readonly<Record<string, string | undefined>> | undefined): string | undefined => {
    const entries = Object.entries(table ?? {});
    const { tags: known } = asc.world;
    const matching = (names: readonly string[]): string | undefined =>
      entries.find(([entry]) => names.some((name) => isUnder(known.find(name), known.get(entry))))?.[1];
    // When tags are both blocked and missing, the text for a blocking tag is preferred.
    const second = tags.indexOf('Ability.ActivateFail.TagsMissing');
    return (second > 0 ? matching(tags.slice(0, second)) : undefined) ?? matching(tags);
  };
  const message = rules?.failureMessages && firstMatch(rules.failureMessages);
  const animation = rules?.failureAnimations && firstMatch(rules.failureAnimations);
  return { ...(message && { message }), ...(animation && { animation }) };
}

/** Emits `ability.failed`, and returns the same as a verdict. */
export function announceFailure(
  asc: AscState,
  rules: AbilityRules | undefined,
  handle: number,
  found: Refusal,
  attempt?: RefusedAttempt,
): ActivationResult {
  const { reason, tags } = found;
  const { watchers } = asc.world;
  for (let i = 0; i < watchers.length; i++) watchers[i]!.activationRefused?.(asc, rules, handle, found, attempt);
  const failure: ActivationFailure = { reason, tags: tags as TagName[], ...failureTexts(asc, rules, tags) };
  if (asc.events.hears('ability.failed'))
    asc.events.emit({ type: 'ability.failed', ability: rules, handle, ...failure });
  return { ok: false, ...failure };
}

/** Makes an activation in `starting`, and lists it with its spec and its ASC. It runs no user code. */
function openActivation(spec: Spec, id: number, { event, onEnded }: Omit<ActivationRequest, 'origin'>): Activation {
  const { asc, rules } = spec;
  const activation = new Activation(spec, id, event, onEnded);
  activation.api = createAbilityApi(activation);
  activation.hit = event?.targetData !== undefined && targetIds(event.targetData).length > 0;
  activation.instance =
    rules.instancing === 'perExecution' ? asc.world.hooks.createInstance(spec, `${rules.id}:${id}`) : spec.instance;
  spec.activations = appended(spec.activations, activation);
  spec.unfinished++;
  asc.activations.add(activation);
  asc.world.touch(asc);
  return activation;
}

/** What a save keeps of a running activation, its chart aside. */
export type ActivationProgress = Pick<
  Activation,
  | 'blocks'
  | 'blocking'
  | 'group'
  | 'cancellable'
  | 'triedCommit'
  | 'castTags'
  | 'owesCooldown'
  | 'hit'
  | 'camera'
  | 'effects'
  | 'cues'
  | 'spawned'
> &
  Partial<Pick<Activation, 'ownedTags'>>;

/** Puts a running activation back, with its tags and blocks. It stays in a step, so its mail waits for `finishStep`. */
export function restoreActivation(spec: Spec, id: number, progress: ActivationProgress): Activation {
  const activation = Object.assign(openActivation(spec, id, {}), progress);
  moveActivation(activation, 'restore');
  spec.activeCount++;
  countTags(spec.asc, activation.ownedTags, 1);
  holdBlocks(activation, activation.blocking);
  return activation;
}

/** Makes the stand-in for an activation that had ended when a save referred to it. Its commands do nothing. */
export function restoreEndedActivation(spec: Spec, id: number): Ability {
  const activation = new Activation(spec, id, undefined, undefined);
  moveActivation(activation, 'restoreEnded');
  return (activation.api = createAbilityApi(activation));
}

function startUp(activation: Activation): void {
  const { spec, asc, rules } = activation;
  const { cancelAbilitiesWithTags } = spec.tags;
  countTags(asc, activation.ownedTags, 1);
  asc.world.announcer.flush();
  if (asc.events.hears('ability.activated'))
    asc.events.emit({ type: 'ability.activated', ...activation.eventFields() });
  holdBlocks(activation, activation.blocking);
  if (cancelAbilitiesWithTags.length > 0)
    cancelWhere(
      asc,
      (other) => other !== activation && hasAnyTag(other, cancelAbilitiesWithTags),
      'otherAbility',
      rules.id,
    );
  replaceOthers(activation);
  spec.activeCount++;
  spec.announce('spec.changed');
  moveActivation(activation, 'started');
  if (activation.state.active) queueBody(activation);
}

function retriggerAndStart(spec: Spec, request: ActivationRequest): ActivationResult {
  const { asc, rules, world } = spec;
  if (spec.instance && spec.activations.length > 0) {
    for (const running of [...spec.activations]) requestEnd(running, 'retriggered');
    const restarted = spec.activations.some(({ state }) => state.active);
    if (restarted || spec.state.pendingRemoval)
      return announceFailure(
        asc,
        rules,
        spec.handle,
        refusal(asc.destroyed ? 'destroyed' : restarted ? 'alreadyActive' : 'pendingRemoval'),
      );
  }
  world.side.begin(openActivation(spec, world.nextId(), request), request, startUp);
  return started;
}

/** Starts an ability that has passed its checks, or that the server has already started. */
export function begin(spec: Spec, request: ActivationRequest): ActivationResult {
  const { asc, rules } = spec;
  const { world } = asc;
  const lineage = world.cascade.turn(world.cascade.lineage, rules, asc);
  if (!lineage || !world.cascade.enter(spec)) return announceFailure(asc, rules, spec.handle, refusal('runaway'));
  asc.locks++;
  try {
    return world.cascade.under(lineage, () => retriggerAndStart(spec, request));
  } finally {
    world.cascade.leave();
    unlock(asc);
  }
}

export function activate(spec: Spec, request: ActivationRequest): ActivationResult {
  const { asc, rules } = spec;
  const found = firstRefusal(spec, request);
  if (found) return announceFailure(asc, rules, spec.handle, found, request);
  if (spec.world.side.route(spec, request) === 'here') return begin(spec, request);
  asc.world.side.forward(spec, request);
  return forwarded;
}

export function tryActivate(asc: AscState, ability: AbilityRef, request: ActivationRequest): ActivationResult {
  const spec = findSpec(asc, ability);
  if (spec) return activate(spec, request);
  const found = refusal(asc.destroyed ? 'destroyed' : 'invalidHandle');
  return typeof ability === 'number'
    ? announceFailure(asc, undefined, ability, found)
    : announceFailure(asc, ability as AbilityRules, 0, found);
}
