import type { AnyEventObject } from 'xstate';
import type { AbilityDefinition } from '../api/definition-types.js';
import type { World } from '../api/world-types.js';
import type { TagName } from '../validation/register.js';
import type { Recording } from '../world/replay/replay-types.js';
import type { JoinOptions } from './network/join-client.js';
import type { NetworkCoverage } from './network/network-coverage.js';

/** The argument of `explore`. */
export interface ExploreOptions {
  /** Builds a new world with the game's ASCs, abilities and listeners. It is called many times, and must build the same. */
  readonly create: () => World;
  /** Runs at the start and after every step. It fails by throwing or by returning false, and must change nothing. */
  readonly invariant?: (world: World) => unknown;
  /** The game's own moves, by name. Each can be made in every state. */
  readonly moves?: Readonly<Record<string, (world: World) => unknown>>;
  /** Events for charts, as JSON with their payloads. Without one of its type, an event is sent bare. */
  readonly events?: readonly AnyEventObject[];
  /** Return true to leave out a move, which is given as the line that a failure would print. */
  readonly skip?: (step: string) => boolean;
  /** Loose tags, blocks and cues that abilities are meant to leave behind. Each covers the tags under it. */
  readonly lasting?: readonly TagName[];
  /** Abilities whose charts are meant to run until something else ends them. */
  readonly endless?: readonly AbilityDefinition[];
  /** The game's input buffer, in milliseconds. With it, a button is also pressed while its ability is refused. Default: none. */
  readonly buffer?: number;
  /** If nothing is found alone, also plays the moves on a predicting client of the world, with late messages. Default false. */
  readonly network?: boolean | JoinOptions;
  /** The longest path of any phase, in steps. Default 12. */
  readonly maxDepth?: number;
  /** The budget: the search of every order gives up beyond this many states, and the other phases grow with it. Default 1000. */
  readonly maxStates?: number;
}

/** What went wrong, and the way there. */
export interface ExploreFailure {
  readonly kind: 'invariant' | 'error' | 'leak' | 'stuck' | 'desync' | 'misprediction';
  /** The fault, followed by the steps as code to paste into a test. */
  readonly message: string;
  /** One line of code for each step, on a `world` from `create()`. */
  readonly steps: readonly string[];
  /** What was thrown, if anything. */
  readonly error?: unknown;
  /** The steps, for `replay` and the inspector. Undefined where `record` would refuse the world or a step. With a client, it is the server's. */
  readonly recording?: Recording | undefined;
}

/** How far a search got. */
export interface Coverage {
  /** How many different states of the world the search of every order saw. */
  readonly states: number;
  /** How many moves it tried, in all phases together. */
  readonly moves: number;
  /** Whether it tried every move in every state, from timer to timer and with the world's own rolls. A limit makes it false, and so does any failure but a stuck chart. */
  readonly complete: boolean;
  /** The limit that cut it short, if one did. */
  readonly limit: 'maxDepth' | 'maxStates' | undefined;
  /** What the other phases did. They take samples, so they never make a search `complete`. */
  readonly phases: {
    /** Each granted ability alone. `cutShort` has the ids of those with states left when a limit was reached. */
    readonly alone: { readonly moves: number; readonly cutShort: readonly string[] };
    /** An ability's own moves, made between two timers. */
    readonly timing: { readonly moves: number };
    /** One ability, or a move of the game's, cutting into another: how many such pairs there are, and how many had a move tried. */
    readonly pairs: { readonly moves: number; readonly tried: number; readonly total: number };
    /** `moves` includes those that follow up what the walks came across. */
    readonly walks: { readonly moves: number; readonly count: number };
    /** Attempts to leave the states of charts that had not been seen to lead to an end. */
    readonly exits: { readonly moves: number };
  };
  /** How many moves that drew random numbers were made with other rolls than the world's own. */
  readonly rerolls: number;
  /** How many moves were tried on a fork of a world, which saves a replay from `create`. */
  readonly forks: number;
  /** What was tried over the network, which no other figure counts. It is absent if nothing was. */
  readonly network?: NetworkCoverage;
  /** The ids of the granted abilities that never started. */
  readonly neverActivated: readonly string[];
  /** The states of abilities' charts that were never entered, as paths such as `casting.windUp`. */
  readonly unreached: readonly { readonly ability: string; readonly state: string }[];
  /** Where an ability can get to and then never end by itself. */
  readonly stuck: readonly { readonly ability: string; readonly state: string }[];
}

/** A result of `explore`. */
export interface Exploration {
  /** Whether no fault was found. `coverage.complete` says whether one could still lie beyond the limits. */
  readonly ok: boolean;
  readonly failure: ExploreFailure | undefined;
  readonly coverage: Coverage;
  /** What the worlds warned of, each once: an ability that finished without a commit, say. They do not affect `ok`. */
  readonly warnings: readonly string[];
}
