import { expect, test } from 'vitest';
import { walkAscLifecycle } from './asc-lifecycle.js';

test('an ASC follows its chart for every event in every state', () => {
  expect(walkAscLifecycle()).toEqual({ states: 3, steps: 12 });
});
