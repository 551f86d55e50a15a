import type { AnyMachineSnapshot } from 'xstate';
import { requestEnd } from '../../asc/activation/end.js';
import { registerTriggers, unregisterTriggers } from '../../asc/grants/triggers.js';
import type { AbilityRules } from '../../asc/state/ability-rules.js';
import type { Activation } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { blockDirectly, holdBlocks } from '../../asc/state/blocks.js';
import { bindTags } from '../../asc/state/bound-tags.js';
import type { Spec } from '../../asc/state/spec.js';
import { countTag, countTags } from '../../effects/announcer.js';
import { removeCue } from '../../effects/cues.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import { snapshotOf } from '../../machines/xstate/internals.js';
import { formerTags } from '../../tags/tag-container.js';
import type { Tag } from '../../tags/tag-table.js';
import type { TaskRun } from '../../tasks/task-run.js';
import { definitionKey } from '../definitions.js';
import { LenientEncoder } from '../replay/checksum.js';
import { passiveCause } from '../save/outlines.js';
import { historyOf } from '../save/restore-chart.js';
import { historyIds } from '../save/save-activation.js';
import { saveTagSettings } from '../save/save-asc.js';
import type { WorldState } from '../world-state.js';
import { fitInput, fitPassive, withDefaults } from './fit-ability.js';
import { StateRenamer } from './fit-chart.js';
import { fitTagSettings } from './fit-tags.js';
import { Patch } from './patch.js';
import type { Redefinition } from './redefinition.js';

/** What an idle `keepContext` chart remembers, for its new chart. Throws if its history names a state that is gone. */
function keptFor(patch: Patch, spec: Spec, rules: AbilityRules, old: AnyMachineSnapshot): AnyMachineSnapshot {
  const history = new StateRenamer(patch, rules).memory({ history: historyIds(old) });
  return {
    ...rules.idle,
    context: withDefaults(patch, spec, rules, old.context as object),
    historyValue: historyOf(rules.lifecycle, history),
  };
}

/** Gives a spec the instance that its new definition needs. One that is running finishes on its old chart first. */
function swapInstance({ renames }: Patch, spec: Spec): void {
  const { rules, instance, world } = spec;
  if (rules.instancing !== 'perActor') {
    spec.instance = undefined;
    if (instance && !instance.activation) instance.retire();
  } else if (!instance) spec.instance = world.hooks.createInstance(spec, `${rules.id}:${spec.handle}`);
  else
    instance.adopt(rules, (old, owner) => {
      try {
        return keptFor(new Patch(owner.world as WorldState, { renames }, true), owner, rules, old);
      } catch {
        // The game has agreed to lose it, or it came about in a cast that was running at the time.
        return undefined;
      }
    });
}

/** Plans for a spec whose ability has a new definition, or whose tags or cooldown may have changed. */
export function planSpec(patch: Redefinition, spec: Spec): void {
  const { asc, rules: old, instance } = spec;
  const rules = patch.next(old);
  if (
    rules === old &&
    !patch.retags &&
    !old.parts.some((part) => patch.incoming.has(definitionKey(asc.world.current(part))))
  )
    return;
  const changed = rules !== old && patch.changed.has(rules);
  const dynamicTags = patch.tags(asc, spec.dynamicTags);
  if (changed && old.keepContext && rules.keepContext && instance!.used && !instance!.activation)
    patch.attempt(asc, 'activation', old.id, () => keptFor(patch, spec, rules, snapshotOf(instance!.actor)));
  patch.takeOff.push(() => unregisterTriggers(spec));
  patch.putOn.push(() => {
    Object.assign(spec, { rules, dynamicTags, tags: bindTags(asc, rules) });
    registerTriggers(spec);
    if (rules !== old) swapInstance(patch, spec);
    asc.world.touch(asc);
    if (!changed) return;
    for (const activation of spec.activations) activation.outdated = true;
    patch.review(asc).repairs.push(() => {
      spec.announce('spec.changed');
      fitPassive(
        patch,
        spec,
        passiveCause(old),
        spec.activations.some(({ outdated }) => outdated),
      );
    });
  });
}

/** It outlives the patch, and a fork shares it, so it holds the renames and neither the plans nor the world. */
function renamerFor({ renames }: Patch, { asc, renameInput: earlier }: Activation): Activation['renameInput'] {
  // This ASC's sets may go on using an old name.
  const made = Object.entries(renames.attributes ?? {}).filter(
    ([from, to]) => asc.attributes.has(to) || !asc.attributes.has(from),
  );
  const options = { renames: { ...renames, attributes: Object.fromEntries(made) } };
  return (input, world) =>
    fitInput(new Patch(world as WorldState, options, true), undefined, earlier?.(input, world) ?? input);
}

/** Plans for the tasks of a running cast to wait for today's names. One that waits for what is gone is a misfit. */
export function planTasks(patch: Redefinition, activation: Activation): void {
  const { asc, rules } = activation;
  const tasks = (activation.tasks as TaskRun[]).filter((task) => task.rules.input);
  const inputs = patch.attempt(asc, 'activation', rules.id, () =>
    tasks.map(({ input }) => fitInput(patch, asc, input)),
  );
  patch.putOn.push(() => {
    const { repairs } = patch.review(asc);
    if (!inputs) return void repairs.push(() => requestEnd(activation, 'misfit'));
    // Its chart goes on using the old names in the states that it has yet to enter.
    activation.renameInput = renamerFor(patch, activation);
    activation.castTags &&= formerTags(patch.world.tags, activation.castTags.names);
    for (const [index, task] of tasks.entries()) {
      if (task.input === inputs[index]) continue;
      task.input = inputs[index];
      // It stops listening now, since it must not take the rename for a change, and listens again when all is settled.
      const subscriptions = task.subscriptions?.splice(0) ?? [];
      for (const subscription of subscriptions) subscription.unsubscribe();
      if (subscriptions.length > 0) repairs.push(() => task.run(() => task.rules.resume?.(task)));
    }
  });
}

/** Whether the effect of one of its tag responses is to become instant, which no response can hold. */
export const losesResponse = (patch: Redefinition, { responses }: AscState): boolean =>
  responses.some(({ effect, opposingEffect }) =>
    [effect, opposingEffect].some((each) => each && patch.next(each).duration === undefined),
  );

/** Plans for all that an ASC holds by tag, apart from its effects and specs, to move to today's names. */
export function planTags(patch: Redefinition, asc: AscState): void {
  const { world } = patch;
  const settings = saveTagSettings(new LenientEncoder(world), asc);
  const install = fitTagSettings(patch, asc, settings, (id) =>
    patch.next(world.definitions.find('effect', id) as EffectRules),
  );
  const stillListed = (tags: readonly Tag[]): Tag[] =>
    tags.flatMap(({ name }) => (world.tags.allows(name) ? world.tags.get(name) : []));
  const activations = Array.from(
    asc.activations,
    (each) => [each, stillListed(each.ownedTags), stillListed(each.blocks)] as const,
  );
  const holds = Array.from(asc.holds ?? [], (hold) => [hold, patch.tags(asc, hold.tags)] as const);
  const cues = Array.from(
    asc.cues ?? [],
    (cue) => [cue, cue.fromEffect ? (stillListed([cue.tag])[0] ?? cue.tag) : patch.tag(asc, cue.tag.name)] as const,
  );
  patch.takeOff.push(() => {
    for (const [tag, { count }] of asc.looseTags ?? []) countTag(asc, tag, -count);
    for (const [tag, count] of [...(asc.directBlocks ?? [])]) blockDirectly(asc, [tag], -count);
    asc.looseTags = undefined;
    for (const [hold] of holds) countTags(asc, hold.tags, -1);
    for (const [activation] of activations) {
      countTags(asc, activation.ownedTags, -1);
      holdBlocks(activation, false);
    }
  });
  patch.putOn.push(() => {
    install();
    for (const [hold, tags] of holds) countTags(asc, (hold.tags = tags), 1);
    for (const [activation, ownedTags, blocks] of activations) {
      countTags(asc, Object.assign(activation, { ownedTags, blocks }).ownedTags, 1);
      holdBlocks(activation, activation.blocking);
    }
    for (const [cue, tag] of cues) {
      if (tag) cue.tag = tag;
      else patch.review(asc).repairs.push(() => removeCue(asc, cue));
    }
  });
}
