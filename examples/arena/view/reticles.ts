import { describeAbility, type Asc } from 'xstate-abilities';
import { bodyOf, isAlive } from '../game/bodies.js';
import { angleTo, colors, spokes, step, type Pen } from './pen.js';

/** Draws whatever the player is aiming, from the ability's own values, and marks those that it would hit. */
export function drawReticles(pen: Pen, player: Asc): void {
  const { position, aim } = bodyOf(player);
  for (const { ability, targeter, place, targets, valid } of player.getTargetPreviews()) {
    const { range = 0, radius = 0, angle = 0 } = describeAbility(player, ability).values;
    const color = valid ? (colors[ability.id as keyof typeof colors] ?? colors.white) : colors.danger;
    if (targeter === 'cone') pen.fan(position, angleTo(position, aim), range, angle, color, 0.7);
    else {
      pen.ring(position, range, color, 0.18);
      pen.line([position, place], color, 0.25);
      pen.disc(place, radius, color, 0.12);
      pen.ring(place, radius, color, 0.9);
      for (const spoke of spokes(4, player.world.now / 900))
        pen.line([step(place, spoke, radius - 0.3), step(place, spoke, radius + 0.3)], color, 1, 3);
    }
    for (const target of targets.map((id) => player.world.getAsc(id)!).filter(isAlive)) {
      const body = bodyOf(target);
      pen.ring(body.position, body.radius + 0.25, color, 1, 3);
    }
  }
}
