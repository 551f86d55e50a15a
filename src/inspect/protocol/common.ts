/** The rows of a long list that are on the screen. */
export interface Range {
  readonly from: number;
  readonly count: number;
}

export type Tone = 'plain' | 'good' | 'bad';
