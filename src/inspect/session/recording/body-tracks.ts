// A game moves its bodies without calling the world, so the inspector's recordings hold samples of where they stood.
import type { Asc } from '../../../api/asc-types.js';
import type { Spatial } from '../../../api/spatial-types.js';
import type { AscState } from '../../../asc/state/asc-state.js';
import { toMicros } from '../../../kernel/timer.js';
import { finite, listOf, text } from '../../../validation/checks.js';
import { tuple } from '../../../world/save/check-save.js';
import type { WorldState } from '../../../world/world-state.js';
import { readBody, rounded } from '../stage/bodies.js';

const SAMPLE_MS = 50;

/** A moment in microseconds, then x, y, the radius, and the aim's x and y if it has one. With the moment alone, the body has gone. */
type Sample = readonly number[];
export type BodyTracks = readonly (readonly [asc: string, samples: readonly Sample[]])[];

export class BodySampler {
  /** About how many characters of JSON it holds. */
  size = 0;
  private readonly samples = new Map<string, Sample[]>();
  /** When each body was last looked at, whether or not it had changed. */
  private readonly seenAt = new Map<string, number>();
  /** When all were last sampled, on the world's clock and on the wall's. */
  private last = { at: -Infinity, wall: 0 };

  constructor(private readonly world: WorldState) {}

  get tracks(): BodyTracks {
    return [...this.samples];
  }

  /** The wall's clock counts too, for a game whose ticks are turns. */
  sampleIfDue(): void {
    const { at, wall } = this.last;
    if (this.world.clock.now - at >= toMicros(SAMPLE_MS) || performance.now() - wall >= SAMPLE_MS) this.sampleAll();
  }

  sampleAll(): void {
    this.last = { at: this.world.clock.now, wall: performance.now() };
    for (const asc of this.world.ascs.values()) this.sample(asc);
  }

  /** Notes a body if it has changed. */
  sample(asc: AscState): void {
    const { now } = this.world.clock;
    const body = readBody(asc);
    const exact = body ? [body.at.x, body.at.y, body.radius, ...(body.aim ? [body.aim.x, body.aim.y] : [])] : [];
    const numbers = exact.map(rounded);
    const samples = this.samples.get(asc.id) ?? [];
    const seenAt = this.seenAt.get(asc.id) ?? now;
    this.seenAt.set(asc.id, now);
    const [lastAt = seenAt, ...last] = samples.at(-1) ?? [];
    if (String(last) === String(numbers)) return;
    // It stood still until it was last looked at.
    if (lastAt < seenAt) samples.push([seenAt, ...last]);
    samples.push([now, ...numbers]);
    this.samples.set(asc.id, samples);
    this.size += 2 * String(samples.at(-1)).length;
  }
}

/** The index of the first sample after a moment. */
function indexAfter(samples: readonly Sample[], moment: number): number {
  let [low, high] = [0, samples.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (samples[middle]![0]! <= moment) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The geometry of a replay, for those who look at it. Its rules have the recording's own answers. A body that is nowhere is at NaN. */
export function trackedSpatial(given: unknown): Partial<Spatial> {
  const check = listOf(tuple(text, listOf(listOf(finite))));
  const tracks = new Map(check(given, 'replay: the recording is damaged', 'bodies') as BodyTracks);
  function read({ id, world }: Asc, field: number): number {
    const samples = tracks.get(id) ?? [];
    const now = toMicros(world.now);
    const next = indexAfter(samples, now);
    const [early, late] = [samples[next - 1], samples[next]];
    const from = early?.[field] ?? NaN;
    if (late?.[field] === undefined || !early) return from;
    return from + ((late[field] - from) * (now - early[0]!)) / (late[0]! - early[0]!);
  }
  return {
    positionOf: (asc) => ({ x: read(asc, 1), y: read(asc, 2) }),
    radiusOf: (asc) => read(asc, 3),
    aimOf: (asc) => ({ x: read(asc, 4), y: read(asc, 5) }),
  };
}
