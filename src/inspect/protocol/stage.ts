/** A place seen from above: `z` is left out. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Body {
  readonly at: Point;
  readonly radius: number;
  readonly aim: Point | undefined;
}

export interface BodyView extends Body {
  readonly asc: string;
  readonly team: string | undefined;
  /** How full its `health` is, from 0 to 1, if it has one with a maximum. */
  readonly health: number | undefined;
}

/** A targeter that is aiming. It covers a sector from the caster, a circle around its place, or else a line to it. */
export interface AimView {
  readonly ability: string;
  readonly from: Point;
  readonly place: Point;
  readonly radius: number | undefined;
  /** From edge to edge, in degrees. */
  readonly angle: number | undefined;
  readonly valid: boolean;
  readonly targets: readonly string[];
}

export interface AuraView {
  readonly ability: string;
  readonly team: string | undefined;
  readonly at: Point;
  readonly radius: number;
  /** The ASCs that have its effect. A client does not know. */
  readonly holds: readonly string[] | undefined;
}

export interface ProjectileView {
  readonly id: number;
  readonly name: string;
  readonly team: string | undefined;
  readonly at: Point;
  readonly heading: Point;
  readonly radius: number;
  /** The ASC that it homes on. */
  readonly target: string | undefined;
}

/** Where a server judged a body to stand for a client's shot, and where that body really stood then. */
export interface RewindView {
  readonly asc: string;
  readonly judged: Point;
  readonly stood: Point;
  readonly radius: number;
}

/** The world from above. */
export interface StageView {
  readonly bodies: readonly BodyView[];
  readonly aims: readonly AimView[];
  readonly auras: readonly AuraView[];
  readonly projectiles: readonly ProjectileView[];
  readonly rewinds: readonly RewindView[];
  /** How many bodies and projectiles are past the limit. */
  readonly omitted: number;
}

/** Moves a body, or its aim, to a point. Only a host can carry that out, since avatars are the game's. */
export interface StageControl {
  readonly type: 'move' | 'aim';
  readonly asc: string;
  readonly to: Point;
}
