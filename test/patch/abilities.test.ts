import { describe, expect, test } from 'vitest';
import { assign } from 'xstate';
import { defineAbility, restoreWorld, setupAbility, waitDelay } from 'xstate-abilities';
import { everyWay, heroOf, kept, live, refreshed, restoring, scene, stats } from './ways.js';

const chart = (states: object, more: object = {}) =>
  defineAbility({
    id: 'cast',
    activationOwnedTags: ['Casting'],
    machine: setupAbility({ actors: { waitDelay } }).createMachine({
      initial: Object.keys(states)[0],
      states: { ...states, done: { type: 'final' } },
    } as any),
    ...more,
  });
const timed = (ms: number | string, more?: object) => chart({ windUp: { after: { [ms]: 'done' } } }, more);
const invoking = (ms: number) => chart({ windUp: { invoke: { src: 'waitDelay', input: { ms }, onDone: 'done' } } });
const waiting = chart({ windUp: { on: { GO: 'done' } } });

/** The cast is 400 ms old. */
function casting(ability: any) {
  const { world, hero } = scene();
  const handle = hero.giveAbility(ability);
  hero.tryActivateAbility(handle);
  world.tick(400);
  return { world, hero, handle };
}

function timeLeft(world: any): number {
  let ms = 0;
  for (; ms < 10_000 && heroOf(world).hasTag('Casting'); ms += 50) world.tick(50);
  return ms;
}

describe.each(everyWay)('$name', ({ patch }) => {
  test('leaves no charge when 3 were spent and the maximum is now 2, and gives one back after one recharge', () => {
    const dash = (max: number) =>
      defineAbility({ id: 'dash', charges: { max, recharge: 1000 }, activate: (ability) => void ability.commit() });
    const { world, hero } = scene();
    const handle = hero.giveAbility(dash(3));
    for (let i = 0; i < 3; i++) hero.tryActivateAbility(handle);
    const after = patch(world, [dash(2)]);
    expect(heroOf(after).getCharges(handle)).toMatchObject({ count: 0, max: 2, remaining: 1000 });
    expect(heroOf(after).tryActivateAbility(handle)).toMatchObject({ ok: false, reason: 'cost' });
    after.tick(1000);
    expect(heroOf(after).getCharges(handle).count).toBe(1);
  });

  test('gives a kept context a new field at its default', () => {
    const combo = (context: any) =>
      defineAbility({
        id: 'combo',
        keepContext: true,
        machine: setupAbility({ context }).createMachine({
          entry: assign({ swings: ({ context }: any) => context.swings + 1 }),
        } as any),
      });
    const { world, hero, handle } = casting(combo({ swings: 0 }));
    hero.endAbility(handle);
    const after = heroOf(patch(world, [combo({ swings: 0, bonus: 2 })]));
    after.tryActivateAbility(handle);
    expect(after.getAbilityInstances()[0].actor.getSnapshot().context).toMatchObject({ swings: 2, bonus: 2 });
  });

  test.each([
    ['gains keepContext', false, true, 1],
    ['loses keepContext', true, false, 1],
    ['keeps its context but has never run', true, true, 0],
  ])('starts from the new context when an ability %s', (_, before, now, casts) => {
    const combo = (keepContext: boolean, swings: number) =>
      defineAbility({
        id: 'combo',
        keepContext,
        machine: setupAbility({ context: { swings } }).createMachine({
          entry: assign({ swings: ({ context }: any) => context.swings + 1 }),
        } as any),
      });
    const { world, hero } = scene();
    const handle = hero.giveAbility(combo(before, 0));
    if (casts > 0) hero.tryActivateAbility(handle);
    hero.endAbility(handle);
    const after = heroOf(patch(world, [combo(now, 10)]));
    after.tryActivateAbility(handle);
    expect(after.getAbilityInstances()[0].actor.getSnapshot().context.swings).toBe(11);
  });

  test('carries a grant and its cooldown over to a new id', () => {
    const bolt = (id: string) => defineAbility({ id, cooldown: 1000, activate: (ability) => void ability.commit() });
    const { world, handle } = casting(bolt('bolt'));
    const after = patch(world, [bolt('spark')], { renames: { abilities: { bolt: 'spark' } } });
    expect(heroOf(after).getAbilities()).toMatchObject([{ handle, ability: { id: 'spark' } }]);
    expect(heroOf(after).tryActivateAbility(handle).reason).toBe('cooldown');
    after.tick(600);
    expect(heroOf(after).tryActivateAbility(handle).ok).toBe(true);
  });
});

describe.each(restoring)('a cast under $name', ({ patch }) => {
  test.each([
    ['after', timed(500)],
    ['invoke', invoking(500)],
  ])('starts an `%s` that its state has gained', (_, next) => {
    expect(timeLeft(patch(casting(waiting).world, [next]))).toBe(500);
  });

  test('does not start again a wait that has finished', () => {
    let fired = 0;
    const once = () => chart({ windUp: { after: { 100: { actions: () => void fired++ } } } });
    patch(casting(once()).world, [once()]).tick(1000);
    expect(fired).toBe(1);
  });

  test('carries on in a renamed state, with its time left', () => {
    const next = chart({ charging: { after: { 1000: 'done' } } });
    const { world } = casting(timed(1000));
    expect(() => patch(world, [next])).toThrow(/"cast".*windUp/);
    expect(timeLeft(patch(world, [next], { renames: { states: { cast: { windUp: 'charging' } } } }))).toBe(600);
  });

  test('is a misfit if its chart no longer has its timer', () => {
    const { world } = casting(timed(1000));
    expect(() => patch(world, [waiting])).toThrow(/"cast".*no longer waits/);
    expect(timeLeft(patch(world, [waiting], { drop: () => true }))).toBe(0);
  });
});

describe('a changed delay', () => {
  const named = (windUp: number) => timed('windUp', { values: { windUp } });
  test.each([
    ['after', timed],
    ['invoke', invoking],
    ['value', named],
  ])('in an `%s` keeps the time left, capped at the new delay, with refresh', (_, make) => {
    expect(timeLeft(refreshed(casting(make(1000)).world, [make(200)]))).toBe(200);
    expect(timeLeft(refreshed(casting(make(1000)).world, [make(5000)]))).toBe(600);
  });

  test('in an `after` is refused without refresh', () => {
    expect(() => kept(casting(timed(1000)).world, [timed(200)])).toThrow(/"cast".*no longer waits/);
  });
});

describe('a cast under redefine', () => {
  test('finishes on its old chart, and the next uses the new one', () => {
    const { world, hero, handle } = casting(timed(1000));
    live(world, [chart({ charging: { after: { 200: 'done' } } })]);
    expect(timeLeft(world)).toBe(600);
    hero.tryActivateAbility(handle);
    expect(timeLeft(world)).toBe(200);
  });

  test('is cancelled in a save that is made before it ends', () => {
    const { world, handle } = casting(timed(1000));
    const next = chart({ charging: { after: { 200: 'done' } } });
    const loaded = restoreWorld(live(world, [next]).save(), { definitions: [stats, next] });
    expect(timeLeft(loaded)).toBe(0);
    heroOf(loaded).tryActivateAbility(handle);
    expect(timeLeft(loaded)).toBe(200);
  });

  test('is restarted if it is a passive', () => {
    const log: string[] = [];
    const passive = (name: string) =>
      chart(
        { on: { entry: () => log.push(`start ${name}`), exit: () => log.push(`stop ${name}`) } },
        { activationPolicy: 'onSpawn' },
      );
    const { world, hero } = scene();
    hero.giveAbility(passive('old'));
    live(world, [passive('new')]);
    expect(log).toEqual(['start old', 'stop old', 'start new']);
    expect(hero.getTagCount('Casting')).toBe(1);
  });
});
