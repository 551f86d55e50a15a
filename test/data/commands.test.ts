// The actions that pass straight on to a method of an ASC or of the running ability.
import { expect, test } from 'vitest';
import { createScene } from '../net/resuming/scene.js';
import { load, play } from './game.js';

test('grants are given, changed, ended and cancelled, on whoever "to" names', () => {
  const { mage, orc, abilities } = play(`
abilities:
  - { id: hum, tags: [Ability.Song] }
  - { id: sing, tags: [Ability.Song, Ability.Loud] }
  - { id: drum }
  - { id: dance }
  - id: conduct
    tags: [Ability.Song]
    activate:
      - { type: cancelAbilities, params: { withTags: [Ability.Song], withoutTags: [Ability.Loud] } }
      - { type: endAbility, params: { ability: drum } }
      - { type: cancelAbility, params: { ability: dance } }
      - { type: giveAbility, params: { ability: hum, to: orc, level: 2, inputId: Q } }
      - { type: updateAbility, params: { level: =level + 4 } }`);
  const ends: unknown[] = [];
  mage.on('ability.ended', ({ ability, cancelled }) => ends.push(`${ability.id} ${cancelled}`));
  for (const id of Object.keys(abilities)) mage.pressInput(id);
  expect(ends).toEqual(['hum true', 'drum false', 'dance true', 'conduct false']);
  expect([orc.getAbility(abilities.hum!), mage.getAbility(abilities.conduct!)]).toMatchObject([
    { level: 2, inputId: 'Q' },
    { level: 5 },
  ]);
});

test('a cue on the owner ends with its ability, and one on another, like a loose tag, waits to be removed', () => {
  const { world, mage, orc } = play(`
abilities:
  - id: mark
    activate:
      - { type: addCue, params: { tag: GameplayCue.Glow } }
      - { type: addCue, params: { tag: GameplayCue.Mark, to: orc } }
      - { type: addTag, params: { tag: Marked, count: 3, to: orc } }
  - id: clear
    activate:
      - { type: removeCue, params: { tag: GameplayCue.Mark, to: orc } }
      - { type: removeTag, params: { tag: Marked, count: 2, to: orc } }`);
  const removed: string[] = [];
  world.onCue('GameplayCue', ({ event, tag, target }) => event === 'removed' && removed.push(`${tag} ${target.id}`));
  mage.pressInput('mark');
  expect(removed).toEqual(['GameplayCue.Glow mage']);
  mage.pressInput('clear');
  expect([removed[1], orc.getTagCount('Marked')]).toEqual(['GameplayCue.Mark orc', 1]);
});

test('a running ability changes its own settings', () => {
  const { mage, abilities } = play(`
abilities:
  - id: brace
    blockAbilitiesWithTags: [Ability]
    cooldown: 100
    machine:
      entry:
        - commitCooldown
        - { type: setCanBeCancelled, params: { value: =level > 1 } }
        - { type: setShouldBlockOtherAbilities, params: { value: false } }
        - { type: changeActivationGroup, params: { group: exclusiveBlocking } }
        - { type: setCameraMode, params: { mode: { zoom: =level * 2 } } }
      after: { 50: { actions: endLocally } }
  - { id: leap, activationGroup: exclusiveReplaceable }`);
  mage.pressInput('brace');
  mage.cancelAbility(abilities.brace!);
  expect([mage.getCameraMode(), mage.getBlockedAbilityTags(), mage.tryActivateAbility(abilities.leap!).reason]).toEqual(
    [{ zoom: 2 }, [], 'activationGroup'],
  );
  mage.world.tick(50);
  expect([mage.isActive(abilities.brace!), mage.getCooldown(abilities.brace!).remaining]).toEqual([false, 50]);
});

test.each([
  ['confirmTaskByInstanceName', ['Valid']],
  ['cancelTaskByInstanceName', ['Cancelled']],
  ['endTaskByInstanceName', []],
])('%s reaches an aim by its name', (type, tags) => {
  const { world, mage } = play(`
abilities:
  - id: aim
    machine:
      invoke: { src: waitTargetData, input: { name: sights, targeter: { type: radius, radius: 1 }, confirmation: custom } }
      after: { 10: { actions: { type: ${type}, params: { name: sights } } } }
      on:
        target.valid: { actions: { type: addTag, params: { tag: Valid } } }
        target.cancelled: { actions: { type: addTag, params: { tag: Cancelled } } }`);
  mage.pressInput('aim');
  for (const ms of [10, 10]) world.tick(ms);
  expect([mage.getTags().names, mage.getTargetPreviews()]).toEqual([tags, []]);
});

test('a cast from data is resumed after a drop, and its formulas go on from its context', () => {
  const { all, abilities } = load(`
effects: [{ id: drain, modifiers: [{ attribute: mana, op: add, magnitude: -caller.amount }] }]
abilities:
  - id: gather
    machine:
      context: { stored: =source.mana / 4 }
      invoke:
        src: waitConfirm
        onDone: { actions: [{ type: applyEffect, params: { effect: drain, setByCaller: { amount: =context.stored } } }, end] }`);
  const scene = createScene(all);
  scene.mine.pressInput('gather');
  scene.run(200);
  scene.hero.setBaseAttribute('mana', 80);
  scene.drop();
  scene.rejoin('new');
  scene.mine.confirmInput();
  expect(scene.mine.getAttribute('mana')).toBe(55);
  scene.run(200);
  expect([scene.hero.getAttribute('mana'), scene.hero.isActive(abilities.gather!)]).toEqual([55, false]);
});
