import type { InputId } from '../../api/ability-types.js';
import { inputId } from '../../effects/definition/effect-fields.js';
import type { Tag } from '../../tags/tag-table.js';
import type { Activation } from './activation.js';
import type { AscState } from './asc-state.js';

/** Changes a count, never below zero. Returns by how much it moved. */
function adjust<Key>(counts: Map<Key, number>, key: Key, delta: number): number {
  const before = counts.get(key) ?? 0;
  const after = Math.max(0, before + delta);
  if (after > 0) counts.set(key, after);
  else counts.delete(key);
  return after - before;
}

export function countBlocks(asc: AscState, tags: readonly Tag[], delta: number): void {
  for (const tag of tags) adjust((asc.blocks ??= new Map()), tag, delta);
  asc.world.touch(asc);
}

export function holdBlocks(activation: Activation, held: boolean): void {
  if (activation.blocksHeld === held) return;
  activation.blocksHeld = held;
  if (activation.blocks.length > 0) countBlocks(activation.asc, activation.blocks, held ? 1 : -1);
}

/** A direct unblock never takes away a block that an ability or an effect holds. */
export function blockDirectly(asc: AscState, tags: readonly Tag[], delta: number): void {
  for (const tag of tags) countBlocks(asc, [tag], adjust((asc.directBlocks ??= new Map()), tag, delta));
}

export function blockInput(asc: AscState, id: InputId, delta: number): void {
  adjust((asc.blockedInputs ??= new Map()), inputId(id, asc.label, 'inputId'), delta);
  asc.world.touch(asc);
}

/** The ASC's blocks that catch an ability with these tags. */
export function blocksOn({ blocks }: AscState, tags: readonly Tag[]): Tag[] {
  const found: Tag[] = [];
  for (const tag of tags) {
    for (let at: Tag | undefined = tag; at; at = at.parent) if (blocks?.has(at)) found.push(at);
  }
  return found;
}
