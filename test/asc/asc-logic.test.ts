import { afterEach, expect, test, vi } from 'vitest';
import { assign, createActor, sendTo, setup } from 'xstate';
import { getShortestPaths } from 'xstate/graph';
import { ascLogic, createWorld, defineAbility, type World } from 'xstate-abilities';
import { damage, vitals } from './arena.js';

afterEach(() => void vi.restoreAllMocks());

const guard = defineAbility({ id: 'guard', cost: { mana: 10 } });

function gameOf(world: World) {
  return setup({ actors: { ascLogic } }).createMachine({
    context: { manas: [] as unknown[], error: '' },
    initial: 'playing',
    states: {
      playing: {
        entry: sendTo('hero', { type: 'giveAbility', ability: guard }),
        invoke: {
          id: 'hero',
          src: 'ascLogic',
          input: { world, id: 'hero', attributes: [vitals] },
          onSnapshot: {
            actions: assign({
              manas: ({ context, event }) => [...context.manas, event.snapshot.context.attributes.mana],
            }),
          },
          onDone: 'over',
          onError: { target: 'broken', actions: assign({ error: ({ event }) => (event.error as Error).message }) },
        },
        on: {
          guard: { actions: sendTo('hero', { type: 'tryActivateAbility', ability: 'guard' }) },
          typo: { actions: sendTo('hero', { type: 'tryActivateAbility', ability: 'gaurd' }) },
          die: { actions: sendTo('hero', { type: 'destroy' }) },
          quit: 'menu',
        },
      },
      menu: { on: { play: 'playing' } },
      over: {},
      broken: {},
    },
  });
}

function play(world = createWorld()) {
  const game = createActor(gameOf(world)).start();
  return { world, game, hero: world.getAsc('hero')!, child: game.getSnapshot().children['hero']! };
}

test('commands go down, and one snapshot comes up for each change from either side', () => {
  const { game, hero, child } = play();
  const before = game.getSnapshot().context.manas.length;
  game.send({ type: 'guard' });
  hero.setBaseAttribute('mana', 7);
  hero.world.tick(100);
  expect(hero.isActive(guard)).toBe(true);
  expect(game.getSnapshot().context.manas.slice(before)).toEqual([40, 7]);
  expect(child.getSnapshot()).toBe(hero.actor.getSnapshot());
});

test("the child emits the ASC's events, to the very last", () => {
  const { hero, child } = play();
  const types: string[] = [];
  child.on('*', ({ type }) => types.push(type));
  hero.applyEffect(damage(5));
  hero.destroy();
  expect(types).toEqual(['attribute.changed', 'effect.applied', 'ability.removed', 'asc.destroyed']);
});

test.each<[string, (scene: ReturnType<typeof play>) => void]>([
  ['a call', ({ hero }) => hero.destroy()],
  ['a command', ({ game }) => game.send({ type: 'die' })],
  ["the world's end", ({ world }) => world.destroy()],
  [
    'its own ability',
    ({ hero, game }) =>
      hero.giveAbilityAndActivateOnce(defineAbility({ id: 'a', activate: () => game.send({ type: 'die' }) })),
  ],
])('an ASC that is destroyed by %s fires onDone', (_, destroy) => {
  const warn = vi.spyOn(console, 'warn');
  const scene = play();
  destroy(scene);
  expect([scene.game.getSnapshot().value, scene.child.getSnapshot().status]).toEqual(['over', 'done']);
  expect(warn).not.toHaveBeenCalled();
});

test('leaving the state destroys the ASC without onDone, and entering again makes a new one', () => {
  const { world, game, hero, child } = play();
  game.send({ type: 'guard' });
  game.send({ type: 'quit' });
  expect([hero.destroyed, game.getSnapshot().value, child.getSnapshot().status]).toEqual([true, 'menu', 'stopped']);
  game.send({ type: 'play' });
  expect(world.getAsc('hero')!.getAttribute('mana')).toBe(50);
  game.stop();
  expect(world.stats()).toMatchObject({ ascs: 0, instances: 0, listeners: 0 });
});

test("a child that is stopped from inside its ASC's ability is sent nothing afterwards", () => {
  const warn = vi.spyOn(console, 'warn');
  const { world, game, hero } = play();
  hero.giveAbilityAndActivateOnce(defineAbility({ id: 'a', activate: () => game.send({ type: 'quit' }) }));
  expect([game.getSnapshot().value, world.stats().ascs]).toEqual(['menu', 0]);
  expect(warn).not.toHaveBeenCalled();
});

test("a mistaken command goes to the world's onError, and the ASC lives on", () => {
  const onError = vi.fn();
  const { game, hero } = play(createWorld({ onError }));
  game.send({ type: 'typo' });
  expect([onError.mock.calls.length, game.getSnapshot().value, hero.destroyed]).toEqual([1, 'playing', false]);
});

test("in a world with no onError, it goes to the invoke's, and the ASC is destroyed", () => {
  const { game, hero } = play();
  game.send({ type: 'typo' });
  expect(game.getSnapshot()).toMatchObject({ value: 'broken', context: { error: expect.stringContaining('"gaurd"') } });
  expect(hero.destroyed).toBe(true);
});

test.each([
  [() => undefined, 'it needs the input { world }'],
  [() => ({ id: 'hero' }), 'the world must be a result of createWorld'],
  [(world: World) => ({ world, id: 'taken' }), 'the id "taken" is taken'],
  [(world: World) => ({ world, atributes: [] }), 'Did you mean "attributes"?'],
])('wrong input %# is an error of the actor, and makes no ASC', (input, message) => {
  const world = createWorld();
  world.createAsc({ id: 'taken' });
  const actor = createActor(ascLogic, { input: input(world) as never });
  const error = vi.fn();
  actor.subscribe({ error });
  actor.start();
  expect(error.mock.calls[0]![0].message).toContain(message);
  expect(world.stats().ascs).toBe(1);
});

test("the game's machine can be persisted as JSON, and a restored one says where ASCs are kept", () => {
  const { world, game } = play();
  const snapshot = JSON.parse(JSON.stringify(game.getPersistedSnapshot()));
  game.stop();
  const restored = createActor(gameOf(world), { snapshot }).start().getSnapshot();
  expect(restored).toMatchObject({ value: 'broken', context: { error: expect.stringContaining('world.save()') } });
});

test('a machine that is walked, or never started, makes no ASC', () => {
  const world = createWorld();
  createActor(gameOf(world));
  const paths = getShortestPaths(gameOf(world), {
    events: [{ type: 'quit' }],
    serializeState: ({ value }) => String(value),
  });
  expect(paths.map(({ state }) => state.value)).toContain('menu');
  expect(world.stats().ascs).toBe(0);
});
