import { defineAbility } from 'xstate-abilities';
import { ascMachine } from '../../src/machines/asc-machine.js';
import { stepChart, type Inspector } from './chart-model.js';
import { walk, type Model } from './paths.js';
import { createStage } from './stage.js';

const wave = defineAbility({ id: 'wave', activate() {} });

/** An ASC does not run its chart on the interpreter, so the chart is the model. */
export function walkAscLifecycle(inspect?: Inspector) {
  const model: Model<{ value: string }> = {
    initial: { value: 'noAvatar' },
    moves: {
      setAvatar: (state) => stepChart(ascMachine, state, { type: '@asc.avatarSet' }, inspect),
      clearAvatar: (state) => stepChart(ascMachine, state, { type: '@asc.avatarCleared' }, inspect),
      destroy: (state) => stepChart(ascMachine, state, { type: '@asc.destroy' }, inspect),
      command: (state, say) => stepChart(ascMachine, state, { type: 'sendGameplayEvent' }, inspect).forEach(say),
    },
    view: ({ value }) => ({ value, refusal: value === 'ready' ? undefined : value }),
  };
  return walk(model, (say) => {
    const { asc, finish } = createStage({ avatar: null });
    asc.giveAbility(wave);
    asc.on('gameplay.event', () => say('runCommand'));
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
