import { expect, test } from 'vitest';
import { createActor, fromTransition, waitFor } from 'xstate';
import { createWorld, defineAbility, defineEffect, record, restoreWorld, setupAbility } from 'xstate-abilities';
import type { Asc, AscSnapshot, World } from 'xstate-abilities';
import { arena, damage, vitals } from './arena.js';

const channel = defineAbility({
  id: 'channel',
  cost: { mana: 20 },
  activationOwnedTags: ['State.Casting'],
  machine: setupAbility().createMachine({
    initial: 'casting',
    states: { casting: { entry: 'commit', after: { 500: 'done' } }, done: { type: 'final' } },
  }),
});
const haste = defineEffect({ id: 'haste', duration: 1000, grantedTags: ['State.Fast'] });
const ward = defineEffect({ id: 'ward', duration: 'infinite' });

function snapshotsOf(asc: Asc): AscSnapshot[] {
  const seen: AscSnapshot[] = [];
  asc.actor.subscribe((snapshot) => seen.push(snapshot));
  return seen;
}

test('the context is plain data, with ids for definitions and ASCs', () => {
  const { world, asc, foe } = arena();
  const handle = asc.giveAbility(channel, { inputId: 'q', level: 2, sourceObject: new Map() });
  world.tick(100);
  asc.tryActivateAbility(channel);
  asc.applyEffect(haste, { source: foe });
  asc.addTag('State.Fast', { count: 2 });
  expect(asc.actor.getSnapshot().context).toStrictEqual({
    attributes: { health: 100, mana: 30 },
    tags: { 'State.Casting': 1, 'State.Fast': 3 },
    abilities: [
      {
        handle,
        ability: 'channel',
        level: 2,
        inputId: 'q',
        dynamicTags: [],
        setByCaller: {},
        grantedBy: undefined,
        activeCount: 1,
        pendingRemoval: false,
        removeAfterActivation: false,
      },
    ],
    effects: [
      {
        handle: asc.getEffects()[0]!.handle,
        effect: 'haste',
        source: 'foe',
        level: 1,
        stacks: 1,
        duration: 1000,
        endsAt: 1100,
        inhibited: false,
        grantedTags: ['State.Fast'],
      },
    ],
  });
});

test('a subscriber gets one snapshot for each settled change, however much it changed', () => {
  const { world, asc } = arena();
  asc.giveAbility(channel);
  const seen = snapshotsOf(asc);
  asc.tryActivateAbility(channel);
  world.tick(500);
  expect(seen.map(({ context }) => [context.attributes.mana, context.tags, context.abilities[0]!.activeCount])).toEqual(
    [
      [30, { 'State.Casting': 1 }, 1],
      [30, {}, 0],
    ],
  );
  expect(asc.actor.getSnapshot()).toBe(seen[1]);
});

test('there is no snapshot, and no new object, when nothing that it shows has changed', () => {
  const { world, asc, foe, give } = arena();
  const shrug = give({ id: 'shrug', activationOwnedTags: ['State.Shrugging'], activate() {} }, { inputId: 'q' });
  asc.applyEffect(haste);
  const [before, seen] = [asc.actor.getSnapshot(), snapshotsOf(asc)];
  world.tick(999);
  asc.tryActivateAbility(shrug);
  asc.pressInput('q');
  asc.blockAbilitiesWithTags(['Spell']);
  asc.setBaseAttribute('mana', 50);
  foe.applyEffect(damage(5));
  expect(seen).toEqual([]);
  expect(asc.actor.getSnapshot()).toBe(before);
});

test('a snapshot keeps its values, is frozen, and shares its unchanged parts with the last', () => {
  const { world, asc } = arena();
  asc.giveAbility(channel, { dynamicTags: ['Input.Q'] });
  asc.applyEffect(haste);
  asc.applyEffect(ward);
  const first = asc.actor.getSnapshot();
  const copy = structuredClone(first.context);
  asc.applyEffect(damage(5));
  const second = asc.actor.getSnapshot();
  world.tick(1000);
  const third = asc.actor.getSnapshot();

  expect(first.context).toEqual(copy);
  expect(second.context.attributes).toEqual({ health: 95, mana: 50 });
  for (const part of ['tags', 'abilities', 'effects'] as const) expect(second.context[part]).toBe(first.context[part]);
  expect(second.children).toBe(first.children);
  expect(third.context.effects).toHaveLength(1);
  expect(third.context.effects[0]).toBe(first.context.effects[1]);
  const thawed = (part: unknown): unknown[] =>
    typeof part === 'object' && part
      ? [...(Object.isFrozen(part) ? [] : [part]), ...Object.values(part).flatMap(thawed)]
      : [];
  expect([first, second, third].flatMap(({ context }) => thawed(context))).toEqual([]);
});

test('select hears only its own part', () => {
  const { asc } = arena();
  const health = asc.actor.select(({ context }) => context.attributes.health);
  const seen: unknown[] = [];
  const { unsubscribe } = health.subscribe((value) => seen.push(value));
  asc.applyEffect(damage(5));
  asc.applyEffect(haste);
  unsubscribe();
  asc.applyEffect(damage(10));
  expect([seen, health.get()]).toEqual([[95], 85]);
});

test('waitFor resolves at the change that it waits for, and rejects if the ASC is destroyed first', async () => {
  const { world, asc } = arena();
  asc.applyEffect(haste);
  const slowAgain = waitFor(asc.actor, ({ context }) => !context.tags['State.Fast']);
  const dead = waitFor(asc.actor, ({ context }) => context.attributes.health === 0);
  world.tick(1000);
  asc.destroy();
  expect(await slowAgain).toMatchObject({ value: 'ready', context: { effects: [] } });
  await expect(dead).rejects.toThrow('terminated');
});

test('a subscriber who comes after all others have left hears the next change, even back to an old value', () => {
  const { asc } = arena();
  asc.actor.subscribe(() => {}).unsubscribe();
  asc.setBaseAttribute('mana', 1);
  const seen = snapshotsOf(asc);
  asc.setBaseAttribute('mana', 50);
  expect(seen.map(({ context }) => context.attributes.mana)).toEqual([50]);
});

test('every subscriber hears a change that one of them makes, in order, and a throw stops none', () => {
  const { asc, errors } = arena();
  asc.actor.subscribe(({ context }) => {
    if (context.attributes.health !== 95) return;
    asc.setBaseAttribute('health', 100);
    throw new Error('oops');
  });
  const seen = snapshotsOf(asc);
  asc.applyEffect(damage(5));
  expect([seen.map(({ context }) => context.attributes.health), errors]).toEqual([[95, 100], ['oops']]);
});

test('a read in mid-call is current, though subscribers wait for the end of the call', () => {
  const { asc, give } = arena();
  const seen = snapshotsOf(asc);
  const during: unknown[] = [];
  const zap = give({
    id: 'zap',
    cost: { mana: 5 },
    activate(ability) {
      ability.commit();
      during.push(asc.actor.getSnapshot().context.attributes.mana, seen.length);
    },
  });
  seen.length = 0;
  asc.tryActivateAbility(zap);
  expect([during, seen.length]).toEqual([[45, 0], 1]);
});

test('a restored ASC has the context and the children of the saved one, and goes on publishing', () => {
  const { world, asc, foe } = arena();
  asc.giveAbility(channel);
  asc.tryActivateAbility(channel);
  asc.applyEffect(haste, { source: foe });
  const copy = restoreWorld(world.save(), { definitions: [vitals, channel, haste], inspect() {} });
  const [before, after] = [asc.actor.getSnapshot(), copy.getAsc('hero')!.actor.getSnapshot()];
  expect([after.context, Object.keys(after.children)]).toEqual([before.context, Object.keys(before.children)]);
  const seen = snapshotsOf(copy.getAsc('hero')!);
  copy.tick(100);
  copy.tick(400);
  expect(seen.map(({ context }) => context.tags)).toEqual([{ 'State.Fast': 1 }]);
});

test.each(['owner', 'avatar'])('an ASC with a null %s matches noAvatar', (lacking) => {
  const asc = createWorld().createAsc({ [lacking]: null });
  expect([asc.actor.getSnapshot().matches('noAvatar'), asc.actor.getSnapshot().matches('ready')]).toEqual([
    true,
    false,
  ]);
  const seen = snapshotsOf(asc);
  asc.initAbilityActorInfo({ [lacking]: {} });
  asc.initAbilityActorInfo({ [lacking]: null });
  expect(seen.map(({ value }) => value)).toEqual(['ready', 'noAvatar']);
});

test('a destroyed ASC publishes one last snapshot and completes, and one that nobody watched reads the same', () => {
  const { asc, foe } = arena();
  for (const each of [asc, foe]) {
    each.giveAbility(channel);
    each.tryActivateAbility(channel);
    each.applyEffect(haste);
  }
  const log: unknown[] = [];
  asc.actor.subscribe({ next: ({ value }) => log.push(value), complete: () => log.push('complete') });
  asc.world.destroy();
  expect(log).toEqual(['destroyed', 'complete']);
  for (const { actor } of [asc, foe]) {
    const { status, context, children } = actor.getSnapshot();
    expect([status, actor.getSnapshot().matches('destroyed'), children]).toEqual(['stopped', true, {}]);
    expect(context).toEqual({ attributes: { health: 100, mana: 30 }, tags: {}, abilities: [], effects: [] });
  }
});

test('no actor is made for grants, effects and ticks while nobody looks', () => {
  // XState numbers the actors of a process in order.
  const serial = () => Number(createActor(fromTransition(() => 0, 0)).sessionId.split(':')[1]);
  const actorsMadeBy = (work: () => unknown) => {
    const first = serial();
    work();
    return serial() - first - 1;
  };
  const world = createWorld();
  const play = () => {
    const asc = world.createAsc({ id: 'hero', attributes: [vitals] });
    asc.subscribe(() => {});
    asc.giveAbility(channel);
    asc.applyEffect(haste);
    world.tick(1000);
    world.save();
    world.createAsc().destroy();
  };
  expect(actorsMadeBy(play)).toBe(0);
  expect(actorsMadeBy(() => world.getAsc('hero')!.actor.getSnapshot())).toBe(2);
});

test('watching changes nothing in a recording', () => {
  const [watched, unwatched] = [snapshotsOf, () => {}].map((watch) => {
    const world: World = createWorld({ definitions: [vitals, channel, haste] });
    const recorder = record(world);
    const asc = world.createAsc({ id: 'hero', attributes: [vitals] });
    watch(asc);
    asc.giveAbility(channel);
    asc.tryActivateAbility(channel);
    asc.applyEffect(haste);
    world.tick(1000);
    return recorder.stop();
  });
  expect(watched).toEqual(unwatched);
});
