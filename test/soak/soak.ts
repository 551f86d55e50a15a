import assert from 'node:assert/strict';
import {
  createWorld,
  defineAbility,
  defineAbilitySet,
  defineAttributes,
  defineEffect,
  defineTask,
  restoreWorld,
  setupAbility,
  type Asc,
  type World,
} from 'xstate-abilities';
import { recipes, type Recipe } from '../../examples/recipes/index.js';
import { findUnheld, holdingGame } from './holding-game.js';
import { projectileGame } from './projectile-game.js';
import { checkInvariants } from './invariants.js';

class Planted extends Error {}

export interface Tally {
  operations: number;
  activations: number;
  throws: number;
  destroysInCallbacks: number;
  saves: number;
}

/** Random play over one long-lived world for each recipe, among user code that throws and destroys. */
export function createSoak(seed: number) {
  const dice = createWorld({ seed });
  const below = (limit: number) => Math.floor(dice.random() * limit);
  const pick = <T>(items: readonly T[]) => items[below(items.length)]!;
  const tally: Tally = { operations: 0, activations: 0, throws: 0, destroysInCallbacks: 0, saves: 0 };
  const unplanted: unknown[] = [];
  let calm = false;

  function misbehave(asc: Asc): void {
    const roll = calm ? -1 : below(400);
    if (roll === 0) {
      tally.destroysInCallbacks++;
      (asc.world.getAsc(pick(['hero', 'dummy'])) ?? asc).destroy();
    } else if (roll === 1) asc.cancelAbilities();
    else if (roll > 385) {
      tally.throws++;
      throw new Planted('planted');
    }
  }

  const hex = defineEffect({
    id: 'hex',
    duration: 700,
    period: 200,
    grantedTags: ['State.Hexed'],
    executions: [({ target }) => misbehave(target)],
    cues: ['GameplayCue.Hex'],
  });
  const sting = defineEffect({
    id: 'sting',
    modifiers: [{ attribute: 'pool', op: 'add', magnitude: -4 }],
    executions: [({ target, addData }) => (addData({ stung: true }), misbehave(target))],
  });
  const shell = defineEffect({
    id: 'shell',
    duration: 900,
    stacking: { by: 'target', limit: 3, expiration: 'removeOne' },
    modifiers: [{ attribute: 'maxPool', op: 'add', magnitude: 10 }],
    absorb: { attribute: 'pool', amount: 3 },
    immunities: [{ effect: hex, consume: true }],
  });
  const pool = defineAttributes({
    maxPool: 100,
    pool: { base: 100, min: 0, max: 'maxPool', onMaxChange: 'keepMissing', afterExecute: ({ asc }) => misbehave(asc) },
  });
  const poolSet = defineAbilitySet({ id: 'poolSet', attributes: [pool] });
  const fidget = defineTask({
    id: 'fidget',
    start: (task) => (task.setTimer(150), misbehave(task.asc)),
    timer: (task) => (misbehave(task.asc), task.finish()),
    stop: (task) => misbehave(task.asc),
  });
  const unruly = defineAbility({
    id: 'unruly',
    instancing: 'perExecution',
    activationOwnedTags: ['State.Unruly'],
    onEnd: (_, { asc }) => misbehave(asc),
    machine: setupAbility({
      actors: { fidget },
      actions: { misbehave: ({ context }) => misbehave(context.ability.asc) },
    }).createMachine({
      initial: 'a',
      states: {
        a: {
          entry: [
            'misbehave',
            ({ context }) =>
              context.ability.applyEffectToOwner([sting, hex, shell], { stacks: 2, data: { from: 'unruly' } }),
          ],
          exit: 'misbehave',
          invoke: { src: 'fidget', onDone: 'b' },
        },
        b: { entry: 'misbehave', after: { 200: 'c' } },
        c: { type: 'final' },
      },
    }),
  });

  function listen(world: World): void {
    for (const asc of world.getAscs()) {
      asc.on('ability.activated', () => tally.activations++);
      for (const type of [
        'ability.activated',
        'ability.ended',
        'tag.changed',
        'attribute.changed',
        'effect.removed',
      ] as const)
        asc.on(type, () => misbehave(asc));
    }
  }

  function createGame(recipe: Recipe, goesOnFromSaves: boolean) {
    const options = {
      definitions: [...recipe.definitions, unruly, hex, sting, shell, poolSet],
      onError: (error: unknown) => void (error instanceof Planted || unplanted.push(error)),
      onWarning: () => {},
    };
    let world = createWorld({ seed, ...options });
    const hearCues = () => world.onCue('GameplayCue', ({ target }) => misbehave(target));

    function respawn(): void {
      while (world.getAscs().length > 0) world.getAscs()[0]!.destroy();
      assert.deepEqual(world.stats(), {
        ascs: 0,
        instances: 0,
        activeAbilities: 0,
        tasks: 0,
        effects: 0,
        timers: 0,
        listeners: 1,
      });
      calm = true;
      recipe.create(world);
      for (const asc of world.getAscs()) asc.giveAbilitySet(poolSet);
      calm = false;
      listen(world);
    }

    function saveAndRestore(): void {
      tally.saves++;
      const saved = JSON.stringify(world.save());
      calm = true;
      const copy = restoreWorld(JSON.parse(saved), {
        ...options,
        avatars: (id) => structuredClone(world.getAsc(id)?.avatar),
      });
      assert.equal(JSON.stringify(copy.save()), saved, 'a restored world, against its save');
      (goesOnFromSaves ? world : copy).destroy();
      calm = false;
      if (!goesOnFromSaves) return;
      listen((world = copy));
      hearCues();
    }

    hearCues();
    return function operate(): void {
      const roll = below(1000);
      const asc = world.getAsc(pick(['hero', 'dummy']));
      if (!asc || roll === 0) respawn();
      else if (roll < 550) pick(recipe.moves).run(world);
      else if (roll < 900) world.tick(pick([0, 16, 50, 130, 400, 1000]));
      else if (roll < 950) asc.giveAbilityAndActivateOnce(unruly);
      else if (roll < 965) asc.cancelAbilities();
      else if (roll < 970) asc.applyEffect([sting, sting]);
      else if (roll < 980) saveAndRestore();
      else {
        checkInvariants(world);
        assert.deepEqual(findUnheld(world), [], 'effects that nothing holds');
      }
      if (unplanted.length > 0) throw unplanted[0];
    };
  }

  // Half of the worlds are never replaced, so that a leak in one has nowhere to go.
  const games = [...recipes, holdingGame, projectileGame].map((recipe, at) => ({
    name: recipe.name,
    operate: createGame(recipe, at % 2 === seed % 2),
  }));

  return function play(operations: number): Tally {
    for (let done = 0; done < operations; done++, tally.operations++) {
      const { name, operate } = pick(games);
      try {
        operate();
      } catch (cause) {
        throw new Error(
          `Operation ${tally.operations} failed in "${name}". To repeat it: npm run soak -- --seed ${seed}`,
          { cause },
        );
      }
    }
    return { ...tally };
  };
}
