import { expect, test } from 'vitest';
import { createMachine } from 'xstate';
import {
  defineAbility,
  defineAbilitySet,
  defineAttributes,
  defineEffect,
  setupAbility,
  waitDelay,
} from 'xstate-abilities';
import { arena, nothingLeft } from './arena.js';

test('owner and avatar default to the ASC, and a respawn keeps specs and cooldowns', () => {
  const { asc, give, log } = arena();
  expect([asc.owner === asc, asc.avatar === asc]).toEqual([true, true]);
  const a = give({
    id: 'a',
    cooldown: 500,
    activate: (it) => void it.commit(),
    onAvatarSet: ({ asc }) => log.push(`${asc.avatar}`),
  });
  asc.tryActivateAbility(a);
  asc.initAbilityActorInfo({ avatar: null });
  expect([asc.tryActivateAbility(a).reason, asc.actor.getSnapshot().value]).toEqual(['noAvatar', 'noAvatar']);
  asc.initAbilityActorInfo({ avatar: 'body' });
  expect([log, asc.getCooldown(a).remaining, asc.actor.getSnapshot().value]).toEqual([['body'], 500, 'ready']);
});

test('destroy cancels what it can, ends the rest, and refuses later calls', () => {
  const { world, asc, start, log, watch } = arena();
  const a = start({ id: 'a', cost: { mana: 5 }, cooldown: 500 });
  start({ id: 'b', onCommit: (it) => it.setCanBeCancelled(false) });
  watch('ability.ended');
  asc.destroy();
  asc.destroy();
  expect(log).toEqual(['cancelled a', 'ended b']);
  expect([asc.tryActivateAbility(a).reason, asc.giveAbility(a), asc.getAttribute('mana')]).toEqual([
    'destroyed',
    0,
    45,
  ]);
  expect(world.stats()).toMatchObject({ ...nothingLeft, ascs: 1, instances: 0 });
});

test('a grant makes a spec with a new handle, calls onGive and is announced, as is a change', () => {
  const { asc, log, watch } = arena();
  const a = defineAbility({ id: 'a', onGive: () => log.push('onGive'), onRemove: () => log.push('onRemove') });
  watch('ability.given', 'ability.removed');
  asc.on('spec.changed', () => log.push('changed'));
  const first = asc.giveAbility(a);
  asc.updateAbility(first, { level: 3, inputId: 'q' });
  expect(asc.getAbility(a)).toMatchObject({
    handle: first,
    level: 3,
    inputId: 'q',
    activeCount: 0,
    inputPressed: false,
  });
  asc.clearAllAbilitiesWithInputId('q');
  expect(log).toEqual(['onGive', 'given a', 'changed', 'changed', 'onRemove', 'removed a']);
  expect(new Set([first, asc.giveAbility(a), asc.giveAbility(a)]).size).toBe(3);
  expect(asc.getAbilities().map(({ level }) => level)).toEqual([1, 1]);
});

test('a client grants nothing', () => {
  expect(arena({ role: 'client' }).asc.giveAbility(defineAbility({ id: 'a' }))).toBe(0);
});

test('under the lock, changes wait and then happen in the order asked', () => {
  const { asc, give, start, log, watch } = arena();
  const old = give({ id: 'old' });
  const [fresh, dropped] = [defineAbility({ id: 'fresh' }), defineAbility({ id: 'dropped' })];
  let seen: unknown[] = [];
  watch('ability.given', 'ability.removed');
  start({
    id: 'a',
    activate() {
      const handle = asc.giveAbility(fresh);
      asc.clearAbility(old);
      asc.clearAbility(asc.giveAbility(dropped));
      const found = ([undefined, 'none', 'grants', 'removals', 'all'] as const).map((pending) =>
        [handle, old].flatMap((ref) => asc.getAbility(ref, { pending })?.ability.id ?? []).join(),
      );
      seen = [asc.tryActivateAbility(handle).reason, asc.tryActivateAbility(old).reason, ...found];
    },
  });
  expect(seen).toEqual(['invalidHandle', 'pendingRemoval', 'old', '', 'fresh', 'old', 'fresh,old']);
  expect(log).toEqual(['given a', 'given fresh', 'removed old']);
});

test('a one-off grant gets its payload, under the lock too, and goes when it ends or fails', () => {
  const { asc, start, log } = arena();
  const once = defineAbility({
    id: 'once',
    activationBlockedTags: ['No'],
    activate: (it) => void log.push(`${it.event?.magnitude}`),
  });
  const a = start({
    id: 'a',
    activate: () => void asc.giveAbilityAndActivateOnce(once, { payload: { magnitude: 4 } }),
  });
  asc.addTag('No');
  expect(asc.giveAbilityAndActivateOnce(once)).toBe(0);
  expect([log, asc.getAbilities().map(({ ability }) => ability)]).toEqual([['4'], [a]]);
});

test('clearing ends an uncancellable ability and its triggers, even if onEnd clears again', () => {
  const { asc, start, log, watch } = arena();
  start({
    id: 'a',
    triggers: [{ tag: 'Go' }],
    onCommit: (it) => it.setCanBeCancelled(false),
    onEnd: (_, it) => asc.clearAbility(it.spec.handle),
  });
  watch('ability.ended', 'ability.removed');
  asc.clearAllAbilities();
  expect([log, asc.sendGameplayEvent('Go')]).toEqual([['ended a', 'removed a'], 0]);
});

test('a spec that is removed on end hears input, refuses activations, and goes with its last instance', () => {
  const { asc, give, log } = arena();
  asc.setRemoveAbilityOnEnd(give({ id: 'idle' }));
  const a = give({ id: 'a', instancing: 'perExecution', onInputReleased: () => log.push('up') }, { inputId: 1 });
  asc.tryActivateAbility(a);
  asc.tryActivateAbility(a);
  asc.setRemoveAbilityOnEnd(a);
  asc.endAbility(a);
  asc.releaseInput(1);
  expect([log, asc.tryActivateAbility(a).reason, asc.getAbilities().length]).toEqual([['up'], 'pendingRemoval', 1]);
  asc.endAbility(a);
  expect(asc.getAbilities()).toEqual([]);
});

test.each([
  [{}, 'alreadyActive', 1, 1, []],
  [{ retrigger: true }, undefined, 1, 1, ['ended a']],
  [{ instancing: 'perExecution' }, undefined, 2, 2, []],
  [{ instancing: 'nonInstanced' }, undefined, 2, 0, []],
] as const)('a second activation with %j', (config, reason, activeCount, instances, ends) => {
  const { world, asc, start, log, watch } = arena();
  const a = start({ id: 'a', ...config });
  watch('ability.ended');
  expect(asc.tryActivateAbility(a).reason).toBe(reason);
  expect([asc.getAbility(a)!.activeCount, world.stats().instances, log]).toEqual([activeCount, instances, ends]);
  asc.cancelAbility(a);
  expect(asc.getAbility(a)!.activeCount).toBe(0);
});

test('an end releases one count of a nonInstanced ability', () => {
  const { asc, start } = arena();
  const a = start({ id: 'a', instancing: 'nonInstanced', activationOwnedTags: ['Busy'] });
  asc.tryActivateAbility(a);
  asc.endAbility(a);
  expect(asc.getTagCount('Busy')).toBe(1);
});

test('an ability set is granted and revoked as one', () => {
  const { world, asc } = arena();
  const fire = defineAbility({ id: 'fire', cost: { ammo: 1 } });
  const rifle = defineAbilitySet({
    id: 'rifle',
    attributes: [defineAttributes({ ammo: 6 })],
    abilities: [{ ability: fire, level: 2, inputTag: 'Input.Fire' }],
    effects: [{ effect: defineEffect({ id: 'armed', duration: 'infinite', grantedTags: ['Armed'] }) }],
  });
  const handle = asc.giveAbilitySet(rifle, { sourceObject: 'gun' });
  asc.tryActivateAbility(fire);
  expect(asc.getAbility(fire)).toMatchObject({ level: 2, dynamicTags: ['Input.Fire'], sourceObject: 'gun' });
  expect([asc.getAttribute('ammo'), asc.hasTag('Armed')]).toEqual([5, true]);
  asc.clearAbilitySet(handle);
  expect([asc.getAttributes(), asc.hasTag('Armed')]).toEqual([{ health: 100, mana: 50 }, false]);
  expect(world.stats()).toMatchObject({ ...nothingLeft, instances: 0 });
});

test.each<[object, string]>([
  [{ coolDown: 5 }, 'unknown option "coolDown". Did you mean "cooldown"?'],
  [{ cooldown: NaN }, 'cooldown must be a finite number'],
  [{ cost: { mana: -1 } }, 'cost.mana must be'],
  [{ tags: ['A..B'] }, 'tags[0]'],
  [{ charges: { max: 0, recharge: 5 } }, 'charges.max must be'],
  [{ cooldown: defineEffect({ id: 'e', duration: 5 }) }, 'its cooldown "e" grants no tag'],
  [{ cost: defineEffect({ id: 'e', duration: 5 }) }, 'its cost "e" must be an instant effect'],
  [{ activate: async () => {} }, 'activate must be a synchronous function'],
  [{ activate() {}, machine: createMachine({}) }, 'it has both'],
  [{ instancing: 'nonInstanced', machine: createMachine({}) }, 'a nonInstanced ability has no actor'],
  [{ instancing: 'perExecution', retrigger: true }, '"retrigger" needs'],
  [
    { machine: createMachine({ entry: 'comit' }) },
    'its chart uses the action "comit", which is not among its actions. Did you mean "commit"?',
  ],
  [{ machine: createMachine({ on: { '@ability.end': {} } }) }, 'the event "@ability.end" is reserved'],
])('a malformed definition is refused by name (%#)', (config, message) => {
  expect(() => defineAbility({ id: 'a', ...config })).toThrow(`Ability "a": ${message}`);
});

test('a malformed call throws and changes nothing', () => {
  const { world, asc, give } = arena();
  const a = give({ id: 'a', cooldown: 5 });
  const needy = give({ id: 'needy', cost: { rage: 1 }, cooldown: 5 });
  const state = () => [world.stats(), asc.getAbilities(), asc.getAttributes(), asc.version];
  const before = state();
  const calls: [() => unknown, string][] = [
    [() => asc.giveAbility(a, { level: NaN }), 'level'],
    [() => asc.giveAbility({ id: 'x' } as never), 'defineAbility'],
    [() => asc.updateAbility(a, { level: 2, levle: 1 } as never), 'levle'],
    [() => asc.tryActivateAbility('a' as never), '"a"'],
    [() => asc.tryActivateAbility(a, { payload: { magnitude: NaN } }), 'payload.magnitude'],
    [() => asc.tryActivateAbility(a, { payload: 0 as never }), 'payload'],
    [() => asc.giveAbilityAndActivateOnce(a, null as never), 'giveAbilityAndActivateOnce: '],
    [() => asc.tryActivateAbility(needy), 'rage'],
    [() => asc.adjustCooldown(a, NaN), 'deltaMs'],
    [() => asc.setBaseAttribute('mana', NaN), 'mana'],
    [() => asc.pressInput(undefined as never), 'inputId'],
    [() => asc.on('ability.end' as never, () => {}), 'Did you mean "ability.ended"?'],
  ];
  for (const [call, culprit] of calls) expect(call).toThrow(culprit);
  expect(state()).toEqual(before);
});

test('commands are events, instances are children, and inspect sees the whole tree', () => {
  const seen: string[] = [];
  const { world, asc, errors } = arena({
    inspect(event) {
      const { id } = event.actorRef as unknown as { id: string };
      if (event.type === '@xstate.actor') seen.push(`new ${id}`);
      if (event.type === '@xstate.event' && event.event.type !== 'xstate.init')
        seen.push(`${id} < ${event.event.type}`);
    },
  });
  const machine = setupAbility({ actors: { waitDelay } }).createMachine({
    invoke: { id: 'wait', src: 'waitDelay', input: { ms: 5 }, onDone: { actions: 'end' } },
  });
  const ability = defineAbility({ id: 'a', machine });
  asc.actor.send({ type: 'giveAbility', ability });
  asc.actor.send({ type: 'tryActivateAbility', ability });
  const { children } = asc.actor.getSnapshot();
  expect([Object.keys(children), Object.keys(children['a:1']!.getSnapshot().children)]).toEqual([['a:1'], ['wait']]);
  world.tick(5);
  expect(seen).toEqual([
    'new hero',
    'new foe',
    'hero < giveAbility',
    'new a:1',
    'hero < tryActivateAbility',
    'a:1 < @ability.activate',
    'new wait',
    'a:1 < xstate.done.actor.wait',
    'a:1 < @ability.end',
  ]);
  asc.actor.send({ type: 'presInput' } as never);
  expect(errors).toEqual([expect.stringContaining('Did you mean "pressInput"?')]);
});

test('a subscriber hears each settled change once, and no query', () => {
  const { asc, give, log } = arena();
  const a = give({ id: 'a', cost: { mana: 5 }, cooldown: 5, activationOwnedTags: ['Busy'] });
  const { subscribe, version } = asc;
  const stop = subscribe(() => log.push(`${asc.getAttribute('mana')} ${asc.hasTag('Busy')}`));
  asc.canActivateAbility(a);
  asc.explainActivation(a);
  expect(asc.version).toBe(version);
  asc.tryActivateAbility(a);
  expect(asc.version).toBeGreaterThan(version);
  stop();
  asc.cancelAbility(a);
  expect(log).toEqual(['45 true']);
});
