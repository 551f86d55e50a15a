import { Client, Predict, type Room } from '@colyseus/sdk';
import { createWorld, type Vector, type World } from 'xstate-abilities';
import { connect, fromColyseusRoom, type ServerConnection } from 'xstate-abilities/net';
import { createBody, type FighterId } from '../duel/fighters.js';
import { definitions, DuelState, Move, walk } from './rules.js';

export interface Player {
  readonly room: Room<unknown, DuelState>;
  readonly world: World;
  /** A new one after each reconnection. */
  readonly connection: ServerConnection;
  readonly fighter: FighterId;
  /** The direction held, and the buttons pressed since the last step. */
  readonly controls: { x: number; y: number; shoot: boolean; sprint: boolean };
  /** Where a fighter stands for this player: its own as predicted, and the other a little in the past. */
  positionOf(id: string): Vector;
  /** The game calls it for every frame, with the time in milliseconds. */
  frame(now: number): void;
}

/** How far behind the other fighter is drawn, in milliseconds. Colyseus tells the server, which rewinds by as much. */
const viewDelay = 150;

/** Asks any server process for a duel, and joins a client world to it. */
export async function joinDuel(url: string): Promise<Player> {
  const room = await new Client(url).joinOrCreate('duel', {}, DuelState);
  // The room's state is sent on joining, so it is there by the time that this is answered.
  const fighter: FighterId = await room.request('seat');
  const rival = fighter === 'mage' ? 'ranger' : 'mage';
  const controls = { x: 0, y: 0, shoot: false, sprint: false };

  const world = createWorld({
    role: 'client',
    definitions,
    // There is no mouse here, so a player always aims at its rival.
    spatial: { positionOf: ({ id }) => positionOf(id), aimOf: () => positionOf(rival) },
  });
  const join = (): ServerConnection =>
    connect(world, fromColyseusRoom(room), { avatarOf: (id) => createBody(id as FighterId) });
  let connection = join();
  room.onReconnect(() => void (connection = join()));

  const input = room.input({ type: Move });
  const predict = Predict.get(room, { mode: 'lerp', delay: viewDelay });
  predict.attach(room.state.bodies.get(rival)!, { x: 'lerp', y: 'lerp' });
  const own = predict.reconciler(room.state.bodies.get(fighter)!, {
    input,
    // Colyseus runs a step again after each correction. `memo` gives it the speed that it had the first time.
    step: (ctx, body, move) =>
      walk(
        body,
        move,
        ctx.memo(() => world.getAsc(fighter)!.getAttribute('speed'))!,
      ),
  });

  function positionOf(id: string): Vector {
    if (id === fighter) return { x: own.state.x, y: own.state.y };
    const body = room.state.bodies.get(id)!;
    return { x: predict.value(body, 'x'), y: predict.value(body, 'y') };
  }

  /** Buttons are pressed here and not in `step`, where a replay would press them again. */
  function sendControls(steps: number): void {
    for (let step = 0; step < steps; step++) {
      Object.assign(input.data, { x: controls.x, y: controls.y });
      input.send();
    }
    if (controls.shoot) world.getAsc(fighter)!.pressInput('shot');
    if (controls.sprint) world.getAsc(fighter)!.pressInput('sprint');
    for (const button of ['shot', 'sprint']) world.getAsc(fighter)!.releaseInput(button);
    controls.shoot = controls.sprint = false;
  }

  let last: number | undefined;
  function frame(now: number): void {
    const steps = predict.tick(now);
    if (steps > 0 && connection.status === 'connected') sendControls(steps);
    world.tick(now - (last ?? now));
    last = now;
  }

  return {
    room,
    world,
    get connection() {
      return connection;
    },
    fighter,
    controls,
    positionOf,
    frame,
  };
}
