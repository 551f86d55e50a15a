// A bolt that carries an effect spec. The spec holds the caster's power at the throw, whatever becomes of the caster.
// The bolt is an ASC here. With an engine, give the spec to `spawnActor` as its `data`, and apply it at the collision.
import {
  defineAbility,
  defineAttributes,
  defineEffect,
  moveToLocation,
  setupAbility,
  waitOverlap,
  type EffectSpec,
} from 'xstate-abilities';
import { createFighters, move, tap, vitals, type Recipe } from './stage.js';

const magic = defineAttributes({ power: 25 });

const scorch = defineEffect({
  id: 'bolt.scorch',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { attribute: 'power', snapshot: true, coefficient: -1 } }],
});

const weakness = defineEffect({
  id: 'bolt.weakness',
  duration: 2000,
  modifiers: [{ attribute: 'power', op: 'override', magnitude: 5 }],
});

const isSpec = (data: unknown): data is EffectSpec => typeof data === 'object' && data !== null && 'effect' in data;

const flight = defineAbility({
  id: 'bolt.flight',
  netExecution: 'serverOnly',
  onEnd: (_cancelled, { asc }) => asc.destroy(),
  machine: setupAbility({ actors: { moveToLocation, waitOverlap } }).createMachine({
    initial: 'flying',
    states: {
      flying: {
        invoke: [
          { src: 'moveToLocation', input: { to: { x: 10, y: 0 }, ms: 2000 }, onDone: 'gone' },
          {
            src: 'waitOverlap',
            input: { radius: 0.5, filter: { require: ['Team.Enemy'] } },
            onDone: {
              target: 'gone',
              actions: ({ context: { ability }, event }) => {
                const spec = ability.event?.data;
                if (isSpec(spec)) ability.applyEffectToTarget(spec, event.output.data);
              },
            },
          },
        ],
      },
      gone: { type: 'final' },
    },
  }),
});

export const throwBolt = defineAbility({
  id: 'bolt',
  cost: { mana: 20 },
  cooldown: 500,
  activate(ability) {
    const { world } = ability.asc;
    // A client predicts the cost and the cooldown. Only the authority makes the bolt.
    if (!ability.commit() || world.role !== 'authority') return;
    const bolt = world.createAsc({ avatar: { position: { ...world.spatial.positionOf(ability.asc) } } });
    bolt.giveAbilityAndActivateOnce(flight, { payload: { data: ability.makeEffectSpec(scorch) } });
  },
});

export const recipe: Recipe = {
  name: 'projectile',
  definitions: [vitals, magic, scorch, weakness, flight, throwBolt],
  create: (world) => void createFighters(world, [vitals, magic]).giveAbility(throwBolt, { inputId: 'throw' }),
  moves: [tap('throw'), move('server', 'weaken', (hero) => hero.applyEffect(weakness))],
  demo: ['throw', 100, 'weaken', 100, 100, 100, 100],
};
