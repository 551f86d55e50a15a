// How each cue looks. The rules only name cues, and know nothing of this.
import type { Vector } from 'xstate-abilities';
import type { Body } from '../game/bodies.js';
import { angleTo, colors, spokes, step, type Pen } from './pen.js';

/** A cue's parameters, and the body that it is on. */
export interface Scene {
  readonly body: Body;
  /** The cue's own, or else where the body was when it began. */
  readonly location: Vector;
  /** Where the body was, and which way it aimed, when the cue began. */
  readonly origin: Vector;
  readonly facing: number;
  readonly radius: number;
  readonly range: number;
  readonly angle: number;
  readonly ms: number;
}

export const FLASH_MS = 550;

type Art = (pen: Pen, scene: Scene, time: number) => void;

function burst(pen: Pen, at: Vector, radius: number, color: number, time: number): void {
  const reach = radius * (1 - (1 - time) ** 3);
  pen.glow(at, reach * 1.2, color, 2.5 * (1 - time));
  pen.ring(at, reach, color, 1 - time, 5);
  spokes(14, at.x).forEach((angle, index) =>
    pen.disc(step(at, angle, reach * (0.6 + (index % 3) * 0.3)), 0.13 * (1 - time), color),
  );
}

function beam(pen: Pen, points: Vector[], color: number, time: number): void {
  pen.line(points, color, 0.35 * (1 - time), 12);
  pen.line(points, colors.white, 1 - time, 3);
}

function countdown(pen: Pen, { location, radius, ms }: Scene, color: number, age: number): void {
  pen.disc(location, radius, color, 0.1);
  pen.disc(location, radius * Math.min(1, age / ms), color, 0.2);
  pen.ring(location, radius, color, 0.8);
}

/** One-off cues. `time` goes from 0 to 1. */
export const flashes: Record<string, Art> = {
  Hit: (pen, { body }, time) => pen.disc(body.position, body.radius, colors.white, Math.max(0, 0.8 - time * 3)),
  Shatter: (pen, { location, radius }, time) => burst(pen, location, radius, colors.ward, time),
  Slam: (pen, { location, radius }, time) => burst(pen, location, radius, colors.danger, time),
  Frost: (pen, { origin, facing, range, angle }, time) => {
    for (const lead of [0.4, 0.7, 1])
      pen.fan(origin, facing, range * lead * Math.min(1, time * 4), angle, colors.frost, 1 - time);
  },
  Lightning: (pen, { location, radius }, time) => {
    const forks = [0, 0.5, -0.3, 0.7, 0.1, 1, 0.5].map((x, y) => ({ x: location.x + x, y: location.y - y * 1.1 }));
    beam(pen, forks, colors.storm, time);
    burst(pen, location, radius, colors.storm, time);
  },
  Revive: (pen, { body }, time) => pen.ring(body.position, body.radius + 2 * (1 - time), colors[body.kind], time, 4),
};

/** Lasting cues. `age` is in milliseconds. */
export const auras: Record<string, Art> = {
  Danger: (pen, scene, age) => countdown(pen, scene, colors.danger, age),
  Meteor: (pen, scene, age) => {
    if (age > scene.ms) return;
    countdown(pen, scene, colors.meteor, age);
    const height = 9 * (1 - age / scene.ms);
    for (let tail = 8; tail >= 0; tail--) {
      const at = step(scene.location, -1.1, height + tail * 0.3);
      pen.disc(at, 0.55 - tail * 0.05, tail ? colors.meteor : colors.storm, 1 - tail / 9);
    }
  },
  Crater: (pen, { location, radius }, age) => {
    pen.disc(location, radius, colors.meteor, 0.16 + 0.04 * Math.sin(age / 90));
    pen.ring(location, radius, colors.meteor, 0.5);
    spokes(21).forEach((angle, index) => {
      const rise = (age / 900 + index * 0.37) % 1;
      const { x, y } = step(location, angle, radius * (0.3 + (index % 3) * 0.3));
      pen.disc({ x, y: y - rise / 2 }, 0.14 * (1 - rise), index % 2 ? colors.meteor : colors.storm, 0.8);
    });
    if (age < FLASH_MS) burst(pen, location, radius, colors.meteor, age / FLASH_MS);
  },
  Dead: (pen, { body }, age) => age < FLASH_MS && burst(pen, body.position, 2, colors[body.kind], age / FLASH_MS),
  Drums: (pen, { body: { position }, radius }, age) => {
    const beat = (age / 1400) % 1;
    pen.ring(position, radius, colors.shaman, 0.25);
    pen.ring(position, radius * beat, colors.shaman, 0.25 * (1 - beat));
  },
  Roused: (pen, { body: { position, radius } }) => pen.ring(position, radius + 0.12, colors.shaman, 0.8, 3),
  Burning: (pen, { body: { position, radius } }, age) =>
    spokes(9).forEach((angle, index) => {
      const rise = (age / 600 + index * 0.37) % 1;
      const { x, y } = step(position, angle, radius * 0.7);
      pen.disc({ x, y: y - rise }, 0.2 * (1 - rise), index % 2 ? colors.meteor : colors.storm, 0.9);
    }),
  Stunned: (pen, { body: { position, radius } }, age) => {
    pen.disc(position, radius, colors.frost, 0.45);
    for (const angle of spokes(3, age / 200)) pen.disc(step(position, angle, radius + 0.2), 0.11, colors.white);
  },
  Warded: (pen, { body: { position } }, age) => {
    const corners = spokes(6, age / 700).map((angle) => step(position, angle, 1.35));
    pen.shape(corners, colors.ward, 0.9, 0.14);
  },
  Dashing: (pen, { body: { position, radius }, origin }) => {
    const back = angleTo(position, origin);
    for (const far of [1, 2, 3]) pen.ring(step(position, back, far * 0.45), radius - far * 0.1, colors.dash, 0.6 / far);
  },
};
