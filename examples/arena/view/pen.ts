import type Phaser from 'phaser';
import type { Vector } from 'xstate-abilities';

/** In pixels. */
export const METRE = 44;

export const colors = {
  player: 0x5eead4,
  brute: 0xfb7185,
  wisp: 0xfbbf24,
  shaman: 0xc084fc,
  bolt: 0x5eead4,
  meteor: 0xfb923c,
  frost: 0x7dd3fc,
  storm: 0xfde047,
  ward: 0x86efac,
  dash: 0xc7d2fe,
  danger: 0xf43f5e,
  white: 0xffffff,
  dark: 0x0b0e17,
};

export const angleTo = (from: Vector, to: Vector): number => Math.atan2(to.y - from.y, to.x - from.x);
export const step = ({ x, y }: Vector, angle: number, metres: number): Vector => ({
  x: x + Math.cos(angle) * metres,
  y: y + Math.sin(angle) * metres,
});
/** Angles spread evenly round a circle. */
export const spokes = (count: number, turn = 0): number[] =>
  Array.from({ length: count }, (_, index) => turn + (index / count) * Math.PI * 2);

/** Draws shapes in metres. Line widths are pixels. */
export class Pen {
  constructor(private readonly graphics: Phaser.GameObjects.Graphics) {}

  clear(): void {
    this.graphics.clear();
  }

  disc({ x, y }: Vector, radius: number, color: number, alpha = 1): void {
    this.graphics.fillStyle(color, alpha).fillCircle(x * METRE, y * METRE, radius * METRE);
  }

  glow(at: Vector, radius: number, color: number, alpha = 1): void {
    for (let layer = 1; layer <= 8; layer++) this.disc(at, (radius * layer) / 8, color, alpha * 0.05);
  }

  ring({ x, y }: Vector, radius: number, color: number, alpha = 1, width = 2): void {
    this.graphics.lineStyle(width, color, alpha).strokeCircle(x * METRE, y * METRE, radius * METRE);
  }

  box({ x, y }: Vector, width: number, height: number, color: number, alpha = 1): void {
    this.graphics.fillStyle(color, alpha).fillRect(x * METRE, y * METRE, width * METRE, height * METRE);
  }

  line(points: Vector[], color: number, alpha = 1, width = 2): void {
    this.trace(points).lineStyle(width, color, alpha).strokePath();
  }

  /** A polygon with an outline, and a fill that is `fill` times as strong. */
  shape(points: Vector[], color: number, alpha = 1, fill = 1): void {
    const path = this.trace(points).closePath();
    path.fillStyle(color, alpha * fill).fillPath();
    path.lineStyle(2.5, color, alpha).strokePath();
  }

  fan(from: Vector, towards: number, range: number, degrees: number, color: number, alpha: number): void {
    const edge = (index: number): Vector => step(from, towards + (index / 16 - 0.5) * degrees * (Math.PI / 180), range);
    this.shape([from, ...Array.from({ length: 17 }, (_, index) => edge(index))], color, alpha, 0.2);
  }

  private trace(points: Vector[]): Phaser.GameObjects.Graphics {
    this.graphics.beginPath();
    points.forEach(({ x, y }, index) => this.graphics[index ? 'lineTo' : 'moveTo'](x * METRE, y * METRE));
    return this.graphics;
  }
}
