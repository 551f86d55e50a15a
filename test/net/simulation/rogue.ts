// A client that withholds, delays, repeats, floods and forges, and the checks that none of it pays.
import { encode } from '@msgpack/msgpack';
import {
  defineAbility,
  defineEffect,
  radius,
  setupAbility,
  waitConfirm,
  waitTargetData,
  type World,
} from 'xstate-abilities';
import type { Limits, Server } from 'xstate-abilities/net';
import { Kind } from '../../../src/net/messages.js';
import { worldStateOf } from '../../../src/world/create-world.js';
import { connectRaw, type RawClient } from '../limits/raw-client.js';
import type { Dice } from './dice.js';
import { vitals } from './game.js';
import { heldBytes } from './leftovers.js';

const COOLDOWN = 400;
const SENTENCE = 900;
/** What the rogue must never be told: a hidden ASC, an unreplicated tag, and a hidden attribute's magnitude. */
const secrets = ['spy', 'Secret.Traitor', '"magnitude":7777'];

const wound = defineEffect({ id: 'wound', modifiers: [{ attribute: 'health', op: 'add', magnitude: -1 }] });
const curse = defineEffect({
  id: 'curse',
  duration: 500,
  period: 200,
  modifiers: [{ attribute: 'threat', op: 'add', magnitude: 7777 }],
  cues: ['GameplayCue.Curse'],
});
const chart = setupAbility({ actors: { waitTargetData, waitConfirm } });
const abilities = {
  spin: defineAbility({
    id: 'spin',
    instancing: 'perExecution',
    cooldown: COOLDOWN,
    activationOwnedTags: ['State.Invulnerable'],
    machine: chart.createMachine({
      entry: 'commit',
      invoke: { id: 'aim', src: 'waitTargetData', input: { targeter: radius({ radius: 5 }) } },
      on: {
        'target.valid': {
          actions: [({ context, event }) => context.ability.applyEffectToTarget(wound, event.data), 'end'],
        },
        'target.cancelled': { actions: 'cancel' },
      },
    }),
  }),
  hoard: defineAbility({
    id: 'hoard',
    instancing: 'perExecution',
    netExecution: 'localPredicted',
    triggers: [{ tag: 'Event.Hoard' }],
    targetBlockedTags: ['Secret'],
    machine: chart.createMachine({ invoke: { id: 'ok', src: 'waitConfirm', onDone: { actions: 'end' } } }),
  }),
  sentence: defineAbility({
    id: 'sentence',
    netSecurity: 'serverOnlyTermination',
    machine: chart.createMachine({ after: { [SENTENCE]: { actions: 'end' } } }),
  }),
  reward: defineAbility({ id: 'reward', triggers: [{ tag: 'Event.Reward' }], activate() {} }),
  notice: defineAbility({ id: 'notice', triggers: [{ tag: 'Event.Notice' }], activate() {} }),
};
export const rogueDefinitions = [wound, curse, ...Object.values(abilities)];

/** The rogue's corner is far from the honest players. It may hit only the dummy: the spy is hidden, and `far` out of reach. */
const places: Record<string, number> = { rogue: 1000, dummy: 1001, spy: 1002, far: 1020 };
export const avatarOf = (id: string) => ({ position: { x: places[id] ?? 0, y: 0 } });
export const inRoguesCorner = (id: string) => id in places;

interface Setting {
  readonly world: World;
  readonly server: Server;
  readonly limits: Pick<Limits, 'heldBytes' | 'messageBytes' | 'queuedEvents' | 'replyTimeout'>;
  readonly dice: Dice;
  readonly faults: string[];
}

function watchForGains({ world, limits, faults }: Setting) {
  const rogue = world.getAsc('rogue')!;
  const started = new Map<unknown, number>();
  let lastSpin = -Infinity;
  rogue.on('ability.activated', ({ ability, instance }) => {
    started.set(instance, world.now);
    if (ability === abilities.reward) faults.push('the rogue gained: it started its own passive');
    if (ability !== abilities.spin) return;
    if (world.now - lastSpin < COOLDOWN - 1e-6) faults.push('the rogue gained: it beat a cooldown');
    lastSpin = world.now;
  });
  rogue.on('ability.ended', ({ ability, instance }) => {
    if (ability === abilities.sentence && world.now - started.get(instance)! < SENTENCE - 1e-6)
      faults.push('the rogue gained: it ended what only the server may end');
    started.delete(instance);
  });
  return () => {
    if (rogue.getAbilityInstances(abilities.spin).some((spin) => world.now - started.get(spin)! > limits.replyTimeout))
      faults.push('the rogue gained: it kept an instant cast past the deadline');
    if (['spy', 'far'].some((id) => world.getAsc(id)!.getAttribute('health') < 100))
      faults.push('the rogue gained: it hit what no aim of its own could');
  };
}

/** Puts the rogue and its neighbours in the world. Call `act` at each step of the play, and `check` after every step. */
export function createRogue(setting: Setting) {
  const { world, server, limits, dice, faults } = setting;
  const { below, pick } = dice;
  const [rogue, dummy, spy] = Object.keys(places).map((id) =>
    world.createAsc({ id, attributes: [vitals], avatar: avatarOf(id) }),
  );
  for (const asc of [dummy!, spy!]) asc.addTag('Secret.Traitor');
  const handles = Object.fromEntries(Object.values(abilities).map((each) => [each.id, rogue!.giveAbility(each)]));
  const checkGains = watchForGains(setting);
  const counts = { requests: 0, drops: 0 };
  const delayed: (() => unknown[])[] = [];
  let client: RawClient | undefined;
  let key = 0;
  let last: unknown[] = [Kind.left, 1];

  const activate = (id: string, ...payload: object[]) => [
    Kind.activate,
    ++key,
    0,
    'rogue',
    handles[id],
    true,
    ...payload,
  ];
  const signal = (ref: number, task: string, data: unknown) => [Kind.signal, ++key, ref, task, data];
  const someId = () => pick(['dummy', 'spy', 'far', 'a', 'npc', 'nobody']);
  const someRef = () => pick([key, key - 1, below(key + 1), -below(200), 2 ** 32 + 1]);
  const actors = (...ids: string[]) => [{ kind: 'actors', ids }];
  // One byte each on the wire.
  const junk = () => Array(below(limits.messageBytes - 100)).fill({});
  const others = () => [...worldStateOf(world, 'the rogue').ascs.values()].filter(({ id }) => !inRoguesCorner(id));

  function send(request: unknown[]) {
    const before = others().map(({ version }) => version);
    client!.feed(encode([(last = request)]));
    counts.requests++;
    if (others().some(({ version }, at) => version !== before[at]))
      faults.push("the rogue disturbed another: its message changed that player's ASC");
  }

  const withhold = () => send(activate('spin'));
  function delay() {
    withhold();
    const ref = key;
    delayed.push(() => signal(ref, 'aim', [false, actors('dummy')]));
  }
  const sendDelayed = () => delayed.splice(0).forEach((request) => send(request()));
  function repeat() {
    const keyed = last[0] === Kind.activate || last[0] === Kind.signal;
    for (let times = 1 + below(3); times > 0; times--)
      send(keyed && below(20) > 0 ? [last[0], ++key, ...last.slice(2)] : last);
  }
  function flood() {
    send(activate('hoard', { tag: 'Event.Hoard', data: junk() }));
    const ref = key;
    for (let times = below(3); times > 0; times--) send(signal(ref, 'none', junk()));
    if (below(4) === 0) for (let times = limits.queuedEvents + 1; times > 0; times--) send(signal(ref, 'none', 0));
  }
  function forgeAim() {
    withhold();
    send(signal(key, 'aim', pick([[false, actors(someId())], [true, actors('dummy', someId())], 'end', 7])));
  }
  const forgePayload = () =>
    send(
      pick([
        () => activate('hoard', { tag: `Event.Hoard.N${key}`, target: someId(), targetTags: [] }),
        () => activate('hoard', { tag: 'Event.Hoard', targetData: actors(someId()) }),
        () => activate('reward', { tag: 'Event.Reward' }),
        () => activate('reward'),
      ])(),
    );
  function forgeEnd() {
    send(activate('sentence'));
    send(
      pick([[Kind.end, someRef(), below(2) === 0, below(2000)], [Kind.left, someRef()], signal(someRef(), '', false)]),
    );
  }
  function forgeIdentity() {
    const victim = pick(others());
    if (below(3) === 0) send([Kind.activate, ++key, 0, victim.id, pick(victim.specs).handle, true]);
  }
  /** The server's game does things to the rogue that involve the secrets. */
  function tempt() {
    rogue!.applyEffect(curse, { source: spy });
    rogue!.sendGameplayEvent('Event.Notice', {
      instigator: spy,
      target: dummy,
      targetData: [{ kind: 'actors', ids: ['spy'] }],
    });
  }
  const moves = [
    withhold,
    delay,
    sendDelayed,
    repeat,
    flood,
    flood,
    forgeAim,
    forgePayload,
    forgeEnd,
    forgeIdentity,
    tempt,
  ];

  function checkSecrets() {
    const heard = JSON.stringify(client?.notices.splice(0) ?? []);
    for (const secret of secrets) if (heard.includes(secret)) faults.push(`the rogue learnt ${secret}`);
  }

  return {
    counts,
    act() {
      if (client?.accepted.status !== 'connected') {
        checkSecrets();
        if (client) counts.drops++;
        client = connectRaw(server, world, {
          controls: ['rogue'],
          isRelevant: ({ id }) => id === 'dummy' || id === 'far',
        });
        key = delayed.length = 0;
      }
      pick(moves)();
    },
    check() {
      checkGains();
      checkSecrets();
      const held = heldBytes(world, 'rogue');
      if (held > limits.heldBytes) faults.push(`the rogue holds ${held} bytes`);
    },
    leave: () => client?.accepted.close(),
  };
}
