import { decode, encode } from '@msgpack/msgpack';
import { defineAbility, defineEffect, radius, setupAbility, waitTargetData, type World } from 'xstate-abilities';
import type { Limits, Transport } from 'xstate-abilities/net';
import { Kind } from '../../src/net/messages.js';
import { vitals } from './duo.js';
import { createNoticeReader } from './wire/read-wire.js';
import { createStage } from './stage.js';

const hurt = defineEffect({ id: 'hurt', modifiers: [{ attribute: 'health', op: 'add', magnitude: -1 }] });
const blast = defineAbility({
  id: 'blast',
  cost: { mana: 1 },
  activationOwnedTags: ['State.Aiming'],
  machine: setupAbility({ actors: { waitTargetData } }).createMachine({
    invoke: {
      id: 'aim',
      src: 'waitTargetData',
      input: { targeter: radius({ radius: 5 }), confirmation: 'userConfirmed' },
    },
    on: {
      'target.valid': {
        actions: ['commit', ({ context, event }) => context.ability.applyEffectToTarget(hurt, event.data), 'end'],
      },
      'target.cancelled': { actions: 'cancel' },
    },
  }),
});
const instant = setupAbility({}).createMachine({ entry: ['commit', 'end'] });
const riposte = defineAbility({
  id: 'riposte',
  netExecution: 'localPredicted',
  triggers: [{ tag: 'Event.Parry' }],
  cost: { mana: 1 },
  machine: instant,
});
const passive = defineAbility({
  id: 'passive',
  triggers: [{ tag: 'Event.Kill' }],
  cost: { mana: 1 },
  machine: instant,
});
export const abilities = { blast, riposte, passive };
export const definitions = [vitals, hurt, radius, blast, riposte, passive];

const places: Record<string, number> = { hero: 0, rogue: 1, orc: 2, distant: 100 };
const avatarOf = (id: string) => ({ position: { x: places[id], y: 0 } });

/** A transport that a test feeds, and all that the server has said on it. */
function rawTransport() {
  let handlers: Parameters<Transport['listen']>[0];
  const read = createNoticeReader();
  const raw = {
    notices: [] as any[][],
    closed: false,
    feed: (bytes: Uint8Array) => handlers.message(bytes),
    say: (...requests: unknown[]) => raw.feed(encode(requests)),
    of: (kind: number) => raw.notices.filter((notice) => notice[0] === kind),
    transport: {
      send: (bytes) => void raw.notices.push(...read(bytes)),
      close: () => void (raw.closed = true),
      listen: (given) => void (handlers = given),
    } satisfies Transport as Transport,
  };
  return raw;
}

/** All the game state that the public API shows. */
export function stateOf(world: World) {
  return world.getAscs().map((asc) => ({
    id: asc.id,
    attributes: asc.getAttributes(),
    tags: asc.getTags().names,
    effects: asc.getEffects().length,
    abilities: asc.getAbilities().map(({ ability, ...spec }) => ({ ...spec, id: ability.id })),
  }));
}

/** A server with an honest client for the hero. `intrude` gives the rogue to a raw transport. */
export function createScene(limits?: Partial<Limits>) {
  const errors: unknown[] = [];
  const stage = createStage(definitions, { limits, onError: (error) => errors.push(error) });
  const create = (id: string) => stage.world.createAsc({ id, attributes: [vitals], avatar: avatarOf(id) });
  const [hero, rogue, orc, distant] = [create('hero'), create('rogue'), create('orc'), create('distant')];
  const give = (asc: typeof hero) => ({
    blast: asc.giveAbility(blast),
    riposte: asc.giveAbility(riposte),
    passive: asc.giveAbility(passive),
  });
  const [heroSpecs, specs] = [give(hero), give(rogue)];
  const honest = stage.join(['hero'], { connect: { avatarOf } });
  let hello: unknown[] = [];
  // A real client is made only to overhear its hello.
  const spy = stage.join([], { connect: { onClose() {} } });
  spy.link.server.listen({
    message: (bytes: Uint8Array) => void (hello = (decode(bytes) as unknown[][])[0]!),
    close() {},
  });
  stage.run(200);
  spy.accepted.close();

  function intrude(greet = true) {
    const raw = rawTransport();
    const accepted = stage.server.accept(raw.transport, { controls: ['rogue'] });
    if (greet) raw.say(hello);
    return Object.assign(raw, { accepted });
  }

  /** The honest client casts. Returns the mana that it paid and the health that the orc lost, as that client sees them. */
  function playOn() {
    const read = () => [honest.asc('hero').getAttribute('mana'), honest.asc('orc').getAttribute('health')];
    const before = read();
    honest.asc('hero').tryActivateAbility(blast);
    honest.asc('hero').confirmInput();
    stage.run(200);
    return read().map((value, at) => before[at]! - value);
  }

  const activate = (key: number, spec: unknown = specs.blast, ...payload: unknown[]) => [
    Kind.activate,
    key,
    0,
    'rogue',
    spec,
    false,
    ...payload,
  ];
  return {
    ...stage,
    errors,
    hero,
    rogue,
    orc,
    distant,
    heroSpecs,
    specs,
    honest,
    hello,
    avatarOf,
    intrude,
    playOn,
    activate,
  };
}

/** Target data for an activation of `blast`. */
export const aimAt = (key: number, ref: number, data: unknown) => [Kind.signal, key, ref, 'aim', [true, data]];
export const actors = (...ids: string[]) => [{ kind: 'actors', ids }];
