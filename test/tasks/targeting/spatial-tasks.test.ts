import { describe, expect, test, vi } from 'vitest';
import { moveToLocation, spawnActor, waitOverlap } from 'xstate-abilities';
import { actors, at, location, runTask } from './arena.js';

describe('spawnActor', () => {
  test('hands the factory its data, sends the id and finishes', () => {
    const spawn = vi.fn(() => 'wolf1');
    const { heard, me } = runTask(spawnActor, { actor: 'wolf', data: { level: 2 } }, { spatial: { spawn } });
    expect(spawn.mock.calls).toEqual([['wolf', { position: { x: 0, y: 0 }, source: me, data: { level: 2 } }]]);
    expect(heard).toEqual([
      { type: 'spawn.succeeded', name: 'task', id: 'wolf1' },
      { type: 'done', output: { id: 'wolf1' } },
    ]);
  });

  test.each([
    ['a point', { x: 1, y: 0 }, 1],
    ['the first point of target data', [actors('a'), location(2)], 2],
    ['the first ASC that still exists', [actors('gone', 'a')], 3],
    ['the caster when the data names nothing', [], 4],
  ])('spawns at %s', (_, where, x) => {
    const spawn = vi.fn(() => 'wolf1');
    runTask(spawnActor, { actor: 'wolf', at: where }, { spatial: { spawn }, bodies: { me: at(4), a: at(3) } });
    expect(spawn).toHaveBeenCalledExactlyOnceWith('wolf', expect.objectContaining({ position: { x, y: 0 } }));
  });

  test('did not spawn when the factory declines', () => {
    const { types } = runTask(spawnActor, { actor: 'wolf' }, { spatial: { spawn: () => undefined } });
    expect(types()).toEqual(['spawn.didNotSpawn', 'done']);
  });

  test('says so when there is no factory, or when it returns something other than an id', () => {
    expect(runTask(spawnActor, { actor: 'wolf' }).errors).toEqual([expect.stringContaining('spatial.spawn')]);
    expect(runTask(spawnActor, { actor: 'wolf' }, { spatial: { spawn: () => ({}) as never } }).errors).toEqual([
      expect.stringContaining('the id that spatial.spawn returns must be a non-empty string, not an object.'),
    ]);
  });
});

describe('waitOverlap', () => {
  test('finishes at the end of the tick in which a body comes in', () => {
    const a = at(5);
    const { world, heard } = runTask(waitOverlap, { radius: 2 }, { bodies: { a } });
    world.tick(10);
    expect(heard).toEqual([]);
    a.position.x = 2;
    world.tick(10);
    expect(heard).toEqual([{ type: 'done', output: { data: [actors('a')] } }]);
    expect(world.stats().tasks).toBe(0);
  });

  test('finishes at once for a body that is already there and passes the filter', () => {
    const { heard } = runTask(waitOverlap, { radius: 2, filter: { self: 'onlySelf' } }, { bodies: { a: at(1) } });
    expect(heard).toEqual([{ type: 'done', output: { data: [actors('me')] } }]);
  });

  test('follows the caster, unless it is given a place', () => {
    const outcomes = [{}, { at: { x: 0, y: 0 } }].map((input) => {
      const me = at(0);
      const { world, types } = runTask(waitOverlap, { radius: 1, ...input }, { bodies: { me, a: at(5) } });
      me.position.x = 4;
      world.tick(10);
      return types();
    });
    expect(outcomes).toEqual([['done'], []]);
  });

  test('with repeat reports each arrival once, and again after a departure', () => {
    const a = at(1);
    const { world, heard } = runTask(waitOverlap, { radius: 2, repeat: true }, { bodies: { a } });
    for (const x of [1, 9, 1, 1]) {
      a.position.x = x;
      world.tick(10);
    }
    const arrival = { type: 'overlap.began', name: 'task', data: [actors('a')] };
    expect(heard).toEqual([arrival, arrival]);
  });
});

describe('moveToLocation', () => {
  const dash = { to: { x: 9, y: 4 }, ms: 400 };

  test('moves evenly, arrives exactly in the middle of a tick, and finishes', () => {
    const me = at(1);
    const { world, types } = runTask(moveToLocation, dash, { bodies: { me } });
    const path = [100, 100, 999].map((ms) => (world.tick(ms), [me.position, types()]));
    expect(path).toEqual([
      [{ x: 3, y: 1 }, []],
      [{ x: 5, y: 2 }, []],
      [{ x: 9, y: 4 }, ['done']],
    ]);
  });

  test('stops where it is when its ability is cancelled', () => {
    const me = at(1);
    const { world, ability } = runTask(moveToLocation, dash, { bodies: { me } });
    world.tick(100);
    ability.cancel();
    world.tick(999);
    expect(me.position).toEqual({ x: 3, y: 1 });
    expect(world.stats()).toMatchObject({ tasks: 0, timers: 0 });
  });

  test.each([['orc'], [[{ kind: 'actors', ids: ['orc', 'me'] }]]])('moves the one that asc names: %j', (asc) => {
    const [me, orc] = [at(1), at(5)];
    const { world } = runTask(moveToLocation, { ...dash, asc }, { bodies: { me, orc } });
    world.tick(200);
    expect([me.position.x, orc.position]).toEqual([1, { x: 7, y: 2 }]);
  });

  test.each([['nobody'], [[]]])('finishes at once for an asc that is not there: %j', (asc) => {
    const me = at(1);
    const { world, types } = runTask(moveToLocation, { ...dash, asc }, { bodies: { me } });
    expect(types()).toEqual(['done']);
    world.tick(999);
    expect(me.position.x).toBe(1);
  });

  test("with no time makes one call of the game's move, in the next tick", () => {
    const move = vi.fn();
    const { world, me } = runTask(moveToLocation, { ...dash, ms: 0 }, { spatial: { move } });
    world.tick(0);
    expect(move.mock.calls).toEqual([[me, dash.to]]);
  });
});

test.each([
  ['spawnActor', spawnActor, { actor: 'wolf', at: { x: 1 } }, 'input.at.y is required.'],
  ['waitOverlap', waitOverlap, { radius: -1 }, 'input.radius must be a finite number, 0 or more, not -1.'],
  ['moveToLocation', moveToLocation, { to: { x: NaN, y: 0 }, ms: 1 }, 'input.to.x must be a finite number, not NaN.'],
  [
    'moveToLocation',
    moveToLocation,
    { to: { x: 1, y: 0 }, ms: 1, asc: 7 },
    'input.asc must be an ASC of this world, not 7.',
  ],
])('wrong input to %s cancels the ability and names the field', (id, task, input, problem) => {
  const { errors, world } = runTask(task, input);
  expect(errors).toEqual([`Ability "probe", task "${id}": ${problem}`]);
  expect(world.stats().activeAbilities).toBe(0);
});
