import { describe, expect, it } from 'vitest';
import { defineGame, invariant } from './game.js';
import { faults, type Fault } from './rules.js';

/** A button to press, or milliseconds to wait. */
type Step = string | number;

/** Plays the steps, lets the game come to rest, and throws at the first thing that is wrong. */
function play(fault: Fault | undefined, steps: Step[], seed: number): void {
  const world = defineGame(fault)(seed);
  const heroes = [world.getAsc('knight')!, world.getAsc('mage')!];
  let guardCues = 0;
  world.onCue('GameplayCue.Guard', ({ event }) => {
    if (event === 'active') guardCues++;
    if (event === 'removed') guardCues--;
  });
  for (const step of [...steps, 20_000]) {
    if (typeof step === 'number') world.tick(step);
    else for (const hero of heroes) hero.pressInput(step);
    invariant(world);
  }
  if (guardCues > 0) throw new Error('A cue is left');
  for (const hero of heroes) {
    if (hero.hasTag('State.Rooted')) throw new Error('A tag is left');
    if (hero.getBlockedAbilityTags().length > 0) throw new Error('A block is left');
    if (hero.getAbilityInstances().length > 0) throw new Error('An ability is stuck');
  }
}

/** A seed with which only the third hit is critical. */
function unluckySeed(): number {
  const create = defineGame();
  for (let seed = 0; ; seed++) {
    const world = create(seed);
    if (world.random() >= 0.1 && world.random() >= 0.1 && world.random() < 0.1) return seed;
  }
}

const reproductions: Record<Fault, [steps: Step[], symptom: string]> = {
  looseTag: [['combo', 200, 'combo', 200, 'combo', 'hex', 300], 'A tag is left'],
  looseBlock: [['blink', 'bash', 'hex', 300], 'A block is left'],
  looseCue: [['guard', 'frost', 'firebolt', 600], 'A cue is left'],
  freeCast: [['firebolt', 400, 'frost', 'firebolt', 'combo', 400], 'cast for free'],
  wrongOrder: [['frost', 'rally'], 'wrong armor'],
  narrowWindow: [['firebolt', 120, 'bash', 250], 'casts while stunned'],
  unluckyRoll: [['combo', 200, 'combo', 200, 'combo', 450], 'too much rage'],
  noWayOut: [['blink', 1000, 'bash'], 'An ability is stuck'],
  deadTarget: [['frost', 'firebolt', 400, 'drain', 1200], 'getAttribute'],
  healedCorpse: [['mend', 'firebolt', 400, 'firebolt', 1000], 'dead knight has health'],
};

describe('the game with planted faults', () => {
  it.each(faults)('shows %s in its variant, and not in the sound game', (fault) => {
    const [steps, symptom] = reproductions[fault];
    const seed = fault === 'unluckyRoll' ? unluckySeed() : 0;
    expect(() => play(fault, steps, seed)).toThrow(symptom);
    expect(() => play(undefined, steps, seed)).not.toThrow();
  });
});
