// Projectiles, auras and fire on the ground.
import { getProjectiles } from 'xstate-abilities';
import { apply, check, has, left, move, press, tagged, type Scenario } from './scenario.js';

const inFlight = (count: number) => check('hero', ({ world }) => getProjectiles(world).length, count);

export const areas: Scenario[] = [
  {
    file: 'skillshot',
    title: 'it hits at 250 and 450 ms, and spares a third',
    fighters: { hero: { abilities: ['throwSpear'] }, a: { x: 6 }, b: { x: 10 }, c: { x: 11 } },
    script: [
      [0, press('hero', 'throwSpear', { at: 'a' }), has('hero', { mana: 170 })],
      [449, inFlight(1)],
      [450, inFlight(0)],
    ],
    hits: ['250 hero>a -70', '450 hero>b -70'],
  },
  {
    file: 'homing-bolt',
    title: 'it turns after a target that has moved, and is lost when the target phases out',
    fighters: { hero: { abilities: ['homingBolt'] }, foe: { x: 8, abilities: ['phaseOut'] } },
    script: [
      [0, press('hero', 'homingBolt', { at: 'foe' })],
      // The bolt is at x = 3, and so 6 from the edge of the body.
      [300, move('foe', 3, 6.5)],
      [2000, press('hero', 'homingBolt', { at: 'foe' })],
      [2300, press('foe', 'phaseOut'), inFlight(1)],
      [2350, inFlight(0)],
    ],
    hits: ['900 hero>foe -60'],
  },
  {
    file: 'chain',
    title: 'it deals 100, 80, 64 and 51.2 to four of five enemies',
    fighters: {
      hero: { abilities: ['chainLightning'] },
      a: { x: 4.5 },
      b: { x: 8.5 },
      c: { x: 12.5 },
      d: { x: 16.5 },
      e: { x: 20.5 },
    },
    script: [[0, press('hero', 'chainLightning', { at: 'a' })]],
    hits: ['100 hero>a -100', '200 hero>b -80', '300 hero>c -64', '400 hero>d -51.2'],
  },
  {
    file: 'deflect',
    title: "for 2 s a bolt flies back as the deflector's",
    fighters: { hero: { abilities: ['deflect'] }, foe: { x: 5.5, abilities: ['homingBolt'] } },
    script: [
      [0, press('hero', 'deflect'), left('hero', 'deflecting', 2000)],
      [100, press('foe', 'homingBolt', { at: 'hero' })],
      [2100, press('foe', 'homingBolt', { at: 'hero' })],
    ],
    hits: ['1050 hero>foe -60', '2600 foe>hero -60'],
  },
  {
    file: 'deflect',
    title: 'a spear that touches two who deflect hits neither',
    fighters: { hero: { abilities: ['deflect'] }, foe: { x: 2, abilities: ['deflect', 'throwSpear'] } },
    script: [
      [0, press('hero', 'deflect'), press('foe', 'deflect')],
      [100, press('foe', 'throwSpear', { at: 'hero' })],
      [1000, left('hero', 'deflecting', 1000)],
    ],
    hits: [],
  },
  {
    file: 'aura',
    title: 'two give 5 armour, as does the one that survives, until 500 ms after leaving it',
    fighters: {
      hero: {},
      a: { x: 2, team: 'blue', abilities: ['guardianAura'] },
      b: { x: -2, team: 'blue', abilities: ['guardianAura'] },
      foe: { x: 1 },
    },
    script: [
      [0, has('hero', { armour: 5 }), has('b', { armour: 5 }), has('foe', { armour: 0 })],
      [500, apply('a', 'magicDamage', { amount: 1000 }), tagged('a', 'State.Dead'), has('hero', { armour: 5 })],
      [1500, has('hero', { armour: 5 }), has('b', { armour: 0 }), move('hero', 20)],
      [1999, has('hero', { armour: 5 })],
      [2000, has('hero', { armour: 0 })],
    ],
  },
  {
    file: 'burning-ground',
    title: 'it deals 60 to one who stays, though its caster is stunned, and less to one who leaves',
    fighters: { hero: { abilities: ['burningGround'] }, stays: { x: 6 }, leaves: { x: 7 } },
    script: [
      [0, press('hero', 'burningGround', { at: 'stays' })],
      [700, apply('hero', 'stun', { duration: 2000 }), move('leaves', 20)],
      [3000, has('stays', { health: 940 })],
    ],
    hits: [
      '500 hero>stays -10',
      '500 hero>leaves -10',
      ...[1000, 1500, 2000, 2500, 3000].map((time) => `${time} hero>stays -10`),
    ],
  },
];
