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
