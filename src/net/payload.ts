import type { GameplayEvent } from '../api/ability-types.js';
import type { Spec } from '../asc/state/spec.js';
import { json } from '../validation/json.js';
import type { WirePayload } from './messages.js';

/** An event as the last part of a request or a notice. One that is not JSON is reported, and goes without its `data`. */
export function packPayload(spec: Spec, event: GameplayEvent | undefined): [] | [WirePayload] {
  if (!event) return [];
  const { data, instigator, target, ...rest } = event;
  const safe = spec.contain(() => (data === undefined ? undefined : json(data, spec.label, 'payload.data')), undefined);
  return [{ ...(rest as WirePayload), instigator: instigator?.id, target: target?.id, data: safe }];
}
