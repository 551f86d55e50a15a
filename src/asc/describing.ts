// What `describeAbility` and `describeEffect` share.
import { MissingInput } from '../effects/definition/magnitude.js';
import { fail, show } from '../validation/checks.js';
import { ascStateOf } from './asc-api.js';
import { withoutRolling } from './checks/own-magnitudes.js';
import type { AscState } from './state/asc-state.js';

/** Runs `describe` as one of the ASC's queries, so that a recording keeps nothing of what the game's magnitudes call. */
export function query<T>(asc: unknown, owner: string, describe: (asc: AscState) => T): T {
  const state = ascStateOf(asc) ?? fail(owner, `the first argument must be an ASC, not ${show(asc)}.`);
  return state.world.call(describe, state);
}

/** Works something out without a roll. It is undefined if it reads what is not there yet. Any other fault is thrown. */
export function ifKnown<T>({ world }: AscState, work: () => T): T | undefined {
  try {
    return withoutRolling(world, work);
  } catch (error) {
    if (error instanceof MissingInput) return undefined;
    throw error;
  }
}
