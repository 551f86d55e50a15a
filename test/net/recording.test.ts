import { describe, expect, test } from 'vitest';
import {
  defineAbility,
  defineAttributes,
  defineEffect,
  record,
  replay,
  setupAbility,
  waitInputRelease,
  type Recorder,
  type ReplayOptions,
} from 'xstate-abilities';
import { createAutopilot } from '../../examples/arena/game/autopilot.js';
import { createMatch } from '../../examples/arena/game/match.js';
import { readRules } from '../../examples/arena/game/read-rules.js';
import { createStage } from './stage.js';

const vitals = defineAttributes({ mana: 50, power: 0 }, { id: 'vitals' });
const charged = defineEffect({ id: 'charged', modifiers: [{ attribute: 'power', op: 'add', magnitude: 1 }] });
const charge = defineAbility({
  id: 'charge',
  cost: { mana: 20 },
  machine: setupAbility({ actors: { waitInputRelease } }).createMachine({
    initial: 'holding',
    states: {
      holding: { entry: 'commit', invoke: { src: 'waitInputRelease', onDone: 'done' } },
      done: { type: 'final', entry: ({ context }) => context.ability.asc.applyEffect(charged) },
    },
  }),
});
const gamble = defineAbility({ id: 'gamble', canActivate: ({ asc }) => asc.world.random() < 0.5 });
const definitions = [vitals, charged, charge, gamble];

function match() {
  const stage = createStage(definitions);
  const mage = stage.world.createAsc({ id: 'mage', attributes: [vitals] });
  for (const ability of [charge, gamble]) mage.giveAbility(ability, { inputId: ability.id });
  function join(accept = {}) {
    const client = stage.join(['mage'], { accept });
    stage.run(200);
    return client;
  }
  return { ...stage, mage, join };
}

function playedToEnd(recorder: Recorder, options: ReplayOptions = {}) {
  const played = replay(JSON.parse(JSON.stringify(recorder.stop())), { definitions, ...options });
  played.seek(played.endsAt);
  expect(played.divergence).toBeUndefined();
  return played;
}

describe('a recording of a server', () => {
  test('holds what a client asked for, at the moment when it arrived', () => {
    const { world, join, run } = match();
    const recorder = record(world);
    const own = join().asc('mage');
    own.pressInput('charge');
    run(300);
    own.releaseInput('charge');
    run(300);
    const played = playedToEnd(recorder);
    const seen = [249, 250, 600].map((moment) => {
      played.seek(moment);
      return ['mana', 'power'].map((name) => played.world.getAsc('mage')!.getAttribute(name));
    });
    expect(seen).toEqual([
      [50, 0],
      [30, 0],
      [30, 1],
    ]);
  });

  test('can begin while a cast waits for its client', () => {
    const { world, join, run } = match();
    const own = join().asc('mage');
    own.pressInput('charge');
    run(200);
    const recorder = record(world);
    own.releaseInput('charge');
    run(200);
    expect(playedToEnd(recorder).world.getAsc('mage')!.getAttribute('power')).toBe(1);
  });

  test("holds the server's refusals, and the dice that its checks rolled", () => {
    const { world, mage, join, run } = match();
    const own = join().asc('mage');
    const recorder = record(world);
    const [live, replayed]: string[][] = [[], []];
    mage.on('ability.failed', ({ reason }) => live.push(reason));
    mage.setBaseAttribute('mana', 0);
    own.pressInput('charge');
    for (let tries = 0; tries < 10; tries++) own.tryActivateAbility(gamble);
    run(200);
    playedToEnd(recorder, { onAsc: (asc) => asc.on('ability.failed', ({ reason }) => replayed.push(reason)) });
    expect(live[0]).toBe('cost');
    expect(replayed).toEqual(live);
  });

  test('holds a lost link, the end of its grace, and what the game did in onClose', () => {
    const { world, mage, join, run } = match();
    const recorder = record(world);
    const client = join({ grace: 500, onClose: () => mage.addTag('Away') });
    client.asc('mage').pressInput('charge');
    run(200);
    client.link.disconnect();
    run(1000);
    const played = playedToEnd(recorder);
    const seen = [700, 1400].map((moment) => {
      played.seek(moment);
      return [played.world.getAsc('mage')!.hasTag('Away'), played.world.stats().activeAbilities];
    });
    expect(seen).toEqual([
      [true, 1],
      [true, 0],
    ]);
  });

  test('holds the dice that isRelevant rolled', () => {
    const { world, join, run } = match();
    const recorder = record(world);
    const { accepted } = (world.createAsc({ id: 'early' }), join({ isRelevant: () => world.random() < 2 }));
    world.createAsc({ id: 'late' }).giveAbilityAndActivateOnce(gamble);
    accepted.updateRelevance();
    run(100);
    expect(playedToEnd(recorder).world.random()).toBe(world.random());
  });

  test("diverges at a client's request if the rules have changed", () => {
    const { world, join, run } = match();
    const own = join().asc('mage');
    const recorder = record(world);
    own.pressInput('charge');
    run(200);
    const dearer = defineAbility({ id: 'charge', cost: { mana: 25 } });
    const played = replay(recorder.stop(), { definitions: [vitals, dearer, gamble] });
    played.seek(played.endsAt);
    expect(played.divergence).toMatchObject({ call: 'server', asc: 'mage', at: 250 });
  });

  test('of the arena, with rewound shots, replays whole and from each keyframe', () => {
    const rules = readRules();
    const { server, player, tick } = createMatch(rules, { latency: 100 });
    const steer = createAutopilot(player);
    const recorder = record(server, { keyframeInterval: 2000 });
    const healths = (world = server) => world.getAscs().map((asc) => [asc.id, asc.getAttribute('health')]);
    const wanted = new Map();
    while (server.now < 12_000) {
      tick(40, steer());
      if (server.now % 2600 === 0) wanted.set(server.now, healths());
    }
    playedToEnd(recorder, { definitions: rules.all, keyframes: false });
    let worlds = 0;
    const played = replay(recorder.stop(), { definitions: rules.all, onWorld: () => worlds++ });
    for (const [moment, state] of [...wanted].reverse()) {
      // The game's calls before the next tick share this moment, so the replay stops a hair short.
      played.seek(moment - 0.001);
      expect(healths(played.world)).toEqual(state);
    }
    expect([worlds, played.divergence]).toEqual([1 + wanted.size, undefined]);
    expect(new Set([...wanted.values()].map(String)).size).toBe(4);
  });
});
