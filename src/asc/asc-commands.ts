import type { CommandGroup, commandGroups, CommandName } from '../api/asc-commands.js';
import type { Asc } from '../api/asc-types.js';
import { applyEffect } from '../effects/apply-effect.js';
import { attributeOf } from '../effects/attributes/attribute.js';
import { inputId } from '../effects/definition/effect-fields.js';
import { effectQuery } from '../effects/definition/effect-query.js';
import { isSpell, makeEffectSpec, prepareEffect, prepareSpell } from '../effects/effect-spec.js';
import { applySpell } from '../effects/hits/spell.js';
import { addLooseTag, removeLooseTag } from '../effects/loose-tags.js';
import { findEffects, requestRemoval } from '../effects/remove-effect.js';
import { updateEffect } from '../effects/update-effect.js';
import { takeMove } from '../machines/lifecycle-table.js';
import { inspect } from '../machines/xstate/driven-actor.js';
import { tagNames } from '../tags/tag-table.js';
import { count, finite, flag, object, shape } from '../validation/checks.js';
import { activate, requestFrom, tryActivate } from './activation/activate.js';
import { cancelWhere, hasAnyTag } from './activation/cancel.js';
import { addCue, executeCue, removeCues } from './activation/direct-cues.js';
import { requestEnd } from './activation/end.js';
import { tagRefusal } from './checks/activation-checks.js';
import { adjustCooldown, adjustRecharge } from './checks/cooldown.js';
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
  updateAbility,
} from './grants/grant.js';
import { removeSpecOnEnd } from './grants/spec-moves.js';
import { noteInputTag } from './input/input-tags.js';
import { bindInput, bufferIn, pressInput, releaseInput, sendGenericInput } from './input/input.js';
import { plainCall } from './state/activation.js';
import type { AscState } from './state/asc-state.js';
import { blockDirectly, blockInput } from './state/blocks.js';
import { setTagRelationships } from './state/bound-tags.js';
import { underLock } from './state/list-lock.js';
import { findSpec, findSpecs, findSpecsByTags } from './state/spec.js';
import { setTeam } from './state/team.js';

/** Methods of an ASC, as functions of its state. */
export type Implementations<Names extends keyof Asc> = {
  [Name in Names]: Asc[Name] extends (...args: infer Args) => infer Result
    ? (asc: AscState, ...args: Args) => Result
    : never;
};

const removalOptions = shape<{ stacks?: number }>({ stacks: count });
const tagOptions = shape<{ count?: number; replicate?: boolean }>({ count, replicate: flag });

const remoteOption = shape<{ allowRemoteActivation?: boolean }>({ allowRemoteActivation: flag });
const cancelFilter = shape<NonNullable<Parameters<Asc['cancelAbilities']>[0]>>({
  withTags: tagNames,
  withoutTags: tagNames,
  except: object,
});
const tagChanges = shape<Parameters<Asc['applyAbilityBlockAndCancelTags']>[0]>({
  block: tagNames,
  unblock: tagNames,
  cancel: tagNames,
  except: object,
});

/** The actions of the ASC's chart: what each does for each of its commands. Most only name the function that holds their rule. */
const actions: { [Group in CommandGroup]: Implementations<keyof (typeof commandGroups)[Group] & CommandName> } = {
  spawn: {
    giveAbility,
    giveAbilityAndActivateOnce,
    giveAbilitySet,
    tryActivateAbility: (asc, ability, options) => tryActivate(asc, ability, requestFrom(asc, options)),
    tryActivateAbilitiesByTag(asc, tags, options = {}) {
      const request = { ...plainCall, ...remoteOption(options, 'tryActivateAbilitiesByTag', '') };
      const specs = findSpecsByTags(asc, tags).filter((spec) => !tagRefusal(spec, request));
      return underLock(
        asc,
        () => specs.filter((spec) => spec.contain(() => activate(spec, request).ok, false)).length > 0,
      );
    },
    triggerAbilityFromGameplayEvent,
  },

  signal: {
    sendGameplayEvent,
    pressInput,
    releaseInput,
    pressInputTag: (asc, tag, options) => noteInputTag(asc, tag, true, bufferIn(options, 'pressInputTag')),
    releaseInputTag: (asc, tag) => noteInputTag(asc, tag, false),
  },

  confirm: {
    confirmInput: (asc) => sendGenericInput(asc, 'confirm'),
  },

  cancel: {
    cancelInput: (asc) => sendGenericInput(asc, 'cancel'),
    cancelAbility(asc, ability) {
      const specs = findSpecs(asc, ability);
      cancelWhere(asc, ({ spec }) => specs.includes(spec), 'cancelAbility');
    },
    cancelAbilities(asc, filter = {}) {
      const { withTags, withoutTags = [], except } = cancelFilter(filter, 'cancelAbilities', '');
      const [wanted, spared] = [withTags && asc.tagsNamed(withTags), asc.tagsNamed(withoutTags)];
      cancelWhere(
        asc,
        (each) => each.api !== except && (!wanted || hasAnyTag(each, wanted)) && !hasAnyTag(each, spared),
        'cancelAbilities',
      );
    },
    applyAbilityBlockAndCancelTags(asc, changes) {
      const {
        block = [],
        unblock = [],
        cancel = [],
        except,
      } = tagChanges(changes, 'applyAbilityBlockAndCancelTags', '');
      const [blocked, unblocked, cancelled] = [asc.tagsNamed(block), asc.tagsNamed(unblock), asc.tagsNamed(cancel)];
      blockDirectly(asc, blocked, 1);
      blockDirectly(asc, unblocked, -1);
      cancelWhere(asc, (each) => each.api !== except && hasAnyTag(each, cancelled), 'cancelAbilities');
    },
  },

  end: {
    endAbility(asc, ability) {
      const activation = findSpecs(asc, ability)
        .flatMap(({ activations }) => activations)
        .find(({ state }) => state.active);
      if (activation?.twin.mayEnd) requestEnd(activation, 'ended');
    },
    setRemoveAbilityOnEnd(asc, ability) {
      const spec = findSpec(asc, ability, true);
      if (spec && managesSpecs(asc)) removeSpecOnEnd(spec);
    },
    clearAbility,
    clearAllAbilities: (asc) => clearAbilities(asc, () => true),
    clearAllAbilitiesWithInputId(asc, id) {
      inputId(id, asc.label, 'inputId');
      clearAbilities(asc, (spec) => spec.inputId === id);
    },
    clearAbilitySet,
    destroy,
  },

  update: {
    initAbilityActorInfo,
    setTeam,
    updateAbility,
    adjustCooldown,
    adjustRecharge,
    blockAbilitiesWithTags: (asc, tags) => blockDirectly(asc, asc.tagsNamed(tags), 1),
    unblockAbilitiesWithTags: (asc, tags) => blockDirectly(asc, asc.tagsNamed(tags), -1),
    blockAbilityByInputId: (asc, id) => blockInput(asc, id, 1),
    unblockAbilityByInputId: (asc, id) => blockInput(asc, id, -1),
    setUserAbilityActivationInhibited(asc, inhibited) {
      asc.inhibited = flag(inhibited, asc.label, 'inhibited');
      asc.world.touch(asc);
    },
    setTagRelationships,
    bindInput,
    addTag(asc, tag, options) {
      const { count = 1, replicate = false } = options ? tagOptions(options, 'addTag', '') : {};
      addLooseTag(asc, asc.world.tags.get(tag, asc.label), count, replicate);
    },
    removeTag: (asc, tag, options) =>
      removeLooseTag(
        asc,
        asc.world.tags.peek(tag, asc.label),
        (options && tagOptions(options, 'removeTag', '').count) ?? 1,
      ),
    setBaseAttribute(asc, name, value) {
      const attribute = attributeOf(asc, name);
      if (!Number.isFinite(value)) finite(value, attribute.culprit(undefined), 'the value');
      if (asc.world.side.decidesEffects && !asc.destroyed) attribute.setBase(value, undefined);
      asc.world.announcer.flush();
    },
    applyEffect: (asc, effect, options) =>
      isSpell(effect)
        ? // The type of this table follows only the last overload.
          (applySpell(asc, prepareSpell(asc.world, effect, options, undefined, 1)) as never)
        : applyEffect(asc, prepareEffect(asc.world, effect, options, undefined, 1)),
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
  },
};

type Run = (asc: AscState, a: unknown, b: unknown, c: unknown) => unknown;
const everyCommand: Record<CommandName, Run> = Object.assign({}, ...Object.values(actions));

/** Gives a command to the ASC's chart, and runs the action that the chart names for it. */
export function runCommand(asc: AscState, name: CommandName, a?: unknown, b?: unknown, c?: unknown): unknown {
  const action = takeMove(asc, name)[0] as CommandGroup | undefined;
  // A destroyed ASC's chart ignores commands, but the caller is still owed the command's own refusal.
  if (!action) return everyCommand[name](asc, a, b, c);
  if (asc.observed || asc.world.inspected)
    inspect({ type: '@xstate.action', actorRef: asc.actor, action: { type: action, params: undefined } });
  return (actions[action] as unknown as Record<CommandName, Run>)[name](asc, a, b, c);
}
