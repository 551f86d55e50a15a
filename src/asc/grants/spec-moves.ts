// The actions of the spec lifecycle chart, and the calls that move a spec along it.
import { without } from '../../kernel/lists.js';
import { runLifecycle } from '../../machines/lifecycle-table.js';
import { queueBody } from '../activation/body.js';
import { requestEnd } from '../activation/end.js';
import type { Activation } from '../state/activation.js';
import { underLock, whenUnlocked } from '../state/list-lock.js';
import type { Spec } from '../state/spec.js';
import { dismantleIfEmpty } from './asc-moves.js';
import { registerTriggers, unregisterTriggers } from './triggers.js';

/** Puts a spec in the list, with its instance and its triggers. It runs no user code. */
function install(spec: Spec): void {
  const { asc, rules, world } = spec;
  asc.specs = asc.specs.concat(spec);
  if (rules.instancing === 'perActor') spec.instance = world.hooks.createInstance(spec, `${rules.id}:${spec.handle}`);
  registerTriggers(spec);
  world.touch(asc);
}

function discard({ asc, handle }: Spec): void {
  asc.specsByHandle.delete(handle);
}

function queueRemoval(spec: Spec): void {
  spec.world.touch(spec.asc);
  whenUnlocked(spec.asc, () => moveSpec(spec, 'unlocked'));
}

/** An activation that is in mid-step ends after that step, and keeps its spec until then. */
function endActivations(spec: Spec): void {
  for (const activation of [...spec.activations]) requestEnd(activation, 'removed');
  removeIfIdle(spec);
}

function uninstall(spec: Spec): void {
  const { asc, rules } = spec;
  underLock(asc, () => {
    unregisterTriggers(spec);
    if (rules.onRemove) spec.contain(() => rules.onRemove!(spec.context()), undefined);
    asc.specs = without(asc.specs.slice(), spec);
    discard(spec);
    spec.instance?.retire();
    spec.announce('ability.removed');
  });
  dismantleIfEmpty(asc);
}

/** Sends an event to a spec's lifecycle chart. */
export const moveSpec = runLifecycle<Spec>({ install, discard, queueRemoval, endActivations, uninstall });

/** Removes a spec as soon as the list lock allows. A pending grant is just dropped. */
export const removeSpec = (spec: Spec): void => moveSpec(spec, 'remove');

/** Lets a spec go that only waited for its activations to end. A client leaves a last run's removal to the server. */
function removeIfIdle(spec: Spec): void {
  const { state, unfinished } = spec;
  if (unfinished === 0 && (state.leaving || (state.removeOnEnd && spec.world.side.decidesSpecs)))
    moveSpec(spec, 'idle');
}

/** Makes a spec's present run its last, or takes that back. It does nothing to one that is being removed anyway. */
export function setRemoveOnEnd(spec: Spec, removeOnEnd: boolean): void {
  if (spec.state.pendingRemoval || spec.state.removeOnEnd === removeOnEnd) return;
  moveSpec(spec, removeOnEnd ? 'removeOnEnd' : 'keep');
  spec.world.touch(spec.asc);
}

/** Removes an idle spec now, and an active one when it ends. */
export function removeSpecOnEnd(spec: Spec): void {
  if (spec.unfinished === 0) return removeSpec(spec);
  setRemoveOnEnd(spec, true);
  spec.announce('spec.changed');
}

/** An activation is through its last step. */
export function afterEnd({ spec, instance, outcome }: Activation): void {
  if (instance && instance !== spec.instance) instance.retire(outcome);
  spec.unfinished--;
  removeIfIdle(spec);
  const successor = instance?.successor;
  if (!successor || instance.activation) return;
  instance.successor = undefined;
  queueBody(successor);
}
