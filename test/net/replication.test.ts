import { assign } from 'xstate';
import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAbilitySet,
  defineAttributes,
  defineEffect,
  setupAbility,
} from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { countsOf, createDuo, cuesOf, valuesOf, vitals } from './duo.js';
import { createStage } from './stage.js';

const add = (attribute: string, magnitude: number) => [{ attribute, op: 'add' as const, magnitude }];
const mark = defineEffect({
  id: 'mark',
  duration: 4000,
  modifiers: add('speed', -100),
  grantedTags: ['State.Marked'],
  cues: ['GameplayCue.Mark'],
});
const lasting = ['Mark active', 'Mark whileActive', 'Mark removed'];

test.each([
  ['full', [1, 1]],
  ['mixed', [1, 0]],
  ['minimal', [0, 0]],
] as const)(
  'with %s replication, effects go to %j of owner and onlooker, and their tags, cues and modifiers to both',
  (replication, effects) => {
    const { hero, orc, mine, theirs, world, player, onlooker, run } = createDuo([mark], { replication });
    const counts = [hero, mine, theirs].map((asc) => countsOf(asc, 'State.Marked'));
    const cues = [world, player.world, onlooker.world].map(cuesOf);
    hero.applyEffect(mark, { source: orc });
    run(1000);
    expect([mine, theirs].map((asc) => asc.getEffects().length)).toEqual(effects);
    expect([mine, theirs].map((asc) => [asc.getBaseAttribute('speed'), asc.getAttribute('speed')])).toEqual([
      [500, 400],
      [500, 400],
    ]);
    for (const effect of mine.getEffects())
      expect([effect.source?.id, effect.remaining]).toEqual(['orc', expect.closeTo(3000, -1.4)]);
    run(3200);
    expect([counts, cues]).toEqual([Array(3).fill([1, 0]), Array(3).fill(lasting)]);
  },
);

test('a loose tag replicates only if asked to, count by count', () => {
  const { hero, mine, run } = createDuo([]);
  const counts = [hero, mine].map((asc) => countsOf(asc, 'Loose'));
  hero.addTag('Private');
  for (const adds of [true, true, false, false]) {
    if (adds) hero.addTag('Loose', { replicate: true });
    else hero.removeTag('Loose');
    run(100);
  }
  expect([counts, mine.hasTag('Private')]).toEqual([Array(2).fill([1, 2, 1, 0]), false]);
});

test('clients see a clamped value, never the value behind it', () => {
  const boost = defineEffect({ id: 'boost', duration: 300, modifiers: add('speed', 800) });
  const { hero, mine, theirs, run } = createDuo([boost]);
  hero.setBaseAttribute('speed', 600);
  run(100);
  const seen = [hero, mine, theirs].map((asc) => valuesOf(asc, 'speed'));
  hero.applyEffect(boost);
  run(500);
  expect(seen).toEqual(Array(3).fill([1000, 600]));
});

test('there is no hidden surplus on either side', () => {
  const regen = defineEffect({ id: 'regen', duration: 1000, period: 100, modifiers: add('stamina', 2) });
  const roll = defineAbility({ id: 'roll', cost: { stamina: 30 }, activate: (ability) => void ability.commit() });
  const { hero, mine, run } = createDuo([regen, roll]);
  hero.applyEffect(regen);
  run(1200);
  expect([hero, mine].map((asc) => asc.getAttribute('stamina'))).toEqual([100, 100]);
  const seen = [hero, mine].map((asc) => valuesOf(asc, 'stamina'));
  mine.tryActivateAbility(roll);
  run(200);
  expect(seen).toEqual([[70], [70]]);
});

test('owner-only and server-only attributes, and specs, reach only those who may see them', () => {
  const rich = defineEffect({ id: 'rich', duration: 'infinite', modifiers: add('secret', 4242) });
  const { hero, mine, theirs, run } = createDuo([defineAbility({ id: 'stance' }), rich]);
  hero.setBaseAttribute('gold', 50);
  hero.applyEffect(rich);
  run(100);
  expect(
    [mine, theirs].map((asc) => [asc.getAttribute('gold'), asc.getAttribute('secret'), asc.getAbilities().length]),
  ).toEqual([
    [50, 1, 1],
    [7, 1, 0],
  ]);
  expect(JSON.stringify(mine.explainAttribute('secret').modifiers.map(({ magnitude }) => magnitude))).not.toContain(
    '4242',
  );
});

test('an idle world sends nothing, and a busy tick sends one message a peer', () => {
  const { hero, orc, player, run } = createDuo([mark, defineAbility({ id: 'stance' })]);
  hero.applyEffect(mark);
  orc.applyEffect(mark);
  const before = player.down.messages;
  run(100);
  expect(player.down.messages - before).toBe(1);
  const bytes = [player.up.bytes, player.down.bytes];
  run(3000);
  expect([player.up.bytes, player.down.bytes]).toEqual(bytes);
});

test('a late joiner gets the full state, whileActive alone, and no past executed cue', () => {
  const { hero, join, run } = createDuo([mark]);
  hero.applyEffect(mark);
  hero.executeCue('GameplayCue.Boom');
  hero.setBaseAttribute('health', 40);
  run(100);
  const late = join();
  const cues = cuesOf(late.world);
  run(200);
  expect([cues, late.asc('hero').getAttribute('health'), late.asc('hero').hasTag('State.Marked')]).toEqual([
    ['Mark whileActive'],
    40,
    true,
  ]);
});

test('a client that reconnects changes only what differs', () => {
  const { hero, orc, mine, world, player, join, run } = createDuo([mark]);
  hero.applyEffect(mark);
  run(200);
  player.link.disconnect();
  const [cues, marked, health] = [cuesOf(player.world), countsOf(mine, 'State.Marked'), valuesOf(mine, 'health')];
  hero.setBaseAttribute('health', 60);
  orc.destroy();
  world.createAsc({ id: 'elf' });
  run(200);
  join(['hero'], { world: player.world });
  run(200);
  expect([cues, marked, health, player.world.getAscs().map(({ id }) => id)]).toEqual([[], [], [60], ['hero', 'elf']]);
});

test('after three respawns a status starts and ends once on the client, and no actor is left over', () => {
  const { hero, mine, player, run } = createDuo([mark, defineAbility({ id: 'stance' })]);
  const before = player.world.stats().instances;
  for (const life of [1, 2, 3]) {
    for (const asc of [hero, mine]) asc.initAbilityActorInfo({ avatar: { life } });
    run(100);
  }
  const cues = cuesOf(player.world);
  hero.applyEffect(mark);
  run(4200);
  expect([cues, player.world.stats().instances]).toEqual([lasting, before]);
});

test('an ASC comes and goes with its relevance, and its cues stay paired', () => {
  const { orc, join, run } = createDuo([mark]);
  let near = false;
  const client = join([], { accept: { isRelevant: (asc) => near || asc.id === 'hero' } });
  const cues = cuesOf(client.world);
  orc.applyEffect(mark);
  const ids = [false, true, false].map((now) => {
    near = now;
    client.accepted.updateRelevance();
    run(200);
    return client.world.getAscs().length;
  });
  expect([ids, cues]).toEqual([
    [1, 2, 1],
    ['Mark whileActive', 'Mark removed'],
  ]);
});

test('an ability set comes and goes with its attributes', () => {
  const ammo = defineAttributes({ ammo: 6 });
  const fire = defineAbility({ id: 'fire', cost: { ammo: 1 } });
  const gun = defineAbilitySet({
    id: 'gun',
    attributes: [ammo],
    abilities: [{ ability: fire, inputTag: 'Input.Fire', level: 2 }],
  });
  const { hero, mine, run } = createDuo([gun]);
  const handle = hero.giveAbilitySet(gun);
  run(100);
  mine.pressInputTag('Input.Fire');
  run(200);
  expect([hero.getAttribute('ammo'), mine.getAbility(fire)?.level]).toEqual([5, 2]);
  hero.clearAbilitySet(handle);
  run(100);
  expect([mine.getAbilities(), 'ammo' in mine.getAttributes()]).toEqual([[], false]);
});

test("the context of an instance that opts in is the server's between activations", () => {
  const machine = setupAbility({ context: { uses: 0 } }).createMachine({
    initial: 'done',
    states: {
      done: {
        type: 'final',
        entry: assign({ uses: ({ context }) => context.uses + (context.ability.asc.world.role === 'client' ? 1 : 10) }),
      },
    },
  });
  const counter = defineAbility({ id: 'counter', keepContext: true, replicateContext: true, machine });
  const { mine, run } = createDuo([counter]);
  mine.tryActivateAbility(counter);
  run(200);
  expect(Object.values(mine.actor.getSnapshot().children)[0].getSnapshot().context.uses).toBe(10);
});

test('an effect or attributes that the client was not given still show, and an ability gets a warning', () => {
  const warnings: string[] = [];
  const { world, join, run } = createStage([], { onWarning: (message) => warnings.push(message) });
  const hero = world.createAsc({ id: 'hero', attributes: [vitals] });
  const client = join(['hero']);
  hero.applyEffect(mark);
  hero.giveAbility(defineAbility({ id: 'unlisted' }));
  run(200);
  expect([client.asc('hero').getAttribute('speed'), client.asc('hero').hasTag('State.Marked')]).toEqual([400, true]);
  expect(warnings).toEqual([expect.stringContaining('Ability "unlisted" is not in the world\'s "definitions"')]);
});

test('an ASC that the game has made on the client is the one that is kept up to date', () => {
  const { hero, join, run } = createDuo([]);
  const own = createWorld({ role: 'client', definitions: [vitals] });
  const made = own.createAsc({ id: 'hero', attributes: [vitals] });
  const client = join([], { world: own, connect: { avatarOf: (id) => ({ id }) } });
  hero.setBaseAttribute('health', 30);
  run(200);
  expect([made.getAttribute('health'), client.asc('orc').avatar]).toEqual([30, { id: 'orc' }]);
});

test('peers whose definitions differ are parted, and told which', () => {
  const make = (cooldown: number) => defineAbility({ id: 'shot', cooldown });
  const { join, run } = createStage([vitals, make(1000), mark]);
  const client = join([], {
    world: createWorld({ role: 'client', definitions: [vitals, make(900), defineEffect({ id: 'extra' })] }),
  });
  expect(() => run(200)).toThrow(/definitions differ/);
  expect(client.connection.closeReason).toBe(
    'The definitions differ from the server\'s: effect "extra" is only on the client; effect "shot.cooldown" differs; effect "mark" is only on the server.',
  );
  expect(client.accepted.status).toBe('closed');
});

test('a second connection for an ASC takes the place of the first', () => {
  const { player, join, run } = createDuo([]);
  join(['hero']);
  run(200);
  expect(player.connection.closeReason).toBe('Another connection took control of "hero".');
});

test('a wrong role, option or transport is an error that says so', () => {
  const link = createMemoryLink();
  expect(() => serve(createWorld({ role: 'client' }))).toThrow('cannot serve');
  expect(() => connect(createWorld(), link.client)).toThrow("role: 'client'");
  expect(() => serve(createWorld()).accept(link.server, { control: [] } as never)).toThrow('Did you mean "controls"?');
  expect(() => serve(createWorld()).accept({} as never)).toThrow('fromWebSocket');
  expect(() => serve(createWorld(), { limits: { targets: Infinity } })).toThrow('limits.targets');
});

test('subscribers hear of a close that was asked for inside a callback, before the outermost call returns', () => {
  const stance = defineAbility({ id: 'stance', cost: { mana: 10 } });
  const { mine, player } = createDuo([stance]);
  const seen: number[] = [];
  mine.subscribe(() => seen.push(mine.getAttribute('mana')));
  mine.on('ability.committed', () => player.connection.close());
  mine.tryActivateAbility(stance);
  expect(seen).toEqual([90, 100]);
});
