import type { Asc } from 'xstate-abilities';
import { bodyOf } from '../game/bodies.js';
import { angleTo, colors, spokes, step, type Pen } from './pen.js';

const corners = { player: 24, brute: 6, wisp: 3, shaman: 4 };

export function drawFighter(pen: Pen, asc: Asc): void {
  const { kind, position, radius, aim } = bodyOf(asc);
  const color = colors[kind];
  const facing = angleTo(position, aim);
  const outline = spokes(corners[kind], facing).map((angle) => step(position, angle, radius));
  if (asc.hasTag('State.Dead')) return pen.shape(outline, color, 0.2, 0.2);

  pen.glow(position, radius * 2.2, color, asc.hasTag('State.WindingUp') ? 1.4 : 0.6);
  pen.shape(outline, colors.dark);
  pen.shape(outline, color, 1, 0.35);
  pen.disc(step(position, facing, radius * 0.3), radius * 0.3, kind === 'player' ? colors.white : color);
  const nose = [-0.3, 0, 0.3].map((turn) => step(position, facing + turn, radius + (turn ? 0.16 : 0.38)));
  pen.line(nose, color, 1, 3);
}

export function drawHealthBar(pen: Pen, asc: Asc): void {
  if (asc.hasTag('State.Dead')) return;
  const { kind, position, radius } = bodyOf(asc);
  const share = asc.getAttribute('health') / asc.getAttribute('maxHealth');
  const bar = { x: position.x - 0.7, y: position.y - radius - 0.6 };
  pen.box({ x: bar.x - 0.04, y: bar.y - 0.04 }, 1.48, 0.22, colors.dark, 0.9);
  pen.box(bar, 1.4 * share, 0.14, kind === 'player' ? colors.ward : colors.danger);
}
