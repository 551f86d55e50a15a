// A server world and a predicting client world in one process, joined by a link with latency.
import { createWorld, type Asc, type Vector, type World } from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { bolt, frost, meteor, storm } from './attacks.js';
import { lengthOf, walk, type Body } from './bodies.js';
import { botKinds, hex, slam, think } from './bots.js';
import { dash, ward } from './buffs.js';
import { death } from './death.js';
import { effects, focus, vitals } from './effects.js';

/** The player's abilities, by input id. */
export const loadout = { Click: bolt, Q: meteor, E: frost, R: storm, F: ward, Space: dash };

const definitions = [vitals, ...effects, ...Object.values(loadout), slam, hex, death];

function spawn(server: World, id: string, kind: Body['kind'], home: Vector): Asc {
  const avatar: Body = { kind, home, position: home, aim: { x: 11, y: 9 }, radius: kind === 'brute' ? 0.75 : 0.55 };
  const asc = server.createAsc({ id, attributes: [vitals], avatar });
  if (kind === 'player') {
    for (const [inputId, ability] of Object.entries(loadout)) asc.giveAbility(ability, { inputId });
    asc.applyEffect(focus);
  } else {
    const { attack, speed, health } = botKinds[kind];
    asc.addTag('Team.Bots', { replicate: true });
    asc.setBaseAttribute('speed', speed);
    asc.setBaseAttribute('maxHealth', health);
    asc.giveAbility(attack);
  }
  asc.giveAbility(death);
  return asc;
}

/** The world that decides, with everyone at home. */
export function createArena() {
  const server = createWorld({ definitions });
  const target = spawn(server, 'player', 'player', { x: 11, y: 13.5 });
  const bots = [
    spawn(server, 'brute-1', 'brute', { x: 7.5, y: 4.5 }),
    spawn(server, 'brute-2', 'brute', { x: 14.5, y: 4.5 }),
    spawn(server, 'shaman-1', 'shaman', { x: 3, y: 3 }),
    spawn(server, 'shaman-2', 'shaman', { x: 19, y: 3 }),
  ];
  return { server, target, bots };
}

export type Match = ReturnType<typeof createMatch>;

export function createMatch() {
  const { server, target, bots } = createArena();
  const client = createWorld({ definitions, role: 'client' });
  const link = createMemoryLink();
  serve(server).accept(link.server, { controls: ['player'] });
  // Replicating positions is an engine's job. Here both worlds share the bodies, so only abilities feel the latency.
  connect(client, link.client, { avatarOf: (id) => server.getAsc(id)?.avatar });
  // The link has no latency yet, so joining takes no time.
  while (!client.getAsc('player')) for (const clock of [client, link, server]) clock.tick(0);
  const player = client.getAsc('player')!;
  player.bindInput({ confirm: 'Click', cancel: 'Escape' });

  let started = false;

  /** One frame. `heading` is the way that the player walks. */
  function tick(frameMs: number, heading: Vector): void {
    client.tick(frameMs);
    // The rest follows the client's clock, so the inspector's pause and step hold the whole match.
    const ms = client.now - server.now;
    if (ms <= 0) return;
    walk(player, heading, ms);
    started ||= lengthOf(heading) > 0 || bots.some((bot) => bot.getAttribute('health') < bot.getAttribute('maxHealth'));
    if (started) for (const bot of bots) think(bot, target, ms);
    link.tick(ms);
    server.tick(ms);
  }

  return { server, client, player, link, tick, hasStarted: () => started };
}
