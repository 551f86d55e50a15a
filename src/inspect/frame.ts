// What passes between a viewer and the world that it shows. All of it is JSON, and times are milliseconds.
// The viewer asks and the world answers, so nothing is built, sent or queued for a viewer that has stopped asking.

export interface ChartState {
  readonly id: string;
  readonly name: string;
  readonly type: 'atomic' | 'compound' | 'parallel' | 'final' | 'history';
  readonly initial: string | undefined;
  readonly notes: readonly string[];
  readonly children: readonly ChartState[];
}

export interface ChartEdge {
  readonly id: number;
  readonly source: string;
  /** Absent for a transition that only runs actions. */
  readonly target: string | undefined;
  readonly event: string;
  readonly guard: string;
  readonly actions: readonly string[];
}

export interface Chart {
  readonly root: ChartState;
  readonly edges: readonly ChartEdge[];
}

/** An ASC, one of its specs, or an actor under that spec by its session id. A connection goes before them. */
export interface Selection {
  readonly asc?: string | undefined;
  readonly spec?: number | undefined;
  readonly actor?: string | undefined;
  readonly connection?: number | undefined;
}

/** The rows of a long list that are on the screen. */
export interface Range {
  readonly from: number;
  readonly count: number;
}

export const topics = ['ability', 'state', 'task', 'effect', 'attribute', 'tag', 'cue', 'input', 'net'] as const;
export type Topic = (typeof topics)[number];
export type Tone = 'plain' | 'good' | 'bad';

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

export interface Query {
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
}

export type Control =
  | { readonly type: 'activate' | 'cancel'; readonly asc: string; readonly spec: number }
  | { readonly type: 'confirmInput' | 'cancelInput'; readonly asc: string }
  | { readonly type: 'pause' | 'resume' | 'step' | 'record' | 'stopRecording' | 'closeRecording' }
  | { readonly type: 'openRecording'; readonly json: string }
  | { readonly type: 'seek'; readonly to: number }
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

export interface ChartView {
  readonly id: number;
  readonly chart: Chart | undefined;
  readonly path: readonly string[];
  readonly active: readonly string[];
  /** The edges of the last microstep, and of the whole of the latest run. */
  readonly last: readonly number[];
  readonly trail: readonly number[];
  readonly context: string;
  /** The lifecycles behind the selection, with their states, and the one that is drawn if it is one of them. */
  readonly lifecycles: readonly { readonly name: string; readonly state: string }[];
  readonly lifecycle: string | undefined;
}

export interface AbilityView {
  readonly spec: number;
  readonly name: string;
  readonly level: number;
  readonly active: number;
  readonly cooldown: { readonly remaining: number; readonly duration: number };
  readonly charges: { readonly count: number; readonly max: number };
  readonly refusals: readonly { readonly reason: string; readonly explanation: string }[];
}

export interface AttributeView {
  readonly name: string;
  readonly value: string;
  /** How full it is, from 0 to 1, if it has a maximum. */
  readonly share: number | undefined;
  readonly breakdown: readonly { readonly term: string; readonly from: string; readonly counted: boolean }[];
}

export interface EffectView {
  readonly handle: number;
  readonly name: string;
  readonly source: string | undefined;
  readonly stacks: number;
  /** Absent for an infinite effect. */
  readonly time: { readonly remaining: number; readonly duration: number } | undefined;
  readonly inhibited: boolean;
}

export interface AscView {
  readonly id: string;
  readonly awaitsConfirm: boolean;
  readonly abilities: readonly AbilityView[];
  readonly tags: readonly { readonly name: string; readonly count: number; readonly holders: readonly string[] }[];
  readonly attributes: readonly AttributeView[];
  readonly effects: readonly EffectView[];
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

export interface ReplayView {
  readonly startsAt: number;
  readonly endsAt: number;
  readonly divergence: string | undefined;
}

export interface Notice {
  readonly text: string;
  readonly tone: Tone;
}

/** A button or, with a `value`, a field for a number. Its label is unique in its card. */
export interface HostCommand {
  readonly label: string;
  readonly value?: number;
  readonly chosen?: boolean;
  readonly disabled?: boolean;
}

export interface HostCard<Command = HostCommand> {
  readonly id: string;
  /** Cards with the same name here stand together. */
  readonly column: string;
  readonly title: string;
  readonly status?: Notice | undefined;
  readonly text?: string;
  readonly facts: readonly { readonly name: string; readonly value: string }[];
  readonly commands: readonly Command[];
}

/** What the program that runs the world adds to the page. */
export interface HostView<Command = HostCommand> {
  readonly notices: readonly Notice[];
  readonly cards: readonly HostCard<Command>[];
}

export interface Frame {
  readonly now: number;
  readonly role: string;
  readonly ascs: number;
  readonly controls: boolean;
  readonly paused: boolean;
  readonly recording: boolean;
  readonly replay: ReplayView | undefined;
  /** The JSON of a recording, in the one frame that follows its end. */
  readonly recorded: string | undefined;
  readonly host: HostView | undefined;
  /** Why a control failed. */
  readonly problem: string | undefined;
  /** What is left of the query's selection. */
  readonly selection: Selection;
  readonly tree: { readonly rows: readonly TreeRow[]; readonly from: number; readonly total: number };
  readonly chart: ChartView | undefined;
  readonly asc: AscView | undefined;
  readonly timeline: TimelineView | undefined;
  /** Newest first. */
  readonly log: readonly LogLine[] | undefined;
}

/** How a viewer reaches its world. It rejects when the world is out of reach. */
export type Source = (request: Request) => Promise<Frame>;

export type Theme = 'auto' | 'light' | 'dark';
