import type { World } from '../../api/world-types.js';

const DEFAULT_STEP = 16;

/** Holds a world still although the game goes on calling `tick`, by standing in for that method until it resumes. */
export class Pause {
  /** Who paused it. */
  holder: object | undefined = undefined;
  private stepMs = DEFAULT_STEP;
  private held: { tick: World['tick']; restore(): void } | undefined = undefined;

  constructor(private readonly world: World) {}

  pause(holder: object): void {
    if (this.held) return;
    const { world } = this;
    const own = Object.getOwnPropertyDescriptor(world, 'tick');
    const tick = world.tick.bind(world);
    // The game, or another inspector, may keep the stand-in for longer than the pause lasts.
    const standIn = (ms: number): void => {
      if (this.held?.tick !== tick) tick(ms);
      else if (ms > 0 && ms < Infinity) this.stepMs = ms;
    };
    const restore = (): void => {
      if (world.tick !== standIn) return;
      if (own) Object.defineProperty(world, 'tick', own);
      else Reflect.deleteProperty(world, 'tick');
    };
    world.tick = standIn;
    this.holder = holder;
    this.held = { tick, restore };
  }

  /** Lets one tick through, as long as the last that the game asked for. */
  step(holder: object): void {
    this.pause(holder);
    this.held!.tick(this.stepMs);
  }

  resume(): void {
    this.held?.restore();
    this.held = this.holder = undefined;
  }
}
