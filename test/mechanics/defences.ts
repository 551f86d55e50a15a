// Shields, ways out of a stun, borrowed health and items.
import { describeEffect, type Asc } from 'xstate-abilities';
import { act, apply, check, game, has, left, press, tagged, type Moment, type Scenario } from './scenario.js';

const shielded = { hero: { abilities: ['ward', 'barrier'] } };
const raiseShields: Moment = [
  0,
  press('hero', 'barrier'),
  press('hero', 'ward'),
  left('hero', 'magicShield', 2000),
  left('hero', 'fullShield', 5000),
];
const absorbs = (effect: string, ...amounts: number[]) =>
  check(
    'hero',
    (asc) => asc.getEffects({ effect }).map(({ handle }) => describeEffect(asc, handle)?.absorb?.left),
    amounts,
  );
const daze = (time: number, ...lasts: number[]): Moment => [
  time,
  press('hero', 'daze', { at: 'foe' }),
  left('foe', 'dazed', ...lasts),
];
const dazer = { hero: { abilities: ['daze'] }, foe: { x: 2, abilities: ['cleanse'] } };

/** The handles of the items that are worn, which are the same in a restored world. */
const worn = new Map<string, ReturnType<Asc['giveAbilitySet']>>();
const wear = (item: string) => act('hero', (asc) => worn.set(item, asc.giveAbilitySet(game.abilitySets[item]!)));
const takeOff = (item: string) => act('hero', (asc) => asc.clearAbilitySet(worn.get(item)!));

export const defences: Scenario[] = [
  {
    file: 'shields',
    title: '100 magic damage breaks both, and takes 20 health',
    fighters: shielded,
    script: [
      raiseShields,
      [
        500,
        apply('hero', 'magicDamage', { amount: 100 }),
        has('hero', { health: 980 }),
        absorbs('magicShield'),
        absorbs('fullShield'),
      ],
    ],
  },
  {
    file: 'shields',
    title: '40 physical damage takes no health, and leaves 30 and 10',
    fighters: shielded,
    script: [
      raiseShields,
      [
        500,
        apply('hero', 'physicalDamage', { amount: 40 }),
        has('hero', { health: 1000 }),
        absorbs('magicShield', 30),
        absorbs('fullShield', 10),
      ],
    ],
  },
  {
    file: 'tenacity',
    title: 'it shortens a stun but no knock-up, and a cleanse ends only the stun',
    fighters: { hero: { abilities: ['cleanse', 'mend'] } },
    script: [
      [
        0,
        apply('hero', 'steadfast'),
        apply('hero', 'stun', { duration: 2000 }),
        apply('hero', 'knockUp', { duration: 1000 }),
      ],
      [999, tagged('hero', 'State.Airborne')],
      [1000, tagged('hero', 'State.Airborne', false)],
      [1200, press('hero', 'mend')],
      [1399, tagged('hero', 'State.Stunned')],
      [1400, tagged('hero', 'State.Stunned', false)],
      [2000, apply('hero', 'stun', { duration: 2000 }), apply('hero', 'knockUp', { duration: 1000 })],
      [2500, press('hero', 'cleanse'), left('hero', 'stun'), left('hero', 'knockUp', 500)],
    ],
    refusals: ['1200 mend tagsBlocked'],
  },
  {
    file: 'spell-shield',
    title: 'it lets an attack by, stops the whole of one spell, and none of the next',
    fighters: { hero: { abilities: ['veil'] }, foe: { x: 5, abilities: ['attack', 'stormHammer'] } },
    script: [
      [0, press('hero', 'veil')],
      [200, press('foe', 'attack', { at: 'hero' })],
      [500, press('foe', 'stormHammer', { at: 'hero' }), left('hero', 'stun'), left('hero', 'veiled')],
      [2500, press('foe', 'stormHammer', { at: 'hero' }), left('hero', 'stun', 1500)],
    ],
    hits: ['200 foe>hero -10', '2500 foe>hero -80'],
  },
  {
    file: 'diminishing-returns',
    title: 'stuns last 4, 2 and 1 s, and then fail until 18 s after the last one ended',
    fighters: dazer,
    script: [daze(0, 4000), daze(5000, 2000), daze(8000, 1000), daze(10_000), daze(26_950), daze(27_000, 4000)],
  },
  {
    file: 'diminishing-returns',
    title: 'the 18 s count from a cleanse',
    fighters: dazer,
    script: [daze(0, 4000), [1000, press('foe', 'cleanse'), left('foe', 'dazeRecovery', 18_000)], daze(2000, 2000)],
  },
  {
    file: 'unique-item',
    title: 'both items, or either, give 25 haste',
    fighters: { hero: {} },
    script: [
      [0, wear('swiftBoots'), wear('swiftAmulet'), has('hero', { haste: 25, armour: 10, power: 15 })],
      [1000, takeOff('swiftBoots'), has('hero', { haste: 25, armour: 0, power: 15 })],
      [2000, wear('swiftBoots'), takeOff('swiftAmulet'), has('hero', { haste: 25, armour: 10, power: 0 })],
      [3000, takeOff('swiftBoots'), has('hero', { haste: 0, armour: 0, power: 0 })],
    ],
  },
  {
    file: 'last-stand',
    title: '400 of 1,000 becomes 700 of 1,300, and ends on 1 after a hit of 500',
    fighters: { hero: { abilities: ['lastStand'], base: { health: 400 } } },
    script: [
      [0, press('hero', 'lastStand'), has('hero', { health: 700, maxHealth: 1300 })],
      [1000, apply('hero', 'magicDamage', { amount: 500 })],
      [9999, has('hero', { health: 200, maxHealth: 1300 })],
      [10_000, has('hero', { health: 1, maxHealth: 1000 }), tagged('hero', 'State.Dead', false)],
    ],
    hits: ['0 hero>hero 300', '10000 hero>hero -199'],
  },
];
