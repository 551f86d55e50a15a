import { expect, test } from 'vitest';
import type { World } from 'xstate-abilities';
import { faults, optionsFor, type Fault } from './game.js';

const paladinButtons = ['strike', 'verdict', 'hammer', 'aegis', 'prayer'];

/** Plays buttons and waits in milliseconds. Returns the first error, or else the world's symptom. */
function play(script: string, fault: Fault | undefined, symptom?: (world: World) => boolean): string {
  const { create, invariant } = optionsFor(fault);
  const world = create();
  let beams = 0;
  world.onCue('GameplayCue.Drain', ({ event }) => {
    if (event === 'active') beams = 1;
    if (event === 'removed') beams = 0;
  });
  try {
    for (const step of script.split(' ')) {
      if (Number(step)) world.tick(Number(step));
      else {
        const hero = world.getAsc(paladinButtons.includes(step) ? 'paladin' : 'warlock')!;
        hero.pressInput(step);
        hero.releaseInput(step);
      }
      invariant!(world);
    }
  } catch (error) {
    return String(error);
  }
  return beams ? 'beam left' : symptom?.(world) ? 'left behind' : 'sound';
}

const paladinHas = (tag: string) => (world: World) => world.getAsc('paladin')!.hasTag(tag);
const cases: Record<Fault, [script: string, shows: string, symptom?: (world: World) => boolean]> = {
  finisherLeavesTag: ['rift strike 300 strike 300 strike rift 5000', 'left behind', paladinHas('State.Committed')],
  drainLeavesCue: ['drain aegis 300 hammer 5000', 'beam left'],
  riftLeavesBlock: [
    'rift 600 hammer 300 rift 5000',
    'left behind',
    (world) => world.getAsc('warlock')!.getBlockedAbilityTags().length > 0,
  ],
  boltIsFree: ['strike 300 strike 300 drain 2100 bolt verdict 800', 'not paid for'],
  aegisKeepsCurse: ['curse 500 curse aegis', 'is cursed'],
  stunLandsInRift: ['hammer 350 rift 100', 'is stunned'],
  critOverflowsPower: [Array(30).fill('strike 300 strike 1000 strike 1000 verdict').join(' '), 'above 3'],
  prayerNeverEnds: ['curse 100 drain 700 prayer 20000', 'left behind', paladinHas('State.Praying')],
  boltThrowsAtCorpse: ['curse 500 curse 500 curse 5500 bolt 800', 'TypeError'],
  renewHealsCorpse: ['curse 500 curse 500 curse 2100 prayer 3500 3000', 'corpse has health'],
};

test.each(faults)('%s shows in its variant and not in the sound game', (fault) => {
  const [script, shows, symptom] = cases[fault];
  expect(play(script, fault, symptom)).toContain(shows);
  expect(play(script, undefined, symptom)).toBe('sound');
});
