import { describe, expect, test } from 'vitest';
import {
  defineAbility,
  defineEffect,
  setupAbility,
  waitDelay,
  waitEffectRemoved,
  waitGameplayEvent,
} from 'xstate-abilities';
import { everyWay, heroOf, refreshed, restoring, scene } from './ways.js';

const castOf = (waiting: object) =>
  defineAbility({
    id: 'cast',
    activationOwnedTags: ['Casting'],
    machine: setupAbility({ actors: { waitDelay, waitEffectRemoved, waitGameplayEvent } }).createMachine({
      initial: 'waiting',
      states: { waiting, done: { type: 'final' } },
    } as any),
  });

/** The cast is 400 ms old. */
function casting(ability: any, { world, hero } = scene()) {
  hero.tryActivateAbility(hero.giveAbility(ability));
  world.tick(400);
  return world;
}

function timeLeft(world: any): number {
  let ms = 0;
  for (; ms < 10_000 && heroOf(world).hasTag('Casting'); ms += 50) world.tick(50);
  return ms;
}

function twoDelays() {
  const shots: number[] = [];
  const cast = (shot: number, end: number) =>
    castOf({ after: { [shot]: { actions: () => shots.push(shot) }, [end]: 'done' } });
  return { shots, cast };
}

test('two changed delays of one state each keep their own progress', () => {
  const { shots, cast } = twoDelays();
  expect(timeLeft(refreshed(casting(cast(100, 1000)), [cast(200, 2000)]))).toBe(600);
  expect(shots).toEqual([100]);
});

describe.each(restoring)('$name', ({ patch }) => {
  test('does not fire again an `after` that has fired and whose delay has changed', () => {
    const { shots, cast } = twoDelays();
    expect(timeLeft(patch(casting(cast(100, 1000)), [cast(200, 1000)]))).toBe(600);
    expect(shots).toEqual([100]);
  });

  test('takes another actor in the place of a running one for a misfit', () => {
    const delay = { src: 'waitDelay', input: { ms: 1000 }, onDone: 'done' };
    const hit = { src: 'waitGameplayEvent', input: { tag: 'Hit' } };
    for (const invoke of [[hit], [hit, delay]])
      expect(() => patch(casting(castOf({ invoke: delay })), [castOf({ invoke })])).toThrow(
        'now invokes "waitGameplayEvent" in the place of "waitDelay"',
      );
  });
});

test.each(everyWay)('$name leaves no cast waiting for an effect that it has dropped', ({ patch }) => {
  const stage = scene();
  const { handle } = stage.hero.applyEffect(defineEffect({ id: 'mark', duration: 5000 }));
  const cast = castOf({ invoke: { src: 'waitEffectRemoved', input: { handle }, onDone: 'done' } });
  expect(timeLeft(patch(casting(cast, stage), [cast, defineEffect({ id: 'mark' })], { drop: () => true }))).toBe(0);
});
