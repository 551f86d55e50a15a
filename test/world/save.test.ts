import { assign, createMachine, fromCallback, spawnChild, stopChild, type AnyActorRef } from 'xstate';
import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineTargeter,
  defineTask,
  restoreWorld,
  setupAbility,
  waitDelay,
  waitTargetData,
  type AbilityDefinition,
  type Misfit,
  type RestoreOptions,
} from 'xstate-abilities';
import { burn, createCampaign, definitions, fireball, guard, playOpening, vitals, ward } from './campaign.js';
import { throughJson } from './twins.js';

function chart(config: object, setup: object = {}, rest: object = {}) {
  return defineAbility({
    id: 'cast',
    machine: setupAbility(setup).createMachine({ id: 'cast', ...config } as never),
    ...rest,
  });
}

function running(ability: AbilityDefinition) {
  const world = createWorld();
  const asc = world.createAsc({ id: 'mage', attributes: [vitals] });
  asc.tryActivateAbility(asc.giveAbility(ability));
  return world;
}

function reload(before: AbilityDefinition, after = before, options: RestoreOptions = {}) {
  const world = restoreWorld(throughJson(running(before).save()), {
    ...options,
    definitions: [vitals, after, ...(options.definitions ?? [])],
  });
  const asc = world.getAsc('mage')!;
  return { world, asc, snapshot: () => asc.getAbilityInstances()[0]!.actor!.getSnapshot() };
}

function opening() {
  const { world, options } = createCampaign();
  playOpening(world);
  return { world, options, saved: throughJson(world.save()) };
}

test('a save is plain JSON, and neither saving nor a change to the save touches the world', () => {
  const { world, saved } = opening();
  const wreck = (value: object) =>
    Object.entries(value).forEach(([key, item]) =>
      Object(item) === item ? wreck(item) : Object.assign(value, { [key]: 'x' }),
    );
  wreck(world.save());
  expect(world.save()).toStrictEqual(saved);
});

test('one save can be restored twice, since a restored world shares nothing with it', () => {
  const { saved, options } = opening();
  const before = JSON.stringify(saved);
  const [first, second] = [0, 1]
    .map(() => restoreWorld(saved, options))
    .map((world) => (world.tick(5000), world.save()));
  expect([first, JSON.stringify(saved)]).toEqual([second, before]);
});

test('a restore runs no hook, entry action or payment again', () => {
  const log: string[] = [];
  const note = (word: string) => () => void log.push(word);
  const ability = chart(
    { entry: ['commit', note('entry')] },
    {},
    { cost: { mana: 20 }, onGive: note('give'), onCommit: note('commit'), onAvatarSet: note('avatar') },
  );
  const { world, asc } = reload(ability);
  world.tick(0);
  expect([log, asc.getAttribute('mana'), asc.isActive(ability)]).toEqual([['give', 'commit', 'entry'], 180, true]);
});

test('lasting cues send whileActive once, in the first tick, to the most specific handler', () => {
  const { saved, options } = opening();
  const world = restoreWorld(saved, options);
  const log: string[] = [];
  world.onCue(
    'GameplayCue',
    ({ event, tag, target }) => target.id === 'knight' && event !== 'executed' && log.push(`any ${tag} ${event}`),
  );
  world.onCue('GameplayCue.Guard', ({ event, target }) => target.id === 'knight' && log.push(`guard ${event}`));
  world.tick(0);
  world.tick(0);
  world.getAsc('knight')!.cancelAbility(guard);
  expect(log).toEqual([
    'any GameplayCue.Ward whileActive',
    'guard whileActive',
    'any GameplayCue.Burn whileActive',
    'any GameplayCue.Ward removed',
    'guard removed',
  ]);
});

test('timers with one deadline keep their order across ASCs, and the clock keeps its fraction of a microsecond', () => {
  const log: string[] = [];
  const ability = chart({ after: { 1000: { actions: ({ context }) => log.push(context.ability.asc.id) } } });
  let world = createWorld();
  const ascs = ['a', 'b', 'c'].map((id) => world.createAsc({ id }));
  for (const index of [2, 0, 1]) ascs[index]!.tryActivateAbility(ascs[index]!.giveAbility(ability));
  for (let frame = 0; frame < 30; frame++)
    (world = restoreWorld(world.save(), { definitions: [ability] })).tick(1000 / 30);
  expect([world.now, log]).toEqual([1000, ['c', 'a', 'b']]);
});

test('tasks that follow ticks go on in their order, with their state', () => {
  const log: string[] = [];
  const follow = defineTask<object, void, number>({
    id: 'follow',
    start: (task) => void (task.state = 0),
    tick: (task) => void log.push(`${task.asc.id}${++task.state}`),
  });
  const ability = chart({ invoke: { src: follow } });
  const world = createWorld();
  for (const asc of ['a', 'b'].map((id) => world.createAsc({ id })).reverse())
    asc.tryActivateAbility(asc.giveAbility(ability));
  world.tick(1);
  restoreWorld(world.save(), { definitions: [ability] }).tick(1);
  expect(log).toEqual(['b1', 'a1', 'b2', 'a2']);
});

test('references in a context come back as the things of the new world', () => {
  const mine = defineTargeter({ id: 'mine', produce: () => [] });
  const ability = chart({
    entry: assign(({ context: { ability }, spawn, self }) => ({
      all: { asc: ability.asc, own: ability, world: ability.asc.world, burn, self, aim: mine(), odd: { $: 'asc' } },
      child: spawn(waitDelay, { input: { ms: 50 } }),
    })),
    on: { stop: { actions: stopChild(({ context }: { context: { child: AnyActorRef } }) => context.child) } },
  });
  const options = { definitions: [vitals, ability, burn, mine] };
  const { world, asc, snapshot } = reload(ability, ability, options);
  const { all, child, ability: own } = snapshot().context;
  const same = [
    all.asc === asc,
    all.own === own,
    all.world === world,
    all.burn === burn,
    all.self === own.actor,
    child === snapshot().children[child.id],
  ];
  expect([same, all.aim, all.odd]).toEqual([same.map(() => true), mine(), { $: 'asc' }]);
  world.tick(50);
  const later = restoreWorld(throughJson(world.save()), options).getAsc('mage')!.getAbilityInstances()[0]!;
  later.actor!.send({ type: 'stop' });
  expect([later.isActive, later.actor!.getSnapshot().context.child.getSnapshot().status]).toEqual([true, 'done']);
});

test('a child chart keeps its system id, and reports only new snapshots', () => {
  const child = createMachine({ initial: 'a', states: { a: { after: { 10: 'b' } }, b: {} } });
  const onSnapshot = { actions: assign(({ context, event }) => ({ seen: [...context.seen, event.snapshot.value] })) };
  const ability = chart(
    { invoke: { src: 'child', systemId: 'pet', onSnapshot } },
    { context: { seen: [] }, actors: { child } },
  );
  const world = restoreWorld(reload(ability).world.save(), { definitions: [vitals, ability] });
  world.tick(10);
  const { actor } = world.getAsc('mage')!.getAbilityInstances()[0]!;
  expect([actor!.getSnapshot().context.seen, actor!.system.get('pet').getSnapshot().value]).toEqual([['a', 'b'], 'b']);
});

const circular: Record<string, unknown> = {};
circular['self'] = circular;
test.each([
  [new Map(), 'context.bag[0] is a Map'],
  [() => {}, 'context.bag[0] is a function'],
  [NaN, 'context.bag[0] is NaN'],
  [undefined, 'context.bag[0] is undefined'],
  [circular, 'context.bag[0].self is circular'],
])('a context that JSON cannot hold is refused with the ability and the path (%#)', (value, problem) => {
  expect(() => running(chart({ entry: assign({ bag: [value] }) })).save()).toThrow(
    `Ability "cast": ${problem}, which a save cannot hold.`,
  );
});

test('children that cannot come back are refused by name', () => {
  const deaf = defineTask({ id: 'deaf', start: (task) => task.onInput('confirm', () => {}) });
  const nameless = defineTask({ id: 'nameless', start: () => {} });
  expect(() =>
    running(chart({ invoke: { src: 'socket' } }, { actors: { socket: fromCallback(() => {}) } })).save(),
  ).toThrow('"socket" is neither a task nor a chart');
  expect(() => running(chart({ invoke: { src: deaf } })).save()).toThrow(
    'Ability "cast", task "deaf": it has listeners but no "resume"',
  );
  expect(() => running(chart({ entry: spawnChild(nameless, { id: 'stray' }) })).save()).toThrow(
    'child "stray": a save cannot name its logic',
  );
});

test('a save inside a callback, of a client or of a destroyed world is an error', () => {
  expect(() => running(chart({ entry: ({ context }) => context.ability.asc.world.save() }))).toThrow(
    'save: it cannot be called from inside',
  );
  expect(() => createWorld({ role: 'client' }).save()).toThrow('save: a client holds only a part of the game.');
  const world = createWorld();
  world.destroy();
  expect(() => world.save()).toThrow('save: the world is destroyed.');
});

test("the game's own objects come from the game, and a missing one is named", () => {
  const { saved, options } = opening();
  const mage = restoreWorld(saved, { ...options, avatars: (id) => options.avatars[id as 'mage'] }).getAsc('mage')!;
  expect(mage.avatar).toBe(options.avatars.mage);
  expect(mage.getAbility(guard)!.sourceObject).toBe(options.sourceObjects.sword);
  expect(() => restoreWorld(saved, { definitions })).toThrow(
    'restoreWorld: The avatar of ASC "mage": it is the game\'s own, and was not saved. Supply it in the option "avatars".',
  );
  expect(() => restoreWorld(saved, { ...options, sourceObjects: {} })).toThrow('The source object "sword"');
});

test('what is not a save, or is a newer one, is refused', () => {
  const saved = createWorld().save();
  expect(() => restoreWorld(null)).toThrow('restoreWorld: this is not a save');
  expect(() => restoreWorld(JSON.stringify(saved))).toThrow('Pass it through JSON.parse first.');
  expect(() => restoreWorld({ ...saved, version: 3 })).toThrow(
    'the save has version 3, and this library reads up to version 2.',
  );
  expect(() => restoreWorld({ ...saved, ascs: [{ id: 'a' }] })).toThrow(
    'restoreWorld: the save is damaged: ascs[0].attributeSets is required.',
  );
  expect(() => restoreWorld(saved, { role: 'client' })).toThrow('the role cannot be "client"');
});

const holdWard = ({ context }) => context.ability.applyEffectToOwner(ward, { untilEnd: true });
const waiting = (state: object, name = 'waiting', rest = {}) =>
  chart(
    { entry: holdWard, initial: name, states: { [name]: state } },
    { actors: { waitDelay, waitTargetData } },
    { activationOwnedTags: ['Busy'], ...rest },
  );
const usual = { after: { 500: {} }, invoke: { src: 'waitDelay', input: { ms: 9 } } };

test.each([
  [waiting(usual, 'resting'), 'the state "waiting" no longer exists.'],
  [waiting({ ...usual, initial: 'a', states: { a: {} } }), 'its chart can no longer rest in the state "waiting".'],
  [waiting({ ...usual, after: { 600: {} } }), 'its chart no longer waits for "xstate.after.500.cast.waiting".'],
  [chart({ initial: 'waiting', states: { waiting: {} } }), 'its chart no longer has the actor "waitDelay".'],
  [defineAbility({ id: 'cast', activate: () => {} }), 'it no longer has the kind of body that was running.'],
])('an activation that no longer fits is an error, or is dropped with all that it held (%#)', (changed, problem) => {
  const reason = `ASC "mage", ability "cast": ${problem}`;
  expect(() => reload(waiting(usual), changed, { definitions: [ward] })).toThrow(`restoreWorld: ${reason}`);
  const misfits: Misfit[] = [];
  const { world, asc } = reload(waiting(usual), changed, {
    definitions: [ward],
    drop: (misfit) => misfits.push(misfit) > 0,
  });
  expect(misfits).toEqual([{ kind: 'activation', id: 'cast', asc: 'mage', reason }]);
  expect(world.stats()).toMatchObject({ activeAbilities: 0, tasks: 0, effects: 0, timers: 0 });
  expect([asc.hasTag('Busy'), asc.getAttribute('armor'), asc.tryActivateAbility(changed).ok]).toEqual([false, 0, true]);
});

test('an ability or an effect whose definition is gone is an error, or is dropped', () => {
  const { saved, options } = opening();
  const fewer = { ...options, definitions: definitions.filter((each) => each !== fireball && each !== ward) };
  expect(() => restoreWorld(saved, fewer)).toThrow(
    'Effect "fireball.cooldown": this world does not know it. Add it to the world\'s "definitions".',
  );
  const dropped: string[] = [];
  const knight = restoreWorld(saved, { ...fewer, drop: ({ asc, id }) => dropped.push(`${asc} ${id}`) > 0 }).getAsc(
    'knight',
  )!;
  expect(dropped).toEqual(['mage fireball.cooldown', 'mage fireball', 'knight ward', 'knight fireball']);
  expect([knight.getAttribute('armor'), knight.hasTag('State.Casting'), knight.isActive(guard)]).toEqual([
    0,
    false,
    true,
  ]);
});

test('when a task cannot resume, those that did are stopped and the inspector has heard nothing', () => {
  const log: string[] = [];
  const task = defineTask({
    id: 'hook',
    start: () => {},
    resume: ({ name }) => {
      if (name === 'second') throw new Error('no line');
      log.push(`resume ${name}`);
    },
    stop: ({ name }) => void log.push(`stop ${name}`),
  });
  const ability = chart({ invoke: ['first', 'second', 'third'].map((id) => ({ id, src: task })) });
  expect(() =>
    reload(ability, ability, { inspect: () => log.push('inspected'), onError: () => log.push('reported') }),
  ).toThrow('restoreWorld: ASC "mage", Ability "cast", task "hook" could not resume: no line');
  expect(log).toEqual(['resume first', 'stop second', 'stop first']);
});

test('a task may finish as it resumes', () => {
  const hasty = defineTask({ id: 'hasty', start: () => {}, resume: (task) => task.finish() });
  const ability = chart({ initial: 'a', states: { a: { invoke: { src: hasty, onDone: 'b' } }, b: {} } });
  expect(reload(ability).snapshot().value).toEqual({ active: 'b' });
});
