import { expect, test } from 'vitest';
import type { World } from 'xstate-abilities';
import { worldStateOf } from '../../src/world/create-world.js';
import { serverStateOf } from './limits/raw-client.js';
import { describeFailure, simulate, tallies, type Counts } from './simulation/simulate.js';

test('after random play and healing, every client equals the server and the rogue has achieved nothing', () => {
  const outcomes = Array.from({ length: 50 }, (_, at) => simulate(1 + at));
  expect(
    outcomes.flatMap((outcome, at) => (outcome.faults.length > 0 ? describeFailure(1 + at, outcome) : [])),
  ).toEqual([]);
  for (const kind of Object.keys(tallies) as (keyof Counts)[])
    expect(
      outcomes.reduce((sum, { counts }) => sum + counts[kind], 0),
      kind,
    ).toBeGreaterThan(20);
});

test('the simulation fails for a client that never lets go of a prediction, and says how to repeat it', () => {
  const outcome = simulate(1, (client) => {
    const side: any = worldStateOf(client, 'the test').side;
    const apply = side.applyEffect;
    side.applyEffect = (target: any, ...rest: unknown[]) => {
      const result = apply(target, ...rest);
      for (const prediction of side.client.replicas.get(target.id).predictions) prediction.key = -1;
      return result;
    };
  });
  expect(outcome.faults.join()).toMatch(/but the server has/);
  expect(describeFailure(1, outcome)).toContain('npm run simulate -- --seed 1');
});

test('the simulation fails for a server that does not tell of the windows that it undoes', () => {
  const silent = (world: World) => {
    const server = serverStateOf(world);
    const accept = server.accept.bind(server);
    server.accept = (...args) => {
      const peer = accept(...args);
      peer.undone.tell = () => {};
      return peer;
    };
  };
  const seeds = Array.from({ length: 20 }, (_, at) => at + 1);
  expect(seeds.some((seed) => /not announced/.test(simulate(seed, undefined, silent).faults.join()))).toBe(true);
});

/** Changes each connection that a server accepts for the rogue. */
const inRoguesPeer = (change: (peer: any) => unknown) => (world: World) => {
  const server = serverStateOf(world);
  const accept = server.accept.bind(server);
  server.accept = (...args) => {
    const peer = accept(...args);
    if (peer.controls.has('rogue')) change(peer);
    return peer;
  };
};

test.each<[string, (peer: any) => unknown, RegExp]>([
  ['waits for an aim for ever', (peer) => (peer.limits = { ...peer.limits, replyTimeout: 1e9 }), /the rogue gained/],
  ['names hidden ASCs', (peer) => (peer.isHidden = () => false), /the rogue learnt spy/],
  ['counts no bytes', (peer) => (peer.budget.hasRoomFor = () => true), /the rogue holds/],
  [
    "takes requests for another's ASC",
    (peer) => (peer.validator.controls = { has: () => true }),
    /the rogue disturbed/,
  ],
])('the simulation fails for a server that %s', (_, change, fault) => {
  expect(
    [1, 2, 3, 4, 5].some((seed) => fault.test(simulate(seed, undefined, inRoguesPeer(change)).faults.join())),
  ).toBe(true);
});

test("the simulation fails for a client that pays no heed to the server's limits", () => {
  const heedless = (client: World) => ((worldStateOf(client, 'the test').side as any).client.maySend = () => true);
  expect([1, 2, 3, 4, 5].some((seed) => /honest client .*dropped/.test(simulate(seed, heedless).faults.join()))).toBe(
    true,
  );
});
