import { deepStrictEqual, throws } from 'node:assert';
import { createWorld, redefine, restoreWorld, type Misfit, type World } from 'xstate-abilities';
import { build, recipeModules, type Build } from './builds.js';
import { diceOf, type Dice } from './dice.js';
import type { Flaw } from './kit.js';
import { checkAlways, checkCarriedOver, listen } from './rules.js';
import { looksOf, windDown } from './wind-down.js';

type Step = (world: World, game: Build) => unknown;

function stepsOf(dice: Dice, { recipe, kit }: Build, count: number): Step[] {
  const kinds: Step[][] = [
    recipe.moves.map((_, at) => (world, game) => game.recipe.moves[at]!.run(world)),
    kit.moves.map((_, at) => (world, game) => game.kit.moves[at]!(world.getAsc('hero')!)),
    [50, 100, 150, 250, 700].map((ms) => (world) => world.tick(ms)),
  ];
  return Array.from({ length: count }, () =>
    dice.pick(dice.pick([...kinds, kinds[1]!].filter(({ length }) => length > 0))),
  );
}

/** Random numbers make poor designs, of which the library rightly warns. */
const onWarning = () => {};

function restore(world: World, options: Parameters<typeof restoreWorld>[1]): World {
  const avatars = (id: string) => structuredClone(world.getAsc(id)!.avatar);
  return restoreWorld(JSON.parse(JSON.stringify(world.save())), { avatars, onWarning, ...options });
}

/** The ids of what will not fit, by kind. */
function misfitsOf(
  flaw: Flaw | undefined,
  door: string,
  world: World,
  { kit }: Build,
  now: Build,
): Map<string, string> {
  const hero = world.getAsc('hero')!;
  const misfits = new Map<string, string>();
  if (flaw === 'attribute') misfits.set(flaw, 'luck');
  if (flaw === 'effect' && hero.getEffects({ effect: kit.spark }).length > 0) misfits.set(flaw, kit.spark.id);
  const stateIsGone = flaw === 'activation' && JSON.stringify(world.save()).includes('breathing');
  const tooMany =
    hero.getAbility(kit.chant)!.activeCount > 1 && now.abilities.get(now.kit.chant.id)!.instancing === 'perActor';
  // Under `redefine` casts finish as they began.
  if (door === 'restoreWorld' && (stateIsGone || tooMany)) misfits.set('activation', kit.chant.id);
  return misfits;
}

/** Plays a recipe, patches it in mid-play, and plays it out. Throws for the first rule that does not hold. */
export function playSeed(seed: number, door: 'redefine' | 'restoreWorld'): void {
  const errors: unknown[] = [];
  const dice = diceOf(`play ${seed}`);
  const source = recipeModules[seed % recipeModules.length]!;
  const edited = (version: string, id: string, share: number) => {
    const own = diceOf(`${version} ${seed} ${id}`);
    return own.chance(share) ? own : undefined;
  };
  const flaw = dice.chance(0.3) ? dice.pick<Flaw>(['attribute', 'effect', 'activation']) : undefined;
  const old = build(source, { diceFor: (id) => edited('old', id, 0.3) });
  const now = build(source, {
    diceFor: (id) =>
      (id === 'kit.set' ? edited('old', id, 0.3) : undefined) ?? edited('new', id, 0.5) ?? edited('old', id, 0.3),
    renaming: dice.chance(0.5) ? `names ${seed}` : undefined,
    flaw,
    wait: dice.pick(['invoke', 'after', 'always'] as const),
  });
  const [before, after] = [stepsOf(dice, old, dice.pick([4, 10, 20, 40])), stepsOf(dice, old, dice.pick([0, 5, 20]))];
  const onError = (error: unknown) => void errors.push(error);
  const start = (game: Build) => {
    const world = createWorld({ definitions: game.definitions, onError, onWarning });
    game.recipe.create(world);
    world.getAsc('hero')!.giveAbilitySet(game.kit.grants);
    world.createAsc({ id: 'rival', attributes: [game.kit.set], avatar: { position: { x: -50, y: 50 } } });
    return world;
  };

  let world = start(old);
  for (const step of before) step(world, old);
  checkAlways(world, old);

  const { definitions, renames } = now;
  const patch = (drop?: (misfit: Misfit) => boolean): World =>
    door === 'redefine'
      ? (redefine(world, definitions, { renames, drop }), world)
      : restore(world, { definitions, renames, drop, onError, refresh: true });
  const [running, misfits] = [world.getAsc('hero')!.getEffects(), misfitsOf(flaw, door, world, old, now)];
  if (misfits.size > 0) {
    const saved = world.save();
    const listening = world.getAsc('hero')!.subscribe(() => errors.push(new Error('A refused patch was heard.')));
    for (const id of misfits.values()) throws(() => patch(), new RegExp(`^Error: ${door}: .*"${id}`, 's'));
    listening();
    deepStrictEqual(world.save(), saved);
    checkAlways(world, old);
  }
  const checkHeard = door === 'redefine' ? listen(world.getAsc('hero')!, renames.attributes) : undefined;
  const dropped = new Set<string>();
  world = patch(({ kind }) => (dropped.add(kind), misfits.has(kind)));
  deepStrictEqual(dropped, new Set(misfits.keys()));
  checkAlways(world, now);
  checkHeard?.();
  checkCarriedOver(world.getAsc('hero')!, running, old, now);
  // A save made just after the patch opens with no word of the old names.
  checkAlways(restore(world, { definitions, onError }), now);

  // After `redefine`, the game's code may still hold the old definitions.
  const moves = door === 'redefine' && dice.chance(0.5) ? { ...now, recipe: old.recipe } : now;
  for (const step of after) {
    step(world, moves);
    checkAlways(world, now);
  }

  const twin = start(now);
  const bases = Object.fromEntries([...now.attributes].map(([name, { base = 0 }]) => [name, base]));
  for (const step of [...before, ...after]) step(twin, now);
  for (const each of [twin, world]) windDown(each, now);
  deepStrictEqual(looksOf(world, bases), looksOf(twin, bases));
  checkAlways(world, now);
  if (errors.length > 0) throw errors[0];
}
