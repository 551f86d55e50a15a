import type { Asc } from '../../../api/asc-types.js';
import type { Vector } from '../../../api/target-data.js';
import type { World } from '../../../api/world-types.js';

/** However short the ticks, a history has no more than about twice this many frames. */
const FRAMES = 64;
/** A body's x, y, z and radius. In 2D its z is NaN. */
const FIELDS = 4;

/** The bodies at the end of one tick. */
interface Frame {
  /** In microseconds. */
  readonly time: number;
  /** Where each body's numbers start. Frames share it until a body comes or goes. */
  readonly slots: ReadonlyMap<Asc, number>;
  readonly numbers: Float64Array;
}

/** The bodies at one moment. */
export interface Bodies {
  readonly ascs: () => Iterable<Asc>;
  /** Both are undefined for one that was not there. */
  positionOf(asc: Asc): Vector | undefined;
  radiusOf(asc: Asc): number | undefined;
}

/** The moment that lies a share of the way from one frame to the next. */
function between(early: Frame, late: Frame, share: number): Bodies {
  const [a, b] = [early.numbers, late.numbers];
  const mix = (from: number, to: number): number => (Number.isNaN(to) ? from : from + (to - from) * share);
  return {
    ascs: () => early.slots.keys(),
    positionOf(asc) {
      const from = early.slots.get(asc);
      if (from === undefined) return undefined;
      const to = (late.slots === early.slots ? from : late.slots.get(asc)) ?? Infinity;
      const x = mix(a[from]!, b[to] ?? NaN);
      const y = mix(a[from + 1]!, b[to + 1] ?? NaN);
      const z = mix(a[from + 2]!, b[to + 2] ?? NaN);
      return Number.isNaN(z) ? { x, y } : { x, y, z };
    },
    radiusOf: (asc) => a[(early.slots.get(asc) ?? Infinity) + 3],
  };
}

function slotsFor(bodies: readonly Asc[], last: Frame['slots'] | undefined): Frame['slots'] {
  const same = last?.size === bodies.length && bodies.every((asc, index) => last.get(asc) === index * FIELDS);
  return same ? last : new Map(bodies.map((asc, index) => [asc, index * FIELDS]));
}

/** Where a world's bodies have stood, for a bounded time. Times are microseconds. */
export class History {
  /** Oldest first. */
  private readonly frames: Frame[] = [];

  constructor(
    private readonly world: World,
    private readonly span: number,
  ) {}

  record(time: number): void {
    const { frames, span, world } = this;
    const bodies = world.getAscs().filter(({ avatar }) => avatar !== null);
    const slots = slotsFor(bodies, frames.at(-1)?.slots);
    const numbers = new Float64Array(bodies.length * FIELDS);
    let at = 0;
    for (const asc of bodies) {
      const { x, y, z = NaN } = world.spatial.positionOf(asc);
      numbers[at++] = x;
      numbers[at++] = y;
      numbers[at++] = z;
      numbers[at++] = world.spatial.radiusOf(asc);
    }
    if (frames.at(-1)?.time === time || time - (frames.at(-2)?.time ?? -Infinity) < span / FRAMES) frames.pop();
    frames.push({ time, slots, numbers });
    while (frames[1] && frames[1].time <= time - span) frames.shift();
  }

  /** Undefined for a time after the newest frame, which only the present can answer. */
  at(time: number): Bodies | undefined {
    const { frames } = this;
    const next = frames.findIndex((frame) => frame.time >= time);
    const late = frames[next];
    if (!late) return undefined;
    const early = late.time === time ? undefined : frames[next - 1];
    return early ? between(early, late, (time - early.time) / (late.time - early.time)) : between(late, late, 0);
  }
}
