/** What `explore` tried over the network. Each sequence and each walk is a new game, which is then brought to rest. */
export interface NetworkCoverage {
  /** The ids of the ASCs that the client controlled. */
  readonly controls: readonly string[];
  /** How many of its abilities were cast alone, to see whether they can be predicted. */
  readonly castAlone: number;
  /** Every sequence of up to this many moves was tried under every order of delivery that fits in `maxDepth`. */
  readonly everyOrderUpTo: number;
  /** How many sequences were tried in that way, those of an unfinished length included. */
  readonly sequences: number;
  /** How many seeded walks followed. */
  readonly walks: number;
  /** Whether no sequence was left untried. */
  readonly complete: boolean;
}
