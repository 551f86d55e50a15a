import type { ActivationRefusal } from '../../api/ability-types.js';

/** A check that failed. */
export interface Refusal {
  readonly reason: ActivationRefusal;
  readonly tags: readonly string[];
}
