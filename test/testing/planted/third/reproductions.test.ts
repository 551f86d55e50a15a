import { describe, expect, test } from 'vitest';
import type { Fault } from './faults.js';
import { faults, optionsFor } from './game.js';

/** A button to press, a time to wait, or a number of the world's rolls to pass over. */
type Step = string | number | { skipRolls: number };

/** Plays the steps, lets everything run out, and lists what went wrong. */
function symptomsOf(steps: Step[], fault?: Fault): string[] {
  const { create, invariant } = optionsFor(fault);
  const world = create();
  const heroes = world.getAscs();
  const symptoms = new Set<string>();
  let cues = 0;
  world.onCue('GameplayCue.Surge', ({ event }) => {
    cues += Number(event === 'active') - Number(event === 'removed');
  });

  for (const step of [...steps, 20_000]) {
    try {
      if (typeof step === 'number') world.tick(step);
      else if (typeof step === 'string') for (const hero of heroes) hero.pressInput(step);
      else for (let roll = 0; roll < step.skipRolls; roll++) world.random();
      invariant!(world);
    } catch (error) {
      symptoms.add((error as Error).message);
    }
  }

  if (cues > 0) symptoms.add('cue left');
  for (const hero of heroes) {
    if (hero.hasTag('State.Lunging')) symptoms.add('tag left');
    if (hero.getBlockedAbilityTags().length > 0) symptoms.add('block left');
    if (hero.getAbilityInstances().length > 0) symptoms.add('still running');
  }
  return [...symptoms];
}

/** How many rolls to pass over, so that the next three are ordinary and the fourth is lucky. */
function rollsBeforeLuckyFourth(): number {
  const world = optionsFor().create();
  return Array.from({ length: 200 }, () => (world.random() < 0.12 ? 'L' : '-'))
    .join('')
    .indexOf('---L');
}

const skipRolls = rollsBeforeLuckyFourth();
const fullCombo = ['stab', 'stab', 'stab', 250];

const reproductions: Record<Fault, { steps: Step[]; symptom: string }> = {
  lungeLeavesTag: { steps: ['hex', 500, ...fullCombo], symptom: 'tag left' },
  surgeLeavesCue: { steps: ['storm', 1700, 'kick'], symptom: 'cue left' },
  brokenShieldLeavesBlock: { steps: ['shield', 'spiritWalk', ...fullCombo], symptom: 'block left' },
  burnedManaFreeBolt: { steps: ['shield', 'bolt', 700, 'bolt', 'knife', 700], symptom: 'Every bolt is paid for' },
  slowThenWalkStaysSlow: { steps: ['knife', 300, 'spiritWalk'], symptom: 'has the usual speed' },
  comboFadesInWindUp: { steps: ['stab', 2350, 'eviscerate', 300], symptom: 'Combo points stay in their range' },
  luckyHitOverfillsCombo: { steps: [{ skipRolls }, ...fullCombo, 'stab'], symptom: 'Combo points stay in their range' },
  dodgedHexNeverEnds: { steps: ['hex', 500, 'vanish'], symptom: 'still running' },
  finisherThrowsOnCorpse: {
    steps: ['knife', 'knife', ...fullCombo, 'stab', 'stab', 1300, 'eviscerate', 300],
    symptom: 'hasTag',
  },
  mendingHealsCorpse: {
    steps: ['shield', 'knife', 'knife', ...fullCombo, 'stab', 'stab', 'kick', 'eviscerate', 1100],
    symptom: 'dead exactly when out of health',
  },
};

describe.each(faults)('%s', (fault) => {
  const { steps, symptom } = reproductions[fault];

  test('its steps show the fault in its variant', () => {
    expect(symptomsOf(steps, fault)).toEqual([expect.stringContaining(symptom)]);
  });

  test('the same steps show nothing in the sound game', () => {
    expect(symptomsOf(steps)).toEqual([]);
  });
});

test('a spirit walk that starts before the slow leaves the usual speed', () => {
  expect(symptomsOf(['spiritWalk', 'knife', 300], 'slowThenWalkStaysSlow')).toEqual([]);
});
