import type { EffectInfo } from '../api/effect-types.js';
import { appended, nothing, without } from '../kernel/lists.js';
import { toMillis, whole, type Timer } from '../kernel/timer.js';
import type { Tag } from '../tags/tag-table.js';
import type { TagName } from '../validation/register.js';
import type { Application } from './application.js';
import type { Attribute } from './attributes/attribute.js';
import type { LastingCue } from './cues.js';
import type { EffectRules } from './definition/effect-rules.js';
import { stackKey } from './definition/stack-rules.js';
import type { EffectHost } from './effect-host.js';
import { recomputeLiveMagnitudes } from './held-modifiers.js';
import type { Shield } from './hits/shields.js';

/** A lasting effect on one ASC. */
export class ActiveEffect {
  readonly rules: EffectRules;
  /** The prediction key that it was last applied under, or 0. */
  key: number;
  stacks = 1;
  /** The full length of the current run, in microseconds. */
  duration = Infinity;
  /** The length that one application gives, to which the time restarts at expiry. */
  fullDuration = Infinity;
  expiry: Timer<ActiveEffect> | undefined = undefined;
  /** In milliseconds, or 0. Tick n is due at `periodStart + n × period`, so that rounding never adds up. */
  period = 0;
  periodStart = 0;
  periodsDone = 0;
  nextTick: Timer<ActiveEffect> | undefined = undefined;
  /** One for each modifier, before stacks. Empty for a periodic effect, which holds none. */
  magnitudes: readonly number[] = nothing;
  shield: Shield | undefined = undefined;
  /** Whether its modifiers, tags, blocks, immunity, cues and abilities are in place: false while inhibited. */
  on = false;
  /** How often it has been switched on or off. By this, a switch can tell that a listener has made another meanwhile. */
  switches = 0;
  removed = false;
  /** Whether `effect.applied` has been sent. */
  announced = false;
  readonly grantedTags: readonly Tag[];
  cues: readonly LastingCue[] = nothing;
  dependencies: readonly Attribute[] = nothing;

  constructor(
    readonly host: EffectHost,
    readonly handle: number,
    public application: Application,
  ) {
    this.rules = application.rules;
    this.key = host.world.key;
    this.grantedTags = host.world.tags.all(application.allGrantedTags());
  }

  get label(): string {
    return this.rules.label;
  }

  /** In microseconds. */
  get endsAt(): number {
    return this.expiry ? this.expiry.at : Infinity;
  }

  /** An attribute that it reads live has changed. */
  capturesChanged(): void {
    recomputeLiveMagnitudes(this);
  }

  info(): EffectInfo {
    const { handle, stacks, application, endsAt } = this;
    return {
      handle,
      effect: this.rules,
      source: application.source?.api,
      level: application.level,
      stacks,
      duration: toMillis(whole(this.duration)),
      remaining: toMillis(Math.max(0, endsAt - this.host.world.clock.now)),
      endsAt: toMillis(endsAt),
      inhibited: !this.on,
      grantedTags: this.grantedTags.map(({ name }) => name as TagName),
    };
  }
}

/** Adds an effect to the index of stacks, or takes it out. Two share a place only when a changed definition has merged them. */
function indexStack(effect: ActiveEffect, change: typeof without): void {
  const { host, rules, application } = effect;
  const byKey = (host.stacks ??= new Map()).get(rules) ?? new Map<string | undefined, readonly ActiveEffect[]>();
  const key = stackKey(application);
  const sharing = change(byKey.get(key) ?? nothing, effect);
  if (sharing.length > 0) byKey.set(key, sharing);
  else byKey.delete(key);
  if (byKey.size > 0) host.stacks.set(rules, byKey);
  else host.stacks.delete(rules);
}

/** Puts an effect in its ASC's collections. It is not switched on yet. */
export function storeEffect(effect: ActiveEffect): void {
  const { host, rules } = effect;
  host.effects.set(effect.handle, effect);
  if (rules.watchesTags) (host.conditional ??= new Set()).add(effect);
  if (rules.stacking) indexStack(effect, appended);
  host.world.touch(host);
}

/** Takes an effect out of its ASC's collections and off the clock. */
export function unstoreEffect(effect: ActiveEffect): void {
  const { host, rules } = effect;
  effect.removed = true;
  host.effects.delete(effect.handle);
  host.conditional?.delete(effect);
  if (rules.stacking) indexStack(effect, without);
  host.world.clock.cancel(effect.expiry);
  host.world.clock.cancel(effect.nextTick);
  host.world.touch(host);
}
