import type { Register } from '../validation/register.js';

/** A point or a direction. Without `z` it lies in the plane, where `z` counts as 0. */
export type Vector = { readonly x: number; readonly y: number; readonly z?: number };

/** One result of aiming. A game declares its own kinds as `target` in `Register`. They are JSON, and name ASCs with `ids` or `id`. */
export type Target =
  | { readonly kind: 'actors'; readonly ids: readonly string[] }
  | { readonly kind: 'hit'; readonly id?: string; readonly point: Vector; readonly normal: Vector }
  | { readonly kind: 'location'; readonly from: Vector; readonly to: Vector }
  | (Register extends { target: infer Own extends { readonly kind: string } } ? Own : never);

/** What a targeter produces. It is JSON, and an empty list is valid. */
export type TargetData = readonly Target[];

/** What to draw as a reticle while an ability aims. */
export interface TargetPreview {
  /** Where it is aimed. */
  readonly place: Vector;
  /** The ids of the ASCs that a confirm would hit now. */
  readonly targets: readonly string[];
  /** Whether a confirm would produce data now. */
  readonly valid: boolean;
}

/**
 * The ids of the ASCs that target data names, in order and each once.
 *
 * @example
 * targetIds([{ kind: 'actors', ids: ['orc', 'troll'] }]); // ['orc', 'troll']
 */
export function targetIds(data: TargetData): string[] {
  const ids = new Set<string>();
  for (const target of data as readonly { ids?: unknown; id?: unknown }[]) {
    for (const id of Array.isArray(target.ids) ? target.ids : [target.id]) if (typeof id === 'string') ids.add(id);
  }
  return [...ids];
}

/**
 * The first point that target data names: a hit's `point` or a location's `to`.
 *
 * @example
 * targetPoint([{ kind: 'location', from: { x: 0, y: 0 }, to: { x: 4, y: 3 } }]); // { x: 4, y: 3 }
 */
export function targetPoint(data: TargetData): Vector | undefined {
  return (data as readonly { point?: Vector; to?: Vector }[]).map(({ point, to }) => point ?? to).find(Boolean);
}
