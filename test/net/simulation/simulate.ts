import { getProjectiles, redirectProjectile, type World } from 'xstate-abilities';
import { serverStateOf } from '../limits/raw-client.js';
import { createStage } from '../stage.js';
import { watchAnnouncements } from './announcements.js';
import { createDice } from './dice.js';
import { extremeClientCall, extremeServerCall } from './extreme-calls.js';
import { createBodies, VIEW_DELAY } from './bodies.js';
import { createRogue, inRoguesCorner, rogueDefinitions } from './rogue.js';
import { findLeftovers } from './leftovers.js';
import { choosePatch, nova } from './patch.js';
import { watchReplays } from './replays.js';
import { runningOn, visibleState, watchCues } from './compare.js';
import { abilities, dash, definitions, inputs, serverEffects, vitals } from './game.js';

const PLAY_MS = 5000;
/** Longer than every wait and every finite effect of the game. */
const HEAL_MS = 14_000;
/** Also the longest step that a client takes when it wakes. */
const SHORTEST_SLEEP = 250;
const players = { a: 'mixed', b: 'full', c: 'minimal' } as const;
const ids = [...Object.keys(players), 'npc'];
/** Most seeds have these, so that little work reaches each limit. The others have the defaults. */
const tightLimits = {
  messageBytes: 1024,
  requestsPerSecond: 30,
  bytesPerSecond: 4096,
  targets: 8,
  queuedEvents: 6,
  openKeys: 32,
  heldBytes: 250_000,
  replyTimeout: 1500,
};
/** None, one that often runs out, and one that never does. */
const GRACES = [0, 300, 5000];
const SEEDS_PER_DEFAULT_LIMITS = 50;
const SEEDS_PER_REPLAY = 9;
/** A patch replaces the ritual's states and instancing, so one that began before it cannot be resumed. */
const expectedWarnings =
  /"ritual": (the state "\w+" no longer exists|it is perActor)|"traps" has a cost|a request was not sent|the server rejected a request/;

/** What is counted, to show that the games were eventful. */
export const tallies = {
  accepted: 'predictions accepted',
  rejected: 'predictions rejected',
  refusedAims: 'aims refused',
  reconnects: 'reconnects',
  resumed: 'abilities resumed',
  sleeps: 'sleeps',
  limited: 'limits met by honest clients',
  differing: "turns played on definitions that were not the server's",
  rogueRequests: 'requests by the misbehaving client',
  rogueDrops: 'drops of the misbehaving client',
  replayed: 'actions of the server replayed',
};
export type Counts = Record<keyof typeof tallies, number>;
export const noCounts = () => Object.fromEntries(Object.keys(tallies).map((name) => [name, 0])) as Counts;

export interface Outcome {
  readonly faults: string[];
  readonly counts: Counts;
}

/**
 * Random play on a server, three honest clients over bad links and a rogue, with a patch of each side at a moment of
 * its own, then healing, then a comparison. `plant` may
 * break a client, and `plantOnServer` the server.
 */
export function simulate(
  seed: number,
  plant?: (client: World) => void,
  plantOnServer?: (server: World) => void,
): Outcome {
  const dice = createDice(seed);
  const { below, pick } = dice;
  const faults: string[] = [];
  const counts = noCounts();
  const bodies = createBodies(ids);
  const latencies = new Map<string, number>();
  const wakeTimes = new Map<string, number>();
  const stage = createStage([...definitions, ...rogueDefinitions], {
    seed,
    step: 500,
    limits: seed % SEEDS_PER_DEFAULT_LIMITS === 0 ? {} : tightLimits,
    withholdHidden: true,
    rewind: seed % 2 === 0 ? 400 : 0,
    onError: (error) => faults.push(String((error as Error).stack)),
    onWarning(message) {
      if (!expectedWarnings.test(message)) faults.push(message);
      else if (message.includes('a request')) counts.limited++;
    },
  });
  const { world } = stage;
  const limits = { ...serverStateOf(world).limits };
  plantOnServer?.(world);
  const cuesOf = new Map([[world, watchCues(world, faults)]]);
  const hidden = new Set<string>();
  const announcements = watchAnnouncements(world, faults);

  function spawn(id: string) {
    const asc = world.createAsc({
      id,
      attributes: [vitals],
      replication: players[id as 'a'],
      avatar: bodies.avatarOf(world, id),
    });
    asc.on('target.refused', () => counts.refusedAims++);
    announcements.watchServer(asc);
    for (const ability of abilities) asc.giveAbility(ability, { inputId: ability.id });
  }

  function join(id: string, known?: World, healthy = false) {
    const latency = below(250);
    latencies.set(id, latency);
    const link = healthy
      ? { latency }
      : { latency, jitter: below(300 - latency), seed: below(1e9), stallsPerSecond: 0.3, disconnectsPerSecond: 0.08 };
    const client = stage.join([id], {
      link,
      world: known,
      accept: {
        grace: GRACES[seed % GRACES.length],
        isRelevant: (asc) => asc.id === 'rogue' || !(inRoguesCorner(asc.id) || hidden.has(id + asc.id)),
      },
      connect: {
        viewDelay: VIEW_DELAY,
        avatarOf: (each): object | undefined => bodies.avatarOf(client.world, each),
        onAscAdded: (asc) => {
          asc.on('prediction.settled', ({ accepted }) => counts[accepted ? 'accepted' : 'rejected']++);
          asc.on('ability.activated', ({ resumed }) => resumed && counts.resumed++);
          announcements.watchClient(asc);
        },
        onClose: (reason) => /dropped|could not/.test(reason) && faults.push(`honest client ${id}: ${reason}`),
      },
    });
    if (known) return void counts.reconnects++;
    cuesOf.set(client.world, watchCues(client.world, faults));
    plant?.(client.world);
  }

  function play(side: World, id: string) {
    const asc = side.getAsc(id);
    const roll = below(20);
    if (roll === 0) asc?.pressInput('nova');
    if (asc && side !== world && below(12) === 0) extremeClientCall(asc, dice, limits);
    else if (roll < 10) asc?.pressInput(pick(inputs), { buffer: roll < 3 ? 300 : 0 });
    else if (roll < 13) asc?.releaseInput('block');
    else if (roll < 17) asc?.confirmInput();
    else if (roll < 18) asc?.cancelInput();
    else if (roll < 19) asc?.cancelAbility(pick(abilities));
    else asc?.getAbilityInstances(pick(abilities))[0]?.endLocally();
  }

  function meddle() {
    const asc = world.getAsc(pick(ids))!;
    const roll = below(24);
    if (roll === 0) asc.setTeam(pick(['red', 'blue', undefined]));
    if (roll === 1)
      for (const { id } of getProjectiles(world).slice(-1))
        redirectProjectile(world, id, { to: world.getAsc('npc')!, source: asc });
    if (below(20) === 0) extremeServerCall(asc, dice, limits);
    else if (roll < 12) asc.applyEffect(pick(serverEffects), { source: world.getAsc(pick(ids)) });
    else if (roll < 14) asc.addTag('Mark.Loose', { replicate: true });
    else if (roll < 16) asc.removeTag('Mark.Loose');
    else if (roll < 17) asc.removeEffects({ effect: pick(serverEffects) });
    else if (roll < 18) asc.cancelAbility(pick(abilities));
    else if (roll < 19) asc.tryActivateAbility(pick(abilities));
    else if (roll < 20) {
      const delta = below(600) - 300;
      asc.adjustCooldown(pick(abilities), delta);
      asc.adjustRecharge(dash, delta);
    } else if (roll < 21) asc.updateAbility(pick(abilities), { level: 1 + below(3) });
    else if (roll < 22) {
      const ability = pick(abilities);
      asc.clearAbility(ability);
      asc.giveAbility(ability, { inputId: ability.id });
    } else if (roll < 23) {
      const at = below(3);
      if (!hidden.delete(ids[at] + asc.id)) hidden.add(ids[at] + asc.id);
      stage.clients[at]!.accepted.updateRelevance([asc]);
    } else {
      asc.destroy();
      spawn(asc.id);
    }
  }

  ids.forEach(spawn);
  const replays = seed % SEEDS_PER_REPLAY === 0 ? watchReplays(world) : undefined;
  replays?.keepRecording();
  const rogue = createRogue({ world, server: stage.server, limits, dice, faults });
  Object.keys(players).forEach((id) => join(id));
  const patchDice = createDice(seed + 1e6);
  const patch = choosePatch(patchDice);
  const sides = [world, ...stage.clients.map((client) => client.world)];
  const patchTimes = sides.map(() => patchDice.below(PLAY_MS));
  /** Patches each side whose time has come. A client that has never been let in would be refused, as any new one is. */
  function patchDue() {
    sides.forEach((side, at) => {
      if (world.now < patchTimes[at]! || sides.some((each) => each.getAscs().length === 0)) return;
      patchTimes[at] = Infinity;
      patch(side);
      if (side === world) for (const id of ids) world.getAsc(id)!.giveAbility(nova, { inputId: 'nova' });
    });
  }
  /** Moves the bodies, wakes whoever is due with one capped step, and lets the time pass. */
  function run(ms: number) {
    replays?.keepRecording();
    bodies.move(world, world.now + ms);
    stage.clients.forEach((client, at) => {
      const id = ids[at]!;
      bodies.move(client.world, world.now + ms, id, latencies.get(id)! + VIEW_DELAY);
      const asleep = world.now < (wakeTimes.get(id) ?? 0);
      if (client.asleep && !asleep) client.world.tick(SHORTEST_SLEEP);
      client.asleep = asleep;
    });
    stage.run(ms);
    announcements.check();
  }
  while (world.now < PLAY_MS) {
    patchDue();
    counts.differing += stage.clients.filter(({ connection }) => connection.differing.length > 0).length;
    stage.clients.forEach((client, at) => {
      if (client.asleep) return;
      if (below(300) === 0) {
        wakeTimes.set(ids[at]!, world.now + SHORTEST_SLEEP + below(1500));
        counts.sleeps++;
      } else if (client.connection.status === 'closed' && below(10) === 0) join(ids[at]!, client.world);
      else if (below(4) === 0) play(client.world, ids[at]!);
    });
    if (below(3) === 0) meddle();
    if (below(8) === 0) play(world, 'npc');
    if (below(3) === 0) rogue.act();
    run(10 + below(40));
    rogue.check();
  }

  patchDue();
  // One link breaks now, if none has, so that every game ends with abilities to resume.
  stage.clients[below(3)]!.link.disconnect();
  const returned = new Set<string>();
  stage.clients.forEach(({ link, connection, world: own }, at) => {
    link.configure({ stallsPerSecond: 0, disconnectsPerSecond: 0 });
    if (connection.status !== 'closed') return;
    returned.add(ids[at]!);
    join(ids[at]!, own, true);
  });
  for (let time = 0; time < HEAL_MS; time += 100) {
    // A wait for a player keeps early events, and so their keys, for as long as it lasts.
    if (time === 2000)
      stage.clients.forEach((client, at) => [
        client.asc(ids[at]!).cancelInput(),
        client.asc(ids[at]!).releaseInput('block'),
      ]);
    patchDue();
    run(100);
    if (time < limits.replyTimeout + 1000) rogue.check();
    else rogue.leave();
  }

  stage.clients.forEach((client, at) => {
    const me = ids[at]!;
    const report = (what: string, got: unknown, wanted: unknown) => {
      const [ours, theirs] = [JSON.stringify(got), JSON.stringify(wanted)];
      if (ours !== theirs) faults.push(`client ${me}, ${what}: ${ours}, but the server has ${theirs}`);
    };
    report('differing definitions', client.connection.differing, []);
    const [shown, flying] = [client.world, world].map((side) =>
      getProjectiles(side)
        .map(({ projectile, direction }) => [projectile.id, Math.round(direction.y)].join())
        .sort(),
    );
    report('projectiles', shown, flying);
    report('open keys', client.connection.openKeys, 0);
    // A client that was never away may have ended its own copy alone.
    if (returned.has(me)) report('running abilities', runningOn(client.asc(me)), runningOn(world.getAsc(me)!));
    const relevant = [...ids.filter((id) => id === me || !hidden.has(me + id)), 'rogue'];
    report(
      'ASCs',
      client.world
        .getAscs()
        .map(({ id }) => id)
        .sort(),
      relevant,
    );
    for (const id of relevant.filter((each) => client.asc(each))) {
      const mode = players[id as keyof typeof players];
      const sight = { controls: id === me, effects: mode === 'full' || (mode === 'mixed' && id === me) };
      const [got, wanted] = [client.world, world].map((side) =>
        visibleState(side.getAsc(id)!, cuesOf.get(side)!(side.getAsc(id)!), sight),
      );
      for (const part of Object.keys(wanted!) as (keyof typeof wanted)[])
        report(`${part} of ${id}`, got![part], wanted![part]);
    }
  });
  counts.replayed = replays?.check(faults) ?? 0;
  for (const [side, cues] of cuesOf) {
    faults.push(...findLeftovers(side));
    const ascs = side.getAscs();
    side.destroy();
    for (const asc of ascs) if (cues(asc).length > 0) faults.push(`cues on ${asc.id} never ended: ${cues(asc)}`);
    if (side.stats().timers > 0) faults.push('a timer outlived its world');
  }
  return {
    faults: [...new Set(faults)],
    counts: { ...counts, rogueRequests: rogue.counts.requests, rogueDrops: rogue.counts.drops },
  };
}

export function describeFailure(seed: number, { faults }: Outcome): string {
  return [`Seed ${seed} failed. To repeat it: npm run simulate -- --seed ${seed}`, ...faults].join('\n  ');
}
