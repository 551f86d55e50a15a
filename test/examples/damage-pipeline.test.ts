import { expect, test } from 'vitest';
import { fight } from '../../examples/damage-pipeline/fight.js';

test('the fight goes through armour, a shield, a critical hit, life steal, poison and a cleanse', () => {
  expect(fight()).toEqual([
    'Strike: knight 200 + 10 shield, rogue 100',
    'Critical strike: knight 170 + 0 shield, rogue 115',
    'Two seconds of poison: knight 146 + 0 shield, rogue 115',
    'Cleansed and immune: knight 146 + 0 shield, rogue 115',
  ]);
});
