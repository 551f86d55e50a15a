import { expect, test } from 'vitest';
import { add, arena, effect } from './arena.js';

test.each(['applied', 'expired', 'removed'] as const)(
  'a follow-on for "%s" reads the set-by-caller values of the effect that it follows',
  (moment) => {
    const { world, asc } = arena();
    const blast = effect({ id: 'blast', modifiers: [add({ setByCaller: 'power' })] });
    const bomb = effect({ id: 'bomb', duration: 10, followOn: { [moment]: [blast] } });
    const { handle } = asc.applyEffect(bomb, { setByCaller: { power: -30 } });
    if (moment === 'removed') asc.removeEffect(handle!);
    world.tick(10);
    expect(asc.getAttribute('x')).toBe(70);
  },
);
