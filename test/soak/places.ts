// Every place where the library calls a game's code, and the faults that the soak injects there.
import type {
  AbilityConfig,
  ActivationOptions,
  AdditionalCost,
  AttributeConfig,
  EffectConfig,
  Spatial,
  TargeterConfig,
  TaskConfig,
  WorldOptions,
} from 'xstate-abilities';

type Callback = (...args: never[]) => unknown;

/** The fields of a public type that may be a function, so that a new hook does not compile until it is listed. */
type Hooks<Config> = {
  [Key in keyof Config]-?: [Extract<Config[Key], Callback>] extends [never] ? never : Key;
}[keyof Config];

/** A place that returns a `number` is also made to return NaN and the infinities. */
type Gives = 'number' | 'other';

const groups = {
  ability: {
    activate: 'other',
    canActivate: 'other',
    shouldRespondToEvent: 'other',
    onGive: 'other',
    onRemove: 'other',
    onAvatarSet: 'other',
    onCommit: 'other',
    onInputPressed: 'other',
    onInputReleased: 'other',
    onEnd: 'other',
  } satisfies Record<Hooks<AbilityConfig>, Gives>,
  activation: { onEnded: 'other' } satisfies Record<Hooks<ActivationOptions>, Gives>,
  additionalCost: { check: 'other', pay: 'other' } satisfies Record<Hooks<AdditionalCost>, Gives>,
  price: {
    cost: 'number',
    costCanApply: 'other',
    cooldown: 'number',
    recharge: 'number',
    maxCharges: 'number',
    amount: 'number',
  },
  named: { value: 'number', shield: 'number' },
  chart: {
    context: 'other',
    entry: 'other',
    exit: 'other',
    action: 'other',
    params: 'other',
    assign: 'other',
    guard: 'other',
    input: 'number',
    delay: 'number',
    output: 'other',
    child: 'other',
    childCleanup: 'other',
  },
  task: {
    start: 'number',
    resume: 'other',
    stop: 'other',
    timer: 'other',
    tick: 'other',
    confirm: 'other',
    cancel: 'other',
  } satisfies Record<Hooks<TaskConfig>, Gives>,
  taskListener: { on: 'other', onInput: 'other' },
  targeter: {
    produce: 'number',
    validate: 'other',
    start: 'other',
    update: 'other',
    stop: 'other',
    preview: 'other',
    accepts: 'other',
  } satisfies Record<Hooks<TargeterConfig> | 'accepts', Gives>,
  attribute: {
    filter: 'other',
    beforeExecute: 'number',
    beforeBaseChange: 'number',
    beforeChange: 'number',
    afterChange: 'other',
    afterExecute: 'other',
  } satisfies Record<Hooks<AttributeConfig>, Gives>,
  effect: { duration: 'number', period: 'number', canApply: 'other' } satisfies Record<Hooks<EffectConfig>, Gives>,
  modifier: { instant: 'number', held: 'number', live: 'number', periodic: 'number', execution: 'number' },
  linkedEffect: { followOn: 'number', conditional: 'number', overflow: 'number', response: 'number', set: 'number' },
  spatial: {
    positionOf: 'number',
    radiusOf: 'number',
    aimOf: 'number',
    overlap: 'other',
    raycast: 'other',
    ground: 'number',
    move: 'other',
    spawn: 'other',
  } satisfies Record<Hooks<Spatial>, Gives>,
  world: { onError: 'other', onWarning: 'other', inspect: 'other' } satisfies Record<Hooks<WorldOptions>, Gives>,
  watcher: { listener: 'other', subscriber: 'other', actorListener: 'other', actorSubscriber: 'other', cue: 'other' },
} as const;

type Groups = typeof groups;
export type Place = { [Group in keyof Groups]: `${Group}.${keyof Groups[Group] & string}` }[keyof Groups];

export const places = Object.entries(groups).flatMap(([group, members]) =>
  Object.entries(members).map(([name, gives]) => ({ place: `${group}.${name}` as Place, gives })),
);

/** How the message of an injected throw begins. */
export const INJECTED = 'Injected at';

/** Decides, from the soak's dice, which calls of the game's code go wrong. */
export class Injector {
  /** How many faults there have been. */
  count = 0;
  /** How many of them were a number that is not finite. */
  badNumbers = 0;
  /** The places that may go wrong now. */
  private armed: ReadonlySet<Place> = new Set();
  private readonly hits = new Set<string>();

  constructor(private readonly below: (limit: number) => number) {}

  /** Arms each place with a chance of one in `odds`. One that has not gone wrong in every way yet has one in two. */
  arm(odds: number): void {
    const chosen = places.filter((entry) => this.below(this.missedAt(entry).length > 0 ? 2 : odds) === 0);
    this.armed = new Set(chosen.map(({ place }) => place));
  }

  /** Returns `value`, unless the place goes wrong. */
  at<T = undefined>(place: Place, value?: T): T {
    if (!this.armed.has(place) || this.below(2) === 0) return value as T;
    this.count++;
    if (typeof value === 'number' && this.below(2) === 0) {
      this.badNumbers++;
      this.hits.add(`a bad number from ${place}`);
      return [NaN, Infinity, -Infinity][this.below(3)] as T;
    }
    this.hits.add(`a throw from ${place}`);
    throw new Error(`${INJECTED} ${place}`);
  }

  /** A callback that does nothing but pass through `at`. */
  hook<T = undefined>(place: Place, value?: T): () => T {
    return () => this.at(place, value);
  }

  /** Runs `work` with no faults. */
  calmly<T>(work: () => T): T {
    const { armed } = this;
    this.armed = new Set();
    try {
      return work();
    } finally {
      this.armed = armed;
    }
  }

  /** The faults that have never been injected. */
  missed(): string[] {
    return places.flatMap((entry) => this.missedAt(entry));
  }

  private missedAt({ place, gives }: (typeof places)[number]): string[] {
    const faults = [`a throw from ${place}`, ...(gives === 'number' ? [`a bad number from ${place}`] : [])];
    return faults.filter((fault) => !this.hits.has(fault));
  }
}
