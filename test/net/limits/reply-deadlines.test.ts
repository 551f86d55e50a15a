import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineTargeter,
  radius,
  setupAbility,
  waitTargetData,
  type TargetData,
} from 'xstate-abilities';
import { serve, type Limits } from 'xstate-abilities/net';
import { Kind } from '../../../src/net/messages.js';
import { createDuo, storyOf } from '../duo.js';
import { connectRaw } from './raw-client.js';

const around = radius({ radius: 5 });
const swing = defineTargeter({
  id: 'swing',
  produceOnServer: true,
  produce: () => undefined,
  update: ({ elapsed, cancel }) => void (elapsed >= 100 && cancel()),
});

/** With `confirms`, the chart confirms by itself after 100 ms, and again after 200. */
const aiming = (input: object, confirms = false) =>
  defineAbility({
    id: 'aim',
    activationOwnedTags: ['State.Invulnerable'],
    machine: setupAbility({
      actors: { waitTargetData },
      actions: { fire: ({ context }) => void (confirms && context.ability.confirmTaskByInstanceName('aim')) },
    }).createMachine({
      invoke: { id: 'aim', src: 'waitTargetData', input: { targeter: around, ...input }, onDone: { actions: 'end' } },
      on: { 'target.cancelled': { actions: 'cancel' } },
      after: { 100: { actions: 'fire' }, 200: { actions: 'fire' } },
    }),
  });

/** How long a client keeps the tag if it starts the ability and sends only these messages. */
function keptFor(ability: ReturnType<typeof aiming>, messages: unknown[] = [], limits?: Partial<Limits>) {
  const world = createWorld({ definitions: [ability] });
  const me = world.createAsc({ id: 'me' });
  connectRaw(serve(world, { limits }), world, { controls: ['me'] }).say(
    [Kind.activate, 1, 0, 'me', me.giveAbility(ability), true],
    ...messages.map((data, at) => [Kind.signal, at + 2, 1, 'aim', data]),
  );
  while (me.hasTag('State.Invulnerable') && world.now < 20_000) world.tick(100);
  return me.hasTag('State.Invulnerable') ? Infinity : world.now;
}

const nobody = [false, [{ kind: 'actors', ids: [] }]];

test.each<[string, Parameters<typeof keptFor>, number]>([
  ['an instant aim', [aiming({})], 5000],
  ['an instant aim, under another limit', [aiming({}), [], { replyTimeout: 300 }], 300],
  ['an instant confirm for data that the server makes', [aiming({ produceOnServer: true })], 5000],
  ['an instant aim that is ended with no result', [aiming({}), ['end']], 0],
  ["an aim that the ability's chart confirms", [aiming({ confirmation: 'custom' }, true)], 5100],
  ['the second of two such aims', [aiming({ confirmation: 'customMulti' }, true), [nobody]], 5200],
  [
    "the cancel of a targeter that needs no client's aim",
    [aiming({ confirmation: 'custom', targeter: swing() })],
    5100,
  ],
])('a client cannot sit on %s', (_, args, time) => {
  expect(keptFor(...args)).toBe(time);
});

/** A targeter that confirms by itself after 100 ms, with these data or with none. */
const confirming = (data?: TargetData) =>
  defineTargeter({
    id: 'fuse',
    produce: () => undefined,
    update: ({ elapsed, confirm }) => void (elapsed >= 100 && confirm(data)),
  })();
const me: TargetData = [{ kind: 'actors', ids: ['me'] }];

test.each<[string, object, number]>([
  ['has a deadline if it has data and ends the wait', { targeter: confirming(me) }, 5100],
  ['has none if it may find no target', { targeter: confirming() }, Infinity],
  ['has none if the aim goes on', { targeter: confirming(me), confirmation: 'customMulti' }, Infinity],
  ['has none if the client makes the data', { targeter: confirming(me), produceOnServer: false }, Infinity],
])("a targeter's own confirm %s", (_, input, time) => {
  expect(keptFor(aiming({ confirmation: 'custom', produceOnServer: true, ...input }))).toBe(time);
});

test.each<[string, object, number]>([
  ['has a deadline in an aim that would go on', { confirmation: 'customMulti' }, 5100],
  ['has none if the client makes the data', { confirmation: 'custom', produceOnServer: false }, Infinity],
])("a targeter's own cancel %s", (_, input, time) => {
  expect(keptFor(aiming({ targeter: swing(), ...input }))).toBe(time);
});

test('an aim that is not instant may end with no result, and its ability goes on', () => {
  expect(keptFor(aiming({ confirmation: 'custom' }), ['end'])).toBe(Infinity);
});

test('a wait for the player has no deadline', () => {
  expect(keptFor(aiming({ confirmation: 'userConfirmed' }))).toBe(Infinity);
});

test('an honest client meets every deadline of an aim that goes on', () => {
  const ability = aiming({ confirmation: 'customMulti' }, true);
  const { hero, mine, run } = createDuo([ability], { step: 50 });
  const story = storyOf(hero);
  mine.tryActivateAbility(ability);
  run(8000);
  expect(story).toEqual(['aim activated']);
});
