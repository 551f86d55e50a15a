import { describe, expect, test } from 'vitest';
import { createWorld, type World } from 'xstate-abilities';
import { definitions as duelDefinitions } from '../../examples/duel/abilities.js';
import { createBody, createFighters, fighterIds, type FighterId } from '../../examples/duel/fighters.js';
import { duration, perform, script } from '../../examples/duel/script.js';
import { recipes, type Recipe } from '../../examples/recipes/index.js';
import { visibleState, watchCues } from './simulation/compare.js';
import { createStage } from './stage.js';

const STEP = 10;
const seeds = [1, 2, 3, 4, 5];
const link = (seed: number) => ({ latency: 40, jitter: 30, seed });

/** Everything that happens to a world's ASCs, ASC by ASC and without the times. */
function record(world: World) {
  const story: Record<string, unknown[]> = {};
  const note = (subject: string, what: unknown) => void (story[subject] ??= []).push(what);
  for (const asc of world.getAscs()) {
    asc.on('attribute.changed', ({ attribute, to }) => note(`${asc.id} ${attribute}`, to));
    asc.on('tag.changed', ({ tag, count }) => note(`${asc.id} ${tag}`, count));
    asc.on('ability.ended', ({ ability, cancelled }) => note(`${asc.id} ${ability.id} cancelled`, cancelled));
    asc.on('asc.destroyed', () => note(asc.id, 'destroyed'));
  }
  return story;
}

/** A client hears of values only as they stand at the end of a tick, but no tag may blink there. */
const tagsIn = (story: object) =>
  Object.entries(story)
    .filter(([subject]) => subject.includes('.'))
    .sort();

function watch(stage: ReturnType<typeof createStage>, faults: string[]) {
  const cues = new Map([stage, ...stage.clients].map(({ world }) => [world, watchCues(world, faults)]));
  for (const { world } of stage.clients)
    for (const asc of world.getAscs())
      asc.on('prediction.settled', ({ ability, accepted }) => accepted || faults.push(`${ability.id} was rejected`));
  return (side: World, controlled: string) =>
    side
      .getAscs()
      .map((asc) => {
        const controls = asc.id === controlled;
        return [asc.id, visibleState(asc, cues.get(side)!(asc), { controls, effects: controls })] as const;
      })
      .sort(([a], [b]) => a.localeCompare(b));
}

function playAlone({ definitions, create, moves, demo }: Recipe, tail: number) {
  const world = createWorld({ definitions });
  create(world);
  const story = record(world);
  for (const step of [...demo, tail]) {
    if (typeof step === 'string') moves.find(({ name }) => name === step)!.run(world);
    else for (let left = step; left > 0; left -= STEP) world.tick(Math.min(STEP, left));
  }
  return { story, body: world.getAsc('hero')!.avatar };
}

describe.each(recipes)('$name', (recipe) => {
  test.each(seeds)('on a predicting client goes as it does in single player (seed %i)', (seed) => {
    const faults: string[] = [];
    const note = (fault: unknown) => void faults.push(String(fault));
    const stage = createStage(recipe.definitions, { step: STEP, onError: note, onWarning: note });
    const { world, run } = stage;
    recipe.create(world);
    const story = record(world);
    const player = stage.join(['hero'], {
      link: link(seed),
      connect: { avatarOf: (id) => structuredClone(world.getAsc(id)?.avatar) },
    });
    run(300);
    const stateOf = watch(stage, faults);
    const seen = record(player.world);
    for (const step of recipe.demo) {
      if (typeof step === 'number') run(step);
      else {
        const move = recipe.moves.find(({ name }) => name === step)!;
        move.run(move.side === 'player' ? player.world : world);
      }
    }
    run(10_000);
    const alone = playAlone(recipe, 10_000);
    expect({ story, body: world.getAsc('hero')!.avatar }).toEqual(alone);
    expect(tagsIn(seen)).toEqual(tagsIn(alone.story));
    expect([faults, player.connection.openKeys, player.connection.status]).toEqual([[], 0, 'connected']);
    expect(stateOf(player.world, 'hero')).toEqual(stateOf(world, 'hero'));
  });
});

test.each(seeds)('the duel between two predicting clients goes as it does in one world (seed %i)', (seed) => {
  const faults: string[] = [];
  const note = (fault: unknown) => void faults.push(String(fault));
  const stage = createStage(duelDefinitions, { step: STEP, onError: note, onWarning: note });
  const alone = createWorld({ definitions: duelDefinitions });
  const [story, wanted] = [stage.world, alone].map((world) => (createFighters(world), record(world)));
  const players = fighterIds.map((id, at) =>
    stage.join([id], { link: link(seed * 2 + at), connect: { avatarOf: (other) => createBody(other as FighterId) } }),
  );
  stage.run(300);
  const stateOf = watch(stage, faults);
  for (let now = 0; now < duration; now += STEP) {
    for (const move of script.filter(({ at }) => at === now)) {
      const engines = move.do === 'walk' || move.do === 'aim';
      const sides = engines ? [stage, ...players] : [players[fighterIds.indexOf(move.fighter)]!];
      for (const world of [alone, ...sides.map((side) => side.world)]) perform(world.getAsc(move.fighter)!, move);
    }
    alone.tick(STEP);
    stage.run(STEP);
  }
  expect(story).toEqual(wanted);
  expect(faults).toEqual([]);
  players.forEach(({ world, connection }, at) => {
    expect([connection.openKeys, connection.status]).toEqual([0, 'connected']);
    expect(stateOf(world, fighterIds[at]!)).toEqual(stateOf(stage.world, fighterIds[at]!));
  });
});
