import type { AbilityRef, AbilitySpec, GameplayEvent, GrantOptions, InputId } from '../../api/ability-types.js';
import type { AbilityHookContext } from '../../api/definition-types.js';
import { inputId } from '../../effects/definition/effect-fields.js';
import { nothing } from '../../kernel/lists.js';
import { specLifecycle } from '../../machines/spec-lifecycle.js';
import { isUnder, tagNames, type Tag } from '../../tags/tag-table.js';
import { anything, fail, finite, recordOf, show, type Check } from '../../validation/checks.js';
import { isDefinition } from '../../validation/definition.js';
import type { TagName } from '../../validation/register.js';
import type { AbilityRules } from './ability-rules.js';
import type { Activation } from './activation.js';
import type { AscState } from './asc-state.js';
import { bindTags, type BoundTags } from './bound-tags.js';
import type { AscWorld, Body } from './ports.js';

export const grantFields: Record<keyof GrantOptions, Check> = {
  level: finite,
  inputId,
  dynamicTags: tagNames,
  sourceObject: anything,
  setByCaller: recordOf(finite),
};

/** One grant of an ability to one ASC. */
export class Spec {
  state = specLifecycle.initial;
  level = 1;
  inputId: InputId | undefined = undefined;
  dynamicTags: readonly Tag[] = nothing;
  sourceObject: unknown = undefined;
  setByCaller: Readonly<Record<string, number>> | undefined = undefined;
  grantedBy: number | undefined = undefined;
  inputPressed = false;
  activeCount = 0;
  tags: BoundTags;
  /** The per-actor instance. */
  instance: Body | undefined = undefined;
  /** Its running activations, oldest first. Copy the list before a loop that can end one. */
  activations: readonly Activation[] = nothing;
  /** How many activations have begun and not reached `afterEnd`. The spec cannot go until this is 0. */
  unfinished = 0;

  constructor(
    readonly asc: AscState,
    readonly handle: number,
    public rules: AbilityRules,
  ) {
    this.tags = bindTags(asc, rules);
  }

  get world(): AscWorld {
    return this.asc.world;
  }

  get label(): string {
    return this.rules.label;
  }

  /** Takes checked options. Throws, and changes nothing, for a tag that the world does not know. */
  change({ dynamicTags, ...options }: GrantOptions): void {
    if (dynamicTags) this.dynamicTags = this.asc.world.tags.all(dynamicTags, this.label);
    Object.assign(this, options);
  }

  info(): AbilitySpec {
    const { handle, rules: ability, level, inputId, sourceObject, grantedBy, activeCount, inputPressed } = this;
    const dynamicTags = this.dynamicTags.map(({ name }) => name as TagName);
    const { pendingRemoval, removeOnEnd } = this.state;
    return {
      handle,
      ability,
      level,
      inputId,
      dynamicTags,
      sourceObject,
      setByCaller: { ...this.setByCaller },
      grantedBy,
      activeCount,
      inputPressed,
      pendingRemoval: pendingRemoval || removeOnEnd,
      removeAfterActivation: removeOnEnd,
    };
  }

  context(event?: GameplayEvent): AbilityHookContext {
    return { asc: this.asc.api, spec: this.info(), level: this.level, event };
  }

  /** Runs one of the definition's hooks. A throw is reported, and counts as `fallback`. */
  contain<T>(run: () => T, fallback: T): T {
    try {
      return run();
    } catch (error) {
      this.asc.world.report(error, this.asc, this.rules);
      return fallback;
    }
  }

  /** Like `contain`, for a hook that could call itself for ever. One that is cut off counts as `fallback` too. */
  runHook<T>(run: () => T, fallback: T): T {
    return this.contain(() => this.asc.world.cascade.hook(this.rules, run, fallback), fallback);
  }

  announce(type: 'ability.given' | 'ability.removed' | 'spec.changed'): void {
    const { asc } = this;
    asc.world.touch(asc);
    if (asc.events.hears(type)) asc.events.emit({ type, ability: this.rules, handle: this.handle });
  }
}

/** The granted spec that an argument names. Of several with one definition, it is the first that is not on its way out. */
export function findSpec(asc: AscState, ability: AbilityRef, withPending = false): Spec | undefined {
  if (typeof ability === 'number') {
    const spec = asc.specsByHandle.get(ability);
    return withPending || !spec?.state.pending ? spec : undefined;
  }
  const { specs } = asc;
  const rules = ability && asc.world.current(ability);
  let leaving: Spec | undefined;
  for (let i = 0; i < specs.length; i++) {
    const spec = specs[i]!;
    if (spec.rules !== rules) continue;
    if (!spec.state.pendingRemoval && !spec.state.removeOnEnd) return spec;
    leaving ??= spec;
  }
  if (!isDefinition(ability, 'ability'))
    fail(asc.label, `an ability is a spec's handle or a result of defineAbility, not ${show(ability)}.`);
  return (
    (withPending && [...asc.specsByHandle.values()].find((spec) => spec.rules === rules && spec.state.pending)) ||
    leaving
  );
}

/** The spec with a handle, or every spec with a definition. */
export function findSpecs(asc: AscState, ability: AbilityRef): Spec[] {
  const first = findSpec(asc, ability);
  return !first ? [] : typeof ability === 'number' ? [first] : asc.specs.filter(({ rules }) => rules === first.rules);
}

export function findSpecsByTags(asc: AscState, names: readonly string[]): Spec[] {
  const wanted = asc.tagsNamed(names);
  return asc.specs.filter(
    ({ tags }) => wanted.length > 0 && wanted.every((tag) => tags.tags.some((own) => isUnder(own, tag))),
  );
}
