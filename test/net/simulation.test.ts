import { expect, test } from 'vitest';
import { worldStateOf } from '../../src/world/create-world.js';
import { describeFailure, simulate } from './simulation/simulate.js';

test.each([1, 51, 101, 151])(
  'after random play and healing, every client equals the server (50 seeds from %i)',
  (first) => {
    const outcomes = Array.from({ length: 50 }, (_, at) => simulate(first + at));
    expect(
      outcomes.flatMap((outcome, at) => (outcome.faults.length > 0 ? describeFailure(first + at, outcome) : [])),
    ).toEqual([]);
    for (const kind of ['accepted', 'rejected', 'reconnects'] as const) {
      expect(outcomes.reduce((sum, outcome) => sum + outcome[kind], 0)).toBeGreaterThan(20);
    }
  },
);

test('the simulation fails for a client that never lets go of a prediction, and says how to repeat it', () => {
  const outcome = simulate(1, (client) => {
    const { predictor } = worldStateOf(client, 'the test');
    const apply = predictor!.applyEffect.bind(predictor);
    predictor!.applyEffect = (target, ...rest) => {
      const result = apply(target, ...rest);
      for (const prediction of (predictor as any).client.replicas.get(target.id).predictions) prediction.key = -1;
      return result;
    };
  });
  expect(outcome.faults.join()).toMatch(/but the server has/);
  expect(describeFailure(1, outcome)).toContain('npm run simulate -- --seed 1');
});
