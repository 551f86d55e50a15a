import { encode } from '@msgpack/msgpack';
import { expect, test } from 'vitest';
import { createWorld } from 'xstate-abilities';
import { Kind, type Request } from '../../src/net/messages.js';
import { NameTable } from '../../src/net/wire/name-table.js';
import { packRequests } from '../../src/net/wire/packing.js';
import { abilities, createScene, stateOf } from './raw-client-scene.js';
import { requestsIn } from './wire/read-wire.js';

type Scene = ReturnType<typeof createScene>;

/** The requests that a real client for the rogue sends after its hello. */
function recordTraffic(): unknown[][] {
  const scene = createScene();
  const client = scene.join(['rogue'], { connect: { avatarOf: scene.avatarOf } });
  scene.run(200);
  const requests: unknown[][] = [];
  const send = client.link.client.send.bind(client.link.client);
  client.link.client.send = (bytes: Uint8Array) => (requests.push(...requestsIn(bytes, client.world)), send(bytes));
  const rogue = client.asc('rogue');
  const targetData = [{ kind: 'actors' as const, ids: ['orc'] }];
  for (const finish of [() => rogue.confirmInput(), () => rogue.cancelInput(), () => rogue.cancelAbilities()]) {
    rogue.tryActivateAbility(abilities.blast);
    finish();
  }
  rogue.sendGameplayEvent('Event.Parry', {
    instigator: client.asc('orc'),
    magnitude: 2,
    data: { a: [1] },
    targetData,
  });
  scene.run(200);
  return requests;
}

const point = { x: 1, y: 0 };
const hostile: unknown[] = [
  'end',
  ...[null, true, 0, 1, -1, 0.5, 1e308, -1e308, 2 ** 32, 2 ** 53 - 1, NaN, [], {}, [[]], [null], { length: 1e9 }],
  ...[
    '',
    'aim',
    'hero',
    'distant',
    'nobody',
    '__proto__',
    'constructor',
    'Event.Parry.Sub',
    'Event..',
    'x'.repeat(600),
  ],
  ...[{ toString: 1, valueOf: 1 }, { x: 1e308, y: -1e308 }, { x: '1', y: null }, { id: 'hero' }, point],
  ...[['distant'], ['orc', 'orc'], ['nobody'], [7], 'orc', null].map((ids) => [{ kind: 'actors', ids }]),
  ...['hit', 'location', 'actors', 'constructor', 7].flatMap((kind) => [
    [{ kind }],
    [{ kind, id: 'distant', ids: ['distant'], from: point, to: point, point, origin: point }],
    [{ kind, id: 'distant', point }],
    [{ kind, from: point, to: { x: 1e308, y: 1e308 } }],
  ]),
];
const fields = [
  'tag',
  'target',
  'instigator',
  'instigatorTags',
  'targetTags',
  'targetData',
  'magnitude',
  'data',
  'context',
  'kind',
  'ids',
  'origin',
  'toJSON',
];

function createMutator(seed: number) {
  const dice = createWorld({ seed });
  const below = (limit: number) => Math.floor(dice.random() * limit);
  const pick = <Item>(items: readonly Item[]) => items[below(items.length)]!;
  /** Replaces or adds one value, more often deep in the last part, where the payloads and target data are. */
  function change(value: any): unknown {
    if (typeof value !== 'object' || value === null || below(6) === 0) return pick(hostile);
    if (Array.isArray(value)) {
      const at = below(3) > 0 ? value.length - 1 : below(value.length);
      return value.map((inner, index) => (index === at ? change(inner) : inner));
    }
    const name = pick([...Object.keys(value), ...fields]);
    return { ...value, [name]: change(value[name]) };
  }
  function corrupt(bytes: Uint8Array) {
    const copy = [...bytes];
    copy.splice(below(copy.length), below(3), ...Array.from({ length: below(3) }, () => below(256)));
    return Uint8Array.from(copy);
  }
  return { below, change, corrupt };
}

/** Each round is a new connection for the rogue. Returns how many of them the server did not drop. */
function fuzz(rounds: number, messages: (round: number) => Uint8Array[], check?: (scene: Scene) => void) {
  const scene = createScene();
  const { world, run, errors, honest } = scene;
  const stats = world.stats();
  let stayed = 0;
  for (let round = 0; round < rounds; round++) {
    const raw = scene.intrude();
    for (const bytes of messages(round)) {
      const before = stateOf(world);
      const active = world.stats().activeAbilities;
      raw.feed(bytes);
      // A drop cancels what waits for the client and lets go of its buttons, and does nothing else.
      if (raw.closed) for (const spec of before.find(({ id }) => id === 'rogue')!.abilities) spec.inputPressed = false;
      if (raw.closed && active === 0) expect(stateOf(world), `round ${round}`).toEqual(before);
      if (raw.closed) break;
    }
    run(10);
    if (raw.closed) expect(raw.accepted.closeReason).toMatch(/^The server dropped the client: /);
    else stayed++;
    raw.accepted.close();
    expect(
      [errors, world.stats(), scene.hero.getAttribute('mana'), scene.distant.getAttribute('health')],
      `round ${round}`,
    ).toEqual([[], stats, 100, 100]);
    check?.(scene);
    scene.rogue.setBaseAttribute('mana', 100);
    scene.orc.setBaseAttribute('health', 100);
  }
  run(200);
  expect(scene.playOn()).toEqual([1, 1]);
  for (const asc of world.getAscs())
    expect([honest.asc(asc.id).getAttribute('health'), honest.asc(asc.id).getTags().names]).toEqual([
      asc.getAttribute('health'),
      [],
    ]);
  return stayed;
}

test('the recorded traffic has each kind of request that the fuzz is to bend', () => {
  const traffic = recordTraffic();
  expect([...new Set(traffic.map(([kind]) => kind))]).toEqual(
    expect.arrayContaining([Kind.activate, Kind.signal, Kind.end]),
  );
  expect(
    fuzz(
      1,
      () => [encode(traffic)],
      ({ rogue }) => expect(rogue.getAttribute('mana')).toBe(98),
    ),
  ).toBe(1);
});

test('random bytes are all refused', () => {
  const { below } = createMutator(1);
  expect(fuzz(500, () => [Uint8Array.from({ length: below(40) }, () => below(256))])).toBe(0);
});

test.each(['plain', 'packed'])('real traffic, %s, with corrupted bytes does no harm', (form) => {
  const { corrupt } = createMutator(2);
  const requests = recordTraffic() as unknown as Request[];
  const traffic = encode(form === 'plain' ? requests : packRequests(requests, new NameTable()));
  expect(fuzz(500, () => [corrupt(traffic)])).toBeGreaterThan(25);
});

test('real traffic with hostile values, target data and payloads does no harm', () => {
  const { below, change } = createMutator(3);
  const traffic = recordTraffic();
  const bend = (request: unknown[]) =>
    below(4) > 0
      ? request
      : typeof request.at(-1) === 'object'
        ? [...request.slice(0, -1), change(request.at(-1))]
        : below(4) > 0
          ? request
          : change(request);
  expect(fuzz(1500, () => traffic.map((request) => encode([bend(request)])))).toBeGreaterThan(750);
});

test('no claim of targets hurts anyone twice, or anyone out of range', () => {
  const [activate, aim] = recordTraffic() as [unknown[], unknown[]];
  const claims = hostile.filter((value) => !Number.isNaN(value));
  const claim = (round: number) => [encode([activate, [...aim.slice(0, -1), [true, claims[round]]]])];
  expect(fuzz(claims.length, claim, ({ orc }) => expect(orc.getAttribute('health')).toBeGreaterThanOrEqual(99))).toBe(
    claims.length,
  );
});
