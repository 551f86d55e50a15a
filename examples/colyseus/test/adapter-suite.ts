// The adapter between a real server and real clients of one version of Colyseus, in one process on loopback.
import type * as core from '@colyseus/core';
import type * as sdk from '@colyseus/sdk';
import type * as ws from '@colyseus/ws-transport';
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { createWorld, defineAbility, setupAbility, waitConfirm, type World } from 'xstate-abilities';
import { connect, fromColyseusClient, fromColyseusRoom, serve, type ClientConnection } from 'xstate-abilities/net';
import { damage, definitions as duelDefinitions } from '../../duel/abilities.js';
import { createBody, createFighters, type FighterId } from '../../duel/fighters.js';
import { freePort, socketOf } from './sockets.js';

export type Colyseus = Pick<typeof core, 'Room' | 'Server'> &
  Pick<typeof sdk, 'Client'> &
  Pick<typeof ws, 'WebSocketTransport'>;

/** It waits for its client, so only a grace keeps it through a drop. */
const primed = defineAbility({
  id: 'primed',
  cost: { mana: 10 },
  machine: setupAbility({ actors: { waitConfirm } }).createMachine({
    initial: 'waiting',
    states: { waiting: { invoke: { src: 'waitConfirm', onDone: 'done' } }, done: { entry: 'commit', type: 'final' } },
  }),
});
const definitions = [...duelDefinitions, primed];

const read = (world: World, id: FighterId, name: string): number => world.getAsc(id)!.getAttribute(name);

export function testAdapter(version: string, { Room, Server, Client, WebSocketTransport }: Colyseus): void {
  /** Before 0.17, the game reconnects by hand. */
  const byHand = version === '0.16';
  const worlds: World[] = [];
  const rooms = new Map<string, TestRoom>();
  let server: core.Server;
  let url: string;

  class TestRoom extends Room {
    readonly world = createWorld({ definitions });
    readonly connections: ClientConnection[] = [];
    drops = 0;

    override onCreate({ silenceTimeout }: { silenceTimeout?: number }): void {
      serve(this.world, { silenceTimeout });
      createFighters(this.world);
      this.world.getAsc('mage')!.giveAbility(primed);
      rooms.set(this.roomId, this);
      worlds.push(this.world);
    }

    override onJoin(client: core.Client, { fighter }: { fighter: FighterId }): void {
      client.userData = fighter;
      this.onReconnect(client);
    }

    override onReconnect(client: core.Client): void {
      const transport = fromColyseusClient(this, client);
      this.connections.push(serve(this.world).accept(transport, { controls: [client.userData], grace: 10_000 }));
    }

    override onDrop(client: core.Client): void {
      this.drops++;
      this.allowReconnection(client, 10).catch(() => {});
    }

    override async onLeave(client: core.Client, consented: unknown): Promise<void> {
      if (!byHand || consented) return;
      await this.allowReconnection(client, 10).then(
        (returned) => this.onReconnect(returned),
        () => {},
      );
    }
  }

  async function until(what: string, condition: () => boolean): Promise<void> {
    for (let steps = 0; !condition(); steps++) {
      assert.ok(steps < 1000, `Gave up waiting until ${what}.`);
      for (const world of worlds) world.tick(10);
      await sleep(10);
    }
  }

  async function play(room: sdk.Room) {
    const world = createWorld({ role: 'client', definitions });
    worlds.push(world);
    const join = (joined: sdk.Room) =>
      connect(world, fromColyseusRoom(joined), { avatarOf: (id) => createBody(id as FighterId) });
    const player = { room, world, connection: join(room) };
    const rejoin = (joined: sdk.Room): void => void (player.connection = join((player.room = joined)));
    if (byHand) {
      room.onLeave((code) => {
        if (code === 1005 && player.connection.closeReason?.includes('dropped') !== true)
          void sleep(100).then(async () => rejoin(await new Client(url).reconnect(room.reconnectionToken)));
      });
    } else {
      room.reconnection.minUptime = 0;
      room.onReconnect(() => rejoin(room));
    }
    await until('it is connected', () => player.connection.status === 'connected');
    return Object.assign(player, { rejoin });
  }

  async function duel(silenceTimeout?: number) {
    const mage = await play(await new Client(url).create('duel', { fighter: 'mage', silenceTimeout }));
    const ranger = await play(await new Client(url).joinById(mage.room.roomId, { fighter: 'ranger' }));
    return { mage, ranger, host: rooms.get(mage.room.roomId)! };
  }

  /** A new connection shows what the server did meanwhile, and a cast on it is paid for once. */
  async function assertBackInStep({ mage, ranger, host }: Awaited<ReturnType<typeof duel>>): Promise<void> {
    const first = mage.connection;
    host.world.getAsc('mage')!.applyEffect(damage, { setByCaller: { amount: 7 } });
    await until('it is back', () => mage.connection !== first && mage.connection.status === 'connected');
    assert.deepEqual(
      [first.status, read(mage.world, 'mage', 'health'), read(mage.world, 'mage', 'mana')],
      ['closed', 93, 100],
    );
    mage.world.getAsc('mage')!.releaseInput('nova');
    mage.world.getAsc('mage')!.pressInput('nova');
    await until('the cast lands', () => [mage, ranger].every(({ world }) => read(world, 'ranger', 'health') === 90));
    assert.deepEqual([read(mage.world, 'mage', 'mana'), read(host.world, 'mage', 'mana')], [70, 70]);
    assert.deepEqual(
      host.connections.map(({ status }) => status),
      ['closed', 'connected', 'connected'],
    );
  }

  /** A cast that waits for its confirm outlasts what `drop` does, and is paid for once. */
  async function assertResumes({ mage, host }: Awaited<ReturnType<typeof duel>>, drop: () => void): Promise<void> {
    const [own, served] = [mage.world.getAsc('mage')!, host.world.getAsc('mage')!];
    const first = mage.connection;
    own.tryActivateAbility(primed);
    await until('the server runs it', () => served.isActive(primed));
    drop();
    await until('it is back', () => mage.connection !== first && mage.connection.status === 'connected');
    assert.deepEqual([own.isActive(primed), served.isActive(primed)], [true, true]);
    own.confirmInput();
    await until('it is over', () => !served.isActive(primed) && mage.connection.openKeys === 0);
    assert.deepEqual([own.getAttribute('mana'), served.getAttribute('mana')], [90, 90]);
  }

  describe(`Colyseus ${version}`, () => {
    before(async () => {
      const port = await freePort();
      url = `ws://127.0.0.1:${port}`;
      server = new Server({ transport: new WebSocketTransport(), greet: false, gracefullyShutdown: false });
      server.define('duel', TestRoom);
      await server.listen(port, '127.0.0.1');
    });

    after(() => server.gracefullyShutdown(false));

    test('a cast is predicted, accepted once, and seen by the other client', async () => {
      const { mage, ranger, host } = await duel();
      mage.world.getAsc('mage')!.pressInput('nova');
      assert.deepEqual([read(mage.world, 'mage', 'mana'), read(host.world, 'mage', 'mana')], [70, 100]);
      await until('both see the hit', () =>
        [mage, ranger].every(({ world }) => read(world, 'ranger', 'health') === 90),
      );
      assert.deepEqual([read(ranger.world, 'mage', 'mana'), mage.connection.openKeys], [70, 0]);
    });

    test('after a drop the client is in step again, and what it cast into the closing socket is undone', async () => {
      const game = await duel();
      socketOf(game.mage.room).close();
      game.mage.world.getAsc('mage')!.pressInput('nova');
      game.mage.world.tick(10);
      await assertBackInStep(game);
    });

    test('a cast that waits for its player is resumed after a drop', async () => {
      const game = await duel();
      await assertResumes(game, () => socketOf(game.mage.room).close());
    });

    if (!byHand)
      test('a silent link counts as a drop, so the SDK reconnects and the cast is resumed', async () => {
        const game = await duel(1000);
        await assertResumes(game, () => void (socketOf(game.mage.room).onmessage = null));
        assert.ok(game.host.drops > 0);
      });

    if (!byHand)
      test('a client that returns before the server has noticed the drop is in step again', async () => {
        const game = await duel();
        // As when a device changes networks: the old socket carries nothing, and the server's end stays open.
        const socket = socketOf(game.mage.room);
        socket.onmessage = socket.onclose = null;
        (game.host.clients[0]!.ref as unknown as { pause(): void }).pause();
        const returning = new Client(url).reconnect(game.mage.room.reconnectionToken).then(game.mage.rejoin);
        await Promise.all([returning, assertBackInStep(game)]);
      });

    test('a client that the server closes is told why, and is not taken to have dropped', async () => {
      const { mage, host } = await duel();
      let left = false;
      mage.room.onLeave(() => void (left = true));
      host.connections[0]!.close('You were dropped for idling.');
      await until('it has left', () => left && host.clients.length === 1);
      assert.deepEqual([mage.connection.closeReason, host.drops], ['You were dropped for idling.', 0]);
    });

    test('a client that closes its connection leaves the room', async () => {
      const { mage, host } = await duel();
      mage.connection.close();
      await until('it has left', () => host.clients.length === 1 && host.connections[0]!.status === 'closed');
      assert.equal(host.drops, 0);
    });
  });
}
