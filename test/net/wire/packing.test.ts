import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { createDecoder, encode, Kind, type Notice, type Request } from '../../../src/net/messages.js';
import { NameTable } from '../../../src/net/wire/name-table.js';
import { packNotices, packRequests, unpackNotices, unpackRequests } from '../../../src/net/wire/packing.js';
import { createDice } from '../simulation/dice.js';

const decode = createDecoder(2 ** 16);

/** Both ends of one connection. Each function returns what arrives. */
function createWire() {
  const [server, client] = [new NameTable(), new NameTable()];
  return {
    server,
    client,
    up: (message: unknown[]) => unpackRequests(decode(encode(packRequests(message as Request[], client))), server),
    down: (time: number, message: unknown[]) =>
      unpackNotices(decode(encode(packNotices(time, message as Notice[], server))), client),
  };
}

const numbers = [0, -0, 1, 3, -1, 127, 128, 0.1, 0.1 + 0.2, 1 / 3, 5e-324, 1e308, -(2 ** 31) - 1, 2 ** 32, 2 ** 53 - 1];

/** Makes messages that fit the forms, that nearly fit them, and whose data looks packed already. */
function createMessages(seed: number) {
  const { below, pick } = createDice(seed);
  const some = <T>(make: () => T) => Array.from({ length: below(4) }, make);
  const number = () => (below(3) > 0 ? pick(numbers) : (below(2 ** 30) - 2 ** 29) * 7 ** (below(40) - 20));
  const name = () =>
    pick(['', 'e4', '0', 'héro', '\ud800ab', '__proto__', 'x'.repeat(49), `unit${below(3000)}`, 'orc']);
  const flag = () => below(2) === 0;
  const lookalike = () => pick([[1, 3, 0.5, 0.1, -1, 0], [0, [0, 0]], [3, 'ahealth', 1], [[0, 1]], {}, [], null]);
  const junk = (): unknown => pick([number, name, flag, lookalike])();
  /** Now and then drops a field, leaves it undefined, swaps its value, adds one or turns the order round. */
  function bend<T extends object>(value: T): T {
    const fields: [string, unknown][] = Object.entries(value);
    const at = below(fields.length);
    const bends = [
      () => fields.splice(at, 1),
      () => (fields[at]![1] = undefined),
      () => (fields[at]![1] = junk()),
      () => fields.push(['extra', junk()]),
      () => fields.reverse(),
    ];
    bends[below(25)]?.();
    return (Array.isArray(value) ? fields.map(([, item]) => item) : Object.fromEntries(fields)) as T;
  }
  function target() {
    const depth = flag();
    const vector = () => bend({ x: number(), y: number(), ...(depth && { z: number() }) });
    return pick<() => unknown>([
      () => bend({ kind: 'actors', ids: some(below(5) > 0 ? name : junk) }),
      () => bend({ kind: 'hit', id: name(), point: vector(), normal: vector() }),
      () => bend({ kind: 'hit', point: vector(), normal: vector() }),
      () => bend({ kind: 'location', from: vector(), to: vector() }),
      junk,
    ])();
  }
  const effect = () => bend([name(), number(), number(), number(), pick([name(), null]), pick([{}, { level: 2 }])]);
  const changes = () => some(() => [name(), pick([effect, junk])()]).flat();
  const request = () =>
    pick([
      () => [Kind.activate, number(), number(), name(), number(), flag(), ...(flag() ? [{ data: junk() }] : [])],
      () => [Kind.signal, number(), number(), name(), bend([flag(), some(target)])],
      () => [Kind.signal, number(), number(), name(), junk()],
      () => [Kind.end, number(), flag(), number()],
      () => [pick([Kind.left, Kind.seen, Kind.ask]), number()],
    ])();
  const notice = () =>
    pick([
      () => [Kind.state, name(), changes(), ...(flag() ? ['old'] : [])],
      () => [Kind.gone, name()],
      () => [Kind.answer, number(), number()],
      () => [Kind.start, number(), name(), number()],
      () => [Kind.end, number(), flag()],
      () => [Kind.cue, name(), number(), name(), { data: junk() }],
      () => [Kind.ping, flag()],
    ])();
  return { number, requests: () => some(() => bend(request())), notices: () => some(() => bend(notice())) };
}

/** Written apart from the codec: what JSON holds of a value, which is what both sides' copies of a game's data hold. */
const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

test.each([1, 2, 3])(
  'every message of seed %i arrives with each bit of its numbers and the order of its keys',
  (seed) => {
    const { up, down } = createWire();
    const { number, requests, notices } = createMessages(seed);
    const differing: unknown[] = [];
    function compare(arrived: unknown, sent: unknown) {
      if (!isDeepStrictEqual(arrived, asJson(sent)) || JSON.stringify(arrived) !== JSON.stringify(sent))
        differing.push({ sent, arrived });
    }
    for (let round = 0; round < 3000; round++) {
      const [time, told, asked] = [number(), notices(), requests()];
      compare(down(time, told), [time, ...told]);
      compare(up(asked), asked);
    }
    expect(differing.slice(0, 1)).toEqual([]);
  },
);

describe('the table of names', () => {
  const activate = (id: string) => [Kind.activate, 1, 0, id, 1, false];

  test('learns nothing from a client', () => {
    const { up, server, client } = createWire();
    expect([up([activate('hero')]), up([activate('hero')])]).toEqual([[activate('hero')], [activate('hero')]]);
    expect([server.nameOf(0), client.nameOf(0)]).toEqual([undefined, undefined]);
  });

  test('stops at 1,024 names, and later ones still arrive', () => {
    const { up, down, server } = createWire();
    const gone = Array.from({ length: 1100 }, (_, index) => [Kind.gone, `unit${index}`]);
    expect([down(0, gone), down(0, gone)]).toEqual(Array(2).fill([0, ...gone]));
    expect([server.nameOf(1023), server.nameOf(1024)]).toEqual(['unit1023', undefined]);
    const requests = ['unit1023', 'unit1024'].map(activate);
    expect(up(requests)).toEqual(requests);
  });

  test('keeps its room from handles and long names', () => {
    const { down, server } = createWire();
    down(0, [[Kind.state, 'x'.repeat(49), ['e1234', null, 'ahealth', 1]]]);
    expect([server.nameOf(0), server.nameOf(1)]).toEqual(['ahealth', undefined]);
  });
});
