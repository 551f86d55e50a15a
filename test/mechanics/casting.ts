// Recasts, cooldowns, charges, ranks, channels and stealth.
import { describeAbility } from 'xstate-abilities';
import { act, apply, check, cooldown, game, has, left, press, tagged, type Scenario } from './scenario.js';

const swing = press('hero', 'tripleSwing');
const swinger = { hero: { abilities: ['tripleSwing'] }, foe: { x: 2 } };
const queued = (ability: string) => press('hero', ability, { buffer: 400 });
const priest = { hero: { abilities: ['nova', 'mend'] } };
const ray = press('hero', 'searingRay', { at: 'foe' });
const mage = { hero: { abilities: ['searingRay', 'fireball', 'mend'] }, foe: { x: 5 } };
const rogue = {
  hero: { abilities: ['vanish', 'attack', 'homingBolt'] },
  foe: { x: 3.5, abilities: ['attack', 'nova'] },
};
const hidden = (is: boolean) => tagged('hero', 'State.Hidden.Stealth', is);
const charges = (count: number, remaining: number) =>
  check('hero', (asc) => asc.getCharges(game.abilities['surge']!), { count, max: 2, remaining });
const rankUp = (ability: string, level: number) =>
  act('hero', (asc) => asc.updateAbility(game.abilities[ability]!, { level }));
const tooltip = (text: string) => check('hero', (asc) => describeAbility(asc, game.abilities['fireball']!).text, text);

export const casting: Scenario[] = [
  {
    file: 'recast',
    title: 'the cooldown starts after the third swing, and there is no swing while stunned',
    fighters: swinger,
    script: [
      [0, swing, cooldown('hero', 'tripleSwing', 0)],
      [500, apply('hero', 'stun', { duration: 1000 })],
      [1000, swing],
      [3900, swing, cooldown('hero', 'tripleSwing', 0)],
      [7800, swing, cooldown('hero', 'tripleSwing', 10_000)],
      [8500, swing],
    ],
    hits: ['0 hero>foe -30', '3900 hero>foe -30', '7800 hero>foe -30'],
    refusals: ['8500 tripleSwing cooldown'],
  },
  {
    file: 'recast',
    title: 'the cooldown starts when a window of 4 s lapses',
    fighters: swinger,
    script: [
      [0, swing],
      [1000, swing],
      [4999, cooldown('hero', 'tripleSwing', 0)],
      [5000, cooldown('hero', 'tripleSwing', 10_000)],
    ],
    hits: ['0 hero>foe -30', '1000 hero>foe -30'],
  },
  {
    file: 'global-cooldown',
    title: 'a spell pressed at 1,200 casts at 1,500',
    fighters: priest,
    script: [
      [0, queued('nova'), cooldown('hero', 'nova', 6000), cooldown('hero', 'mend', 1500)],
      [1200, queued('mend')],
      [1500, cooldown('hero', 'nova', 4500), cooldown('hero', 'mend', 1500)],
    ],
    casts: ['0 nova', '1500 mend'],
  },
  {
    file: 'global-cooldown',
    title: 'a spell pressed at 1,000 fails at 1,400',
    fighters: priest,
    script: [
      [0, queued('nova')],
      [1000, queued('mend')],
    ],
    casts: ['0 nova'],
    refusals: ['1400 mend cooldown'],
  },
  {
    file: 'charges',
    title: 'a kill at 9 s gives one back at once, and the next at 19 s',
    fighters: { hero: { abilities: ['surge', 'bloodRush', 'attack'] }, foe: { x: 2, base: { health: 10 } } },
    script: [
      [0, press('hero', 'surge'), press('hero', 'surge'), charges(0, 12_000)],
      [8999, charges(0, 3001)],
      [9000, press('hero', 'attack', { at: 'foe' }), charges(1, 10_000)],
      [18_999, charges(1, 1)],
      [19_000, charges(2, 0)],
    ],
    hits: ['9000 hero>foe -10'],
  },
  {
    file: 'ranks',
    title: 'cost, cooldown, damage, the tooltip and a running passive follow the level',
    fighters: { hero: { abilities: ['fireball', 'study'] }, foe: { x: 5 } },
    script: [
      [
        0,
        press('hero', 'fireball', { at: 'foe' }),
        has('hero', { mana: 150, power: 10 }),
        cooldown('hero', 'fireball', 8000),
      ],
      [500, tooltip('Rank 1: deals 85 magic damage for 50 mana.')],
      [1000, rankUp('fireball', 2), tooltip('Rank 2: deals 125 magic damage for 55 mana.')],
      [2000, rankUp('study', 3), has('hero', { power: 30 }), tooltip('Rank 2: deals 135 magic damage for 55 mana.')],
      [8000, press('hero', 'fireball', { at: 'foe' }), has('hero', { mana: 95 }), cooldown('hero', 'fireball', 7000)],
    ],
    hits: ['0 hero>foe -85', '8000 hero>foe -135'],
  },
  {
    file: 'channel',
    title: 'it deals 10, 20, 30 and 40',
    fighters: mage,
    script: [
      [0, ray],
      [2000, check('hero', (asc) => asc.isActive(game.abilities['searingRay']!), false)],
    ],
    hits: ['500 hero>foe -10', '1000 hero>foe -20', '1500 hero>foe -30', '2000 hero>foe -40'],
  },
  {
    file: 'channel',
    title: 'interrupted at 1,200 it has dealt 30, and only its school is locked for 4 s',
    fighters: mage,
    script: [
      [0, ray],
      [1200, act('hero', (asc) => asc.sendGameplayEvent('Interrupt')), left('hero', 'fireLocked', 4000)],
      [2000, press('hero', 'fireball', { at: 'foe' }), press('hero', 'mend')],
      [5000, ray, has('foe', { health: 970 })],
      [5500, press('hero', 'fireball', { at: 'foe' })],
    ],
    hits: ['500 hero>foe -10', '1000 hero>foe -20', '5500 hero>foe -80'],
    casts: ['0 searingRay', '2000 mend', '5500 fireball'],
    refusals: ['2000 fireball tagsBlocked', '5000 searingRay tagsBlocked'],
  },
  {
    file: 'stealth',
    title: 'it cannot be picked, but an area hits and reveals it',
    fighters: rogue,
    script: [
      [0, press('hero', 'vanish')],
      [500, press('foe', 'attack', { at: 'hero' }), hidden(true)],
      [1000, press('foe', 'nova'), hidden(false)],
      [1500, press('foe', 'attack', { at: 'hero' })],
    ],
    hits: ['1000 foe>hero -40', '1500 foe>hero -10'],
    casts: ['0 vanish', '1000 nova', '1500 attack'],
  },
  {
    file: 'stealth',
    title: 'the cast that breaks it deals half as much again, even when it lands after the next',
    fighters: rogue,
    script: [
      [0, press('hero', 'vanish'), hidden(true)],
      [500, press('hero', 'homingBolt', { at: 'foe' }), hidden(false)],
      [600, press('hero', 'attack', { at: 'foe' })],
    ],
    hits: ['600 hero>foe -10', '800 hero>foe -90'],
  },
];
