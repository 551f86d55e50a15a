import { isUnder, type Tag } from '../../tags/tag-table.js';
import type { Activation } from '../state/activation.js';
import { blocksOn } from '../state/blocks.js';

/** Whether a running ability's tag requirements pass now. The tags and blocks that it holds itself do not count against it. */
export function meetsTagRequirements(activation: Activation): boolean {
  const { asc, spec, ownedTags, blocks, blocksHeld } = activation;
  const { tags, activationBlockedTags, activationRequiredTags } = spec.tags;
  const held = [...(asc.holds ?? [])].flatMap((hold) => (hold.activation === activation ? hold.tags : []));
  const ownCount = (tag: Tag): number => [...ownedTags, ...held].filter((own) => isUnder(own, tag)).length;
  const ownBlocks = (tag: Tag): number => Number(blocksHeld && blocks.includes(tag));
  return (
    activationRequiredTags.every((tag) => asc.tags.count(tag) > 0) &&
    activationBlockedTags.every((tag) => asc.tags.count(tag) <= ownCount(tag)) &&
    blocksOn(asc, tags).every((tag) => asc.blocks!.get(tag)! <= ownBlocks(tag))
  );
}
