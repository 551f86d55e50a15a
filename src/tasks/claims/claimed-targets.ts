import type { Target, TargetData } from '../../api/target-data.js';
import { targetData } from '../../asc/state/event-payload.js';
import { isObject } from '../../validation/checks.js';

const isId = (value: unknown): boolean => typeof value === 'string';
const isVector = (value: unknown): boolean =>
  isObject(value) && [value['x'], value['y'], 'z' in value ? value['z'] : 0].every(Number.isFinite);

function keepsItsShape({ kind, ids, id, point, normal, from, to }: Readonly<Record<string, unknown>>): boolean {
  if (kind === 'actors') return Array.isArray(ids) && ids.every(isId);
  if (kind === 'hit') return (id === undefined || isId(id)) && isVector(point) && isVector(normal);
  return kind !== 'location' || (isVector(from) && isVector(to));
}

/** A client's target data, or undefined if it is not what its type promises. That is a refusal, and no error of the game's. */
export function claimedTargets(claimed: unknown): TargetData | undefined {
  try {
    const data = targetData(claimed, '', '');
    return data.every(keepsItsShape) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** Takes ids out of `actors` entries, and drops the hits on them. */
export function withoutTargets(data: TargetData, isGone: (id: string) => boolean): TargetData {
  return data.flatMap((target): Target | Target[] => {
    const { kind, ids, id } = target as { kind: string; ids: readonly string[]; id?: string };
    if (kind === 'actors') return { ...target, kind, ids: ids.filter((each) => !isGone(each)) };
    return kind === 'hit' && id !== undefined && isGone(id) ? [] : target;
  });
}
