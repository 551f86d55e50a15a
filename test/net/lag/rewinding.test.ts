import { encode } from '@msgpack/msgpack';
import { describe, expect, test } from 'vitest';
import {
  createWorld,
  defineProjectile,
  defineTargeter,
  getProjectiles,
  lineTrace,
  radius,
  record,
  redefine,
  restoreWorld,
  unitTarget,
  type Spatial,
} from 'xstate-abilities';
import { connect, createMemoryLink, serve, type ClientConnection } from 'xstate-abilities/net';
import { isPong, Kind } from '../../../src/net/messages.js';
import { History } from '../../../src/net/server/rewind/history.js';
import { requestsIn } from '../wire/read-wire.js';
import { aimed, bolt, createRange, flight, lob, shot, strafe } from './range.js';

type Range = ReturnType<typeof createRange>;

/** Changes what the client claims to have seen, and holds back each of its pongs. */
function tamper({ player, world, run }: Range, claim: (now: number) => number, pongDelay = 0): void {
  const { link } = player;
  const send = link.client.send.bind(link.client);
  link.client.send = (bytes) => {
    if (!isPong(bytes)) {
      const requests = requestsIn(bytes, player.world);
      return send(encode(requests.map((each) => (each[0] === Kind.seen ? [Kind.seen, claim(world.now)] : each))));
    }
    link.configure({ latency: 50 + pongDelay });
    send(bytes);
    link.configure({ latency: 50 });
  };
  run(5000);
}

/** An ability whose `validate` notes what it is shown. */
function createProbe<Seen>(
  look: (spatial: Required<Spatial>, range: Range) => Seen,
  options?: Parameters<typeof createRange>[1],
) {
  const seen: Seen[] = [];
  const probe = defineTargeter({
    id: 'probe',
    produce: () => [],
    validate: ({ spatial }) => seen.push(look(spatial, range)) > 0,
  });
  const range: Range = createRange(aimed('probe', probe()), options);
  const read = (): Seen => {
    range.fire();
    range.run(1200);
    return seen.pop()!;
  };
  return { ...range, read };
}

/** How many milliseconds old the target's place is. */
function ageOf(spatial: Required<Spatial>, { world, orc }: Range): number {
  const [then, now] = [spatial.positionOf(orc), strafe(world.now)];
  return Math.round(1600 * Math.atan2(then.x * now.y - then.y * now.x, then.x * now.x + then.y * now.y));
}

describe.each([
  ['shots', shot],
  ['bolts', bolt],
])('%s at a strafing target', (_, ability) => {
  test.each([0, 50, 100].flatMap((latency) => [0, 30].map((jitter) => ({ latency, jitter }))))(
    'land 11 times of 11 at $latency ms with $jitter of jitter, and never where it stood a second ago',
    (link) => {
      const { volley } = createRange(ability, { link: { ...link, seed: 7 } });
      expect([volley(), volley(1000)]).toEqual([11, 0]);
    },
  );

  test('land on a server that ticks 20 times a second', () =>
    expect(createRange(ability, { link: { latency: 100 }, step: 50 }).volley()).toBe(11));

  test('miss at 100 ms without rewind', () =>
    expect(createRange(ability, { link: { latency: 100 }, viewDelay: 150, rewind: 0 }).volley()).toBe(0));

  test.each([0, 950])('do not land by a claim of a second ago, with pongs held back for %i ms', (pongDelay) => {
    const range = createRange(ability);
    tamper(range, (now) => now - 1000, pongDelay);
    expect([range.volley(1000), range.player.accepted.status]).toEqual([0, 'connected']);
  });
});

test('a projectile with rewind: false meets the bodies as they stand', () => {
  const { volley } = createRange(lob, { link: { latency: 100 } });
  expect([volley(), volley(-100)]).toEqual([0, 11]);
});

describe('the claimed time', () => {
  test('stays within 50 ms of the measured round trip plus the view delay', () => {
    const ages = [-1e300, 1e300].map((claim) => {
      const probe = createProbe(ageOf);
      tamper(probe, () => claim);
      return probe.read() - probe.player.accepted.roundTripTime;
    });
    expect(ages).toEqual([150, 50]);
  });

  test('stays within rewind, whatever the client declares or holds back', () => {
    const slow = createProbe(ageOf);
    tamper(slow, (now) => now - 1000, 950);
    expect(slow.player.accepted.roundTripTime).toBeGreaterThan(1000);
    expect([slow.read(), createProbe(ageOf, { viewDelay: 1e300 }).read()]).toEqual([400, 400]);
  });

  test('is not moved by a second view delay', () => {
    const probe = createProbe(ageOf);
    const honest = probe.read();
    probe.player.link.client.send(encode([[Kind.viewDelay, 300]]));
    expect(probe.read()).toBe(honest);
  });

  test('may lie between two ticks', () => {
    const [early, late] = [100, 120].map((viewDelay) => createProbe(ageOf, { step: 50, viewDelay }).read());
    expect(late! - early!).toBe(20);
  });
});

test('the server measures the round trip, and one stall does not move it', () => {
  const { player, run } = createRange(shot, { link: { latency: 100 } });
  expect(player.accepted.roundTripTime).toBe(190);
  player.link.stall(2000);
  run(2200);
  expect(player.accepted.roundTripTime).toBe(190);
});

test('the caster is judged as it stands, and a body that has come since is not there', () => {
  const probe = createProbe((spatial, { world, real, add, body }) => {
    real.hero.position = { x: 1, y: 1 };
    add('imp', body({ x: 1, y: 2 }));
    return [spatial.positionOf(world.getAsc('hero')!), spatial.overlap({ x: 1, y: 1 }, 2).map(({ id }) => id)];
  });
  expect(probe.read()).toEqual([{ x: 1, y: 1 }, ['hero']]);
});

test("the engine's scenery still stops a rewound ray", () => {
  const wall = { point: { x: 2, y: 0 }, normal: { x: -1, y: 0 } };
  const probe = createProbe(
    (spatial, { orc }) => spatial.raycast({ x: 1, y: 0 }, spatial.positionOf(orc)).map(({ asc }) => asc?.id),
    { spatial: { raycast: () => [wall] } },
  );
  expect(probe.read()).toEqual([undefined, 'orc']);
});

test('produceOnServer finds a target that has left since', () => {
  const hits = [400, 0].map((rewind) => {
    const { add, body, fire, run } = createRange(aimed('nova', radius({ radius: 3 }), { produceOnServer: true }), {
      rewind,
    });
    const avatar = body({ x: 2, y: 0 });
    const imp = add('imp', avatar);
    run(500);
    avatar.position = { x: 50, y: 0 };
    fire();
    run(200);
    return imp.getAttribute('hits');
  });
  expect(hits).toEqual([1, 0]);
});

test.each([0, 40, 50])('a target destroyed %i ms after the aim is left out, and the rest count', (after) => {
  const { add, body, fire, run, orc, player, world } = createRange(aimed('nova', radius({ radius: 9 })));
  const imp = add('imp', body({ x: 2, y: 0 }));
  run(500);
  fire();
  player.link.stall(60);
  run(after);
  imp.destroy();
  // The last case arrives before the server's next tick.
  if (after === 50) player.link.tick(10);
  run(200);
  expect([orc.getAttribute('hits'), world.getAsc('imp')]).toEqual([1, undefined]);
});

test.each([
  ['shot at where the target stood a second ago', shot, 'missed'],
  ['shot whose target has been destroyed', shot, 'outOfReach'],
  ['pick whose target has been destroyed', aimed('pick', unitTarget({ range: 10 })), 'outOfReach'],
])('a %s is refused once on each side, with the reason', (_, ability, reason) => {
  const { fire, run, orc, player, world } = createRange(ability);
  const heard: string[] = [];
  world.getAsc('hero')!.on('target.refused', (event) => heard.push(event.reason));
  player.asc('hero').on('prediction.rejected', (event) => heard.push(event.reason));
  fire(reason === 'missed' ? 1000 : undefined);
  if (reason !== 'missed') orc.destroy();
  run(500);
  expect(heard).toEqual([reason, 'targetRefused']);
});

test.each([shot, bolt])("an engine's own past view is told the time and the connection, for a $id", (ability) => {
  const asked = new Set<ClientConnection>();
  const { volley, player } = createRange(ability, {
    link: { latency: 100 },
    pastView(time, connection) {
      asked.add(connection);
      return { positionOf: () => strafe(time) };
    },
  });
  expect([volley(), volley(1000), asked.size, asked.has(player.accepted)]).toEqual([11, 0, 1, true]);
});

test("an engine's past view is not asked about a connection that has closed", () => {
  const statuses = new Set<string>();
  const { fire, run, player, world } = createRange(bolt, {
    pastView: (time, { status }) => (statuses.add(status), { positionOf: () => strafe(time) }),
  });
  fire();
  run(100);
  player.accepted.close();
  run(100);
  expect([getProjectiles(world).length, ...statuses]).toEqual([1, 'connected']);
});

describe('with a rewound bolt in flight', () => {
  function launch() {
    const range = createRange(bolt, { link: { latency: 100 } });
    range.fire();
    range.run(200);
    return range;
  }

  test.each([
    [{ range: 13 }, 1],
    [{ rewind: false }, 0],
  ])('a redefine to %j leaves it %i hits', (changes, hits) => {
    const { world, orc, run } = launch();
    redefine(world, [defineProjectile({ id: 'arrow', ...flight, ...changes })]);
    run(1000);
    expect(orc.getAttribute('hits')).toBe(hits);
  });

  test('a save changes nothing, and its copy flies in the present on a server that rewinds again', () => {
    const { world, definitions, real, orc, run } = launch();
    const avatars = structuredClone(real);
    const copy = restoreWorld(JSON.parse(JSON.stringify(world.save())), { definitions, avatars });
    serve(copy, { rewind: 400 });
    expect(getProjectiles(copy).map(({ position }) => position)).toEqual([getProjectiles(world)[0]!.position]);
    run(1000);
    while (copy.now < world.now) {
      avatars.orc.position = strafe(copy.now + 10);
      copy.tick(10);
    }
    expect([orc, copy.getAsc('orc')!].map((asc) => asc.getAttribute('hits'))).toEqual([1, 0]);
    expect(getProjectiles(copy)).toEqual([]);
  });
});

test('shots land across a redefine of both sides', () => {
  const { world, player, volley } = createRange(shot, { link: { latency: 100 } });
  const patch = [aimed('shot', lineTrace({ range: 11 }))];
  for (const side of [world, player.world]) redefine(side, patch);
  expect([volley(), volley(1000)]).toEqual([11, 0]);
});

describe('history', () => {
  test("is not kept without rewind, nor beside an engine's own", () => {
    const reads = [{}, { rewind: 400, pastView: () => ({ positionOf: () => strafe(0) }) }, { rewind: 400 }].map(
      (options) => {
        let count = 0;
        const world = createWorld({ spatial: { positionOf: () => strafe(count++) } });
        world.createAsc({ id: 'orc' });
        serve(world, options);
        for (let tick = 0; tick < 10; tick++) world.tick(10);
        return count;
      },
    );
    expect(reads).toEqual([0, 0, 10]);
  });

  test.each([0, 0.1, 10])('is bounded with ticks of %d ms', (step) => {
    const world = createWorld();
    const history = new History(world, 400_000);
    for (let tick = 0; tick < 10_000; tick++) history.record(tick * step * 1000);
    expect(history['frames'].length).toBeLessThanOrEqual(130);
  });

  test('is no part of a recording', () => {
    const world = createWorld();
    world.createAsc({ id: 'orc', avatar: { position: strafe(0) } });
    serve(world, { rewind: 400 });
    const recorder = record(world);
    world.tick(10);
    expect(JSON.stringify(recorder.stop())).not.toContain('answers');
  });
});

test('a bad option is refused by name', () => {
  expect(() => serve(createWorld(), { rewind: -1 })).toThrow('rewind');
  expect(() => serve(createWorld(), { silenceTimeout: 0 })).toThrow('silenceTimeout');
  expect(() => serve(createWorld(), { pastView: () => ({ positionOf: () => strafe(0) }) })).toThrow('needs a rewind');
  expect(() => connect(createWorld({ role: 'client' }), createMemoryLink().client, { viewDelay: NaN })).toThrow(
    'viewDelay',
  );
  const world = createWorld();
  serve(world);
  expect(() => serve(world, { rewind: 400 })).toThrow('served already, so rewind is set');
});
