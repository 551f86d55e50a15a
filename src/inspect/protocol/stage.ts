export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface BodyView {
  readonly asc: string;
  readonly at: Point;
}

/** The world from above. */
export interface StageView {
  readonly bodies: readonly BodyView[];
}

/** Moves a body, or its aim, to a point. Only a host can carry that out, since avatars are the game's. */
export interface StageControl {
  readonly type: 'move' | 'aim';
  readonly asc: string;
  readonly to: Point;
}
