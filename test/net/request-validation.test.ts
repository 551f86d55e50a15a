import { encode } from '@msgpack/msgpack';
import { describe, expect, test } from 'vitest';
import type { Limits } from 'xstate-abilities/net';
import { Kind } from '../../src/net/messages.js';
import { abilities, actors, aimAt, createScene, stateOf } from './raw-client-scene.js';

type Scene = ReturnType<typeof createScene>;
type Raw = ReturnType<Scene['intrude']>;
type Offence = (raw: Raw, scene: Scene) => void;

function expectDropped(offence: Offence, reason: string, options: { limits?: Partial<Limits>; greet?: boolean } = {}) {
  const scene = createScene(options.limits);
  const snapshot = () => [stateOf(scene.world), scene.world.stats()];
  const before = snapshot();
  const raw = scene.intrude(options.greet);
  offence(raw, scene);
  // Nothing is heard from an offender, however well formed.
  raw.say(scene.activate(9999, scene.specs.riposte));
  scene.run(200);
  const sentence = `The server dropped the client: ${reason}.`;
  expect([raw.accepted.closeReason, raw.notices.at(-1)!.slice(0, 2), raw.closed]).toEqual([
    sentence,
    [Kind.goodbye, sentence],
    true,
  ]);
  expect(snapshot()).toEqual(before);
  expect([scene.playOn(), scene.errors]).toEqual([[1, 1], []]);
}

/** Sends a fault behind a request that would cost mana, had any of the message been carried out. */
const behindACast =
  (...faults: unknown[]): Offence =>
  (raw, { activate, specs }) =>
    raw.say(activate(1, specs.riposte), ...faults);
const nested = (depth: number): unknown => (depth === 0 ? 0 : [nested(depth - 1)]);
const signal = (data: unknown, key = 0) => [Kind.signal, key, 1, 'other', data];
const names = (count: number) => Array.from({ length: count }, (_, index) => `a${index}`);

test('a raw client that keeps the rules is served', () => {
  const { intrude, activate, specs, rogue, orc, run } = createScene();
  const raw = intrude();
  raw.say(activate(1, specs.riposte), activate(2), aimAt(3, 2, actors('orc')));
  run(10);
  expect([rogue.getAttribute('mana'), orc.getAttribute('health'), raw.accepted.status]).toEqual([98, 99, 'connected']);
});

test('every kind of JSON value gets through, in each of its encodings', () => {
  const raw = createScene().intrude();
  const numbers = [0, 200, 6e4, 4e9, 2 ** 40, 0.5].flatMap((value) => [value, -value, -value / 2]);
  const wide = Object.fromEntries(names(20).map((name) => [name, null]));
  const message = [
    signal([numbers, ['', 'é', 'x'.repeat(40), 'x'.repeat(300)], true, false, { a: 1 }, wide]),
    [Kind.left, 1],
  ];
  raw.feed(encode(message));
  raw.feed(encode(message, { forceFloat32: true }));
  expect(raw.accepted.status).toBe('connected');
});

describe('a malformed message drops its sender and changes nothing', () => {
  test.each<[string, number[]]>([
    ['no bytes', []],
    ['a byte that MessagePack never uses', [0xc1]],
    ['no list', [7]],
    ['an empty list', [0x90]],
    ['a message cut short', [0x91, 0x92, Kind.left]],
    ['bytes after the end', [0x91, 0x92, Kind.left, 1, 1]],
    ['a form that does not exist', [0x92, 99, 1]],
    ['a form with a hole left empty', [0x92, 5, 1]],
    ['a form with text for a number', [0x93, 5, 1, 0xa0]],
    ['the number of a name that it was never sent', [0x94, 0, 1, 99, 1]],
    ['packed target data that is no list', [0x96, 3, 0, 1, 0xa0, 0xc2, 0]],
    ['a list that claims four billion entries', [0xdd, 255, 255, 255, 255]],
    ['ten thousand nested lists that claim 1,200 each', Array(10_000).fill([0xdc, 4, 176]).flat()],
    ['lists nested 30,000 deep', [0x91, 0x95, Kind.signal, 0, 1, 0xa0, ...Array(30_000).fill(0x91), 0]],
  ])('%s', (_, bytes) => expectDropped((raw) => raw.feed(Uint8Array.from(bytes)), 'a message was malformed'));

  test.each<[string, unknown]>([
    ['an unknown kind', [99]],
    ["the server's own kind of notice", [Kind.state, 'rogue', ['ahealth', 1000]]],
    ['a missing field', [Kind.end, 1]],
    ['a field too many', [Kind.left, 1, 1]],
    ['a key that is a fraction', signal(null, 2.5)],
    ['a negative key', signal(null, -1)],
    ["a key in the next client's range", signal(null, 2 ** 32)],
    ['an activation without a key', [Kind.activate, 0, 0, 'rogue', 1, false]],
    ['a payload that is a list', [Kind.activate, 2, 0, 'rogue', 1, false, []]],
    ['a negative age', [Kind.end, 1, true, -1]],
    ['a long name', [Kind.signal, 0, 1, 'x'.repeat(513), null]],
    ['NaN', signal({ x: NaN })],
    ['binary data', signal(new Uint8Array(1))],
    ['an extension', signal(new Date(0))],
    ['a __proto__ key', signal(JSON.parse('{"__proto__":{"polluted":1}}'))],
    ['data nested 13 deep', signal(nested(13))],
  ])('%s', (_, request) => expectDropped(behindACast(request), 'a message was malformed'));
});

describe('a client that passes a limit is dropped, and nothing changes', () => {
  test('the size of a message', () =>
    expectDropped((raw) => raw.feed(new Uint8Array(32_769)), 'a message of 32769 bytes is over the limit of 32768'));

  test('requests in a second', () =>
    expectDropped((raw) => {
      for (let count = 0; count < 1201; count++) raw.say([Kind.left, 1]);
    }, 'it sent more than 240 requests a second'));

  test('bytes in a second', () =>
    expectDropped((raw) => {
      for (let count = 0; count < 11; count++) raw.say(signal('x'.repeat(32_000)));
    }, 'it sent more than 65536 bytes a second'));

  test('a long silence earns no more than one burst', () =>
    expectDropped((raw, { run }) => {
      run(20_000);
      for (let count = 0; count < 1201; count++) raw.say([Kind.left, 1]);
    }, 'it sent more than 240 requests a second'));

  test.each<[string, unknown]>([
    ['ids', aimAt(2, 1, actors(...names(257)))],
    [
      'entries',
      aimAt(
        2,
        1,
        names(257).flatMap(() => actors()),
      ),
    ],
    ['ids over several entries', aimAt(2, 1, [...actors(...names(200)), ...actors(...names(57))])],
    ['ids in a payload', [Kind.activate, 2, 0, 'rogue', 1, false, { targetData: actors(...names(257)) }]],
  ])('targets: %s', (_, request) => expectDropped(behindACast(request), 'it named more than 256 targets'));

  test('open keys', () =>
    expectDropped(
      behindACast(...names(512).map((_, at) => signal(null, at + 2))),
      'it had more than 512 open prediction keys',
    ));

  test('open keys, over several messages', () =>
    expectDropped(
      (raw, { activate }) => {
        raw.say(activate(1));
        for (const key of [2, 3, 4]) raw.say(signal(null, key));
        expect(raw.closed).toBe(false);
        raw.say(signal(null, 5));
      },
      'it had more than 3 open prediction keys',
      { limits: { openKeys: 3 } },
    ));

  test('queued events', () =>
    expectDropped((raw, { activate }) => {
      raw.say(activate(1), ...names(64).map(() => signal(null)));
      expect(raw.closed).toBe(false);
      raw.say(signal(null));
    }, 'it queued more than 64 events for one activation'));

  test('the time to say hello', () =>
    expectDropped((_, { run }) => run(10_000), 'it did not say hello in time', { greet: false }));
});

test('a client that stays at the limits is never dropped', () => {
  const { intrude, run } = createScene();
  const raw = intrude();
  raw.say(aimAt(1, 1, actors(...names(256))));
  for (let second = 0; second < 20; second++) {
    raw.say(...Array(240).fill([Kind.left, 1]));
    run(1000);
  }
  expect(raw.accepted.status).toBe('connected');
});

describe('a message out of turn drops its sender and changes nothing', () => {
  test('a request before the hello', () =>
    expectDropped(behindACast(), 'it sent a request before its hello', { greet: false }));
  test('a second hello', () => expectDropped((raw, { hello }) => raw.say(hello), 'it said hello twice'));
  test('another protocol, with a request behind it', () =>
    expectDropped(
      (raw, { hello, activate, specs }) => raw.say([Kind.hello, 0, hello[2]], activate(1, specs.riposte)),
      'it speaks protocol 0, and the server 2',
      { greet: false },
    ));
  test('other definitions', () =>
    expectDropped((raw, { hello }) => raw.say([Kind.hello, hello[1], 0]), 'its definitions differ', { greet: false }));
  test('a key that is used twice', () =>
    expectDropped(behindACast(signal(null, 1)), 'a prediction key was out of turn'));
  test('a key that depends on itself', () =>
    expectDropped(behindACast([Kind.activate, 2, 2, 'rogue', 1, false]), 'a prediction key was out of turn'));
});

describe('a client cannot act for another', () => {
  test.each(['hero', 'orc', 'nobody'])('an activation on "%s" drops it', (id) =>
    expectDropped(
      (raw, scene) => behindACast([Kind.activate, 2, 0, id, scene.heroSpecs.riposte, false])(raw, scene),
      'it tried to act on an ASC that it does not control',
    ),
  );

  test("no name for another player's activation reaches it", () => {
    const { intrude, honest, hero, orc, world, run } = createScene();
    honest.asc('hero').tryActivateAbility(abilities.blast);
    run(200);
    const raw = intrude();
    const before = stateOf(world);
    for (const ref of [1, 2, 0, -1, -2, 2 ** 32 + 1])
      raw.say(
        aimAt(0, ref, actors('orc')),
        [Kind.signal, 0, ref, '', true],
        [Kind.end, ref, true, 0],
        [Kind.left, ref],
      );
    run(2000);
    expect([stateOf(world), hero.hasTag('State.Aiming')]).toEqual([before, true]);
    honest.asc('hero').confirmInput();
    run(200);
    expect(orc.getAttribute('health')).toBe(99);
  });

  test.each<[string, (scene: Scene) => unknown, string]>([
    ['a spec that it does not have', ({ activate }) => activate(1, 999), 'invalidHandle'],
    ['its own passive', ({ activate, specs }) => activate(1, specs.passive), 'network'],
    ["its passive's event", ({ activate, specs }) => activate(1, specs.passive, { tag: 'Event.Kill' }), 'network'],
    [
      'an event that is not the trigger',
      ({ activate, specs }) => activate(1, specs.riposte, { tag: 'Event.Kill' }),
      'network',
    ],
    ['an event of the wrong shape', ({ activate, specs }) => activate(1, specs.riposte, { tag: 7 }), 'network'],
  ])('a request for %s is answered with a refusal', (_, request, reason) => {
    const scene = createScene();
    const raw = scene.intrude();
    const before = stateOf(scene.world);
    raw.say(request(scene));
    scene.run(200);
    expect(raw.of(Kind.answer).map(([, key, , why]) => [key, why])).toEqual([[1, reason]]);
    expect([stateOf(scene.world), scene.playOn(), scene.errors]).toEqual([before, [1, 1], []]);
  });
});
