import type { GameplayEvent } from '../../api/ability-types.js';
import { requestEnd } from '../../asc/activation/end.js';
import { requestByName } from '../../asc/activation/name-requests.js';
import { stopAllChildren } from '../../asc/actors/children.js';
import type { Activation } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { eventFrom } from '../../asc/state/event-payload.js';
import { stopMontage } from '../../asc/state/montage.js';
import type { Spec } from '../../asc/state/spec.js';
import { removeCue } from '../../effects/cues.js';
import { releaseEffects } from '../../effects/holders.js';
import { formerTags } from '../../tags/tag-container.js';
import { StateRenamer } from '../patch/fit-chart.js';
import { expect } from '../patch/patch.js';
import type { Restoration } from './restoration.js';
import { ownContext, snapshotIn } from './restore-chart.js';
import { createChild, fillChart, fillChildren, startChildren } from './restore-children.js';
import { cuesWithIds } from './restore-effects.js';
import type { ActivationRecord } from './save-format.js';

/** An activation comes back in three steps, each taken for the whole world before the next. */
export type NextStep = (() => NextStep) | undefined;

function openActivation(restoration: Restoration, spec: Spec, saved: ActivationRecord): Activation {
  const { asc } = spec;
  const activation = restoration.reopen(spec, saved.id, {
    blocks: asc.world.tags.all(saved.blocks?.filter((name) => asc.world.tags.allows(name)) ?? []),
    blocking: !saved.blocksWithdrawn,
    group: saved.group,
    cancellable: !saved.uncancellable,
    triedCommit: saved.triedCommit ?? false,
    castTags: saved.castTags && formerTags(asc.world.tags, saved.castTags),
    owesCooldown: saved.owesCooldown ?? false,
    hit: saved.hit ?? false,
    camera: saved.camera,
    effects: saved.effects?.slice(),
    cues: saved.cues && cuesWithIds(restoration, asc, saved.cues),
    spawned: saved.spawned ?? 0,
  });
  for (const list of ['namesToEnd', 'namesToCancel'] as const)
    for (const name of saved[list] ?? []) requestByName(activation, list, name);
  return activation;
}

function createActors(activation: Activation, saved: ActivationRecord): void {
  const { instance, rules } = activation;
  expect(!!saved.chart === !!rules.machine && !rules.activate, 'it no longer has the kind of body that was running.');
  if (instance) {
    const snapshot = snapshotIn(rules.lifecycle, saved.chart ?? { state: {}, context: {} }, true);
    instance.restore({ ...snapshot, context: { ability: activation.api } }, activation);
  }
  for (const child of saved.children ?? []) createChild(activation, child);
}

/** A montage whose task did not come back would never stop. */
function stopOrphanedMontage(asc: AscState): void {
  if (!asc.montage?.onInterrupted) stopMontage(asc, asc.montage, 'cancelled');
}

/** Takes away the chart, whose exit actions cannot be trusted to fit, and has the rest end as any cancelled ability does. */
function drop(restoration: Restoration, activation: Activation): undefined {
  restoration.interrupted.add(activation.spec);
  stopAllChildren(activation);
  activation.instance?.restore();
  // It goes before the ASC's other repairs, so that a passive has ended by the time that it is started again.
  restoration.review(activation.asc).repairs.unshift(() => {
    requestEnd(activation, 'misfit');
    stopOrphanedMontage(activation.asc);
  });
}

/** Releases what an activation held, when its whole ability was dropped. */
export function releaseOrphan(
  restoration: Restoration,
  asc: AscState,
  { effects = [], cues = [] }: ActivationRecord,
): void {
  const held = cuesWithIds(restoration, asc, cues);
  restoration.review(asc).repairs.push(() => {
    releaseEffects(asc, effects);
    for (const cue of held) removeCue(asc, cue);
    stopOrphanedMontage(asc);
  });
}

/** Opens the activation and makes its actors. The next step fills them, and the last starts them. */
export function restoreSavedActivation(restoration: Restoration, asc: AscState, given: ActivationRecord): NextStep {
  const { decoder } = restoration;
  const spec = asc.specsByHandle.get(given.spec);
  expect(spec, `${asc.label}: an activation belongs to no ability.`);
  const saved = restoration.exact ? given : new StateRenamer(restoration, spec.rules).activation(given);
  const attempt = <T>(step: () => T): T | undefined => restoration.attempt(asc, 'activation', spec.rules.id, step);
  const alone = attempt(
    () => (
      expect(
        restoration.exact || saved.outdated || !spec.instance || spec.activations.length === 0,
        'it is perActor, but was running twice.',
      ),
      true
    ),
  );
  if (!alone) return void releaseOrphan(restoration, asc, saved);
  const activation = openActivation(restoration, spec, saved);
  restoration.activations.push(activation);
  if (saved.outdated || !attempt(() => (createActors(activation, saved), true))) return drop(restoration, activation);
  return () => {
    const tasks = attempt(() => {
      if (saved.event) activation.event = eventFrom(asc, decoder.decode(saved.event) as GameplayEvent);
      const { chart } = saved;
      if (chart)
        fillChart(decoder, activation.instance!.actor, chart, {
          ...ownContext(restoration, spec, activation.instance!.actor, chart),
          ability: activation.api,
        });
      return fillChildren(restoration, activation, saved);
    });
    if (!tasks) return drop(restoration, activation);
    restoration.tasks.push(...tasks);
    return () => void startChildren(activation, saved.children ?? [], tasks);
  };
}
