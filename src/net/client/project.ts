import type { EffectRules } from '../../effects/define-effect.js';
import type { CueState, EffectState, Replica } from './replica.js';

/** What an ASC should hold at one moment. */
export interface Projection {
  /** By the client's handle. */
  readonly effects: Map<number, EffectState>;
  /** The handles of those that have run out here. */
  readonly expired: Set<number>;
  /** Whether it differs from the server's last word in anything that an attribute may depend on. */
  ahead: boolean;
}

export function findStackIn(
  effects: Map<number, EffectState>,
  { application: { rules, sourceId } }: Pick<EffectState, 'application'>,
): EffectState | undefined {
  const joins = ({ application }: EffectState): boolean =>
    application.rules === rules && (rules.stacking!.by === 'target' || application.sourceId === sourceId);
  return rules.stacking && [...effects.values()].find(joins);
}

/** Lets the time of anticipated effects run out, as the server will. */
function advance(projection: Projection, now: number): void {
  for (const effect of projection.effects.values()) {
    const expiration = effect.application.rules.stacking?.expiration ?? 'clear';
    while (effect.anticipated && effect.endsAt <= now) {
      projection.ahead = true;
      if (expiration === 'clear' || (expiration === 'removeOne' && --effect.stacks === 0)) {
        projection.effects.delete(effect.handle);
        projection.expired.add(effect.handle);
        break;
      }
      effect.endsAt += effect.duration = effect.fullDuration;
    }
  }
}

function stackOnto(held: EffectState, added: EffectState, { stacking }: EffectRules): EffectState {
  const { limit = Infinity, duration: policy = 'refresh' } = stacking!;
  const time =
    policy === 'refresh'
      ? added
      : policy === 'never'
        ? held
        : { endsAt: held.endsAt + added.duration, duration: held.duration + added.duration };
  return {
    ...added,
    handle: held.handle,
    on: held.on,
    stacks: Math.min(limit, held.stacks + 1),
    endsAt: time.endsAt,
    duration: time.duration,
  };
}

/** The server's effects, with the open predictions played over them in order. */
export function project(replica: Replica, now: number): Projection {
  const effects = new Map<number, EffectState>(
    Array.from(replica.effects.values(), (effect) => [effect.handle, { ...effect }]),
  );
  const projection: Projection = { effects, expired: new Set(), ahead: replica.predictions.length > 0 };
  for (const prediction of replica.predictions) {
    if (prediction.kind === 'apply') {
      advance(projection, prediction.at);
      const held = findStackIn(effects, prediction.effect);
      const effect = held ? stackOnto(held, prediction.effect, held.application.rules) : { ...prediction.effect };
      effects.set(effect.handle, effect);
    } else if (prediction.kind === 'remove') {
      const held = effects.get(prediction.handle);
      if (held && (held.stacks -= prediction.stacks) <= 0) effects.delete(held.handle);
    }
  }
  advance(projection, now);
  return projection;
}

/** The lasting cues that go with a projection. */
export function projectCues(replica: Replica, { effects }: Projection): CueState[] {
  const applies = (handle: number | undefined): boolean => effects.get(handle!)?.on === true;
  return [
    ...[...replica.cues.values()].filter(({ effect }) => effect === 0 || applies(replica.effects.get(effect)?.handle)),
    ...replica.predictions.flatMap((each) =>
      each.kind === 'cue' && (each.cue.effect === 0 || applies(each.cue.effect)) ? each.cue : [],
    ),
  ];
}
