import { expect, test } from 'vitest';
import { spawnChild } from 'xstate';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  defineTask,
  restoreWorld,
  setupAbility,
  type AnyDefinition,
} from 'xstate-abilities';
import { add } from '../effects/arena.js';
import { throughJson } from './twins.js';

const stats = defineAttributes({ x: 100, power: 10 });
const endless = setupAbility({}).createMachine({});

/** `reload` replaces `world` and `hero` with what a save of them restores. */
function createGame(...given: AnyDefinition[]) {
  const definitions = [stats, ...given];
  const world = createWorld({ definitions });
  const game = {
    world,
    hero: world.createAsc({ id: 'hero', attributes: [stats] }),
    reload() {
      game.world = restoreWorld(throughJson(game.world.save()), { definitions });
      game.hero = game.world.getAsc('hero')!;
    },
  };
  return game;
}

test("a restored ability pays the cost that its grant's set-by-caller values name", () => {
  const cost = defineEffect({ id: 'price', modifiers: [add({ setByCaller: 'price' })] });
  const bolt = defineAbility({ id: 'bolt', cost });
  const game = createGame(bolt);
  game.hero.giveAbility(bolt, { setByCaller: { price: -15 } });
  game.reload();
  game.hero.tryActivateAbility(bolt);
  expect(game.hero.getAttribute('x')).toBe(85);
});

test('a restored effect takes the ability that it granted with it', () => {
  const glide = defineAbility({ id: 'glide' });
  const wings = defineEffect({ id: 'wings', duration: 10, grantedAbilities: [{ ability: glide }] });
  const game = createGame(glide, wings);
  game.hero.applyEffect(wings);
  game.reload();
  expect(game.hero.getAbilities()).toHaveLength(1);
  game.world.tick(10);
  expect(game.hero.getAbilities()).toEqual([]);
});

test('an inhibited effect grants nothing during a restore, and resumes when its requirements are met', () => {
  const haste = defineEffect({
    id: 'haste',
    duration: 'infinite',
    modifiers: [add(20)],
    grantedTags: ['Hasted'],
    ongoingRequirements: { require: ['Rested'] },
  });
  const slow = defineEffect({ id: 'slow', duration: 'infinite', removalRequirements: { require: ['Hasted'] } });
  const game = createGame(haste, slow);
  game.hero.applyEffect(slow);
  game.hero.applyEffect(haste);
  game.reload();
  expect([game.hero.getAttribute('x'), game.hero.hasTag('Hasted')]).toEqual([100, false]);
  expect(game.hero.getEffects({ effect: slow })).toHaveLength(1);
  game.hero.addTag('Rested');
  expect([game.hero.getAttribute('x'), game.hero.hasTag('Hasted')]).toEqual([120, true]);
});

test('a restored effect keeps the tags and the cue parameters that it was applied with', () => {
  const burn = defineEffect({
    id: 'burn',
    duration: 100,
    period: 10,
    modifiers: [add(-1)],
    cues: ['GameplayCue.Burn'],
  });
  const game = createGame(burn);
  game.hero.applyEffect(burn, { tags: ['Magic'], grantedTags: ['Glowing'], cueParameters: { colour: 'blue' } });
  game.reload();
  const executed: unknown[] = [];
  game.world.onCue('GameplayCue.Burn', (cue) => cue.event === 'executed' && executed.push(cue));
  game.world.tick(10);
  expect(game.hero.getEffects({ tags: ['Magic'] })).toHaveLength(1);
  expect(game.hero.hasTag('Glowing')).toBe(true);
  expect(executed).toMatchObject([{ colour: 'blue' }]);
});

test('a restored effect ticks with the snapshot that it took of its target', () => {
  const modifiers = [add({ attribute: 'power', from: 'target', snapshot: true })];
  const mend = defineEffect({ id: 'mend', duration: 100, period: 10, modifiers });
  const game = createGame(mend);
  game.hero.applyEffect(mend);
  game.hero.setBaseAttribute('power', 50);
  game.reload();
  game.world.tick(10);
  expect(game.hero.getAttribute('x')).toBe(110);
});

test("a spec that outlives its source reads the source's last values, with a restore between any two steps", () => {
  const modifiers = [add({ attribute: 'power', from: 'source', snapshot: false, coefficient: -1 })];
  const venom = defineEffect({ id: 'venom', duration: 100, period: 10, modifiers });
  const game = createGame(venom);
  const arrow = game.world.createAsc({ id: 'archer', attributes: [stats] }).makeEffectSpec(venom);
  game.reload();
  game.world.getAsc('archer')!.setBaseAttribute('power', 30);
  game.world.getAsc('archer')!.destroy();
  game.reload();
  game.hero.applyEffect(arrow);
  game.reload();
  game.world.tick(10);
  expect(game.hero.getAttribute('x')).toBe(70);
});

test('user activation is still inhibited after a restore', () => {
  const bolt = defineAbility({ id: 'bolt' });
  const game = createGame(bolt);
  game.hero.giveAbility(bolt);
  game.hero.setUserAbilityActivationInhibited(true);
  game.reload();
  expect(game.hero.tryActivateAbility(bolt).reason).toBe('inhibited');
});

test('a restored activation is still uncancellable, and the blocks that it withdrew are still withdrawn', () => {
  const slam = defineAbility({ id: 'slam', machine: endless, blockAbilitiesWithTags: ['Move'] });
  const game = createGame(slam);
  game.hero.giveAbilityAndActivateOnce(slam);
  game.hero.getAbilityInstances()[0]!.setCanBeCancelled(false);
  game.hero.getAbilityInstances()[0]!.setShouldBlockOtherAbilities(false);
  game.reload();
  game.hero.cancelAbility(slam);
  expect([game.hero.isActive(slam), game.hero.areAbilityTagsBlocked(['Move'])]).toEqual([true, false]);
  game.hero.getAbilityInstances()[0]!.setShouldBlockOtherAbilities(true);
  expect(game.hero.areAbilityTagsBlocked(['Move'])).toBe(true);
});

test('a child that is spawned without an id after a restore does not take the id of an earlier one', () => {
  const names: string[] = [];
  const orb = defineTask({ id: 'orb', start: ({ name }) => void names.push(name) });
  const machine = setupAbility({ actors: { orb } }).createMachine({
    entry: spawnChild('orb'),
    after: { 10: { actions: spawnChild('orb') } },
  });
  const summon = defineAbility({ id: 'summon', machine });
  const game = createGame(summon);
  game.hero.giveAbilityAndActivateOnce(summon);
  game.reload();
  game.world.tick(10);
  expect(names).toEqual(['child:1', 'child:2']);
});
