import { Client, type Room } from 'colyseus.js';
import { createWorld, type World } from 'xstate-abilities';
import { connect, fromColyseusRoom, type ServerConnection } from 'xstate-abilities/net';
import { definitions } from '../duel/abilities.js';
import { createBody, type FighterId } from '../duel/fighters.js';

export interface Player {
  readonly room: Room;
  /** The game ticks it. */
  readonly world: World;
  readonly connection: ServerConnection;
  readonly fighter: FighterId;
}

/** Asks any server process for a duel, and joins a client world to it. */
export async function joinDuel(url: string): Promise<Player> {
  const room = await new Client(url).joinOrCreate('duel');
  const world = createWorld({ role: 'client', definitions });
  const connection = connect(world, fromColyseusRoom(room), { avatarOf: (id) => createBody(id as FighterId) });
  const fighter = await new Promise<FighterId>((resolve) => {
    room.onMessage('seat', resolve);
    room.send('seat');
  });
  return { room, world, connection, fighter };
}
