import { describe, expect, test } from 'vitest';
import type { Fault } from './faults.js';
import { faults, optionsFor } from './game.js';

/** Plays a script of button taps, held buttons (`+id`), releases (`-id`) and waits, and lists what went wrong. */
function play(script: (string | number)[], fault?: Fault): string[] {
  const { create, invariant } = optionsFor(fault);
  const world = create();
  const heroes = [world.getAsc('ranger')!, world.getAsc('cleric')!];
  let cues = 0;
  world.onCue('GameplayCue.Prayer', ({ event }) => {
    if (event === 'active') cues++;
    if (event === 'removed') cues--;
  });
  try {
    for (const step of [...script, 20_000]) {
      if (typeof step === 'number') world.tick(step);
      else {
        for (const hero of heroes) {
          if (!step.startsWith('-')) hero.pressInput(step.replace('+', ''));
          if (!step.startsWith('+')) hero.releaseInput(step.replace('-', ''));
        }
      }
      invariant!(world);
    }
  } catch (error) {
    return [(error as Error).message];
  }
  return [
    ...(cues ? ['a cue is left'] : []),
    ...heroes.flatMap((hero) => [
      ...(hero.hasTag('State') ? [`${hero.id} keeps a tag`] : []),
      ...hero.getBlockedAbilityTags().map((tag) => `${tag} stays blocked`),
      ...hero.getAbilityInstances().map(({ spec }) => `${spec.ability.id} never ends`),
    ]),
  ];
}

const combo = ['flurry', 300, 'flurry', 300, 'flurry'];
const shotAndCombo = ['aimedShot', ...combo, 450];

const reproductions: Record<Fault, [script: (string | number)[], symptom: string]> = {
  finisherLeavesTag: [[...combo, 100, 'roll'], 'ranger keeps a tag'],
  dryPrayerLeavesCue: [['ward', 'hammer', 'prayer', 2000, 'prayer'], 'a cue is left'],
  chainedRollLeavesBlock: [['roll', 350, 'roll'], 'Ability.Attack stays blocked'],
  freeArrow: [['concussiveShot', 'aimedShot', 1000, '+aimedShot', 'mark', '-aimedShot'], 'an arrow was not paid for'],
  slowsDependOnOrder: [['mark', 'prayer'], 'cleric has the wrong speed'],
  lateStunIgnored: [['smite', 450, 'concussiveShot', 400], 'cleric acts while stunned'],
  frenzyStacks: [Array.from({ length: 4 }, () => shotAndCombo).flat(), 'ranger has the wrong speed'],
  hammerNeverReturns: [['hammer', 450, 'roll'], 'hammer never ends'],
  smiteOnDeadTarget: [['smite', 3000, 'smite'], 'getAttribute'],
  doubleWard: [['ward', 'purify', 1500, 'ward'], 'cleric has two wards'],
};

describe.each(faults)('%s', (fault) => {
  const [script, symptom] = reproductions[fault];

  test('The reproduction shows the fault in its variant', () => {
    expect(play(script, fault)).toEqual([expect.stringContaining(symptom)]);
  });

  test('The sound game plays the same script cleanly', () => {
    expect(play(script)).toEqual([]);
  });
});
