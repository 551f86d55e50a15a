import type { GameplayEvent } from '../api/ability-types.js';
import type { Spec } from '../asc/state/spec.js';
import { json, type Json } from '../validation/json.js';
import type { WirePayload } from './messages.js';

function pack({ instigator, target, ...rest }: GameplayEvent, data: Json | undefined): [WirePayload] {
  return [{ ...(rest as WirePayload), instigator: instigator?.id, target: target?.id, data }];
}

const dataOf = (spec: Spec, { data }: GameplayEvent): Json | undefined =>
  data === undefined ? undefined : json(data, spec.label, 'payload.data');

/** An event as the last part of a request or a notice. One that is not JSON is reported, and goes without its `data`. */
export function packPayload(spec: Spec, event: GameplayEvent | undefined): [] | [WirePayload] {
  return event
    ? pack(
        event,
        spec.contain(() => dataOf(spec, event), undefined),
      )
    : [];
}

/** What `packPayload` would give, with nothing reported. */
export function previewPayload(spec: Spec, event: GameplayEvent | undefined): [] | [WirePayload] {
  if (!event) return [];
  try {
    return pack(event, dataOf(spec, event));
  } catch {
    return pack(event, undefined);
  }
}
