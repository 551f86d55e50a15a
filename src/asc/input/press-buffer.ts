// A buffered press waits for its ability. It is tried again whenever its ASC has changed, once the timers of that moment
// or the call in progress are through, and at the start of each tick, for checks that read the game's own state.
import type { ActivationRefusal } from '../../api/ability-types.js';
import { Timer } from '../../kernel/timer.js';
import { announceFailure } from '../activation/activate.js';
import { firstRefusal, refusal } from '../checks/activation-checks.js';
import { plainCall } from '../state/activation.js';
import { forgetBufferedPress, INPUT_BLOCKED, type AscState, type BufferedPress } from '../state/asc-state.js';
import type { AscWorld } from '../state/ports.js';
import { findSpec, type Spec } from '../state/spec.js';
import { pressSpecs, releaseSpecs } from './spec-input.js';

/** The refusals that waiting does not cure. */
const final: readonly ActivationRefusal[] = ['destroyed', 'pendingRemoval', 'noAvatar', 'network'];

/** What a press would do for a spec now. A running ability takes it only if it listens. */
function verdictOn(spec: Spec): 'taken' | 'waits' | 'refused' {
  if (spec.activations.length > 0) {
    const listens = spec.activations.some(
      ({ rules, tasks }) => rules.onInputPressed || tasks.some((task) => task.accepts('press')),
    );
    return listens ? 'taken' : 'waits';
  }
  try {
    const found = firstRefusal(spec, plainCall);
    return !found ? 'taken' : final.includes(found.reason) ? 'refused' : 'waits';
  } catch {
    // The press itself meets the same error, and reports it.
    return 'refused';
  }
}

/** Which specs get the press now, and which go on waiting for it. Once one takes it, it is spent. */
function sortOut(specs: readonly Spec[]): { now: Spec[]; later: Spec[] } {
  const verdicts = specs.map(verdictOn);
  return {
    now: specs.filter((_, at) => verdicts[at] !== 'waits'),
    later: verdicts.includes('taken') ? [] : specs.filter((_, at) => verdicts[at] === 'waits'),
  };
}

const markForRetry = (asc: AscState): void => void asc.world.pressesToRetry.add(asc);

/** Makes a press wait until `at`, in microseconds. Only a restore passes `order`. */
export function keepPress(
  asc: AscState,
  press: Pick<BufferedPress, 'specs' | 'byTag'>,
  at: number,
  order?: number,
): void {
  const { world } = asc;
  const expiry = new Timer(asc, markForRetry);
  forgetBufferedPress(asc);
  world.clock.schedule(expiry, at, order);
  world.touch(asc);
  world.bufferedPresses.add(asc);
  asc.bufferedPress = { specs: press.specs, byTag: press.byTag, expiry, lineage: world.cascade.lineage };
}

/** A newer buffered press has come, or a cancel. Tags that still wait for the next tick get their one try there. */
export function dropBufferedPress(asc: AscState, why: 'replaced' | 'cancelled'): void {
  const buffers = asc.inputTags?.buffers;
  if (buffers) for (const tag of buffers.keys()) buffers.set(tag, 0);
  if (asc.bufferedPress)
    for (const watcher of asc.world.watchers) watcher.pressDropped?.(asc, asc.bufferedPress.specs, why);
  forgetBufferedPress(asc);
}

/** Presses the specs that can take it, or else keeps the press for `ms`. */
export function pressOrKeep(asc: AscState, specs: readonly Spec[], ms: number, byTag: boolean): void {
  const { now, later } = sortOut(specs);
  for (const spec of specs) spec.inputPressed = true;
  asc.world.touch(asc);
  if (later.length > 0 && ms > 0 && !asc.destroyed)
    keepPress(asc, { specs: later.map(({ handle }) => handle), byTag }, asc.world.clock.after(ms));
  pressSpecs(asc, now);
}

/** Returns whether anything came of it. */
function retry(asc: AscState): boolean {
  const press = asc.bufferedPress!;
  const dropped = press.byTag && asc.tags.has(INPUT_BLOCKED);
  const { now, later } = sortOut(dropped ? [] : press.specs.flatMap((handle) => findSpec(asc, handle) ?? []));
  const expired = !press.expiry.scheduled;
  if (asc.bufferedPress !== press || (now.length === 0 && later.length > 0 && !expired)) return false;
  if (now.length + later.length === 0)
    for (const watcher of asc.world.watchers) watcher.pressDropped?.(asc, press.specs, dropped ? 'blocked' : 'removed');
  if (expired || later.length === 0) forgetBufferedPress(asc);
  else press.specs = later.map(({ handle }) => handle);
  // The button may have come up meanwhile, and an ability that waits for that must still hear it.
  const tapped = now.filter(({ inputPressed }) => !inputPressed);
  pressSpecs(asc, now);
  releaseSpecs(asc, tapped);
  for (const spec of expired ? later : [])
    announceFailure(asc, spec.rules, spec.handle, firstRefusal(spec, plainCall) ?? refusal('alreadyActive'), {
      via: 'buffer',
    });
  return true;
}

/** Tries the presses of the ASCs that have changed, oldest ASC first, until nothing more comes of it. */
export function retryPresses(world: AscWorld): void {
  const { pressesToRetry, cascade } = world;
  for (let acted = true; acted && pressesToRetry.size > 0;) {
    acted = false;
    for (const asc of [...pressesToRetry].sort((a, b) => a.serial - b.serial)) {
      if (!pressesToRetry.delete(asc)) continue;
      world.contain(() => void (cascade.under(asc.bufferedPress!.lineage, retry, asc) && (acted = true)), asc);
    }
  }
  // What is left was changed by a check, which is no reason to run the checks again.
  pressesToRetry.clear();
}
