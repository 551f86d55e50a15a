import { expect, test } from 'vitest';
import { parseCurveTable } from 'xstate-abilities/unreal';
import { getProjectiles } from 'xstate-abilities';
import { load, play } from './game.js';

const onEveryone = (action: string) => `
abilities:
  - id: blast
    values: { share: target.health / 10 }
    machine:
      invoke: { src: waitTargetData, input: { targeter: { type: radius, radius: 9 } } }
      on: { target.valid: { actions: [${action}, end] } }`;

test('in applyEffect, target is each recipient in turn, also through a value', () => {
  const { mage, troll, healths } = play(
    onEveryone(
      '{ type: applyEffect, params: { effect: [hurt], to: =event.data, setByCaller: { amount: =values.share } } }',
    ),
  );
  troll.setBaseAttribute('health', 200);
  mage.pressInput('blast');
  expect(healths()).toEqual([500, 450, 180]);
});

test('a recipient that lacks an attribute is found before any other is hit', () => {
  const { world, mage, healths } = play(
    onEveryone('{ type: applyEffect, params: { effect: hurt, to: =event.data, setByCaller: { amount: 1 } } }'),
  );
  world.createAsc({ id: 'barrel', avatar: { position: { x: 8, y: 0 } } });
  expect(() => mage.pressInput('blast')).toThrow('health');
  expect(healths()).toEqual([500, 500, 500]);
});

test('an action whose "to" works out to nobody does nothing, and a formula may pick the effect', () => {
  const { mage, healths } = play(`
abilities:
  - id: flail
    activate:
      - { type: applyEffect, params: { effect: hurt, to: =target, setByCaller: { amount: 100 } } }
      - { type: applyEffect, params: { effect: "=level > 5 ? 'none' : 'hurt'", setByCaller: { amount: 1 } } }`);
  mage.pressInput('flail');
  expect(healths()).toEqual([499, 500, 500]);
  mage.updateAbility(mage.getAbilities()[0]!.handle, { level: 6 });
  expect(() => mage.pressInput('flail')).toThrow(
    'Ability "flail": activate[1].params.effect gave "none", which is the id of no effect.',
  );
});

test('a list keeps a context of its own, and stops when its ability is over', () => {
  const { mage, healths } = play(`
abilities:
  - id: roll
    cost: { mana: 150 }
    activate:
      - { type: assign, params: { roll: '=1 + floor(random() * 6)' } }
      - { type: setBaseAttribute, params: { attribute: power, value: =context.roll } }
      - { type: setBaseAttribute, params: { attribute: haste, value: =context.roll } }
      - commit
      - commit
      - { type: setBaseAttribute, params: { attribute: health, value: 0 } }
    onEnd: { if: event.cancelled, then: { type: addTag, params: { tag: State.Broke } } }`);
  mage.pressInput('roll');
  const { power, haste } = mage.getAttributes();
  expect([power! <= 6, haste, healths()[0], mage.hasTag('State.Broke')]).toEqual([true, power, 500, true]);
});

test('effects are removed and changed by a query, and a source of nobody picks none', () => {
  const { mage, orc, effects } = play(`
effects: [{ id: mark, duration: 1000, stacking: { by: source } }]
abilities:
  - id: tidy
    activate:
      - { type: removeEffects, params: { effect: mark, source: =target } }
      - { type: removeEffects, params: { effect: mark, source: =source, stacks: 2 } }
      - { type: updateEffects, params: { effect: mark, source: orc, remaining: 50 } }`);
  for (const source of [mage, orc]) mage.applyEffect(effects.mark!, { source, stacks: 3 });
  mage.pressInput('tidy');
  expect(mage.getEffects().map(({ stacks, remaining }) => [stacks, remaining])).toEqual([
    [1, 1000],
    [3, 50],
  ]);
});

test('abilities name each other in a circle, and an ability itself by default', () => {
  const { mage, abilities } = play(`
abilities:
  - { id: left, cooldown: 1000, activate: [commit, { type: adjustCooldown, params: { ability: right, ms: -300 } }] }
  - id: right
    cooldown: 1000
    activate: [commit, { type: tryActivateAbility, params: { ability: left } }, { type: adjustCooldown, params: { ms: -100 } }]`);
  mage.pressInput('right');
  expect([abilities.left, abilities.right].map((each) => mage.getCooldown(each!).remaining)).toEqual([1000, 600]);
});

test('sets, projectiles, cues, tags and grants work from data', () => {
  const { world, mage, orc, abilities, healths } = play(`
projectiles: [{ id: lance, speed: 2 * 5, range: 9, maxHits: infinite, effects: [hurt] }]
abilitySets: [{ id: kit, abilities: [{ ability: throw, level: 3 }] }]
abilities:
  - id: throw
    activate:
      - { type: launchProjectile, params: { projectile: lance, to: { x: 1, y: 0 }, setByCaller: { amount: 9 } } }
      - { type: executeCue, params: { tag: GameplayCue.Throw, parameters: { magnitude: =level } } }
      - { type: giveAbilitySet, params: { set: kit, to: orc } }
      - { type: setTeam, params: { team: red } }
      - clearAbility`);
  const cues: unknown[] = [];
  world.onCue('GameplayCue', ({ tag, magnitude }) => cues.push(tag, magnitude));
  mage.pressInput('throw');
  expect(getProjectiles(world)).toHaveLength(1);
  world.tick(1000);
  expect([healths(), cues, mage.team]).toEqual([[500, 491, 491], ['GameplayCue.Throw', 1], 'red']);
  expect([mage.getAbilities(), orc.getAbility(abilities.throw!)!.level]).toEqual([[], 3]);
});

test("an effect's executions and canApply are actions and a formula, beside executions from code", () => {
  const { mage, orc, effects } = play(
    `
effects:
  - id: drain
    canApply: target.mana >= 100
    executions:
      - { type: assign, params: { taken: '=min(source.power * 3, target.mana)' } }
      - { type: modify, params: { attribute: mana, op: add, magnitude: =-context.taken } }
      - { if: context.taken > 100, then: { type: addData, params: { big: true } } }
      - halve`,
    {
      executions: {
        halve: ({ target }) => [{ attribute: 'health', op: 'add', magnitude: -target.getAttribute('mana') }],
      },
    },
  );
  expect(orc.applyEffect(effects.drain!, { source: mage }).data).toEqual({ big: true });
  expect(orc.getAttributes()).toMatchObject({ mana: 50, health: 450 });
  expect(orc.applyEffect(effects.drain!, { source: mage }).reason).toBe('custom');
});

test('two hooks are a damage pipeline, and canActivate, shouldRespondToEvent and additional costs are formulas', () => {
  const { mage, orc, effects } = play(`
attributes:
  body:
    life:
      base: 100
      beforeExecute: event.magnitude * 100 / (100 + target.haste)
      afterExecute: { type: sendGameplayEvent, params: { tag: Hit.Dealt, to: =source, magnitude: =-event.change } }
effects: [{ id: cut, modifiers: [{ attribute: life, op: add, magnitude: -caller.amount }] }]
abilities:
  - id: feed
    triggers: [{ tag: Hit.Dealt }]
    shouldRespondToEvent: event.magnitude > 10
    canActivate: source.power < 100
    additionalCosts: [{ check: source.mana > 0, pay: { type: addTag, params: { tag: Fed } } }]
    activate: [commit, { type: setBaseAttribute, params: { attribute: power, value: =source.power + target.life } }]`);
  for (const amount of [10, 25, 25]) orc.applyEffect(effects.cut!, { source: mage, setByCaller: { amount } });
  expect([orc.getAttribute('life'), mage.getAttribute('power'), mage.getTagCount('Fed')]).toEqual([52, 122, 1]);
});

test('curves come from the data or from a spreadsheet, for formulas and for magnitudes', () => {
  const { mage, effects, curves } = play(
    `
curves: { ramp: { keys: [[1, 10], [3, 30]] } }
effects:
  - id: grow
    modifiers:
      - { attribute: power, op: add, magnitude: { curve: ramp } }
      - { attribute: haste, op: add, magnitude: "curve('Speed') + curve('ramp')" }`,
    { curves: parseCurveTable('Name,1,2\nSpeed,1,2\n') },
  );
  mage.applyEffect(effects.grow!, { level: 2 });
  expect(mage.getAttributes()).toMatchObject({ power: 70, haste: 47 });
  expect([Object.keys(curves), curves.ramp!.at(2)]).toEqual([['ramp'], 20]);
});

test('a lasting formula follows its attributes, unless it takes a snapshot', () => {
  const { mage, effects } = play(`
effects:
  - id: focus
    duration: infinite
    modifiers:
      - { attribute: mana, op: add, magnitude: source.power }
      - { attribute: haste, op: add, magnitude: { formula: source.power, snapshot: true } }`);
  mage.applyEffect(effects.focus!, { source: mage });
  mage.setBaseAttribute('power', 70);
  expect(mage.getAttributes()).toMatchObject({ mana: 270, haste: 75 });
});

test('a cooldown is a number, a formula, a shared one or an effect, even one with a digit in its id', () => {
  const { mage, abilities } = play(`
effects: [{ id: rest2, duration: 70, grantedTags: [Cooldown.Rest] }]
abilities:
  - { id: a, values: { wait: 30 }, cooldown: values.wait * 2 }
  - { id: b, cooldown: rest2 }
  - { id: c, cooldown: [10, { duration: level * 80, tags: [Cooldown.Global] }] }`);
  for (const id of 'abc') mage.pressInput(id);
  expect(Object.values(abilities).map((each) => mage.getCooldown(each).remaining)).toEqual([60, 70, 80]);
});

test('nothing in a file reaches a prototype', () => {
  const { attributes } = load('attributes: { __proto__: { __proto__: 1, constructor: 2 } }');
  expect([Object.keys(attributes), Object.values(attributes)[0]!.names]).toEqual([
    ['__proto__'],
    ['__proto__', 'constructor'],
  ]);
});

test('a set-by-caller value that an execution is sure to read is found missing before anything is applied', () => {
  const { orc, effects } = play(`
effects:
  - id: burn
    modifiers: [{ attribute: health, op: add, magnitude: -1 }]
    executions:
      - { type: modify, params: { attribute: mana, op: add, magnitude: -caller.amount } }
      - { if: level > 1, then: { type: addData, params: { extra: =caller.extra } } }`);
  expect(() => orc.applyEffect(effects.burn!)).toThrow('no value was set for "amount"');
  orc.applyEffect(effects.burn!, { setByCaller: { amount: 5 } });
  expect(orc.getAttributes()).toMatchObject({ health: 499, mana: 195 });
});
