import { Room, type Client } from '@colyseus/core';
import { createWorld, type Vector } from 'xstate-abilities';
import { fromColyseusClient, serve } from 'xstate-abilities/net';
import { nova, vitals } from '../duel/abilities.js';
import { createBody, fighterIds, type FighterId } from '../duel/fighters.js';
import { Body, definitions, DuelState, Move, movement, shot, sprint, tickRate, walk } from './rules.js';

interface Seat {
  readonly fighter: FighterId;
  /** The steps that it may still take. It earns one a tick, so sending more inputs makes it no faster. */
  steps: number;
}

/** How many steps a player whose inputs were held up may take at once. */
const mostSteps = tickRate / 2;
const secondsToReturn = 20;

/** One duel. Colyseus moves the bodies and remembers where they were, and the room's own world runs the abilities. */
export class DuelRoom extends Room<{ state: DuelState; input: Move }> {
  override maxClients = fighterIds.length;
  override state = new DuelState();
  override inputs = this.defineInput(Move);
  private readonly rewind = this.allowRewindState({ maxRewindMs: 400 });
  private readonly world = createWorld({
    definitions,
    spatial: { positionOf: ({ id }) => this.positionOf(id) },
    onError: (error) => console.error(error),
  });
  private readonly server = serve(this.world, { silenceTimeout: 5000 });
  /** By session id, which outlasts a drop. */
  private readonly seats = new Map<string, Seat>();
  /** The session whose message the world is reading. */
  private sender: string | undefined;

  override onCreate(): void {
    for (const id of fighterIds) {
      const avatar = createBody(id);
      this.state.bodies.set(id, new Body(avatar.position));
      const fighter = this.world.createAsc({ id, attributes: [vitals, movement], avatar });
      for (const ability of [nova, shot, sprint]) fighter.giveAbility(ability, { inputId: ability.id });
    }
    this.rewind.attachAll(this.state.bodies, { fields: ['x', 'y'] });
    this.setFixedTimestep(({ dtMs }) => {
      for (const [sessionId, seat] of this.seats) {
        seat.steps = Math.min(seat.steps + 1, mostSteps);
        this.applyInputs(sessionId);
      }
      this.world.tick(dtMs);
    }, tickRate);
    // The game's own messages go side by side with the library's.
    this.onMessage('seat', (client) => this.seats.get(client.sessionId)?.fighter);
  }

  override onJoin(client: Client): void {
    const taken = Array.from(this.seats.values(), ({ fighter }) => fighter);
    this.seats.set(client.sessionId, { fighter: fighterIds.find((id) => !taken.includes(id))!, steps: mostSteps });
    this.accept(client);
  }

  override onDrop(client: Client): void {
    // If the client does not return, Colyseus calls `onLeave`.
    this.allowReconnection(client, secondsToReturn).catch(() => {});
  }

  override onReconnect(client: Client): void {
    this.accept(client);
  }

  override onLeave(client: Client): void {
    this.seats.delete(client.sessionId);
  }

  override onDispose(): void {
    this.world.destroy();
  }

  /** Gives a client its fighter, through a transport that notes whose message is being read. */
  private accept(client: Client): void {
    const { sessionId } = client;
    const transport = fromColyseusClient(this, client);
    const listen = transport.listen.bind(transport);
    transport.listen = ({ message, close }) =>
      listen({ close, message: (bytes) => this.readAs(sessionId, () => message(bytes)) });
    this.server.accept(transport, { controls: [this.seats.get(sessionId)!.fighter], grace: secondsToReturn * 1000 });
  }

  private readAs(sessionId: string, read: () => void): void {
    // The inputs that came before the message say where its sender stood, and what time it was seeing.
    this.applyInputs(sessionId);
    this.sender = sessionId;
    try {
      read();
    } finally {
      this.sender = undefined;
    }
  }

  private applyInputs(sessionId: string): void {
    const seat = this.seats.get(sessionId);
    if (!seat) return;
    const speed = this.world.getAsc(seat.fighter)!.getAttribute('speed');
    for (let move; seat.steps > 0 && (move = this.inputs.get(sessionId).next()); seat.steps--)
      walk(this.state.bodies.get(seat.fighter)!, move, speed);
  }

  /** While a client's message is read, the other bodies stand where that client saw them. */
  private positionOf(id: string): Vector {
    const body = this.state.bodies.get(id)!;
    const { sender } = this;
    if (sender === undefined || this.seats.get(sender)?.fighter === id) return { x: body.x, y: body.y };
    return this.rewind.lastSeenBy(sender).read(body, ['x', 'y']);
  }
}
