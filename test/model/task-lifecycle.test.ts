import { expect, test } from 'vitest';
import { probeTrial, walkTaskLifecycle } from './task-lifecycle.js';

test('a task from defineTask runs its hooks as the lifecycle chart says', () => {
  expect(walkTaskLifecycle(probeTrial())).toEqual({ states: 3, steps: 30 });
});
