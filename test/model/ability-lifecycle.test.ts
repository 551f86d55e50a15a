import { expect, test } from 'vitest';
import { walkAbilityLifecycle, type Variant } from './ability-lifecycle.js';

test.each<[Variant, number]>([
  [{ instancing: 'perActor' }, 7],
  [{ instancing: 'perActor', chart: true }, 7],
  [{ instancing: 'perActor', retrigger: true }, 7],
  [{ instancing: 'perActor', retrigger: true, chart: true }, 7],
  [{ instancing: 'perExecution' }, 15],
  [{ instancing: 'perExecution', chart: true }, 15],
  [{ instancing: 'nonInstanced' }, 9],
])('an ability with %j follows the lifecycle model through its %i states', (variant, states) => {
  expect(walkAbilityLifecycle(variant).states).toBe(states);
});
