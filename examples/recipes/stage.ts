// What the recipes share: two fighters, their attributes, and the shape in which tests drive a recipe.
import { defineAttributes, defineEffect } from 'xstate-abilities';
import type { AnyDefinition, Asc, AttributeSet, World } from 'xstate-abilities';

/** One thing that can happen. The player's moves are made on a client, when there is one. */
export interface Move {
  readonly name: string;
  readonly side: 'player' | 'server';
  run(world: World): void;
}

export interface Recipe {
  readonly name: string;
  /** Everything to pass to `createWorld`. */
  readonly definitions: readonly AnyDefinition[];
  /** On an authority, makes the ASCs `hero` (the player's) and `dummy`, and grants the recipe. */
  create(world: World): void;
  readonly moves: readonly Move[];
  /** Names of moves, and lengths of ticks, that show its point. */
  readonly demo: readonly (string | number)[];
}

export const vitals = defineAttributes({
  maxHealth: 100,
  health: { base: 100, min: 0, max: 'maxHealth' },
  mana: { base: 100, min: 0, max: 100 },
  speed: 600,
});

export const damage = defineEffect({
  id: 'damage',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { setByCaller: 'amount', coefficient: -1 } }],
});

/** Makes the hero, who faces a dummy two metres away, and returns the hero. */
export function createFighters(world: World, attributes: readonly AttributeSet[] = [vitals]): Asc {
  const hero = world.createAsc({ id: 'hero', attributes, avatar: body(0) });
  world.createAsc({ id: 'dummy', attributes, avatar: body(2) }).addTag('Team.Enemy', { replicate: true });
  return hero;
}

export function body(x: number): object {
  return { position: { x, y: 0 }, facing: { x: 1, y: 0 }, radius: 0.5 };
}

/** A move that acts on one ASC, if it still exists. */
export function move(side: Move['side'], name: string, act: (asc: Asc) => void, id = 'hero'): Move {
  return {
    name,
    side,
    run(world) {
      const asc = world.getAsc(id);
      if (asc) act(asc);
    },
  };
}

/** A press and a release of the input of the same name. */
export function tap(inputId: string): Move {
  return move('player', inputId, (hero) => {
    hero.pressInput(inputId);
    hero.releaseInput(inputId);
  });
}
