import { assign, raise } from 'xstate';
import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  radius,
  setupAbility,
  waitInputRelease,
  waitTargetData,
  type Ability,
  type AbilityConfig,
  type AbilityDefinition,
  type World,
} from 'xstate-abilities';
import { explore } from 'xstate-abilities/testing';

const vitals = defineAttributes({ health: { base: 100, min: 0 }, mana: { base: 40, min: 0 } });
const damage = defineEffect({ id: 'damage', modifiers: [{ attribute: 'health', op: 'add', magnitude: -10 }] });
type Args = { context: { ability: Ability } };
const hurt = ({ context: { ability } }: Args) => ability.applyEffectToTarget(damage, ability.asc.world.getAsc('ogre'));

function chart(id: string, states: object, config: Partial<AbilityConfig> = {}) {
  const machine = setupAbility({ actors: { waitTargetData, waitInputRelease } }).createMachine({
    initial: Object.keys(states)[0],
    states: { ...states, done: { type: 'final' } },
  } as never);
  return defineAbility({ id, machine, ...config });
}

const arena =
  (abilities: AbilityDefinition[], both = false) =>
  () => {
    const world = createWorld();
    const ascs = ['mage', 'ogre'].map((id, x) =>
      world.createAsc({ id, attributes: [vitals], avatar: { position: { x, y: 0 } } }),
    );
    for (const asc of ascs.slice(0, both ? 2 : 1))
      for (const ability of abilities) asc.giveAbility(ability, { inputId: ability.id });
    return world;
  };

const aim = { src: 'waitTargetData', input: { targeter: radius({ radius: 5 }), confirmation: 'userConfirmed' } };
const bolt = chart(
  'bolt',
  {
    aiming: {
      invoke: aim,
      on: { 'target.valid': { target: 'casting', actions: 'commit' }, 'target.cancelled': { actions: 'cancel' } },
    },
    casting: { after: { 500: { target: 'done', actions: hurt } } },
  },
  { cost: { mana: 20 }, cooldown: 1000, tags: ['Spell'], activationOwnedTags: ['Casting'] },
);
const charge = chart(
  'charge',
  { holding: { invoke: { src: 'waitInputRelease', onDone: 'done' } } },
  { blockAbilitiesWithTags: ['Spell'] },
);
const dodge = chart(
  'dodge',
  { rolling: { entry: 'commit', after: { 300: 'done' } } },
  { cooldown: 500, cancelAbilitiesWithTags: ['Spell'] },
);
const press = (id: string) => `world.getAsc("mage")?.pressInput("${id}");`;

test('a sound ability is searched to the end, and every state is reached', () => {
  const { ok, failure, coverage } = explore({ create: arena([bolt]), maxDepth: 20 });
  expect([ok, failure]).toEqual([true, undefined]);
  expect(coverage).toMatchObject({ complete: true, limit: undefined, neverActivated: [], unreached: [], stuck: [] });
});

test('a search converges although time and handles keep growing', () => {
  expect(explore({ create: arena([dodge]) }).coverage).toMatchObject({ states: 4, complete: true });
});

test('three abilities on two ASCs pass, and the limit that cut the search short is named', () => {
  const { ok, coverage } = explore({ create: arena([bolt, charge, dodge], true), maxStates: 300 });
  expect(ok).toBe(true);
  expect(coverage).toMatchObject({ complete: false, limit: 'maxStates', unreached: [] });
  expect(explore({ create: arena([bolt]), maxDepth: 1 }).coverage).toMatchObject({
    complete: false,
    limit: 'maxDepth',
    unreached: [
      { ability: 'bolt', state: 'casting' },
      { ability: 'bolt', state: 'done' },
    ],
  });
});

test('a state with no way out is found, even where other abilities could cancel it and a limit is reached', () => {
  const trap = chart(
    'trap',
    { arming: { after: { 100: [{ guard: () => true, target: 'jammed' }, { target: 'done' }] } }, jammed: {} },
    { tags: ['Spell'] },
  );
  const { failure, coverage } = explore({ create: arena([trap, dodge, bolt], true), maxStates: 40 });
  expect(failure?.message).toBe(
    [
      'Ability "trap" on ASC "mage" is stuck in "jammed": only a cancel from outside can end it.',
      '',
      'const world = create();',
      press('trap'),
      'world.tick(100);',
    ].join('\n'),
  );
  expect(coverage.stuck).toEqual([{ ability: 'trap', state: 'jammed' }]);
  expect(explore({ create: arena([trap]), endless: [trap] }).ok).toBe(true);
});

test('a chart that forgets target.cancelled is stuck once aiming is cancelled', () => {
  const careless = chart('careless', { aiming: { invoke: aim, on: { 'target.valid': 'done' } } });
  expect(explore({ create: arena([careless]) }).failure).toMatchObject({
    kind: 'stuck',
    steps: [press('careless'), 'world.getAsc("mage")?.cancelInput();'],
  });
});

test('a loop that never reaches its final state is stuck', () => {
  const spin = chart('spin', { left: { after: { 100: 'right' } }, right: { after: { 100: 'left' } } });
  const { failure, coverage } = explore({ create: arena([spin]) });
  expect(failure).toMatchObject({ kind: 'stuck', steps: [press('spin')] });
  expect(coverage.unreached).toEqual([{ ability: 'spin', state: 'done' }]);
});

test.each([
  [
    'loose tag',
    'Rooted',
    (ability: Ability) => ability.asc.addTag('Rooted'),
    (ability: Ability) => ability.asc.removeTag('Rooted'),
  ],
  [
    'block on',
    'Spell',
    (ability: Ability) => ability.asc.blockAbilitiesWithTags(['Spell']),
    (ability: Ability) => ability.asc.unblockAbilitiesWithTags(['Spell']),
  ],
  [
    'cue',
    'GameplayCue.Glow',
    (ability: Ability) => ability.asc.addCue('GameplayCue.Glow'),
    (ability: Ability) => ability.removeCue('GameplayCue.Glow'),
  ],
])(
  'the %s "%s" that a cancel leaves behind is a leak, unless an exit action takes it away',
  (what, tag, add, remove) => {
    const [entry, undo] = [add, remove].map(
      (run) =>
        ({ context }: Args) =>
          run(context.ability),
    );
    const leaky = chart('channel', { busy: { entry, after: { 500: { target: 'done', actions: undo } } } });
    const tidy = chart('channel', { busy: { entry, exit: undo, after: { 500: 'done' } } });
    const { failure } = explore({ create: arena([leaky]) });
    expect(failure).toMatchObject({
      kind: 'leak',
      steps: [press('channel'), 'world.getAsc("mage")?.cancelAbility(1); // channel'],
    });
    expect(failure?.message).toContain(`Ability "channel" was cancelled and left the ${what} "${tag}" on ASC "mage".`);
    expect(explore({ create: arena([tidy]) }).ok).toBe(true);
    expect(explore({ create: arena([leaky]), lasting: [tag], maxDepth: 4 }).ok).toBe(true);
  },
);

test("the listeners that create adds take part, and a tag that one adds is not an ability's leak", () => {
  const create = () => {
    const world = arena([bolt])();
    const ogre = world.getAsc('ogre')!;
    ogre.on('attribute.changed', () => ogre.addTag('Angry'));
    return world;
  };
  expect(explore({ create }).ok).toBe(true);
  expect(explore({ create, invariant: (world) => !world.getAsc('ogre')!.hasTag('Angry') }).failure?.steps).toHaveLength(
    3,
  );
});

test('damage before the commit breaks an invariant, and the printed steps reproduce it', () => {
  const cheat = chart(
    'cheat',
    { winding: { after: { 200: 'hit' } }, hit: { entry: hurt, after: { 200: { target: 'done', actions: 'commit' } } } },
    { cost: { mana: 10 } },
  );
  const create = arena([dodge, cheat]);
  const invariant = (world: World) =>
    100 - world.getAsc('ogre')!.getAttribute('health') <= 40 - world.getAsc('mage')!.getAttribute('mana');
  const { ok, failure } = explore({ create, invariant });
  expect([ok, failure?.kind, failure?.steps]).toEqual([false, 'invariant', [press('cheat'), 'world.tick(200);']]);
  const pasted = new Function('create', `${failure!.message.split('\n\n')[1]}\nreturn world;`);
  expect(invariant(pasted(create))).toBe(false);
});

test("an error in a chart is a failure, reached by the game's own move and event", () => {
  const error = new Error('no weapon');
  const check = ({ context, event }: Args & { event: { power: number } }) => {
    if (event.power === 3 && context.ability.asc.hasTag('Disarmed')) throw error;
  };
  const swing = chart('swing', { ready: { on: { strike: { target: 'done', actions: check } } } });
  const moves = { disarm: (world: World) => world.getAsc('mage')!.addTag('Disarmed') };
  const options = { create: arena([swing]), moves, events: [{ type: 'strike', power: 3 }], maxDepth: 4 };
  expect(explore(options).failure).toMatchObject({
    kind: 'error',
    error,
    steps: [
      press('swing'),
      'moves["disarm"](world);',
      'world.getAsc("mage")?.getAbilityInstances(1)[0]?.actor?.send({"type":"strike","power":3}); // swing',
    ],
  });
  expect(explore({ ...options, skip: (step) => step.includes('disarm') }).ok).toBe(true);
});

test('an event that a chart raises itself is not sent bare, and a context need not be saveable', () => {
  const keep = assign(({ event }) => ({ seen: new Set([event.hit.id]) }));
  const echo = chart('echo', {
    waiting: {
      entry: raise({ type: 'echo', hit: { id: 1 } }, { delay: 50 }),
      on: { echo: { target: 'heard', actions: keep } },
    },
    heard: { after: { 1: 'done' } },
  });
  expect(explore({ create: arena([echo]) })).toMatchObject({ ok: true, coverage: { complete: true, unreached: [] } });
});

test('a triggered ability is sent its event, and one that can never start is reported', () => {
  const thorns = defineAbility({
    id: 'thorns',
    triggers: [{ tag: 'Hit' }],
    activate: (ability) => void ability.event!.instigator!.id,
  });
  const dear = chart('dear', { casting: { after: { 1: 'done' } } }, { cost: { mana: 99 } });
  expect(explore({ create: arena([thorns, dear]) })).toMatchObject({
    ok: true,
    coverage: { neverActivated: ['dear'] },
  });
});

test('an invariant that throws at the start fails with no steps', () => {
  expect(explore({ create: arena([]), invariant: () => expect(1).toBe(2) }).failure).toMatchObject({
    kind: 'invariant',
    steps: [],
  });
});

test('mistakes in the options are errors that say so', () => {
  const world = createWorld();
  expect(() => explore({ create: () => world })).toThrow('explore: create must build a new world each time');
  expect(() => explore({ create: () => ({}) as World })).toThrow(
    'the result of create: the world must be a result of createWorld',
  );
  expect(() => explore({ create: createWorld, maxDeph: 1 } as never)).toThrow('Did you mean "maxDepth"?');
  expect(() => explore({ create: createWorld, invariant: async () => false })).toThrow(
    'the invariant returned a promise',
  );
});

test('a forgotten commit comes back as a warning', () => {
  const free = defineAbility({ id: 'free', cooldown: 100, activate: () => {} });
  expect(explore({ create: arena([free]) }).warnings).toEqual([expect.stringContaining('without trying to commit')]);
});
