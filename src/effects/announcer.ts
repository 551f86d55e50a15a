import type { TagCount } from '../tags/tag-counts.js';
import type { Tag } from '../tags/tag-table.js';
import type { TagName } from '../validation/register.js';
import { runAfterChange } from './attributes/attribute-hooks.js';
import type { Attribute } from './attributes/attribute.js';
import type { EffectHost } from './effect-host.js';
import { contextOf } from './hits/effect-context.js';

/**
 * Changes of tags and attributes are written first and announced afterwards, so that no listener sees half of one.
 * A value that is back where listeners last saw it is not announced.
 */
export class Announcer {
  /** While above 0, `flush` waits. */
  holds = 0;
  private readonly subjects: (Attribute | TagCount | undefined)[] = [];
  private readonly hosts: (EffectHost | undefined)[] = [];
  private next = 0;
  private length = 0;

  note(host: EffectHost, subject: Attribute | TagCount): void {
    this.hosts[this.length] = host;
    this.subjects[this.length++] = subject;
  }

  flush(): void {
    while (this.next < this.length && this.holds === 0) {
      const at = this.next++;
      const host = this.hosts[at]!;
      const subject = this.subjects[at]!;
      this.hosts[at] = this.subjects[at] = undefined;
      if (this.next === this.length) this.next = this.length = 0;
      if ('total' in subject) announceTag(host, subject);
      else announceAttribute(host, subject);
    }
  }

  /** Runs `write`, and announces all that it changed as one step. */
  together(write: () => void): void {
    this.holds++;
    try {
      write();
    } finally {
      this.holds--;
      this.flush();
    }
  }
}

function announceTag(host: EffectHost, entry: TagCount): void {
  const { announced: before, total, flipped } = entry;
  entry.announced = total;
  entry.flipped = false;
  if (total !== before && host.events.hears('tag.changed'))
    host.events.post({ type: 'tag.changed', tag: entry.tag.name as TagName, count: total, previous: before });
  if (total !== before || flipped) host.world.hooks.tagChanged(host, entry, before, flipped);
  host.events.deliver();
}

function announceAttribute(host: EffectHost, attribute: Attribute): void {
  const { announced: from, current: to, cause } = attribute;
  attribute.cause = undefined;
  if (from === to) return;
  attribute.announced = to;
  if (host.events.hears('attribute.changed')) {
    host.events.post({
      type: 'attribute.changed',
      attribute: attribute.name,
      from,
      to,
      source: cause?.source?.api,
      effect: cause?.rules,
      ...contextOf(host.world, cause),
    });
  }
  if (attribute.rules.afterChange) runAfterChange(attribute, from, to, cause);
  host.events.deliver();
}

/** Changes a tag's count without announcing it yet. */
export function countTag(host: EffectHost, tag: Tag, delta: number): void {
  for (let entry: TagCount | undefined = host.tags.add(tag, delta); entry; entry = entry.parent) {
    host.world.announcer.note(host, entry);
  }
  host.world.touch(host);
}

export function countTags(host: EffectHost, tags: readonly Tag[], delta: number): void {
  for (let i = 0; i < tags.length; i++) countTag(host, tags[i]!, delta);
}
