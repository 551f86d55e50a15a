import { expect, test } from 'vitest';
import { redefine } from 'xstate-abilities';
import { basics, load, mistakesOf, play } from './game.js';

test.each(['orc', '=event.data'])('wherever one ASC is meant, %s names it', (who) => {
  const { mage, orc } = play(`
effects: [{ id: mark, duration: 100 }, { id: brand, duration: 100 }]
abilities:
  - { id: hear, triggers: [{ tag: Shout }], activate: { type: addTag, params: { tag: Heard, to: =target } } }
  - id: shout
    machine:
      invoke: { src: waitTargetData, input: { targeter: { type: radius, radius: 2 } } }
      on:
        target.valid:
          actions:
            - { type: applyEffect, params: { effect: mark, source: ${who} } }
            - { type: applyEffect, params: { effect: brand, source: ${who} } }
            - { type: removeEffects, params: { effect: brand, source: ${who} } }
            - { type: sendGameplayEvent, params: { tag: Shout, target: ${who} } }
            - { type: spawnChild, params: { src: waitGameplayTagAdded, input: { tag: Done, asc: ${who}, repeat: true } } }
        tag.added: { actions: { type: addTag, params: { tag: Saw } } }`);
  mage.pressInput('shout');
  orc.addTag('Done');
  expect([mage.getEffects().length, mage.getEffects({ source: orc }).length]).toEqual([1, 1]);
  expect([orc.hasTag('Heard'), mage.hasTag('Saw')]).toEqual([true, true]);
});

test('"to" may be a list of ASCs and ids, in which nobody is skipped', () => {
  const { mage, healths } = play(`
abilities:
  - id: share
    activate:
      - { type: assign, params: { party: [=source, =target, troll] } }
      - { type: applyEffect, params: { effect: hurt, to: =context.party, setByCaller: { amount: 1 } } }`);
  mage.pressInput('share');
  expect(healths()).toEqual([499, 500, 499]);
});

test("an effect that a grant's hook or an execution applies has the level of what applies it", () => {
  const { orc, abilities } = play(`
effects:
  - { id: mark, duration: 100 }
  - { id: relay, executions: [{ type: applyEffect, params: { effect: mark } }] }
abilities: [{ id: gift, onGive: { type: applyEffect, params: { effect: relay } } }]`);
  orc.giveAbility(abilities.gift!, { level: 3 });
  expect(orc.getEffects().map(({ level }) => level)).toEqual([3]);
});

test.each([
  ['activate: { type: { toString: 1 } }', 'activate/type'],
  ['canActivate: { toString: 1 }', 'canActivate'],
  ['machine: { entry: { type: raise, params: { event: { a: 1 } } } }', 'machine/entry/params/event/type'],
  ['machine: { initial: h, states: { h: { type: history } } }', 'machine/states/h/target'],
  ['machine: { initial: h, states: { h: { type: history, target: h } } }', 'machine/states/h/target'],
])('%s is a mistake at the load', (body, path) => {
  expect(mistakesOf(`abilities: [{ id: a, ${body} }]`).map((each) => each.split(':')[0])).toEqual([
    `abilities/0/${path}`,
  ]);
});

test("a running cast's formulas and actions follow the renames of a redefine", () => {
  const file = (attribute: string, effect: string, tag: string) => `
attributes: { extra: { ${attribute}: 7 } }
effects: [{ id: ${effect}, duration: 900, grantedTags: [${tag}] }]
abilities:
  - id: wait
    machine:
      entry: [{ type: applyEffect, params: { effect: ${effect} } }, commit]
      after:
        100:
          guard: "=hasTag(source, '${tag}') && hasTag(cast, '${tag}')"
          actions:
            - type: setBaseAttribute
              params: { attribute: ${attribute}, value: "=source.${attribute} + stacksOf(source, '${effect}')" }
            - { type: removeEffects, params: { effect: ${effect} } }`;
  const { world, mage } = play(file('grit', 'mark', 'Marked'));
  mage.pressInput('wait');
  redefine(world, load([basics, file('nerve', 'brand', 'Branded')]).all, {
    renames: { attributes: { grit: 'nerve' }, effects: { mark: 'brand' }, tags: { Marked: 'Branded' } },
  });
  world.tick(100);
  expect([mage.getAttribute('nerve'), mage.getEffects()]).toEqual([8, []]);
});
