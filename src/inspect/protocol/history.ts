import type { Range, Tone } from './common.js';

export const topics = [
  'ability',
  'state',
  'task',
  'effect',
  'attribute',
  'tag',
  'cue',
  'input',
  'net',
  'world',
] as const;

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
  /** Only what was refused, cancelled, rejected or thrown. */
  readonly problemsOnly?: boolean | undefined;
}

/** A bar, or without `to` a mark. */
export interface TimelineItem {
  /** The same in every frame. */
  readonly id: string;
  readonly topic: Topic;
  readonly name: string;
  readonly from: number;
  /** Whether it was running already at `from`, when it was first seen. */
  readonly earlier?: boolean;
  readonly to?: number;
  readonly tone: Tone;
  readonly outcome: string;
  readonly why?: string | undefined;
  /** How many like marks it stands for, of which it is the latest. */
  readonly count?: number;
}

export interface Lane {
  readonly asc: string;
  readonly items: readonly TimelineItem[];
  readonly destroyed: boolean;
  /** If there was too much to send, what ended up to this time is left out. */
  readonly crowdedUntil?: number | undefined;
}

export interface TimelineView {
  readonly end: number;
  /** Where the history begins. */
  readonly since: number;
  readonly redefines: readonly TimelineItem[];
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

export const MAX_LOG_LINES = 200;
