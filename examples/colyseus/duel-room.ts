import { Room, type Client } from '@colyseus/core';
import { createWorld } from 'xstate-abilities';
import { fromColyseusClient, serve } from 'xstate-abilities/net';
import { definitions } from '../duel/abilities.js';
import { createFighters, fighterIds, type FighterId } from '../duel/fighters.js';
import { frame } from '../duel/script.js';

/** One duel. The room has a world of its own, and no Colyseus state. */
export class DuelRoom extends Room {
  override maxClients = fighterIds.length;
  private readonly world = createWorld({ definitions, onError: (error) => console.error(error) });
  private readonly server = serve(this.world);
  private readonly seats = new Map<FighterId, Client>();

  override onCreate(): void {
    createFighters(this.world);
    this.setSimulationInterval((elapsed) => this.world.tick(Math.max(0, elapsed)), frame);
    // The game's own messages go side by side with the library's.
    this.onMessage('seat', (client) => client.send('seat', client.userData));
  }

  override onJoin(client: Client): void {
    const fighter = fighterIds.find((id) => !this.seats.has(id))!;
    this.seats.set(fighter, client);
    client.userData = fighter;
    this.server.accept(fromColyseusClient(this, client), { controls: [fighter] });
  }

  override onLeave(client: Client): void {
    this.seats.delete(client.userData as FighterId);
  }

  override onDispose(): void {
    this.world.destroy();
  }
}
