import type { Tag } from '../tags/tag-table.js';
import { countTag } from './announcer.js';
import type { EffectHost } from './effect-host.js';

export function addLooseTag(host: EffectHost, tag: Tag, count: number, replicate: boolean): void {
  if (host.destroyed) return;
  const loose = (host.looseTags ??= new Map()).get(tag) ?? { count: 0, replicated: 0 };
  host.looseTags.set(tag, loose);
  loose.count += count;
  if (replicate) loose.replicated += count;
  countTag(host, tag, count);
  host.world.announcer.flush();
}

/** Takes only from what `addLooseTag` gave, never from an effect or an ability. */
export function removeLooseTag(host: EffectHost, tag: Tag, count: number): void {
  const loose = host.looseTags?.get(tag);
  if (!loose || host.destroyed) return;
  const taken = Math.min(count, loose.count);
  loose.count -= taken;
  loose.replicated = Math.min(loose.replicated, loose.count);
  if (loose.count === 0) host.looseTags!.delete(tag);
  countTag(host, tag, -taken);
  host.world.announcer.flush();
}
