import { floor } from '../game/bodies.js';
import { spokes, step, type Pen } from './pen.js';

const STONE = 0x6478c8;

export function drawFloor(pen: Pen): void {
  const { width, height } = floor;
  const centre = { x: width / 2, y: height / 2 };
  pen.box({ x: 0, y: 0 }, width, height, 0x101526);
  for (let x = 0; x < width; x += 2)
    for (let y = 0; y < height; y += 2) {
      const light = 0.17 - Math.hypot(x + 1 - centre.x, y + 1 - centre.y) * 0.009 + ((x * 7 + y * 13) % 5) * 0.007;
      pen.box({ x: x + 0.04, y: y + 0.04 }, 1.92, 1.92, STONE, light);
    }
  for (const radius of [2.5, 5, 5.6]) pen.ring(centre, radius, STONE, 0.28);
  for (const angle of spokes(36)) pen.line([step(centre, angle, 5.15), step(centre, angle, 5.45)], STONE, 0.28);
  const compass = spokes(8).map((angle, index) => step(centre, angle, index % 2 ? 1.2 : 5));
  pen.shape(compass, STONE, 0.2, 0.2);
}
