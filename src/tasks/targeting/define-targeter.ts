import type { Ability } from '../../asc/ability-types.js';
import type { Asc } from '../../asc/asc-types.js';
import type { TargetData, TargetPreview } from '../../asc/target-data.js';
import { callable, flag, isObject, ownerName, rule, shape, text, type Check } from '../../validation/checks.js';
import type { Definition } from '../../validation/definition.js';
import { json, type Json } from '../../validation/json.js';
import type { World } from '../../world/world-types.js';

/** One run of a targeter, as its hooks see it. */
export interface Targeting<Params = object, State = undefined> {
  readonly params: Params;
  readonly ability: Ability;
  readonly asc: Asc;
  readonly world: World;
  /** The targeter's own memory, undefined until it is set. It must be JSON to be saved. */
  state: State;
  /** The milliseconds since it started. */
  readonly elapsed: number;
  /** Confirms by itself, with this data or else with what `produce` gives. */
  confirm(data?: TargetData): void;
  /** Ends the task with `target.cancelled`, in every mode. */
  cancel(): void;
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

/** The argument of `defineTargeter` for a variant of another targeter, with that one's parameters and any hook left out. */
interface VariantConfig<Params, State> extends Partial<TargeterConfig<Params, State>> {
  readonly id: string;
  readonly extends: TargeterFactory<Params>;
  /** Narrows a built-in targeter's filter, when it aims and when it validates. It must change nothing. */
  readonly accepts?: (target: Asc, targeting: Targeting<Params, State>) => boolean;
}

export type TargeterRules = TargeterConfig<never, unknown> &
  Pick<VariantConfig<never, unknown>, 'accepts'> &
  Definition & { readonly params: Check };

/** What the hooks are really given. */
export interface TargetingRun extends Targeting<never, never> {
  readonly rules: TargeterRules;
}

/** What `defineTargeter` returns: a function of the targeter's parameters, which must be JSON. */
export type TargeterFactory<Params> = (
  ...params: object extends Params ? [params?: Params] : [params: Params]
) => Targeter;

export const targeter: Check<Targeter> = /* @__PURE__ */ rule(
  'a call of a targeter, such as radius({ radius: 5 })',
  (value) => isObject(value) && typeof value['targeter'] === 'string',
);

const factory: Check = /* @__PURE__ */ rule(
  'a targeter itself, such as radius',
  (value: unknown) => typeof value === 'function' && 'definition' in value,
);

/** `params` checks a built-in targeter's parameters when it is called. */
export function createTargeter<Params, State = undefined>(
  config: TargeterConfig<Params, State>,
  params: Check = json,
): TargeterFactory<Params> {
  const definition = { ...config, params, kind: 'targeter', mentionedTags: [], parts: [] };
  const owner = `Targeter "${config.id}"`;
  // The definition rides along unseen, so the value is JSON that names it by id.
  const make = (given: unknown = {}): Targeter =>
    Object.defineProperty(
      { targeter: config.id, params: json(params(given, owner, 'params'), owner, 'params') },
      'definition',
      { value: definition },
    );
  return Object.assign(make, { definition });
}

/** Defines a way of aiming. List it in a world's `definitions` if a save may catch it at work. */
export function defineTargeter<Params = object, State = undefined>(
  config: TargeterConfig<Params, State> | VariantConfig<Params, State>,
): TargeterFactory<Params> {
  const owner = ownerName('Targeter', config);
  const fields = {
    id: text,
    produce: callable,
    validate: callable,
    start: callable,
    update: callable,
    stop: callable,
    preview: callable,
    produceOnServer: flag,
  };
  if (!('extends' in config))
    return createTargeter(shape<TargeterConfig<Params, State>>(fields, 'produce')(config, owner, ''));
  const variant = shape<VariantConfig<Params, State>>({ ...fields, extends: factory, accepts: callable }, 'extends');
  const { extends: other, ...own } = variant(config, owner, '');
  const base = (other as unknown as { definition: TargeterRules }).definition;
  const [first, second] = [base.accepts, own.accepts as TargeterRules['accepts']];
  const accepts: TargeterRules['accepts'] =
    first && second ? (target, targeting) => first(target, targeting) && second(target, targeting) : (first ?? second);
  return createTargeter({ ...base, ...own, accepts } as TargeterConfig<Params, State>, base.params);
}
