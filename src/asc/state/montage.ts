import type { MontageInfo, MontageOutcome } from '../../api/asc-events.js';
import type { Activation } from './activation.js';
import type { AscState } from './asc-state.js';

/** The one montage that an ASC is playing. */
export interface PlayingMontage {
  readonly id: number;
  readonly info: MontageInfo;
  /** The prediction key that it began under, or 0. */
  key: number;
  /** The activation that began it. A client that runs its twin plays the montage itself. */
  readonly by?: Activation | undefined;
  /** Tells its task that something else has stopped it. */
  onInterrupted: (() => void) | undefined;
}

/** Starts a montage, and interrupts the one that was playing. */
export function startMontage(asc: AscState, info: MontageInfo, onInterrupted?: () => void): PlayingMontage {
  const { world, montage: before } = asc;
  const montage = (asc.montage = { id: world.nextId(), info, key: world.key, by: world.running, onInterrupted });
  world.touch(asc);
  if (before) asc.lastMontageOutcome = 'interrupted';
  if (before) asc.events.post({ type: 'montage.stopped', ...before.info, outcome: 'interrupted' });
  asc.events.emit({ type: 'montage.started', ...info });
  before?.onInterrupted?.();
  return montage;
}

/** Does nothing unless that montage is the one playing. */
export function stopMontage(asc: AscState, montage: PlayingMontage | undefined, outcome: MontageOutcome): void {
  if (!montage || asc.montage !== montage) return;
  asc.montage = undefined;
  asc.lastMontageOutcome = outcome;
  asc.world.touch(asc);
  asc.events.emit({ type: 'montage.stopped', ...montage.info, outcome });
  if (outcome === 'interrupted') montage.onInterrupted?.();
}
