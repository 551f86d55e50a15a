import type { GameplayEvent } from '../../api/ability-types.js';
import { openActivation } from '../../asc/activation/activate.js';
import { requestEnd } from '../../asc/activation/end.js';
import { requestByName } from '../../asc/activation/name-requests.js';
import { stopAllChildren } from '../../asc/actors/children.js';
import type { Activation } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { holdBlocks } from '../../asc/state/blocks.js';
import { eventFrom } from '../../asc/state/event-payload.js';
import { stopMontage } from '../../asc/state/montage.js';
import { countTags } from '../../effects/announcer.js';
import { removeCue } from '../../effects/cues.js';
import { requestRemoval } from '../../effects/remove-effect.js';
import { setSnapshot } from '../../machines/xstate/internals.js';
import { expect, type Restoration } from './restoration.js';
import { snapshotIn } from './restore-chart.js';
import { createChild, fillChart, fillChildren, startChildren } from './restore-children.js';
import { cuesWithIds } from './restore-effects.js';
import type { ActivationRecord } from './save-format.js';

/** An activation comes back in three steps, each taken for the whole world before the next. */
export type NextStep = (() => NextStep) | undefined;

function hold(activation: Activation, saved: ActivationRecord): void {
  const { asc, spec } = activation;
  Object.assign(activation, { blocks: asc.world.tags.all(saved.blocks ?? [], spec.label) });
  activation.phase = 'running';
  activation.group = saved.group;
  activation.cancellable = !saved.uncancellable;
  activation.blocking = !saved.blocksWithdrawn;
  activation.triedCommit = saved.triedCommit ?? false;
  activation.hit = saved.hit ?? false;
  activation.camera = saved.camera;
  activation.effects = saved.effects?.slice();
  activation.cues = saved.cues && cuesWithIds(asc, saved.cues);
  activation.spawned = saved.spawned ?? 0;
  for (const list of ['namesToEnd', 'namesToCancel'] as const)
    for (const name of saved[list] ?? []) requestByName(activation, list, name);
  spec.activeCount++;
  countTags(asc, activation.ownedTags, 1);
  holdBlocks(activation, activation.blocking);
}

function createActors(activation: Activation, saved: ActivationRecord): void {
  const { instance, rules } = activation;
  expect(!!saved.chart === !!rules.machine && !rules.activate, 'it no longer has the kind of body that was running.');
  if (instance) {
    const snapshot = snapshotIn(rules.lifecycle, saved.chart ?? { state: {}, context: {} }, true);
    instance.activation = activation;
    instance.used = true;
    setSnapshot(instance.actor, { ...snapshot, context: { ability: activation.api } });
  }
  for (const child of saved.children ?? []) createChild(activation, child);
}

/** A montage whose task did not come back would never stop. */
function stopOrphanedMontage(asc: AscState): void {
  if (!asc.montage?.onInterrupted) stopMontage(asc, asc.montage, 'cancelled');
}

/** Takes away the chart, whose exit actions cannot be trusted to fit, and has the rest end as any cancelled ability does. */
function drop({ repairs }: Restoration, activation: Activation): undefined {
  const { instance, rules } = activation;
  stopAllChildren(activation);
  if (instance) {
    instance.activation = undefined;
    instance.used = false;
    setSnapshot(instance.actor, rules.idle);
  }
  repairs.push(() => {
    requestEnd(activation, true, false, 'a restore that it did not fit');
    stopOrphanedMontage(activation.asc);
  });
}

/** Releases what an activation held, when its whole ability was dropped. */
export function releaseOrphan(
  { repairs }: Restoration,
  asc: AscState,
  { effects = [], cues = [] }: ActivationRecord,
): void {
  const held = cuesWithIds(asc, cues);
  repairs.push(() => {
    for (const handle of effects) requestRemoval(asc.effects.get(handle), 1);
    for (const cue of held) removeCue(asc, cue);
    stopOrphanedMontage(asc);
  });
}

/** Opens the activation and makes its actors. The next step fills them, and the last starts them. */
export function restoreActivation(restoration: Restoration, asc: AscState, saved: ActivationRecord): NextStep {
  const { decoder } = restoration;
  const spec = asc.specsByHandle.get(saved.spec);
  expect(spec, `${asc.label}: an activation belongs to no ability.`);
  const attempt = <T>(step: () => T): T | undefined => restoration.attempt(asc, 'activation', spec.rules.id, step);
  const alone = attempt(
    () => (expect(!spec.instance || spec.activations.length === 0, 'it is perActor, but was running twice.'), true),
  );
  if (!alone) return void releaseOrphan(restoration, asc, saved);
  // It stays busy, so that what is sent to it waits until the world is whole.
  const activation = openActivation(spec, saved.id, {});
  hold(activation, saved);
  restoration.activations.push(activation);
  if (!attempt(() => (createActors(activation, saved), true))) return drop(restoration, activation);
  return () => {
    const tasks = attempt(() => {
      if (saved.event) activation.event = eventFrom(asc, decoder.decode(saved.event) as GameplayEvent);
      if (saved.chart) fillChart(decoder, activation.instance!.actor, saved.chart, { ability: activation.api });
      return fillChildren(decoder, activation, saved);
    });
    if (!tasks) return drop(restoration, activation);
    restoration.tasks.push(...tasks);
    return () => void startChildren(activation, saved.children ?? [], tasks);
  };
}
