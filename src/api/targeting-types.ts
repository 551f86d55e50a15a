import type { TagRequirements } from '../tags/tag-query.js';
import type { Json } from '../validation/json.js';
import type { Ability } from './ability-types.js';
import type { Asc } from './asc-types.js';
import type { Spatial } from './spatial-types.js';
import type { TargetData, TargetPreview } from './target-data.js';
import type { World } from './world-types.js';

/** Which ASCs count as targets: those that pass the self rule, the relation and the tag requirements. */
export interface TargetFilter extends TagRequirements {
  /** Default `notSelf`. */
  readonly self?: 'notSelf' | 'any' | 'onlySelf';
  /** To the caster, by team. An ASC with no team is everyone else's enemy. Default: either. */
  readonly relation?: 'ally' | 'enemy';
  /** Takes exactly those that the rest would leave out, the self rule included. Default false. */
  readonly invert?: boolean;
}

/** One run of a targeter, as its hooks see it. */
export interface Targeting<Params = object, State = undefined> {
  readonly params: Params;
  readonly ability: Ability;
  readonly asc: Asc;
  readonly world: World;
  /** The geometry to aim in. It is the world's, except while a server with `rewind` judges a client's aim: then other bodies stand as that client saw them. */
  readonly spatial: Required<Spatial>;
  /** The targeter's own memory, undefined until it is set. It must be JSON to be saved. */
  state: State;
  /** The milliseconds since it started. */
  readonly elapsed: number;
  /** Confirms by itself, with this data or else with what `produce` gives. */
  confirm(data?: TargetData): void;
  /** Ends the task with `target.cancelled`, in every mode. */
  cancel(): void;
  /** In `validate`, names the reason that `target.refused` gives if the data is refused. The first call counts. Returns false. */
  refuse(reason: string): false;
}

/** The argument of `defineTargeter`. A throw from any hook cancels the ability. */
export interface TargeterConfig<Params = object, State = undefined> {
  readonly id: string;
  /** The data at this moment, or undefined while there is no valid target. */
  readonly produce: (targeting: Targeting<Params, State>) => TargetData | undefined;
  /** On a server, judges a client's data: true takes it, false refuses it, and other data replaces it. */
  readonly validate?: (targeting: Targeting<Params, State>, data: TargetData) => boolean | TargetData;
  readonly start?: (targeting: Targeting<Params, State>) => void;
  /** Runs at the end of every tick. */
  readonly update?: (targeting: Targeting<Params, State>, ms: number) => void;
  /** Runs exactly once after `start`. */
  readonly stop?: (targeting: Targeting<Params, State>) => void;
  /** What `asc.getTargetPreviews()` shows. It must change nothing. */
  readonly preview?: (targeting: Targeting<Params, State>) => TargetPreview | undefined;
  /** The client sends only its confirm, and the server makes the data. Default false. */
  readonly produceOnServer?: boolean;
}

/** A targeter with its parameters, for `waitTargetData`. */
export interface Targeter {
  /** The definition's id. */
  readonly targeter: string;
  readonly params: Json;
}

/** What `defineTargeter` returns: a function of the targeter's parameters, which must be JSON. */
export type TargeterFactory<Params> = (
  ...params: object extends Params ? [params?: Params] : [params: Params]
) => Targeter;
