import { expect, test } from 'vitest';
import { defineAbility, defineEffect, record, redefine, replay, restoreWorld, setupAbility } from 'xstate-abilities';
import { heroOf, scene, stats } from './ways.js';

const slow = (magnitude: number, id = 'slow') =>
  defineEffect({
    id,
    duration: 1000,
    stacking: { by: 'target' },
    modifiers: [{ attribute: 'speed', op: 'add', magnitude }],
  });

test('an older definition stands for the newest of its id, where it is passed and where it was captured', () => {
  const { world, hero } = scene();
  const [old, next] = [slow(-10), slow(-20)];
  const handle = hero.giveAbility(defineAbility({ id: 'chill', activate: ({ asc }) => void asc.applyEffect(old) }));
  hero.applyEffect(old);
  redefine(world, [next]);
  hero.applyEffect(old);
  hero.applyEffect(next);
  hero.tryActivateAbility(handle);
  expect(hero.getEffects({ effect: old })).toMatchObject([{ stacks: 4 }]);
  expect(hero.getAttribute('speed')).toBe(220);
  redefine(world, [slow(-1)]);
  expect(hero.getAttribute('speed')).toBe(296);
  redefine(world, [old]);
  expect(hero.getAttribute('speed')).toBe(260);
});

test('it returns the ids that changed, and leaves alone what was not passed', () => {
  const { world, hero } = scene();
  for (const id of ['a', 'b', 'c']) hero.applyEffect(slow(-1, id));
  expect(redefine(world, [stats, slow(-1, 'a'), slow(-5, 'b')])).toEqual({ changed: ['b'] });
  expect(hero.getAttribute('speed')).toBe(293);
});

test('listeners and subscribers stay, and hear a change once', () => {
  const { world, hero } = scene();
  for (const id of ['a', 'b']) hero.applyEffect(slow(-10, id));
  const heard: unknown[] = [];
  let snapshots = 0;
  for (const type of ['attribute.changed', 'effect.applied', 'effect.removed', 'tag.changed'] as const)
    hero.on(type, (event: any) => heard.push(event));
  hero.actor.subscribe(() => snapshots++);
  redefine(world, [slow(-20, 'a'), slow(-30, 'b')]);
  expect(heard).toMatchObject([{ type: 'attribute.changed', attribute: 'speed', from: 280, to: 250 }]);
  expect(snapshots).toBe(1);
  expect(heroOf(world)).toBe(hero);
});

test("an ability's actor and its subscribers stay", () => {
  const cast = (state: string) =>
    defineAbility({ id: 'cast', machine: setupAbility().createMachine({ initial: state, states: { [state]: {} } }) });
  const { world, hero } = scene();
  const handle = hero.giveAbility(cast('old'));
  hero.tryActivateAbility(handle);
  const { actor } = hero.getAbilityInstances()[0]!;
  const seen: string[] = [];
  actor!.subscribe(({ value }: any) => seen.push(JSON.stringify(value)));
  hero.endAbility(handle);
  redefine(world, [cast('new')]);
  hero.tryActivateAbility(handle);
  expect(seen.at(-1)).toContain('new');
});

test('another world that shares the old definitions is untouched', () => {
  const old = slow(-10);
  const [first, second] = [scene(), scene()];
  for (const { hero } of [first, second]) hero.applyEffect(old);
  redefine(first.world, [slow(-20)]);
  second.hero.applyEffect(old);
  expect(second.hero.getAttribute('speed')).toBe(280);
});

test('it throws inside a callback, and for bad input, with nothing changed', () => {
  const errors: unknown[] = [];
  const { world, hero } = scene({ onError: (error) => errors.push(error) });
  hero.on('attribute.changed', () => redefine(world, [slow(-20)]));
  hero.applyEffect(slow(-10));
  expect(String(errors)).toMatch(/redefine: it cannot be called from inside/);
  expect(() => redefine(world, [slow(-1), slow(-2)])).toThrow(/two different definitions have the id "slow"/);
  expect(() => redefine(world, [{} as never])).toThrow(/redefine: .*definitions\[0\]/);
  expect(() => redefine(world, [], { rename: {} } as never)).toThrow(/"rename".*"renames"/);
  expect(() => redefine(world, [], { renames: { effects: { slow: 'nowhere' } } })).toThrow(/"nowhere"/);
  expect(hero.getAttribute('speed')).toBe(290);
});

test('it mends a world that cannot be saved because an id was defined twice', () => {
  const { world, hero } = scene({ onWarning() {} });
  const next = slow(-20);
  hero.applyEffect(slow(-10));
  hero.applyEffect(next);
  expect(() => world.save()).toThrow(/"slow"/);
  redefine(world, [next]);
  const loaded = restoreWorld(world.save(), { definitions: [stats, next] });
  expect(heroOf(loaded).getEffects()).toMatchObject([{ stacks: 2 }]);
  expect(heroOf(loaded).getAttribute('speed')).toBe(260);
});

test('a recording ends at a redefine, and keeps what came before', () => {
  const { world, hero } = scene();
  const old = slow(-10);
  const recorder = record(world);
  hero.applyEffect(old);
  world.tick(300);
  redefine(world, [slow(-20)]);
  world.tick(300);
  const played = replay(recorder.stop(), { definitions: [stats, old] });
  played.seek(played.endsAt);
  expect([played.endsAt, played.divergence, heroOf(played.world).getAttribute('speed')]).toEqual([300, undefined, 290]);
});

test('an inspector stays, and sees the next cast on the new chart', () => {
  const cast = (state: string) =>
    defineAbility({ id: 'cast', machine: setupAbility().createMachine({ initial: state, states: { [state]: {} } }) });
  const seen: string[] = [];
  const { world, hero } = scene({
    inspect: (event: any) => event.type === '@xstate.snapshot' && seen.push(JSON.stringify(event.snapshot.value)),
  });
  const handle = hero.giveAbility(cast('before'));
  hero.tryActivateAbility(handle);
  hero.endAbility(handle);
  redefine(world, [cast('after')]);
  expect(seen.join()).not.toContain('after');
  hero.tryActivateAbility(handle);
  expect(seen.join()).toMatch(/before.*after/);
});
