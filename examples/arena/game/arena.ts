// The server's side: the world that decides, and its waves of bots.
import { createWorld, describeAbility, type Asc, type Vector, type WorldOptions } from 'xstate-abilities';
import { bodyOf, createBody, floor, isAlive, type Kind } from './bodies.js';
import { think } from './bots.js';
import type { Rules } from './rules.js';

export const home = { x: 11, y: 13.5 };
const lineUp: Kind[] = ['brute', 'wisp', 'shaman', 'brute', 'wisp', 'brute', 'wisp', 'shaman', 'brute', 'wisp'];
const BETWEEN_WAVES_MS = 2000;
const BETWEEN_GAMES_MS = 4000;

/** After a `redefine` these first rules stand for the newest, so they never need replacing. */
export function createArena({ all, attributes, abilitySets, effects }: Rules, options: WorldOptions = { seed: 1 }) {
  const server = createWorld({ ...options, definitions: all });
  const player = spawn('player', 'players', home);
  let bots: Asc[] = [];
  let spawned = 0;
  let waited = 0;

  function spawn(id: string, team: string, position: Vector): Asc {
    const avatar = createBody(id, position);
    const asc = server.createAsc({ id, team, avatar, attributes: Object.values(attributes) });
    asc.giveAbilitySet(abilitySets[avatar.kind]!);
    return asc;
  }

  /** Each wave has one more bot, and comes in on the far side. */
  function nextWave(): void {
    const wave = player.getAttribute('wave') + 1;
    player.setBaseAttribute('wave', wave);
    for (const bot of bots) bot.destroy();
    const y = bodyOf(player).position.y > floor.height / 2 ? 3.5 : floor.height - 3.5;
    bots = lineUp.slice(0, wave + 2).map((kind, index, { length }) => {
      const bot = spawn(`${kind}-${++spawned}`, 'bots', { x: (floor.width * (index + 1)) / (length + 1), y });
      bot.applyEffect(effects.veteran!, { level: wave });
      return bot;
    });
    waited = 0;
  }

  /** The first wave waits until the player walks or hits one. */
  function hasBegun(): boolean {
    const { x, y } = bodyOf(player).position;
    const isHurt = (bot: Asc): boolean => bot.getAttribute('health') < bot.getAttribute('maxHealth');
    return x !== home.x || y !== home.y || bots.some(isHurt);
  }

  /** Call it before each tick of the world. */
  function update(ms: number): void {
    if (!isAlive(player)) {
      if ((waited += ms) < BETWEEN_GAMES_MS) return;
      player.applyEffect(effects.newGame!);
      bodyOf(player).position = home;
      nextWave();
    } else if (!bots.some(isAlive)) {
      if ((waited += ms) < BETWEEN_WAVES_MS) return;
      player.applyEffect(effects.respite!);
      nextWave();
    } else if (player.hasTag('State.Fighting')) for (const bot of bots) think(bot, player, ms);
    else if (hasBegun()) player.applyEffect(effects.fighting!);
  }

  nextWave();
  return { server, player, update };
}

/** Asks a new player what the HUD asks in every frame, and so throws for a formula that would take the HUD down. */
export function tryOut(rules: Rules): void {
  const { player } = createArena(rules);
  for (const { handle } of player.getAbilities()) {
    describeAbility(player, handle);
    player.explainActivation(handle);
  }
}
