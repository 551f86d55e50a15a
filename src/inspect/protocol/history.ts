import type { Range, Tone } from './common.js';

export const topics = ['ability', 'state', 'task', 'effect', 'attribute', 'tag', 'cue', 'input', 'net'] as const;

export type Topic = (typeof topics)[number];

export interface TimelineQuery extends Range {
  readonly span: number;
  /** Default: now. */
  readonly end?: number | undefined;
}

export interface LogQuery {
  readonly text: string;
  readonly hidden: readonly Topic[];
  readonly selectedOnly: boolean;
}

/** A bar, or without `to` a mark. */
export interface TimelineItem {
  readonly topic: Topic;
  readonly name: string;
  readonly from: number;
  readonly to?: number;
  readonly tone: Tone;
  readonly outcome: string;
}

export interface Lane {
  readonly asc: string;
  readonly items: readonly TimelineItem[];
}

export interface TimelineView {
  readonly end: number;
  /** Drawn in full, above the rest. */
  readonly pinned: readonly Lane[];
  readonly lanes: readonly Lane[];
  readonly from: number;
  readonly total: number;
}

export interface LogLine {
  readonly serial: number;
  readonly at: number;
  readonly asc: string;
  readonly topic: Topic;
  readonly text: string;
  readonly tone: Tone;
}
