// What a hit deals, and what it sets off.
import { createWorld } from 'xstate-abilities';
import { act, apply, check, game, has, left, press, type Moment, type Scenario, type Step } from './scenario.js';

const attack = (time: number, ...then: Step[]): Moment => [time, press('hero', 'attack', { at: 'foe' }), ...then];
const marker = { abilities: ['attack', 'thirdHit'] };
const stolen = (amount: number) => [has('hero', { agility: 20 + amount }), has('foe', { agility: 20 - amount })];
const poison = (time: number, lasts: number): Moment => [
  time,
  press('hero', 'poison', { at: 'foe' }),
  left('foe', 'poisoned', lasts),
];

/** Its first rolls are 0.27, 0.23, 0.81, 0.24, so the second and the fourth win. */
const SEED = 2928;

/** The world's generator has moved by exactly this many rolls. */
function rolled(count: number): Step {
  const twin = createWorld({ seed: SEED });
  for (let roll = 0; roll < count; roll++) twin.random();
  return check('hero', ({ world }) => world.save().random, twin.save().random);
}

export const onHit: Scenario[] = [
  {
    file: 'third-hit',
    title: 'hits at 0, 3 and 6 s deal 80',
    fighters: { hero: marker, foe: { x: 2 } },
    script: [attack(0), attack(3000), attack(6000, has('foe', { health: 920 }), left('foe', 'mark'))],
    hits: ['0 hero>foe -10', '3000 hero>foe -10', '6000 hero>foe -10', '6000 hero>foe -50'],
  },
  {
    file: 'third-hit',
    title: 'hits at 0, 1 and 5 s deal 30',
    fighters: { hero: marker, foe: { x: 2 } },
    script: [attack(0), attack(1000, left('foe', 'mark', 3500)), attack(5000, has('foe', { health: 970 }))],
    hits: ['0 hero>foe -10', '1000 hero>foe -10', '5000 hero>foe -10'],
  },
  {
    file: 'third-hit',
    title: 'each attacker has a count of their own',
    fighters: { hero: marker, ally: { ...marker, x: 4, team: 'blue' }, foe: { x: 2 } },
    script: [
      attack(0),
      attack(100),
      ...[200, 300, 500].map((time): Moment => [time, press('ally', 'attack', { at: 'foe' })]),
      attack(400),
    ],
    hits: [
      '0 hero>foe -10',
      '100 hero>foe -10',
      '200 ally>foe -10',
      '300 ally>foe -10',
      '400 hero>foe -10',
      '400 hero>foe -50',
      '500 ally>foe -10',
      '500 ally>foe -50',
    ],
  },
  {
    file: 'life-steal',
    title: '160 against 100 armour deals 100 and heals 10, or 6 when wounded',
    fighters: {
      hero: { abilities: ['attack'], base: { attackDamage: 160, health: 500 } },
      foe: { x: 2, base: { armour: 100 } },
    },
    script: [
      [0, act('hero', (asc) => asc.giveAbilitySet(game.abilitySets['thirstingBlade']!))],
      attack(500, has('foe', { health: 900 }), has('hero', { health: 510 }), apply('hero', 'wounded')),
      attack(1500, has('foe', { health: 800 }), has('hero', { health: 516 })),
    ],
    hits: ['500 hero>foe -100', '500 hero>hero 10', '1500 hero>foe -100', '1500 hero>hero 6'],
  },
  {
    file: 'poison',
    title: 'a refresh gives 15.6 s with 5 s left and 14 s with 2 s left, and the ticks keep their rhythm',
    fighters: { hero: { abilities: ['poison'] }, foe: { x: 2 } },
    script: [poison(0, 12_000), poison(7000, 15_600), poison(20_600, 14_000), [34_600, left('foe', 'poisoned')]],
    hits: Array.from({ length: 11 }, (_, tick) => `${3000 * (tick + 1)} hero>foe -15`),
  },
  {
    file: 'proc',
    title: 'nothing is rolled for its own damage, or for 10 s after it',
    seed: SEED,
    fighters: { hero: { abilities: ['attack', 'spark'] }, foe: { x: 2 } },
    script: [
      attack(0, rolled(1)),
      attack(1000, rolled(2)),
      attack(2000),
      attack(10_950, rolled(2)),
      attack(11_000, rolled(3)),
      attack(11_500, rolled(4)),
    ],
    hits: [
      '0 hero>foe -10',
      '1000 hero>foe -10',
      '1000 hero>foe -40',
      '2000 hero>foe -10',
      '10950 hero>foe -10',
      '11000 hero>foe -10',
      '11500 hero>foe -10',
      '11500 hero>foe -40',
    ],
  },
  {
    file: 'stat-steal',
    title: 'each point goes back 15 s after its own hit',
    fighters: { hero: { abilities: ['attack', 'stealAgility'] }, foe: { x: 2 } },
    script: [
      attack(0),
      attack(5000),
      attack(10_000, ...stolen(3)),
      [14_999, ...stolen(3)],
      [15_000, ...stolen(2)],
      [20_000, ...stolen(1)],
      [25_000, ...stolen(0)],
    ],
    hits: ['0 hero>foe -10', '5000 hero>foe -10', '10000 hero>foe -10'],
  },
  {
    file: 'execute',
    title: 'it deals 200 at 24% health and 100 at 25%',
    fighters: {
      hero: { abilities: ['execute'] },
      a: { x: 2, base: { health: 240 } },
      b: { x: 4, base: { health: 250 } },
    },
    script: [
      [0, press('hero', 'execute', { at: 'a' })],
      [1000, press('hero', 'execute', { at: 'b' })],
    ],
    hits: ['0 hero>a -200', '1000 hero>b -100'],
  },
];
