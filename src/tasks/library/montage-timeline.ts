import { tagName } from '../../tags/tag-table.js';
import {
  fail,
  finite,
  listOf,
  nonNegative,
  positive,
  recordOf,
  shape,
  text,
  type Check,
} from '../../validation/checks.js';
import { json, type Json } from '../../validation/json.js';
import type { TagName } from '../../validation/register.js';

/** An animation's timeline, as JSON. Times are milliseconds on that timeline, which a rate of 2 plays twice as fast. */
export interface Montage {
  /** The name by which the engine knows the animation. */
  readonly id: string;
  readonly length: number;
  /** Default 1. */
  readonly rate?: number;
  /** How long before its end it begins to blend out. Default 0. */
  readonly blendOut?: number;
  /** Stretches that can be played alone. `end` defaults to the montage's. */
  readonly sections?: Readonly<Record<string, { readonly start: number; readonly end?: number }>>;
  /** Gameplay events for the ASC that plays it. One on the border of two sections belongs to the later. */
  readonly notifies?: readonly Notify[];
}

interface Notify {
  readonly at: number;
  readonly tag: TagName;
  readonly magnitude?: number;
  readonly data?: Json;
}

/** What happens on a timeline. */
export type Mark = Notify | { readonly at: number; readonly outcome: 'blendOut' | 'completed' };

const montageShape = /* @__PURE__ */ shape<Montage>(
  {
    id: text,
    length: positive,
    rate: positive,
    blendOut: nonNegative,
    sections: /* @__PURE__ */ recordOf(/* @__PURE__ */ shape({ start: nonNegative, end: positive }, 'start')),
    notifies: /* @__PURE__ */ listOf(
      /* @__PURE__ */ shape({ at: nonNegative, tag: tagName, magnitude: finite, data: json }, 'at', 'tag'),
    ),
  },
  'id',
  'length',
);

export const montage: Check<Montage> = (value, owner, path) => {
  const checked = montageShape(value, owner, path);
  const { length, blendOut = 0, sections = {}, notifies = [] } = checked;
  const within = (field: string, time: number): void => {
    if (time > length)
      fail(owner, `${path}.${field} is ${time}, which is more than the montage's length of ${length}.`);
  };
  within('blendOut', blendOut);
  notifies.forEach(({ at }, index) => within(`notifies[${index}].at`, at));
  for (const [name, { start, end = length }] of Object.entries(sections)) {
    within(`sections.${name}.end`, end);
    if (start >= end) fail(owner, `${path}.sections.${name}.start must be before its end at ${end}, not ${start}.`);
  }
  return checked;
};

/** Where a section, or the whole montage, starts, and what happens from there in order. */
export function timelineOf(
  { length, blendOut = 0, sections, notifies = [] }: Montage,
  section: string | undefined,
): { start: number; marks: Mark[] } {
  const { start, end = length } = section === undefined ? { start: 0 } : sections![section]!;
  const marks: Mark[] = notifies.filter(({ at }) => at >= start && (at < end || end === length));
  marks.push({ at: Math.max(start, end - blendOut), outcome: 'blendOut' }, { at: end, outcome: 'completed' });
  return { start, marks: marks.sort((a, b) => a.at - b.at) };
}
