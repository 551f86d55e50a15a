import { expect, test } from 'vitest';
import { defineAttributes, defineEffect, type EffectConfig } from 'xstate-abilities';
import { forEach, walk, type Model, type Say } from './paths.js';
import { createStage, sayRefusal } from './stage.js';

const [DURATION, PERIOD, LIMIT] = [3, 2, 2];
const attributes = [defineAttributes({ health: 1000, armour: 0 })];

const durations = ['refresh', 'never', 'extend'] as const;
const expirations = ['clear', 'removeOne', 'refresh'] as const;
const inhibitions = ['neverReset', 'reset', 'executeAndReset'] as const;
const overflows = ['allow', 'deny', 'clear'] as const;

// Every two policies meet at least once.
const variants = durations.flatMap((duration, a) =>
  expirations.flatMap((expiration, b) =>
    (['reset', 'never'] as const).map((period) => ({
      duration,
      expiration,
      period,
      inhibition: inhibitions[(a + b) % 3]!,
      overflow: overflows[(a + 2 * b) % 3]!,
    })),
  ),
);
type Variant = (typeof variants)[number];

interface State {
  warded: boolean;
  effect: { stacks: number; remaining: number; untilTick: number } | null;
}

function modelOf(variant: Variant): Model<State> {
  const execute = ({ warded, effect }: State, say: Say) => void (warded || say(`damage ${effect!.stacks}`));
  const drop = (state: State, stacks: number) => {
    if (state.effect && (state.effect.stacks -= stacks) <= 0) state.effect = null;
  };
  return {
    initial: { warded: false, effect: null },
    moves: {
      apply(state, say) {
        const { effect } = state;
        if (!effect) return (state.effect = { stacks: 1, remaining: DURATION, untilTick: PERIOD });
        if (effect.stacks === LIMIT && variant.overflow !== 'allow') {
          if (variant.overflow === 'clear') drop(state, LIMIT);
          return say('refused: stackLimit');
        }
        effect.stacks = Math.min(LIMIT, effect.stacks + 1);
        if (variant.duration === 'refresh') effect.remaining = DURATION;
        if (variant.duration === 'extend') effect.remaining += DURATION;
        if (variant.period === 'reset') effect.untilTick = PERIOD;
        return effect.remaining <= 2 * DURATION + 1;
      },
      removeOne: (state) => drop(state, 1),
      removeAll: (state) => drop(state, LIMIT),
      ward: (state) => (state.warded = true),
      unward(state, say) {
        const resumes = state.warded && state.effect;
        state.warded = false;
        if (resumes && variant.inhibition !== 'neverReset') resumes.untilTick = PERIOD;
        if (resumes && variant.inhibition === 'executeAndReset') execute(state, say);
      },
      tick(state, say) {
        const { effect } = state;
        if (!effect) return;
        if (--effect.untilTick === 0) {
          effect.untilTick = PERIOD;
          execute(state, say);
        }
        if (--effect.remaining > 0) return;
        effect.remaining = DURATION;
        drop(state, { clear: LIMIT, removeOne: 1, refresh: 0 }[variant.expiration]);
      },
    },
    view({ effect, warded }) {
      const info = effect && { stacks: effect.stacks, remaining: effect.remaining, inhibited: warded };
      const applies = effect && !warded;
      return { effects: info ? [info, info] : [], armour: applies ? 5 * effect.stacks : 0, tags: applies ? 2 : 0 };
    },
  };
}

test.each(variants)('stacks and inhibition follow the model with %j', (variant) => {
  const { duration, expiration, period, overflow, inhibition } = variant;
  const stacking = {
    by: 'target',
    limit: LIMIT,
    duration,
    expiration,
    overflow: { deny: overflow !== 'allow', clear: overflow === 'clear' },
  } as const;
  const common: Omit<EffectConfig, 'id'> = {
    duration: DURATION,
    grantedTags: ['State.Affected'],
    ongoingRequirements: { ignore: ['State.Warded'] },
  };
  // The two live the same life. One holds its modifier, and the other executes it.
  const held = defineEffect({
    ...common,
    id: 'held',
    stacking,
    modifiers: [{ attribute: 'armour', op: 'add', magnitude: 5 }],
  });
  const periodic = defineEffect({
    ...common,
    id: 'periodic',
    period: PERIOD,
    periodInhibition: inhibition,
    stacking: { ...stacking, period },
    modifiers: [{ attribute: 'health', op: 'add', magnitude: -1 }],
  });

  const { states } = walk(modelOf(variant), (say) => {
    const { world, asc, finish } = createStage({ attributes });
    asc.on('attribute.changed', ({ attribute, from, to }) => attribute === 'health' && say(`damage ${from - to}`));
    return {
      moves: {
        apply() {
          asc.applyEffect(held);
          sayRefusal(say, asc.applyEffect(periodic));
        },
        removeOne: () => asc.getEffects().forEach(({ handle }) => asc.removeEffect(handle, { stacks: 1 })),
        removeAll: () => asc.removeEffects({}),
        ward: () => asc.addTag('State.Warded'),
        unward: () => asc.removeTag('State.Warded', { count: asc.getTagCount('State.Warded') || 1 }),
        tick: () => world.tick(1),
      },
      view: () => ({
        effects: asc.getEffects().map(({ stacks, remaining, inhibited }) => ({ stacks, remaining, inhibited })),
        armour: asc.getAttribute('armour'),
        tags: asc.getTagCount('State.Affected'),
      }),
      finish,
    };
  });
  expect(states).toBeGreaterThan(2 * LIMIT * DURATION);
});

test.each([
  ['source', 9],
  ['target', 3],
] as const)('stacking by %s counts the applications of two sources as the model says', (by, states) => {
  const sources = ['ally', 'foe'] as const;
  const stackOf = (source: 'ally' | 'foe') => (by === 'source' ? source : 'ally');
  const mark = defineEffect({ id: 'mark', duration: 'infinite', stacking: { by, limit: LIMIT } });
  const model: Model<{ ally: number; foe: number }> = {
    initial: { ally: 0, foe: 0 },
    moves: forEach(sources, 'apply from', (source) => (state) => {
      state[stackOf(source)] = Math.min(LIMIT, state[stackOf(source)] + 1);
    }),
    view: (state) => Object.values(state).filter(Boolean).sort(),
  };
  const covered = walk(model, () => {
    const { world, asc, finish } = createStage();
    return {
      moves: forEach(sources, 'apply from', (id) => {
        const source = world.createAsc({ id });
        return () => asc.applyEffect(mark, { source });
      }),
      view: () =>
        asc
          .getEffects()
          .map(({ stacks }) => stacks)
          .sort(),
      finish,
    };
  });
  expect(covered.states).toBe(states);
});
