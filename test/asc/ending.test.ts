import { expect, test } from 'vitest';
import { defineEffect, defineTask, setupAbility } from 'xstate-abilities';
import { arena, damage, vitals } from './arena.js';

test('blocks are hierarchical and counted, can be withdrawn, and stop only new activations', () => {
  const { asc, start } = arena();
  const running = start({ id: 'running', tags: ['Attack.Melee'], activationBlockedTags: ['Stun'] });
  const wall = start({ id: 'wall', blockAbilitiesWithTags: ['Attack', 'Spell.Fire'] });
  asc.addTag('Stun');
  const blocked = (tag = 'Attack.Melee') => asc.areAbilityTagsBlocked([tag]);
  asc.unblockAbilitiesWithTags(['Attack']);
  expect([blocked(), blocked('Spell'), asc.isActive(running)]).toEqual([true, false, true]);
  const instance = asc.getAbilityInstances(wall)[0]!;
  asc.blockAbilitiesWithTags(['Attack']);
  instance.setShouldBlockOtherAbilities(false);
  instance.setShouldBlockOtherAbilities(false);
  expect([blocked(), blocked('Spell.Fire')]).toEqual([true, false]);
  asc.unblockAbilitiesWithTags(['Attack']);
  expect(blocked()).toBe(false);
  instance.setShouldBlockOtherAbilities(true);
  expect(blocked()).toBe(true);
});

test('cancelling by tags honours with, without, except and the cancellable flag', () => {
  const { asc, start, log, watch, warnings } = arena();
  for (const [id, tag] of Object.entries({ a: 'X.A', b: 'X.B', c: 'X', d: 'X', e: 'Y' }))
    start({ id, tags: [tag], logCancellation: true });
  const [, , except, stubborn] = asc.getAbilityInstances();
  watch('ability.ended', 'ability.cancellableChanged');
  stubborn!.setCanBeCancelled(false);
  stubborn!.setCanBeCancelled(false);
  asc.cancelAbilities({ withTags: ['X'], withoutTags: ['X.B'], except });
  expect(log).toEqual(['cancellableChanged d', 'cancelled a']);
  expect(warnings).toEqual(['Ability "a" on ASC "hero" was cancelled by cancelAbilities.']);
});

test('an end takes its steps in order, once', () => {
  const { asc, give, log, watch } = arena();
  const task = defineTask({ id: 't', start() {}, stop: ({ name }) => log.push(`stop ${name}`) });
  const machine = setupAbility({ actors: { task } }).createMachine({
    invoke: [
      { id: 'old', src: 'task' },
      { id: 'new', src: 'task' },
    ],
    exit: () => log.push('exit'),
  });
  const a = give({
    id: 'a',
    machine,
    activationOwnedTags: ['Busy'],
    onEnd: (cancelled) => log.push(`onEnd ${cancelled} ${asc.hasTag('Busy')}`),
  });
  asc.tryActivateAbility(a, { onEnded: () => log.push(`onEnded ${asc.isActive(a)}`) });
  asc.on('tag.changed', () => log.push('tag'));
  watch('ability.ended');
  asc.cancelAbility(a);
  asc.cancelAbility(a);
  expect(log).toEqual(['exit', 'onEnd true true', 'onEnded true', 'stop new', 'stop old', 'tag', 'cancelled a']);
});

test('after the mark, actions, tasks and queued events are dropped, but exit actions act', () => {
  const { world, asc, start, log, watch } = arena();
  watch('ability.ended');
  const task = defineTask({ id: 't', start: () => log.push('task') });
  const machine = setupAbility({ types: { events: {} as { type: 'x' } }, actors: { task } }).createMachine({
    initial: 'a',
    exit: ({ context }) => context.ability.applyEffectToOwner(damage(1)),
    on: { x: { actions: () => log.push('queued') } },
    states: {
      a: {
        after: {
          5: { target: 'b', actions: [({ self }) => self.send({ type: 'x' }), 'cancel', () => log.push('late')] },
        },
      },
      b: { invoke: { src: 'task' }, always: 'z' },
      z: { type: 'final' },
    },
  });
  start({ id: 'a', machine });
  world.tick(5);
  expect([log, asc.getAttribute('health')]).toEqual([['cancelled a'], 99]);
});

test('a cancelled channel frees its tag, and its old handle cannot touch the next cast', () => {
  const { world, asc, start } = arena();
  const machine = setupAbility().createMachine({ after: { 3000: { actions: 'end' } } });
  const a = start({ id: 'a', machine, activationOwnedTags: ['Busy'], activationBlockedTags: ['Busy'] });
  const old = asc.getAbilityInstances()[0]!;
  world.tick(1000);
  asc.cancelAbility(a);
  expect([asc.getTagCount('Busy'), asc.tryActivateAbility(a).ok]).toEqual([0, true]);
  old.end();
  old.applyEffectToOwner(damage(1));
  world.tick(2999);
  expect([asc.getTagCount('Busy'), old.commit(), asc.getAttribute('health')]).toEqual([1, false, 100]);
});

test('a listener of the end may activate the same ability again', () => {
  const { asc, start } = arena();
  const a = start({ id: 'a' });
  asc.on('ability.ended', () => asc.tryActivateAbility(a));
  asc.cancelAbility(a);
  expect(asc.getAbility(a)!.activeCount).toBe(1);
});

test('camera modes, cues and untilEnd effects go with their ability', () => {
  const { world, asc, start, log } = arena();
  world.onCue('GameplayCue.Glow', ({ event }) => log.push(event));
  const [, b] = ['a', 'b'].map((id) => start({ id, onCommit: (it) => it.setCameraMode(id) }));
  const running = asc.getAbilityInstances(b)[0]!;
  running.addCue('GameplayCue.Glow');
  running.applyEffectToOwner(defineEffect({ id: 'e', duration: 'infinite' }), { untilEnd: true });
  expect([asc.getCameraMode(), asc.getEffects().length]).toEqual(['b', 1]);
  running.end();
  expect([asc.getCameraMode(), asc.getEffects(), log]).toEqual(['a', [], ['active', 'whileActive', 'removed']]);
});

test('a press starts an idle ability and tells an active one, and a bound id is consumed only by a listener', () => {
  const { asc, give, log } = arena();
  const task = defineTask({ id: 't', start: (it) => it.onInput('confirm', () => (log.push('confirm'), it.end())) });
  const machine = setupAbility({ actors: { task } }).createMachine({ invoke: { src: 'task' } });
  const a = give(
    { id: 'a', machine, onInputPressed: () => log.push('down'), onInputReleased: () => log.push('up') },
    { inputId: 1 },
  );
  asc.bindInput({ confirm: 1 });
  asc.pressInput(1);
  expect([log, asc.getAbility(a)!.inputPressed]).toEqual([[], true]);
  asc.releaseInput(1);
  asc.pressInput(1);
  asc.pressInput(1);
  expect(log).toEqual(['up', 'confirm', 'down']);
});

test('input tags match exactly, once a tick, and are forgotten while input is blocked', () => {
  const { world, asc, give, log } = arena();
  const grant = { dynamicTags: ['Input.Fire'] };
  give({ id: 'tap', onCommit: () => log.push('tap'), onInputReleased: () => log.push('up') }, grant);
  give({ id: 'auto', activationPolicy: 'whileInputActive', activate: () => void log.push('auto') }, grant);
  const frame = () => (world.tick(16), log.splice(0));
  asc.pressInputTag('Input');
  expect(frame()).toEqual([]);
  asc.pressInputTag('Input.Fire');
  expect([[...log], frame(), frame()]).toEqual([[], ['auto', 'tap'], ['auto']]);
  asc.releaseInputTag('Input.Fire');
  expect(frame()).toEqual(['up']);
  asc.pressInputTag('Input.Fire');
  asc.addTag('Gameplay.AbilityInputBlocked');
  expect(frame()).toEqual([]);
  asc.removeTag('Gameplay.AbilityInputBlocked');
  expect(frame()).toEqual([]);
});

test('onSpawn is tried at the grant and for each new avatar', () => {
  const { asc, give, log } = arena();
  give({ id: 'a', activationPolicy: 'onSpawn', activate: () => void log.push('spawn') });
  for (const avatar of [null, 'one', 'one']) asc.initAbilityActorInfo({ avatar });
  expect(log).toEqual(['spawn', 'spawn']);
});

test('exclusive abilities replace the replaceable, and are refused by the blocking', () => {
  const { asc, start, log, watch } = arena();
  watch('ability.ended');
  const soft = start({
    id: 'soft',
    activationGroup: 'exclusiveReplaceable',
    onCommit: (it) => it.setCanBeCancelled(false),
  });
  start({ id: 'hard', activationGroup: 'exclusiveBlocking' });
  start({ id: 'free' });
  const [hard, free] = asc.getAbilityInstances();
  expect([log, asc.tryActivateAbility(soft).tags]).toEqual([
    ['cancelled soft'],
    ['Ability.ActivateFail.ActivationGroup'],
  ]);
  expect(free!.changeActivationGroup('exclusiveBlocking')).toBe(false);
  hard!.setCanBeCancelled(false);
  expect(hard!.changeActivationGroup('exclusiveReplaceable')).toBe(false);
  hard!.setCanBeCancelled(true);
  expect([
    hard!.changeActivationGroup('exclusiveReplaceable'),
    free!.changeActivationGroup('exclusiveBlocking'),
  ]).toEqual([true, true]);
  expect(log).toEqual(['cancelled soft', 'cancelled hard']);
});

test('a relationship row adds to the rules of every ability with its tag', () => {
  const { asc, give, start } = arena();
  const walk = start({ id: 'walk', tags: ['Move'] });
  const a = give({ id: 'a', tags: ['Spell.Fire'] });
  asc.setTagRelationships([
    {
      tag: 'Spell',
      blockAbilitiesWithTags: ['Move'],
      cancelAbilitiesWithTags: ['Move'],
      activationRequiredTags: ['Wand'],
      activationBlockedTags: ['Mute'],
    },
  ]);
  asc.addTag('Mute');
  expect(asc.explainActivation(a).map(({ tags }) => tags[1])).toEqual(['Mute', 'Wand']);
  asc.removeTag('Mute');
  asc.addTag('Wand');
  expect([asc.tryActivateAbility(a).ok, asc.isActive(walk), asc.tryActivateAbility(walk).reason]).toEqual([
    true,
    false,
    'tagsBlocked',
  ]);
});

test('a response holds an effect at the count of a tag, less that of its opposite', () => {
  const effect = defineEffect({ id: 'haste', duration: 'infinite' });
  const asc = arena().world.createAsc({
    attributes: [vitals],
    tagResponses: [{ tag: 'Fast', opposingTag: 'Slow', effect }],
  });
  const levels = ['Fast', 'Fast', 'Slow', 'Slow'].map(
    (tag) => (asc.addTag(tag), asc.getEffects().map(({ level }) => level)),
  );
  expect(levels).toEqual([[1], [2], [1], []]);
});

test('a response swaps to its opposing effect while the opposite leads, and back', () => {
  const [effect, opposingEffect] = ['haste', 'slow'].map((id) => defineEffect({ id, duration: 'infinite' }));
  const asc = arena().world.createAsc({ tagResponses: [{ tag: 'Fast', opposingTag: 'Slow', effect, opposingEffect }] });
  const held = ['Slow', 'Slow', 'Fast', 'Fast', 'Fast'].map(
    (tag) => (asc.addTag(tag), asc.getEffects().map(({ effect, level }) => `${effect.id} ${level}`)),
  );
  expect(held).toEqual([['slow 1'], ['slow 2'], ['slow 1'], [], ['haste 1']]);
});
