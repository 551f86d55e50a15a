import { assign } from 'xstate';
import { describe, expect, test } from 'vitest';
import {
  defineAbility,
  defineEffect,
  defineTargeter,
  hold,
  playMontageAndWait,
  redefine,
  setupAbility,
  waitConfirm,
  waitDelay,
  waitEffectRemoved,
  waitInputRelease,
  waitNetSync,
  waitTargetData,
  type Asc,
} from 'xstate-abilities';
import { countsOf, cuesOf } from '../duo.js';
import { createScene } from './scene.js';

const actors = {
  hold,
  playMontageAndWait,
  waitConfirm,
  waitDelay,
  waitEffectRemoved,
  waitInputRelease,
  waitNetSync,
  waitTargetData,
};
const chart = setupAbility({ actors });
const causesOf = (asc: Asc) => {
  const seen: string[] = [];
  asc.on('ability.ended', ({ cause }) => seen.push(cause.kind));
  return seen;
};
const contextOf = (asc: Asc) => asc.getAbilityInstances()[0]!.actor!.getSnapshot().context;

const channel = defineAbility({
  id: 'channel',
  activationOwnedTags: ['State.Channelling'],
  machine: chart.createMachine({
    context: { entries: 0 },
    initial: 'on',
    states: {
      on: { entry: assign({ entries: ({ context }) => context['entries'] + 1 }), after: { 8000: 'done' } },
      done: { type: 'final' },
    },
  }),
});
const primed = defineAbility({
  id: 'primed',
  cost: { mana: 10 },
  machine: chart.createMachine({
    initial: 'waiting',
    states: { waiting: { invoke: { src: 'waitConfirm', onDone: 'done' } }, done: { entry: 'commit', type: 'final' } },
  }),
});
const self = defineTargeter({ id: 'self', produce: () => [{ kind: 'actors', ids: ['hero'] }], validate: () => true });
const aimAfter = (ms: number, confirmation: 'instant' | 'userConfirmed') =>
  defineAbility({
    id: 'shot',
    cost: { mana: 10 },
    machine: chart.createMachine({
      initial: 'windUp',
      states: {
        windUp: { after: { [ms]: 'aim' } },
        aim: { invoke: { src: 'waitTargetData', input: { targeter: self({}), confirmation }, onDone: 'done' } },
        done: { entry: 'commit', type: 'final' },
      },
    }),
  });

describe.each(['same', 'new'] as const)('a client that comes back with the %s world', (how) => {
  test('has the same state, context and time left, and no entry action runs again', () => {
    const scene = createScene([channel]);
    scene.mine.tryActivateAbility(channel);
    scene.run(1000);
    scene.drop();
    scene.rejoin(how);
    expect([contextOf(scene.mine).entries, scene.mine.getTagCount('State.Channelling')]).toEqual([1, 1]);
    const causes = causesOf(scene.mine);
    // The server's copy began 50 ms after the cast.
    scene.run(6730);
    expect([scene.mine.isActive(channel), scene.hero.isActive(channel)]).toEqual([true, true]);
    scene.run(40);
    expect([causes, scene.hero.isActive(channel)]).toEqual([['finished'], false]);
    scene.run(200);
    expect(scene.mine.getTagCount('State.Channelling')).toBe(0);
  });

  test('can cancel a channel, with a grace or without', () => {
    for (const accept of [{}, { grace: 1000 }]) {
      const scene = createScene([channel], accept);
      scene.mine.tryActivateAbility(channel);
      scene.run(200);
      scene.drop();
      scene.rejoin(how);
      const causes = causesOf(scene.hero);
      scene.mine.cancelAbility(channel);
      scene.run(200);
      expect(causes).toEqual(['client']);
    }
  });

  test('can confirm, although its first confirm was lost in the drop, and pays once', () => {
    const scene = createScene([primed]);
    scene.mine.tryActivateAbility(primed);
    scene.run(200);
    scene.mine.confirmInput();
    scene.run(20);
    scene.drop();
    scene.rejoin(how);
    expect([scene.mine.isActive(primed), scene.mine.getAttribute('mana')]).toEqual([true, 100]);
    scene.mine.confirmInput();
    expect(scene.mine.getAttribute('mana')).toBe(90);
    scene.run(200);
    expect([scene.hero.getAttribute('mana'), scene.mine.getAttribute('mana')]).toEqual([90, 90]);
  });

  test('runs one copy of each passive, and none of a serverOnly one', () => {
    const passives = (['localPredicted', 'serverInitiated', 'serverOnly'] as const).map((netExecution) =>
      defineAbility({
        id: netExecution,
        netExecution,
        activationPolicy: 'onSpawn',
        instancing: 'perExecution',
        activationOwnedTags: ['Passive'],
      }),
    );
    const scene = createScene(passives);
    scene.drop();
    scene.rejoin(how, 500);
    expect([scene.mine, scene.hero].map((asc) => asc.getAbilityInstances().length)).toEqual([2, 3]);
    expect([scene.mine, scene.hero].map((asc) => asc.getTagCount('Passive'))).toEqual([3, 3]);
  });

  test('holds tags, effects, cues and a montage once, and lets them go at the end', () => {
    const slow = defineEffect({
      id: 'slow',
      duration: 'infinite',
      modifiers: [{ attribute: 'speed', op: 'add', magnitude: -100 }],
    });
    const stance = defineAbility({
      id: 'stance',
      machine: chart.createMachine({
        entry: ({ context: { ability } }) => {
          ability.applyEffectToOwner(slow, { untilEnd: true });
          ability.addCue('GameplayCue.Glow', {}, { untilEnd: true });
        },
        invoke: [
          { src: 'hold', input: { tags: ['State.Braced'], effect: slow } },
          { src: 'playMontageAndWait', input: { montage: { id: 'brace', length: 5000 } } },
        ],
      }),
    });
    const scene = createScene([slow, stance]);
    const look = (asc: Asc) => [asc.getTagCount('State.Braced'), asc.getAttribute('speed'), asc.getMontage()?.montage];
    scene.mine.tryActivateAbility(stance);
    scene.run(300);
    scene.drop();
    scene.rejoin(how, 0);
    const cues = cuesOf(scene.player.world);
    scene.run(300);
    expect([look(scene.mine), cues.at(-1)]).toEqual([[1, 300, 'brace'], 'Glow whileActive']);
    scene.mine.cancelAbility(stance);
    expect([scene.mine.getTagCount('State.Braced'), cues.at(-1)]).toEqual([0, 'Glow removed']);
    scene.run(300);
    expect([look(scene.mine), look(scene.hero)]).toEqual([
      [0, 500, undefined],
      [0, 500, undefined],
    ]);
  });

  test('sends an instant aim that fell due while it was away, past the reply timeout', () => {
    const shot = aimAfter(500, 'instant');
    const scene = createScene([self.definition, shot], { grace: 10_000 });
    scene.mine.tryActivateAbility(shot);
    scene.run(200);
    const causes = causesOf(scene.hero);
    scene.drop(7000);
    scene.rejoin(how, 400);
    expect([causes, scene.hero.getAttribute('mana'), scene.mine.getAttribute('mana')]).toEqual([['finished'], 90, 90]);
  });

  test.each(['both', 'server'] as const)('meets the server at a waitNetSync for %s, past its timeout', (wait) => {
    const synced = defineAbility({
      id: 'synced',
      machine: chart.createMachine({
        initial: 'first',
        states: {
          first: { after: { 500: 'sync' } },
          sync: { invoke: { src: 'waitNetSync', input: { wait, timeout: 400 }, onDone: 'done' } },
          done: { type: 'final' },
        },
      }),
    });
    const scene = createScene([synced]);
    scene.mine.tryActivateAbility(synced);
    scene.run(200);
    const causes = causesOf(scene.hero);
    scene.drop(1000);
    scene.rejoin(how, 400);
    expect([causes, scene.mine.isActive(synced)]).toEqual([['finished'], false]);
  });
});

test('the resumed copy is announced as such, and its tag comes back once', () => {
  const scene = createScene([channel]);
  const seen: unknown[] = [];
  scene.mine.on('ability.activated', ({ resumed }) => seen.push(resumed));
  const counts = countsOf(scene.mine, 'State.Channelling');
  scene.mine.tryActivateAbility(channel);
  scene.run(200);
  scene.drop();
  scene.rejoin();
  expect([seen, counts]).toEqual([
    [undefined, true],
    [1, 0, 1],
  ]);
});

test('a client that is back before either side has noticed the drop resumes too', () => {
  const scene = createScene([primed]);
  scene.mine.tryActivateAbility(primed);
  scene.run(200);
  scene.player.link.stall(60_000);
  scene.rejoin();
  scene.mine.confirmInput();
  scene.run(200);
  expect(scene.hero.getAttribute('mana')).toBe(90);
});

test('a button stays down through a drop, and a release during it is sent on the return', () => {
  const charge = defineAbility({
    id: 'charge',
    machine: chart.createMachine({
      initial: 'held',
      states: { held: { invoke: { src: 'waitInputRelease', onDone: 'done' } }, done: { type: 'final' } },
    }),
  });
  const scene = createScene([charge]);
  const causes = causesOf(scene.hero);
  scene.mine.pressInput('charge');
  scene.run(200);
  scene.drop();
  scene.rejoin('same', 400);
  expect([causes, scene.mine.isActive(charge)]).toEqual([[], true]);
  scene.drop();
  scene.mine.releaseInput('charge');
  scene.rejoin('same', 400);
  expect(causes).toEqual(['finished']);
});

test('an aim that the server began with no client is the returning client’s to confirm', () => {
  const shot = aimAfter(10, 'userConfirmed');
  const scene = createScene([self.definition, shot]);
  scene.drop();
  scene.hero.tryActivateAbility(shot);
  scene.rejoin();
  scene.mine.confirmInput();
  scene.run(200);
  expect([scene.hero.getAttribute('mana'), scene.hero.isActive(shot)]).toEqual([90, false]);
});

test('a wait on an effect follows the handle that the client predicted', () => {
  const ward = defineEffect({ id: 'ward', duration: 1500 });
  const warded = defineAbility({
    id: 'warded',
    machine: chart.createMachine({
      initial: 'on',
      states: {
        on: {
          invoke: {
            src: 'waitEffectRemoved',
            input: ({ context }) => ({ handle: context.ability.applyEffectToOwner(ward).handle! }),
            onDone: 'done',
          },
        },
        done: { type: 'final' },
      },
    }),
  });
  const scene = createScene([ward, warded]);
  scene.mine.tryActivateAbility(warded);
  scene.run(200);
  scene.drop();
  scene.rejoin();
  const causes = causesOf(scene.mine);
  scene.run(1500);
  expect(causes).toEqual(['finished']);
});

describe('the grace', () => {
  const primedScene = (accept = { grace: 2000 }) => {
    const scene = createScene([primed, channel], accept);
    for (const ability of [primed, channel]) scene.mine.tryActivateAbility(ability);
    scene.run(200);
    return Object.assign(scene, { causes: causesOf(scene.hero) });
  };

  test('ends what waits for the client when it runs out, and the rest goes on', () => {
    const scene = primedScene();
    scene.drop(1990);
    expect(scene.causes).toEqual([]);
    scene.run(10);
    expect(scene.causes).toEqual(['graceExpired']);
    scene.rejoin();
    expect([scene.mine.isActive(primed), scene.mine.isActive(channel)]).toEqual([false, true]);
  });

  test('is not prolonged by connections that never say hello', () => {
    const scene = primedScene();
    scene.drop(1500);
    scene.rejoin('same', 0);
    scene.drop(500);
    expect(scene.causes).toEqual(['graceExpired']);
  });

  test.each(['connection', 'accepted'] as const)('is not given after %s.close()', (side) => {
    const scene = primedScene();
    scene.player[side].close();
    scene.run(100);
    expect(scene.causes).toEqual(['network']);
  });

  test('must be a time', () => {
    expect(() => primedScene({ grace: -1 })).toThrow(/accept.*grace/);
  });
});

describe('what cannot travel', () => {
  const keeping = (kept: (asc: Asc) => unknown, waits = true) =>
    defineAbility({
      id: 'keeper',
      netExecution: 'serverInitiated',
      machine: chart.createMachine({
        entry: assign({ kept: ({ context }) => kept(context.ability.asc) } as never),
        invoke: waits ? { src: 'waitConfirm' } : [],
      }),
    });

  test('nothing names an ASC that is hidden from the client', () => {
    const strike = defineEffect({ id: 'strike', modifiers: [{ attribute: 'health', op: 'add', magnitude: -1 }] });
    const keeper = keeping(({ world }) => {
      const spy = world.getAsc('spy');
      if (!spy) return null;
      return {
        asc: spy,
        avatar: spy.avatar,
        id: spy.id,
        near: ['spy', spy, 'orc'],
        hits: { spy: 1, orc: 2 },
        targets: [{ kind: 'actors', ids: ['spy', 'orc'] }],
        event: { instigator: spy, instigatorTags: ['Secret.Plan'] },
        spec: spy.makeEffectSpec(strike),
        seen: world.getAsc('orc'),
      };
    });
    const scene = createScene([strike, keeper], { grace: 2000, isRelevant: ({ id }) => id !== 'spy' });
    scene.world.createAsc({ id: 'spy', avatar: { lair: 'Secret cave' } }).addTag('Secret.Plan');
    scene.hero.tryActivateAbility(keeper);
    scene.drop();
    scene.rejoin('new', 0);
    const { server } = scene.player.link;
    const send = server.send.bind(server);
    let sent = '';
    server.send = (bytes) => ((sent += new TextDecoder().decode(bytes)), send(bytes));
    scene.run(200);
    const { kept } = contextOf(scene.mine);
    expect(sent).toContain('orc');
    expect(sent).not.toMatch(/spy|Secret/);
    expect([kept.asc.destroyed, kept.hits, kept.targets[0].ids]).toEqual([true, { orc: 2 }, ['orc']]);
    expect(kept.near).toEqual(['orc']);
    expect(kept.seen).toBe(scene.player.asc('orc'));
  });

  test("a game's own record with the fields of an event comes back whole", () => {
    const record = { target: 'orc', targetTags: ['Marked'] };
    const keeper = keeping(() => record);
    const scene = createScene([keeper], { grace: 2000, isRelevant: () => true });
    scene.hero.tryActivateAbility(keeper);
    scene.drop();
    scene.rejoin();
    expect(contextOf(scene.mine).kept).toEqual(record);
  });

  test.each([true, false])('a context with a function is warned of, and is cancelled if it waits: %s', (waits) => {
    const keeper = keeping(() => () => 1, waits);
    const scene = createScene([keeper]);
    scene.hero.tryActivateAbility(keeper);
    scene.drop();
    scene.rejoin();
    expect(scene.warnings).toEqual([expect.stringMatching(/"keeper" cannot be resumed.*context\.kept/)]);
    expect([scene.hero.isActive(keeper), scene.mine.getAbilityInstances()]).toEqual([!waits, []]);
  });

  test('a client whose patched chart has lost the state warns, and the server stops waiting for it', () => {
    const waitingIn = (state: string) =>
      defineAbility({
        id: 'stubborn',
        netSecurity: 'serverOnlyTermination',
        machine: chart.createMachine({ initial: state, states: { [state]: { invoke: { src: 'waitConfirm' } } } }),
      });
    const scene = createScene([waitingIn('old')]);
    scene.mine.pressInput('stubborn');
    scene.run(200);
    scene.drop();
    redefine(scene.player.world, [waitingIn('new')]);
    const causes = [causesOf(scene.mine), causesOf(scene.hero)];
    scene.rejoin('same', 1400);
    expect(scene.warnings).toEqual([expect.stringMatching(/could not be resumed.*"old" no longer exists/)]);
    expect(causes).toEqual([['network'], ['network']]);
  });
});
