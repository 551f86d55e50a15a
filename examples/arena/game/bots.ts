import type { Asc } from 'xstate-abilities';
import { between, bodyOf, isAlive, lengthOf, shift, strideOf } from './bodies.js';

/** How far from the player each kind likes to be, and how much it strafes. */
const habits = {
  brute: { distance: 1.6, strafe: 0.3 },
  wisp: { distance: 6.5, strafe: 2 },
  shaman: { distance: 8, strafe: 1 },
};

/** One frame of a bot's mind: it circles the player, turns round now and then, and attacks when it can. */
export function think(bot: Asc, player: Asc, ms: number): void {
  const body = bodyOf(bot);
  if (body.kind === 'player' || !isAlive(bot) || bot.hasTag('State.WindingUp')) return;
  const { distance, strafe } = habits[body.kind];
  body.aim = bodyOf(player).position;
  const ahead = between(body.position, body.aim);
  const gap = lengthOf(ahead) - distance;

  const number = Number(bot.id.split('-')[1]);
  const sideways = strafe * Math.sign(Math.sin(bot.world.now / 700 + number * 2));
  const forwards = Math.min(Math.max(gap, -1), 1);
  const heading = { x: ahead.x * forwards - ahead.y * sideways, y: ahead.y * forwards + ahead.x * sideways };
  shift(body, heading, strideOf(bot, ms));
  makeRoom(bot);

  const attack = bot.getAbilitiesByTag(['Ability.Attack'])[0]?.handle;
  if (attack && gap < 1 && bot.canActivateAbility(attack)) bot.tryActivateAbility(attack);
}

/** Only bots give way, so the player's client can predict its walk without knowing where they are. */
function makeRoom(bot: Asc): void {
  const body = bodyOf(bot);
  for (const other of bot.world.getAscs()) {
    const away = between(bodyOf(other).position, body.position);
    const overlap = body.radius + bodyOf(other).radius - lengthOf(away);
    if (other !== bot && overlap > 0 && isAlive(other)) shift(body, away, overlap);
  }
}
