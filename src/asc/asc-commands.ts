import type { CommandName } from '../api/asc-commands.js';
import type { Asc } from '../api/asc-types.js';
import { applyEffect } from '../effects/apply-effect.js';
import { attributeOf } from '../effects/attributes/attribute.js';
import { inputId } from '../effects/definition/effect-fields.js';
import { effectQuery } from '../effects/definition/effect-query.js';
import { makeEffectSpec, prepareEffect } from '../effects/effect-spec.js';
import { addLooseTag, removeLooseTag } from '../effects/loose-tags.js';
import { findEffects, requestRemoval } from '../effects/remove-effect.js';
import { updateEffect } from '../effects/update-effect.js';
import { tagNames } from '../tags/tag-table.js';
import { count, finite, flag, object, shape } from '../validation/checks.js';
import { activate, requestFrom, tryActivate } from './activation/activate.js';
import { cancelWhere, mayEnd } from './activation/cancel.js';
import { addCue, executeCue, removeCues } from './activation/direct-cues.js';
import { requestEnd } from './activation/end.js';
import { tagRefusal } from './checks/activation-checks.js';
import { adjustCooldown } from './checks/cooldown.js';
import { clearAbilitySet, giveAbilitySet } from './grants/ability-sets.js';
import { initAbilityActorInfo } from './grants/avatar.js';
import { destroy } from './grants/destroy.js';
import { sendGameplayEvent, triggerAbilityFromGameplayEvent } from './grants/gameplay-event.js';
import {
  clearAbilities,
  clearAbility,
  giveAbility,
  giveAbilityAndActivateOnce,
  managesSpecs,
  removeSpecOnEnd,
  updateAbility,
} from './grants/grant.js';
import { noteInputTag } from './input/input-tags.js';
import { bindInput, pressInput, releaseInput, sendGenericInput } from './input/input.js';
import { plainCall } from './state/activation.js';
import type { AscState } from './state/asc-state.js';
import { blockDirectly, blockInput } from './state/blocks.js';
import { anyUnder, setTagRelationships } from './state/bound-tags.js';
import { underLock } from './state/list-lock.js';
import { findSpec, findSpecs, findSpecsByTags } from './state/spec.js';

/** Methods of an ASC, as functions of its state. */
export type Implementations<Names extends keyof Asc> = {
  [Name in Names]: Asc[Name] extends (...args: infer Args) => infer Result
    ? (asc: AscState, ...args: Args) => Result
    : never;
};

const removalOptions = shape<{ stacks?: number }>({ stacks: count });
const tagOptions = shape<{ count?: number; replicate?: boolean }>({ count, replicate: flag });

/** What each command does. Most only name the file that holds their rule. */
export const ascCommands: Implementations<CommandName> = {
  initAbilityActorInfo,
  destroy,
  giveAbility,
  giveAbilityAndActivateOnce,
  updateAbility,
  clearAbility,
  clearAllAbilities: (asc) => clearAbilities(asc, () => true),
  clearAllAbilitiesWithInputId(asc, id) {
    inputId(id, asc.label, 'inputId');
    clearAbilities(asc, (spec) => spec.inputId === id);
  },
  setRemoveAbilityOnEnd(asc, ability) {
    const spec = findSpec(asc, ability, true);
    if (spec && managesSpecs(asc)) removeSpecOnEnd(spec);
  },
  giveAbilitySet,
  clearAbilitySet,

  tryActivateAbility: (asc, ability, options) => tryActivate(asc, ability, requestFrom(asc, options)),
  tryActivateAbilitiesByTag(asc, tags) {
    const specs = findSpecsByTags(asc, tags).filter((spec) => !tagRefusal(spec, plainCall));
    return underLock(asc, () => specs.filter((spec) => activate(spec, plainCall).ok).length > 0);
  },
  cancelAbility(asc, ability) {
    const specs = findSpecs(asc, ability);
    cancelWhere(asc, 'cancelAbility', ({ spec }) => specs.includes(spec));
  },
  cancelAbilities(asc, filter = {}) {
    const {
      withTags,
      withoutTags = [],
      except,
    } = shape<typeof filter>({ withTags: tagNames, withoutTags: tagNames, except: object })(
      filter,
      'cancelAbilities',
      '',
    );
    const [wanted, spared] = [
      withTags && asc.world.tags.all(withTags, asc.label),
      asc.world.tags.all(withoutTags, asc.label),
    ];
    cancelWhere(
      asc,
      'cancelAbilities',
      ({ api, spec: { tags } }) =>
        api !== except && (!wanted || anyUnder(tags.tags, wanted)) && !anyUnder(tags.tags, spared),
    );
  },
  endAbility(asc, ability) {
    const activation = findSpecs(asc, ability)
      .flatMap(({ activations }) => activations)
      .find(({ ending }) => !ending);
    if (activation && mayEnd(activation)) requestEnd(activation, false, true);
  },
  adjustCooldown,

  blockAbilitiesWithTags: (asc, tags) => blockDirectly(asc, tags, 1),
  unblockAbilitiesWithTags: (asc, tags) => blockDirectly(asc, tags, -1),
  blockAbilityByInputId: (asc, id) => blockInput(asc, id, 1),
  unblockAbilityByInputId: (asc, id) => blockInput(asc, id, -1),
  setUserAbilityActivationInhibited(asc, inhibited) {
    asc.inhibited = flag(inhibited, asc.label, 'inhibited');
    asc.world.touch(asc);
  },
  setTagRelationships,

  sendGameplayEvent,
  triggerAbilityFromGameplayEvent,
  pressInput,
  releaseInput,
  pressInputTag: (asc, tag) => noteInputTag(asc, tag, true),
  releaseInputTag: (asc, tag) => noteInputTag(asc, tag, false),
  confirmInput: (asc) => void sendGenericInput(asc, 'confirm'),
  cancelInput: (asc) => void sendGenericInput(asc, 'cancel'),
  bindInput,

  addTag(asc, tag, options) {
    const { count = 1, replicate = false } = options ? tagOptions(options, 'addTag', '') : {};
    addLooseTag(asc, asc.world.tags.get(tag, asc.label), count, replicate);
  },
  removeTag: (asc, tag, options) =>
    removeLooseTag(
      asc,
      asc.world.tags.get(tag, asc.label),
      (options && tagOptions(options, 'removeTag', '').count) ?? 1,
    ),
  setBaseAttribute(asc, name, value) {
    const attribute = attributeOf(asc, name);
    if (!Number.isFinite(value)) finite(value, attribute.culprit(undefined), 'the value');
    if (asc.world.role === 'authority' && !asc.destroyed) attribute.setBase(value, undefined);
    asc.world.announcer.flush();
  },
  applyEffect: (asc, effect, options) => applyEffect(asc, prepareEffect(asc.world, effect, options, undefined, 1)),
  makeEffectSpec: (asc, effect, options) => makeEffectSpec(asc, effect, options, 1),
  removeEffect: (asc, handle, options) =>
    requestRemoval(
      asc.effects.get(finite(handle, 'removeEffect', 'the handle')),
      options === undefined ? Infinity : removalOptions(options, 'removeEffect', '').stacks,
    ),
  removeEffects: (asc, query) =>
    findEffects(asc, effectQuery(query, 'removeEffects', 'query')).filter((effect) => requestRemoval(effect)).length,
  updateEffect,

  executeCue: (asc, tag, parameters) => executeCue(asc, tag, parameters),
  addCue: (asc, tag, parameters) => addCue(asc, tag, parameters),
  removeCue: removeCues,
};
