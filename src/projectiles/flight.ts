import type { Asc } from '../api/asc-types.js';
import type { EffectSpec } from '../api/effect-types.js';
import type { ProjectileDefinition } from '../api/projectile-types.js';
import type { Vector } from '../api/target-data.js';
import type { Activation } from '../asc/state/activation.js';
import type { AscState } from '../asc/state/asc-state.js';
import type { ClientView } from '../asc/state/side.js';
import type { EffectRules } from '../effects/definition/effect-rules.js';
import { nothing } from '../kernel/lists.js';
import type { Timer } from '../kernel/timer.js';
import { add, direction, distance } from '../spatial/vector.js';
import type { Definition } from '../validation/definition.js';
import type { Feature } from '../world/feature.js';
import type { Flights } from './flights.js';

export interface ProjectileRules extends ProjectileDefinition, Omit<Definition, 'kind'> {
  readonly label: string;
  readonly effects: readonly EffectRules[];
  readonly feature: Feature<Flights>;
}

/** A straight stretch of a flight. Every place and moment on it is worked out from its start, so no tick adds an error. */
export interface Leg {
  readonly origin: Vector;
  /** A unit vector. */
  readonly direction: Vector;
  /** In microseconds. */
  readonly startedAt: number;
  /** In units a second. */
  readonly speed: number;
  readonly length: number;
}

/** What `touchRecord` says of a flight. Only the first three are news to a client, which steers by itself. */
export type FlightChange = 'launched' | 'turned' | 'ended' | 'steered' | 'passed' | 'hit';

/** A body as a sweep saw it. */
export interface Body {
  readonly asc: Asc;
  readonly center: Vector;
  readonly radius: number;
}

/** Something that lies ahead on a leg, at a distance from its origin. */
export type Stop = { readonly distance: number } & (
  { readonly body: Body } | { readonly body?: undefined; readonly end: 'range' | 'scenery' | 'lost' }
);

/** A projectile in flight. */
export class Flight {
  /** What it homes on, and where that was when it last steered. */
  target: AscState | undefined = undefined;
  aim: Vector | undefined = undefined;
  /** The ids of the bodies that it has hit, in order, and of those that it has passed through on this leg. */
  hits: readonly string[] = nothing;
  passed: readonly string[] = nothing;
  /** The id of the body that it is meeting, while the events of that meeting are sent. */
  touching: string | undefined = undefined;
  /** Whether `Projectile.Ended` is being sent, from which a redirect can still save it. */
  ending = false;
  /** How many times it has bounced or been redirected. */
  turns = 0;
  /** What it will meet in this tick, nearest last, and the timer for the nearest. */
  ahead: Stop[] | undefined = undefined;
  timer: Timer | undefined = undefined;
  /** How its shooter's client sees the world, on a server that rewinds. It is not saved, since no connection is. */
  view: ClientView | undefined = undefined;
  /** The cast that is launching it, while watchers are told of the launch. */
  cast: Activation | undefined = undefined;

  constructor(
    readonly id: number,
    /** As it was at the launch. `world.current` gives the one in force. */
    readonly rules: ProjectileRules,
    /** Only a client's may have none. */
    public source: AscState | undefined,
    public specs: readonly EffectSpec[],
    public leg: Leg,
  ) {}

  /** How far along its leg it is at a moment. */
  distanceAt(moment: number): number {
    const { startedAt, speed, length } = this.leg;
    return Math.max(0, Math.min(((moment - startedAt) * speed) / 1e6, length));
  }

  momentAt(along: number): number {
    return this.leg.startedAt + (along * 1e6) / this.leg.speed;
  }

  pointAt(along: number): Vector {
    return add(this.leg.origin, this.leg.direction, along);
  }

  /** Carries on from where it is at a moment, with the range that it has left. */
  continueFrom(moment: number, changes: Partial<Leg>): void {
    const flown = this.distanceAt(moment);
    this.leg = {
      ...this.leg,
      origin: this.pointAt(flown),
      startedAt: moment,
      length: this.leg.length - flown,
      ...changes,
    };
  }

  /** Heads for a point, unless it does already. Returns whether it turned. */
  steer(moment: number, aim: Vector): boolean {
    if (this.aim && distance(this.aim, aim) === 0) return false;
    this.aim = aim;
    this.continueFrom(moment, { direction: direction(this.pointAt(this.distanceAt(moment)), aim) });
    return true;
  }
}
