import type { ActivationGroup } from '../../api/definition-types.js';
import type { Activation } from '../state/activation.js';
import type { AscState } from '../state/asc-state.js';

export function findGroupBlocker(asc: AscState, except?: Activation): Activation | undefined {
  for (const other of asc.activations) if (other.group === 'exclusiveBlocking' && other !== except) return other;
  return undefined;
}

export function isGroupBlocked(asc: AscState, group: ActivationGroup, except: Activation | undefined): boolean {
  return group !== 'independent' && findGroupBlocker(asc, except) !== undefined;
}
