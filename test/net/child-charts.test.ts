import { expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { defineAbility, waitInputPress, waitInputRelease } from 'xstate-abilities';
import { createDuo } from './duo.js';

test('tasks with one id in two child charts each hear their own twin', () => {
  const log: string[] = [];
  const hand = (src: typeof waitInputPress | typeof waitInputRelease, said: string) =>
    createMachine({ invoke: { id: 'wait', src, onDone: { actions: () => void log.push(said) } } });
  const invoke = [{ src: hand(waitInputPress, 'press') }, { src: hand(waitInputRelease, 'release') }];
  const grip = defineAbility({ id: 'grip', netExecution: 'localPredicted', machine: createMachine({ invoke }) });
  const { mine, hero, run } = createDuo([grip]);
  hero.updateAbility(grip, { inputId: 'grip' });
  run(300);
  mine.pressInput('grip');
  mine.releaseInput('grip');
  run(300);
  expect(log).toEqual(['release', 'release']);
});
