// What passes between a viewer and the world that it shows. All of it is JSON, and times are milliseconds.
// The viewer asks and the world answers, so nothing is built, sent or queued for a viewer that has stopped asking.
import type { AscControl, AscView } from './asc.js';
import type { ChartView } from './chart.js';
import type { Range } from './common.js';
import type { TimelineQuery, LogQuery, TimelineView, LogLine } from './history.js';
import type { HostView } from './host.js';
import type { RecordingControl, RecordingView } from './recording.js';
import type { StageControl, StageView } from './stage.js';

/** An ASC, one of its specs, or an actor under that spec by its session id. A connection goes before them. */
export interface Selection {
  readonly asc?: string | undefined;
  readonly spec?: number | undefined;
  readonly actor?: string | undefined;
  readonly connection?: number | undefined;
}

export const sameSelection = (a: Selection, b: Selection): boolean =>
  a.asc === b.asc && a.spec === b.spec && a.actor === b.actor && a.connection === b.connection;

export interface Query {
  /** Which of the match's worlds. Default 0. */
  readonly world?: number | undefined;
  readonly selection: Selection;
  /** Whether a selected ASC stands for the ability that it activated last. */
  readonly follow: boolean;
  /** The name of the lifecycle to draw in place of the selected actor's own chart. */
  readonly lifecycle?: string | undefined;
  /** Keeps the tree and the timeline to ASCs whose ids contain it. */
  readonly search: string;
  readonly tree: Range;
  /** The chart that the viewer has already. */
  readonly chartId?: number | undefined;
  readonly timeline?: TimelineQuery | undefined;
  readonly log?: LogQuery | undefined;
  /** Whether the stage is in sight. */
  readonly stage?: boolean | undefined;
}

export type Control =
  | AscControl
  | { readonly type: 'pause' | 'resume' | 'step' }
  | RecordingControl
  | StageControl
  | { readonly type: 'command'; readonly card: string; readonly label: string; readonly value?: number | undefined };

export interface Request {
  readonly query: Query;
  readonly controls: readonly Control[];
}

export interface TreeRow {
  readonly selection: Selection;
  readonly kind: 'asc' | 'ability' | 'task' | 'connection';
  readonly depth: number;
  readonly name: string;
  readonly status: string;
  readonly active: boolean;
}

export interface TreeView {
  readonly rows: readonly TreeRow[];
  readonly from: number;
  readonly total: number;
  /** The index of the selected row, or -1. */
  readonly selected: number;
  /** The search that it answers, and the best result of that. */
  readonly search: string;
  readonly found: Selection | undefined;
  /** Where each key leads from the selected row. */
  readonly keys: Readonly<Record<string, Selection | undefined>>;
}

/** Of the world that is shown, which may be a replay's. */
export interface WorldViews {
  readonly now: number;
  readonly ascs: number;
  /** Whether the world has been destroyed. */
  readonly destroyed: boolean;
  /** What is left of the query's selection. Its ASC may not exist at this moment. */
  readonly selection: Selection;
  readonly tree: TreeView;
  readonly chart: ChartView | undefined;
  readonly asc: AscView | undefined;
  readonly hasBodies: boolean;
  readonly stage: StageView | undefined;
  readonly timeline: TimelineView | undefined;
  /** Newest first. */
  readonly log: readonly LogLine[] | undefined;
  /** The log knows nothing of the time before this. */
  readonly logSince: number;
}

export interface Frame extends WorldViews, RecordingView {
  /** The names of the match's worlds. */
  readonly worlds: readonly string[];
  readonly controls: boolean;
  readonly paused: boolean;
  readonly host: HostView | undefined;
  /** Why a control failed. */
  readonly problem: string | undefined;
}

/** How a viewer reaches its world. It rejects when the world is out of reach. */
export type Source = (request: Request) => Promise<Frame>;

export type Theme = 'auto' | 'light' | 'dark';
