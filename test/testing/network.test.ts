import { describe, expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  redefine,
  replay,
  setupAbility,
  waitInputRelease,
  waitNetSync,
  type AbilityDefinition,
  type Asc,
  type World,
} from 'xstate-abilities';
import { serve } from 'xstate-abilities/net';
import { explore, joinClient, type ExploreOptions, type TestNetwork } from 'xstate-abilities/testing';

const vitals = defineAttributes({ mana: { base: 100, min: 0 } });
const stun = defineEffect({ id: 'stun', duration: 300, grantedTags: ['Stunned'] });
const moves = { stun: (world: World) => world.getAsc('mage')!.applyEffect(stun) };
const chart = setupAbility({ actors: { waitInputRelease, waitNetSync } });
const done = { type: 'final' } as const;
type Args = { context: { ability: { asc: Asc } } };
const onClient = ({ context }: Args) => context.ability.asc.world.role === 'client';

const worldWith = (ability: AbilityDefinition) => () => {
  const world = createWorld();
  world.createAsc({ id: 'mage', attributes: [vitals] }).giveAbility(ability, { inputId: 'Q' });
  return world;
};

/** Explores an ability that has no fault without a network, and can run the code of its failure. */
function search(ability: AbilityDefinition, options: Partial<ExploreOptions> = {}) {
  const create = worldWith(ability);
  const result = explore({ create, network: true, maxStates: 200, ...options });
  expect(result.coverage.network).toBeDefined();
  const [cause, code] = result.failure?.message.split('\n\n') ?? [];
  const paste = (): { world: World; net: TestNetwork } =>
    new Function('create', 'joinClient', 'moves', `${code}\nreturn { world, net };`)(create, joinClient, moves);
  return { ...result, kind: result.failure?.kind, cause, steps: result.failure?.steps, paste };
}

const press = 'net.onClient((world) => world.getAsc("mage")?.pressInput("Q"));';
const spell = (states: object, fields: object = {}) =>
  defineAbility({ id: 'spell', ...fields, machine: chart.createMachine({ initial: 'a', states } as never) });
const untilRelease = (target = 'done') => ({ invoke: { src: 'waitInputRelease', onDone: target } });

describe('planted faults', () => {
  test('a chart that branches on a tag which only the server has leaves the two copies in different states', () => {
    const lucky = ({ context }: Args) => context.ability.asc.hasTag('Lucky');
    const states = {
      a: { always: [{ guard: lucky, target: 'big' }, 'small'] },
      big: untilRelease(),
      small: untilRelease(),
      done,
    };
    function create() {
      const world = worldWith(spell(states))();
      world.getAsc('mage')!.addTag('Lucky');
      return world;
    }
    expect(explore({ create, network: true }).failure).toMatchObject({
      kind: 'desync',
      message: expect.stringContaining(
        'At rest, the state of "spell" on ASC "mage" is "big" on the server and "small" on the client.',
      ),
    });
  });

  test("a server's copy that waits for a client which has finished is stuck, and the pasted code shows it", () => {
    const found = search(
      spell({ a: { always: [{ guard: onClient, target: 'done' }, 'b'] }, b: { on: { go: 'done' } }, done }),
    );
    expect(found.cause).toBe(
      'Ability "spell" on ASC "mage" is stuck in "b" on the server: the client\'s copy has ended.',
    );
    expect(found.steps).toEqual([press, 'net.settle(7000);']);
    const { world, net } = found.paste();
    expect([world, net.client].map((side) => side.stats().activeAbilities)).toEqual([1, 0]);
  });

  test('a tag that a rejection leaves on the client is found by a stun that crosses the press', () => {
    const root = ({ context }: Args) => context.ability.asc.addTag('Rooted');
    const free = ({ context }: Args) => context.ability.asc.removeTag('Rooted');
    const states = { a: { entry: root, after: { 500: 'done' } }, done: { ...done, entry: free } };
    const found = search(spell(states, { activationBlockedTags: ['Stunned'] }), {
      moves,
      skip: (step) => step.includes('cancelAbility'),
      maxStates: 120,
    });
    expect([found.kind, found.cause]).toEqual(['leak', expect.stringMatching(/^On the client: .*loose tag "Rooted"/)]);
    const { world, net } = found.paste();
    expect([world, net.client].map((side) => side.getAsc('mage')!.hasTag('Rooted'))).toEqual([false, true]);
  });

  test('a throw that needs a late message is shrunk to it, and the pasted code throws', () => {
    function strike(args: Args) {
      if (onClient(args) && args.context.ability.asc.hasTag('Stunned')) throw new Error('no animation');
    }
    const found = search(spell({ a: { ...untilRelease() }, done: { ...done, entry: strike } }), {
      moves,
      skip: (step) => step.includes('cancelAbility'),
      maxStates: 200,
    });
    expect(found.cause).toBe('An error was thrown on the client: no animation');
    expect(found.steps).toHaveLength(4);
    expect(found.steps).toContain('net.deliverToClient();');
    expect(found.paste).toThrow('no animation');
    expect(found.failure!.recording).toMatchObject({ served: { remote: ['mage'] } });
  });

  test("a failure in which the client sends nothing has the server's recording", () => {
    const flinch = defineAbility({
      id: 'flinch',
      triggers: [{ tag: 'Stunned', source: 'ownedTagAdded' }],
      netExecution: 'localOnly',
      activate(ability) {
        if (ability.asc.world.role === 'client') throw new Error('no animation');
        ability.end();
      },
    });
    const { cause, failure } = search(flinch, { moves, maxStates: 40 });
    expect(cause).toBe('An error was thrown on the client: no animation');
    const replayed = replay(failure!.recording!, { definitions: [vitals, stun, flinch] });
    replayed.seek(replayed.endsAt);
    expect(replayed.world.getAsc('mage')!.hasTag('Stunned')).toBe(true);
  });

  test('a commit after a timer is always mispredicted, and the cure that is named works', () => {
    const price = { cost: { mana: 10 } };
    const paid = { ...done, entry: 'commit' };
    const found = search(spell({ a: { after: { 300: 'done' } }, done: paid }, price), { maxStates: 20 });
    expect([found.kind, found.cause]).toEqual([
      'misprediction',
      expect.stringMatching(/"spell".*outside.*waitNetSync/),
    ]);
    expect(found.paste().world.getAsc('mage')!.getAttribute('mana')).toBe(90);
    const sync = { invoke: { src: 'waitNetSync', input: { wait: 'server' }, onDone: 'done' } };
    const cured = search(spell({ a: { after: { 300: 'b' } }, b: sync, done: paid }, price), { maxStates: 20 });
    expect([cured.cause, cured.coverage.network!.castAlone]).toEqual([undefined, 1]);
  });

  test('an ability that the server always refuses is mispredicted', () => {
    const canActivate = ({ asc }: { asc: Asc }) => asc.world.role === 'client';
    const { cause } = search(defineAbility({ id: 'spell', canActivate, activate: (ability) => ability.end() }), {
      maxStates: 20,
    });
    expect(cause).toMatch(/always mispredicted: the server rejects it.*serverInitiated/);
  });

  test('a sync point that only one copy passes always times out', () => {
    const sync = { invoke: { src: 'waitNetSync', onDone: 'done' } };
    const states = {
      a: { always: [{ guard: onClient, target: 'b' }, 'c'] },
      b: { after: { 9000: 'done' } },
      c: sync,
      done,
    };
    expect(search(spell(states), { maxStates: 20 }).cause).toMatch(/always mispredicted: one copy waits/);
  });
});

describe('coverage', () => {
  const blink = defineAbility({
    id: 'blink',
    cost: { mana: 60 },
    activate: (ability) => (ability.commit(), ability.end()),
  });

  test('a small game is searched to its end, and the other figures are those of a search alone', () => {
    const { ok, coverage } = search(blink);
    const { network, ...others } = coverage;
    expect([ok, others]).toEqual([true, explore({ create: worldWith(blink), maxStates: 200 }).coverage]);
    expect(network).toEqual({
      controls: ['mage'],
      castAlone: 1,
      everyOrderUpTo: 3,
      sequences: 11,
      walks: 0,
      complete: true,
    });
  });

  test('a limit is admitted', () => {
    expect(search(blink, { maxDepth: 2, maxStates: 8 }).coverage.network).toMatchObject({ walks: 2, complete: false });
  });
});

describe('joinClient', () => {
  test('gives the client what redefine has put in force, and its tags', () => {
    const daze = defineAbility({
      id: 'daze',
      activate: (ability) => void ability.applyEffectToTarget(stun, ability.asc),
    });
    const world = createWorld({ definitions: [vitals, stun, daze], tags: ['Stunned'] });
    world.createAsc({ id: 'mage', attributes: [vitals] }).giveAbility(daze);
    const longer = defineEffect({ id: 'stun', duration: 900, grantedTags: ['Dazed'] });
    redefine(world, [longer], { tags: ['Stunned', 'Dazed'] });
    const net = joinClient(world);
    net.onClient((client) => client.getAsc('mage')!.tryActivateAbility(daze));
    net.settle(600);
    expect([net.connection.closeReason, net.client.getAsc('mage')!.hasTag('Dazed')]).toEqual([undefined, true]);
  });

  test('names an act that is no function', () => {
    const net = joinClient(createWorld());
    expect(() => net.onClient(5 as never)).toThrow('onClient: the argument must be a function');
    expect(() => net.onServer(5 as never)).toThrow('onServer: the argument must be a function');
  });

  test("a client asks the game's own geometry, and gets its own ASCs", () => {
    const world: World = createWorld({ spatial: { overlap: () => world.getAscs() } });
    world.createAsc({ id: 'mage' });
    const { client } = joinClient(world);
    expect(client.spatial.overlap({ x: 0, y: 0 }, 1)[0]).toBe(client.getAsc('mage'));
  });

  test('an unknown ASC, a served world and a wrong option are refused by name', () => {
    const create = worldWith(defineAbility({ id: 'idle' }));
    expect(() => explore({ create, network: { controls: ['mag'] } })).toThrow(/unknown ASC "mag".*"mage"/);
    expect(() => explore({ create, network: 'yes' as never })).toThrow('network');
    const served = create();
    serve(served);
    expect(() => joinClient(served)).toThrow('not served yet');
  });
});
