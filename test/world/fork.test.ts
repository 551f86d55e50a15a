import { expect, test } from 'vitest';
import { assign, fromPromise } from 'xstate';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  forkWorld,
  redefine,
  restoreWorld,
  setupAbility,
  waitGameplayEvent,
  type World,
} from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { createCampaign, fireball } from './campaign.js';
import { eventsDuring, observe } from './twins.js';

const vitals = defineAttributes({ health: 100 }, { id: 'vitals' });
const wound = (amount: number) =>
  defineEffect({ id: `wound${amount}`, modifiers: [{ attribute: 'health', op: 'add', magnitude: -amount }] });

/** Wounds its owner a second after it starts. */
const strike = (amount: number, more: object = {}, context: object = {}) =>
  defineAbility({
    id: 'strike',
    activationOwnedTags: [`State.Strike${amount}`],
    machine: setupAbility({ context: { casts: 0, ...context } }).createMachine({
      initial: `windup${amount}`,
      states: {
        [`windup${amount}`]: { entry: assign({ casts: ({ context }) => context.casts + 1 }), after: { 1000: 'done' } },
        done: { type: 'final', entry: ({ context }) => void context.ability.asc.applyEffect(wound(amount)) },
      },
    }),
    ...more,
  });

function heroIn(world: World, options: object = {}) {
  return world.createAsc({ id: 'hero', attributes: [vitals], ...options });
}
const hero = (world: World) => world.getAsc('hero')!;
const contextOf = (world: World) => hero(world).getAbilityInstances()[0]!.actor!.getSnapshot().context;

function casting(ability: ReturnType<typeof strike>, world = createWorld()) {
  const asc = world.getAsc('hero') ?? heroIn(world);
  const handle = asc.giveAbility(ability);
  asc.tryActivateAbility(handle);
  return { world, handle };
}

test('a fork tells apart definitions that share an id and were never listed', () => {
  const { world } = casting(strike(1));
  casting(strike(10), world);
  for (const magnitude of [200, 3000])
    hero(world).applyEffect(
      defineEffect({ id: 'buff', duration: magnitude, modifiers: [{ attribute: 'health', op: 'add', magnitude }] }),
    );
  expect(() => world.save()).toThrow('two different definitions');
  const fork = forkWorld(world);
  fork.tick(1000);
  expect([hero(fork).getAttribute('health'), hero(world).getAttribute('health')]).toEqual([3089, 3300]);
});

const shapes = [
  { instancing: 'perActor' },
  { instancing: 'perActor', keepContext: true },
  { instancing: 'perExecution' },
];

test.each(
  shapes.flatMap((before) =>
    shapes.flatMap((after) => ['strike', 'blow'].map((id) => [before, { ...after, id }] as const)),
  ),
)('a cast of %j finishes on its old chart in a fork, after a redefine to %j', (before, after) => {
  const { world, handle } = casting(strike(1, before));
  world.tick(400);
  redefine(world, [strike(10, after)], after.id === 'blow' ? { renames: { abilities: { strike: 'blow' } } } : {});
  const fork = forkWorld(forkWorld(world));
  const cast = (each: World) => hero(each).tryActivateAbility(handle);
  for (const step of [(each: World) => each.tick(600), cast, (each: World) => each.tick(1000)]) {
    expect(observe(fork)).toEqual(observe(world));
    expect(eventsDuring(fork, step)).toEqual(eventsDuring(world, step));
    expect(fork.save()).toEqual(world.save());
  }
  expect(hero(fork).getAttribute('health')).toBe(89);
});

test('an old chart in a fork goes on waiting for tags under their new names', () => {
  const machine = setupAbility({ actors: { waitGameplayEvent } }).createMachine({
    initial: 'first',
    states: {
      first: { after: { 100: 'second' } },
      second: { invoke: { src: 'waitGameplayEvent', input: { tag: 'Old' }, onDone: 'done' } },
      done: { type: 'final' },
    },
  });
  const { world } = casting(strike(1, { machine }));
  redefine(world, [], { renames: { tags: { Old: 'New' } } });
  const fork = forkWorld(world);
  redefine(world, [], { renames: { tags: { New: 'Newer' } } });
  fork.tick(100);
  expect(fork.stats().activeAbilities).toBe(1);
  hero(fork).sendGameplayEvent('New');
  expect(fork.stats().activeAbilities).toBe(0);
});

test('what one world learns of tags and definitions after the fork, the other does not', () => {
  const world = createWorld();
  heroIn(world);
  const fork = forkWorld(world);
  const first = strike(1);
  hero(world).giveAbility(first);
  hero(world).addTag('state.dazed');
  hero(fork).addTag('STATE.DAZED');
  expect(hero(fork).getTags().names).toEqual(['STATE.DAZED']);
  hero(fork).giveAbility(strike(10));
  expect(fork.save()).toMatchObject({ ascs: [{ specs: [{ ability: 'strike' }] }] });
  hero(fork).giveAbility(first);
  expect(() => fork.save()).toThrow('two different definitions');
  expect(world.save()).toMatchObject({ ascs: [{ specs: [{ ability: 'strike' }] }] });
});

test('a fork has what is left of a shield, and spends its own', () => {
  const world = createWorld();
  heroIn(world).applyEffect(defineEffect({ id: 'ward', duration: 1000, absorb: { attribute: 'health', amount: 30 } }));
  hero(world).applyEffect(wound(10));
  const fork = forkWorld(world);
  hero(fork).applyEffect(wound(25));
  hero(world).applyEffect(wound(21));
  expect([hero(fork).getAttribute('health'), hero(world).getAttribute('health')]).toEqual([95, 99]);
});

test('a buffered press fires in a fork at its own moment, and still waits in the original', () => {
  const world = createWorld();
  const prick = wound(1);
  heroIn(world).giveAbility(
    defineAbility({ id: 'jab', cooldown: 200, activate: (it) => void (it.commit() && it.asc.applyEffect(prick)) }),
    { inputId: 'jab' },
  );
  hero(world).pressInput('jab');
  hero(world).releaseInput('jab');
  hero(world).pressInput('jab', { buffer: 300 });
  for (const each of [forkWorld(world), world]) {
    const healthAfter = (ms: number) => (each.tick(ms), hero(each).getAttribute('health'));
    expect([199, 1, 1000].map(healthAfter)).toEqual([99, 98, 98]);
  }
});

test('a fork rolls what the original would, unless it is given a seed', () => {
  const world = createWorld({ seed: 1 });
  world.random();
  expect(forkWorld(world, { seed: 7 }).random()).toBe(createWorld({ seed: 7 }).random());
  expect(forkWorld(world).random()).toBe(world.random());
});

test('plain avatars, owners and source objects are copied, with what they share and refer to', () => {
  const world = createWorld();
  const sword = { id: 'sword', uses: 3 };
  const avatar = { position: { x: 1, y: 2 }, bag: new Set([sword]), asc: undefined as unknown };
  avatar.asc = heroIn(world, { avatar, owner: { avatar } });
  hero(world).giveAbility(strike(1), { sourceObject: sword });
  const copy = hero(forkWorld(world));
  const body = copy.avatar as typeof avatar;
  const { sourceObject } = copy.getAbilities()[0]!;
  expect([body.position, sourceObject]).toEqual([avatar.position, sword]);
  expect([body.position === avatar.position, sourceObject === sword]).toEqual([false, false]);
  expect([body.asc === copy, body.bag.has(sourceObject as never), (copy.owner as any).avatar === body]).toEqual([
    true,
    true,
    true,
  ]);
});

test('an avatar that is not plain data comes from the options', () => {
  class Body {}
  const world = createWorld();
  heroIn(world, { avatar: { mesh: new Body() } });
  expect(() => forkWorld(world)).toThrow(
    'forkWorld: the avatar of ASC "hero" is not plain data: avatar.mesh is a Body. Supply the fork\'s own in the option "avatars".',
  );
  const other = new Body();
  expect(hero(forkWorld(world, { avatars: { hero: other } })).avatar).toBe(other);
  expect(hero(forkWorld(world, { avatars: () => other })).avatar).toBe(other);
});

test("a context's maps, sets and destroyed ASCs become the fork's own", () => {
  const world = createWorld();
  const victim = world.createAsc({ id: 'victim', attributes: [vitals] });
  casting(strike(1, {}, { hits: new Map([[victim, Infinity]]) }), world);
  victim.destroy();
  const fork = forkWorld(world);
  const [[copy, count]] = contextOf(fork).hits;
  expect([copy === victim, copy.id, copy.getAttribute('health'), count]).toEqual([false, 'victim', 100, Infinity]);
  expect(fork.getAsc('victim')).toBeUndefined();
});

test('no listener is copied, and errors go where those of the original do', () => {
  const heard: unknown[] = [];
  const world = createWorld({ inspect: () => heard.push('inspect'), onError: (error) => heard.push(error) });
  casting(strike(1), world);
  hero(world).on('attribute.changed', () => heard.push('listener'));
  heard.length = 0;
  const fork = forkWorld(world);
  hero(fork).on('ability.ended', () => {
    throw 'oops';
  });
  fork.tick(1000);
  expect(heard).toEqual(['oops']);
});

test('a world with its own geometry needs one for the fork', () => {
  const world = createWorld({ spatial: { radiusOf: () => 1 } });
  heroIn(world);
  expect(() => forkWorld(world)).toThrow('Supply the fork\'s in the option "spatial".');
  const fork = forkWorld(world, { spatial: { radiusOf: () => 2 } });
  expect(fork.spatial.radiusOf(hero(fork))).toBe(2);
});

test("a fork of a server finishes a client's cast by itself, and sends nothing", () => {
  const { world: alone, options } = createCampaign();
  const world = restoreWorld(alone.save(), options);
  const client = createWorld({ role: 'client', definitions: options.definitions });
  const link = createMemoryLink({ latency: 0 });
  serve(world).accept(link.server, { controls: ['mage'] });
  connect(client, link.client);
  const settle = () => [1, 2, 3, 4, 5, 6].forEach(() => [world, link, client].forEach((each) => each.tick(20)));
  settle();
  client.getAsc('mage')!.tryActivateAbility(fireball);
  settle();
  const fork = forkWorld(world);
  fork.getAsc('mage')!.confirmInput();
  fork.tick(500);
  settle();
  expect([fork, world, client].map((each) => each.getAsc('knight')!.hasTag('State.Burning'))).toEqual([
    true,
    false,
    false,
  ]);
  expect(() => forkWorld(client)).toThrow('forkWorld: a client holds only a part of the game.');
});

test('what cannot be forked is refused by name, and the original carries on', () => {
  const machine = setupAbility({ actors: { load: fromPromise(() => new Promise(() => {})) } }).createMachine({
    invoke: { id: 'loading', src: 'load' },
  });
  expect(() => forkWorld(casting(strike(1, { machine })).world)).toThrow(
    /^forkWorld: Ability "strike", child "loading": "load" is neither a task nor a chart/,
  );
  const { world } = casting(strike(1, {}, { steps: [() => 1] }));
  expect(() => forkWorld(world)).toThrow(
    /Ability "strike": context.steps\[0\] is .*function.*, which a fork cannot copy/,
  );
  expect(() => forkWorld(world, { definitions: [] } as never)).toThrow('unknown option "definitions"');
  hero(world).on('ability.ended', () => forkWorld(world));
  expect(() => world.tick(1000)).toThrow('forkWorld: it cannot be called from inside a tick');
  expect(hero(world).getAttribute('health')).toBe(99);
  world.destroy();
  expect(() => forkWorld(world)).toThrow('forkWorld: the world is destroyed.');
});
