import { expect, test } from 'vitest';
import { explore } from 'xstate-abilities/testing';
import { optionsFor } from './planted/third/game.js';

test('a death that takes several moves to set up comes during a wind-up', () => {
  const kit = /stab|knife|eviscerate|tick/;
  const options = { ...optionsFor('finisherThrowsOnCorpse'), skip: (step: string) => !kit.test(step) };
  expect(explore({ ...options, maxStates: 150 }).failure?.message).toContain('hasTag');
});
