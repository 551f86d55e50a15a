import { expect, test } from 'vitest';
import { createWorld, defineAttributes, defineEffect, restoreWorld } from 'xstate-abilities';
import { evaluate } from '../../src/effects/attributes/formula.js';

const stats = defineAttributes({ speed: 300 });
const buffs = (['add', 'multiplyAdditive', 'divideAdditive', 'multiplyCompound', 'addFinal'] as const).flatMap((op) =>
  [0, 1, 5].map((channel) =>
    defineEffect({
      id: op + channel,
      duration: 'infinite',
      modifiers: [{ attribute: 'speed', op, channel, magnitude: { setByCaller: 'by' } }],
    }),
  ),
);
const freeze = defineEffect({
  id: 'freeze',
  duration: 'infinite',
  modifiers: [{ attribute: 'speed', op: 'override', channel: 1, magnitude: { setByCaller: 'by' } }],
});

test.each([1, 2, 3])(
  'hundreds of modifiers give what the formula gives, and the same bits after a restore (seed %i)',
  (seed) => {
    const world = createWorld({ seed });
    const asc = world.createAsc({ id: 'hero', attributes: [stats] });
    const below = (limit: number) => Math.floor(world.random() * limit);
    const handles: number[] = [];
    for (let step = 0; step < 700; step++) {
      if (below(4) === 0 && handles.length > 0) asc.removeEffect(handles.splice(below(handles.length), 1)[0]!);
      else
        handles.push(
          asc.applyEffect(below(200) === 0 ? freeze : buffs[below(buffs.length)]!, {
            setByCaller: { by: 0.99 + world.random() / 50 },
          }).handle!,
        );
      const { base, modifiers, current } = asc.explainAttribute('speed');
      expect(modifiers.length).toBe(handles.length);
      if (modifiers.length <= 64) expect(current).toBe(evaluate(base, modifiers));
      else expect(current / evaluate(base, modifiers)).toBeCloseTo(1, 12);
    }
    const { modifiers } = asc.explainAttribute('speed');
    expect(modifiers).toEqual([...modifiers].sort((a, b) => a.channel - b.channel || a.handle - b.handle));
    const copy = restoreWorld(world.save(), { definitions: [stats, freeze, ...buffs] }).getAsc('hero')!;
    for (const each of [asc, copy]) each.setBaseAttribute('speed', 123.456);
    expect(copy.getAttribute('speed')).toBe(asc.getAttribute('speed'));
  },
);
