import type { Asc } from '../../api/asc-types.js';
import type { Targeter, TargeterConfig, TargeterFactory, Targeting } from '../../api/targeting-types.js';
import { callable, flag, isObject, ownerName, rule, shape, text, type Check } from '../../validation/checks.js';
import type { Definition } from '../../validation/definition.js';
import { json } from '../../validation/json.js';

/** The argument of `defineTargeter` for a variant of another targeter, with that one's parameters and any hook left out. */
interface VariantConfig<Params, State> extends Partial<TargeterConfig<Params, State>> {
  readonly id: string;
  readonly extends: TargeterFactory<Params>;
  /** Narrows a built-in targeter's filter, when it aims and when it validates. It must change nothing. */
  readonly accepts?: (target: Asc, targeting: Targeting<Params, State>) => boolean;
}

export type TargeterRules = TargeterConfig<never, unknown> &
  Pick<VariantConfig<never, unknown>, 'accepts'> &
  Definition & {
    readonly params: Check;
    /** The id of the built-in targeter that it is, or extends. A server finds that one's `validate` by this. */
    readonly builtIn?: string;
    /** Whether it is a variant that makes its own data, and so need not take the nearest targets or the first body in line. */
    readonly choosesFreely?: boolean;
  };

const infallible = new WeakSet<object>();

/** Marks a `produce` that gives data whatever the aim, so that a server knows that a confirm is always followed by some. */
export function alwaysProducing<Produce extends object>(produce: Produce): Produce {
  infallible.add(produce);
  return produce;
}

export const alwaysProduces = ({ produce }: TargeterRules): boolean => infallible.has(produce);

/** What a targeter's hooks are given: the public `Targeting`, and what the built-in targeters need besides. */
export interface TargetingRun extends Targeting<never, never> {
  readonly rules: TargeterRules;
  /** On a server, whether the aiming client is sent an ASC. */
  clientSees(asc: Asc): boolean;
}

export const targeter: Check<Targeter> = /* @__PURE__ */ rule(
  'a call of a targeter, such as radius({ radius: 5 })',
  (value) => isObject(value) && typeof value['targeter'] === 'string',
);

export const targeterFactory: Check = /* @__PURE__ */ rule(
  'a targeter itself, such as radius',
  (value: unknown) => typeof value === 'function' && 'definition' in value,
);

/** Only a built-in targeter, and a variant of one, has `params`, which checks its parameters when it is called. */
export function createTargeter<Params, State = undefined>(
  config: TargeterConfig<Params, State>,
  params: Check = json,
): TargeterFactory<Params> {
  const definition = {
    ...(params !== json && { builtIn: config.id }),
    ...config,
    params,
    kind: 'targeter',
    mentionedTags: [],
    parts: [],
  };
  const owner = `Targeter "${config.id}"`;
  // `definition` is not enumerable, so the value's JSON holds only the targeter's id and its parameters.
  const make = (given: unknown = {}): Targeter =>
    Object.defineProperty(
      { targeter: config.id, params: json(params(given, owner, 'params'), owner, 'params') },
      'definition',
      { value: definition },
    );
  return Object.assign(make, { definition });
}

/**
 * Defines a way of aiming. List it in a world's `definitions` if a save may catch it at work.
 *
 * @example
 * const wounded = defineTargeter({
 *   id: 'wounded',
 *   extends: radius,
 *   accepts: (target) => target.getAttribute('health') < 50,
 * });
 * const targeter = wounded({ radius: 8, maxTargets: 1 });
 */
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
  const variant = shape<VariantConfig<Params, State>>(
    { ...fields, extends: targeterFactory, accepts: callable },
    'extends',
  );
  const { extends: other, ...own } = variant(config, owner, '');
  const base = (other as unknown as { definition: TargeterRules }).definition;
  const [first, second] = [base.accepts, own.accepts as TargeterRules['accepts']];
  const accepts: TargeterRules['accepts'] =
    first && second ? (target, targeting) => first(target, targeting) && second(target, targeting) : (first ?? second);
  const choosesFreely = base.choosesFreely || !!(own.produce ?? own.start ?? own.update);
  return createTargeter({ ...base, ...own, accepts, choosesFreely } as TargeterConfig<Params, State>, base.params);
}
