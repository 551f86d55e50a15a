import { expect, test } from 'vitest';
import { defineAttributes, parseDefinitions } from 'xstate-abilities';
import { basics, mistakesOf } from './game.js';

test('every mistake is found at once, each with its path and a suggestion', () => {
  expect(
    mistakesOf(
      [
        basics,
        `
abilities:
  - id: zap
    cooldwn: 5
    values: { damage: 'mix(1, 2)' }
    cost: { manna: 5 }
    machine:
      initial: aim
      states:
        aim:
          invoke: { src: waitTargetData, input: { targeter: { type: radius, raduis: 5 } } }
          after: { damge: done }
          on:
            target.vaild: { target: don, guard: canComit, actions: [comit, { type: applyEffect, params: { effect: hrt } }] }
        done: { type: final }`,
      ],
      { attributes: [] },
    ),
  ).toMatchInlineSnapshot(`
    [
      "1/abilities/0/cooldwn (key): Ability "zap": unknown option "cooldwn". Did you mean "cooldown"?",
      "1/abilities/0/values/damage: Ability "zap": values.damage: Unknown function "mix". Did you mean "min"?",
      "1/abilities/0/cost/manna (key): Ability "zap": cost.manna names the attribute "manna", which no set has. Did you mean "mana"?",
      "1/abilities/0/machine/states/aim/invoke/input/targeter/raduis (key): Ability "zap": unknown option "machine.states.aim.invoke.input.targeter.raduis". Did you mean "radius"?",
      "1/abilities/0/machine/states/aim/invoke/input/targeter/radius: Ability "zap": machine.states.aim.invoke.input.targeter.radius is required.",
      "1/abilities/0/machine/states/aim/after/damge (key): Ability "zap": machine.states.aim.after.damge names the unknown value "damge". Did you mean "damage"?",
      "1/abilities/0/machine/states/aim/on/target.vaild (key): Ability "zap": machine.states.aim.on.target.vaild is an event that no task sends. Did you mean "target.valid"?",
      "1/abilities/0/machine/states/aim/on/target.vaild/guard: Ability "zap": machine.states.aim.on.target.vaild.guard names the unknown guard "canComit". Did you mean "canCommit"?",
      "1/abilities/0/machine/states/aim/on/target.vaild/actions/0: Ability "zap": machine.states.aim.on.target.vaild.actions[0] names the unknown action "comit". Did you mean "commit"?",
      "1/abilities/0/machine/states/aim/on/target.vaild/actions/1/params/effect: Ability "zap": machine.states.aim.on.target.vaild.actions[1].params.effect names the unknown id "hrt". Did you mean "hurt"?",
      "1/abilities/0/machine/states/aim/on/target.vaild/target: Ability "zap": machine.states.aim.on.target.vaild.target names the unknown state "don". Did you mean "done"?",
    ]
  `);
});

const ability = (fields: string) => `abilities: [{ id: a, ${fields} }]`;
const chart = (config: string) => ability(`machine: ${config}`);

test.each([
  [ability('values: { x: values.y, y: values.x }'), 'abilities/0/values: Ability "a": '],
  [ability('activate: commit, machine: {}'), 'abilities/0/machine: Ability "a": it has both'],
  [ability('canActivate: random() < 0.5'), 'canActivate: Ability "a": canActivate: '],
  [ability('onGive: commit'), 'onGive is the action "commit", which works only in a running ability.'],
  [ability('activate: { type: raise, params: { event: x } }'), 'which works only in a chart.'],
  [ability('activate: modify'), 'which works only in an execution.'],
  [ability('activate: applyEffect'), 'activate.params.effect is required.'],
  [ability('activate: { type: addTag, params: =context }'), 'activate.params must be an object'],
  [ability('activate: { type: addTag, params: { tag: A, to: event.target } }'), 'write "=event.target".'],
  [ability('activate: { type: addTag, params: { tag: A, count: 0 } }'), 'count must be a whole number'],
  [ability('activate: { type: addTag, params: { tag: A, count: =context.n } }'), 'There is no context field "n".'],
  [ability('activate: { then: commit }'), 'activate.if is required.'],
  [ability('onGive: clearAbility'), 'ability is required outside a running ability.'],
  [ability('cost: { mana: power }'), 'not "power". In a formula, an attribute is written source.power.'],
  [chart('{ states: { idle: {} } }'), 'machine.initial is required'],
  [chart('{ initial: idle, on: { go: idle }, states: { idle: {} } }'), 'Write ".idle".'],
  [chart('{ id: top, initial: a, states: { a: { always: "#top.c" }, b: {} } }'), 'unknown state "c"'],
  [chart('{ on: { go: "#nowhere" } }'), 'names the unknown id "nowhere".'],
  [chart('{ initial: constructor, states: { a: {} } }'), 'unknown state "constructor".'],
  [chart('{ always: { guard: level > 1 } }'), 'A formula starts with "=".'],
  [chart('{ invoke: { src: waitDelay } }'), 'machine.invoke.input.ms is required.'],
  [chart('{ invoke: { src: waitDelai } }'), 'unknown task "waitDelai". Did you mean "waitDelay"?'],
  [chart('{ invoke: { src: toString } }'), 'unknown task "toString".'],
  [chart('{ entry: { type: stopChild, params: { id: constructor } } }'), 'id is a name that is taken.'],
  [chart('{ context: { ability: 1 } }'), 'context/ability (key)'],
  [chart('{ on: { "@ability.end": {} } }'), 'is reserved for the lifecycle'],
  [
    'effects: [{ id: a, duration: infinit }]',
    'duration must be one of "infinite", not "infinit". Did you mean "infinite"?',
  ],
  ['effects: [{ id: a, period: 5 }]', 'effects/0/period: Effect "a": period needs a duration'],
  ['effects: [{ id: a, chance: level / 2 }]', 'a number that is fixed at the load'],
  ['effects: [{ id: a, executions: [crit] }]', 'unknown execution "crit". Pass it in the option "executions".'],
  ['effects: [{ id: a, duration: { curve: rmp } }]\ncurves: { ramp: { keys: [[1, 1]] } }', 'Did you mean "ramp"?'],
  [
    'effects: [{ id: e, duration: 1, grantedTags: [A], grantedAbilities: [{ ability: a }] }]\n' +
      ability('cooldown: e'),
    'definitions hold each other in a cycle: e → a → e.',
  ],
  ['attributes: { s: { a: { base: 1, min: 2, max: 1 } } }', 'attributes/s/a: Attribute "a": min 2 is above max 1.'],
  ['attributes: { s: { a: x } }', 'Attribute "a": base must be a finite number, not "x".'],
  ['projectiles: [{ id: p, speed: 1 }]', 'projectiles/0/range: Projectile "p": range is required.'],
])('%s', (yaml, mistake) => {
  expect(mistakesOf(yaml)).toEqual([expect.stringContaining(mistake)]);
});

test('a definition with a mistake is not blamed on those that name it', () => {
  expect(
    mistakesOf(`
effects: [{ id: a, followOn: { applied: [b] } }, { id: b, peroid: 1 }]
projectiles: [{ id: p, speed: 1, range: 1, effects: [a] }]`),
  ).toEqual(['effects/1/peroid (key): Effect "b": unknown option "peroid". Did you mean "period"?']);
});

test('attributes are checked only with known.attributes, against those and the data', () => {
  const yaml = 'effects: [{ id: a, modifiers: [{ attribute: helth, op: add, magnitude: source.mana }] }]';
  expect(mistakesOf(yaml)).toEqual([]);
  expect(
    mistakesOf([yaml, 'attributes: { s: { mana: 1 } }'], { attributes: [defineAttributes({ health: 1 })] }),
  ).toEqual([
    '0/effects/0/modifiers/0/attribute: Effect "a": modifiers[0].attribute names the attribute "helth", which no set has. Did you mean "health"?',
  ]);
});

test('input past a limit is refused: text, mistakes, and a chain of definitions', () => {
  expect(() => parseDefinitions(' '.repeat(2 ** 24 + 1))).toThrow('the limit is 16777216.');
  const many = (length: number, more: (at: number) => object) => ({
    effects: Array.from({ length }, (_, at) => ({ id: `e${at}`, ...more(at) })),
  });
  expect(() => parseDefinitions(many(5000, () => ({ x: 1 })))).toThrow(/stopped after 100 mistakes\.$/);
  const chain = (length: number) =>
    many(length, (at) => ({ followOn: { applied: at + 1 < length ? [`e${at + 1}`] : [] } }));
  expect(parseDefinitions(chain(256)).all).toHaveLength(256);
  expect(() => parseDefinitions(chain(257))).toThrow('a chain of more than 256 definitions');
});
