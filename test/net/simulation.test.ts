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
    const side: any = worldStateOf(client, 'the test').side;
    const apply = side.applyEffect;
    side.applyEffect = (target: any, ...rest: unknown[]) => {
      const result = apply(target, ...rest);
      for (const prediction of side.client.replicas.get(target.id).predictions) prediction.key = -1;
      return result;
    };
  });
  expect(outcome.faults.join()).toMatch(/but the server has/);
  expect(describeFailure(1, outcome)).toContain('npm run simulate -- --seed 1');
});
