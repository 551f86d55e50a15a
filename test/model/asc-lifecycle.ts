import { defineAbility } from 'xstate-abilities';
import { ascLifecycle } from '../../src/machines/asc-lifecycle.js';
import { stepChart, type Inspector } from './chart-model.js';
import { walk, type Model } from './paths.js';
import { createStage } from './stage.js';

const wave = defineAbility({ id: 'wave', activate() {} });

/** An ASC does not run its chart on the interpreter, so the chart is the model. */
export function walkAscLifecycle(inspect?: Inspector) {
  const model: Model<{ value: string }> = {
    initial: { value: 'noAvatar' },
    moves: {
      setAvatar: (state) => stepChart(ascLifecycle.chart, state, { type: '@asc.avatarSet' }, inspect),
      clearAvatar: (state) => stepChart(ascLifecycle.chart, state, { type: '@asc.avatarCleared' }, inspect),
      destroy: (state) => stepChart(ascLifecycle.chart, state, { type: '@asc.destroy' }, inspect),
      command: (state, say) =>
        stepChart(ascLifecycle.chart, state, { type: 'sendGameplayEvent' }, inspect)
          .filter((action) => action === 'signal')
          .forEach(say),
    },
    view({ value: inner }) {
      const value = typeof inner === 'string' ? inner : 'destroyed';
      return { value, refusal: value === 'ready' ? undefined : value };
    },
  };
  return walk(model, (say) => {
    const { asc, finish } = createStage({ avatar: null });
    asc.giveAbility(wave);
    asc.on('gameplay.event', () => say('signal'));
    return {
      moves: {
        setAvatar: () => asc.initAbilityActorInfo({ avatar: {} }),
        clearAvatar: () => asc.initAbilityActorInfo({ avatar: null }),
        destroy: () => asc.destroy(),
        command: () => asc.actor.send({ type: 'sendGameplayEvent', tag: 'Event.Ping' }),
      },
      view: () => ({ value: asc.actor.getSnapshot().value, refusal: asc.explainActivation(wave)[0]?.reason }),
      finish,
    };
  });
}
