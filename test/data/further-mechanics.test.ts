import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createWorld, parseDefinitions, restoreWorld } from 'xstate-abilities';
import { explore } from 'xstate-abilities/testing';
import { parse } from 'yaml';

type Id = 'hero' | 'near' | 'other';

const read = (name: string) => parse(readFileSync(new URL(`further-mechanics/${name}.yaml`, import.meta.url), 'utf8'));

/** A hero with every ability of a file, and two bystanders. With `saving`, each tick is made by a restored world. */
function stage(file: object, saving = false, known = {}) {
  const { all, attributes, abilities, effects } = parseDefinitions([read('common'), file], known);
  const body = (x: number, y: number) => ({ position: { x, y }, radius: 0.5 });
  const avatars = { hero: body(0, 0), near: body(8, 0), other: body(0, 5) };
  const errors: string[] = [];
  const options = { definitions: all, onError: (error: unknown) => void errors.push((error as Error).message) };
  let world = createWorld(options);
  const asc = (id: Id) => world.getAsc(id)!;
  for (const [id, avatar] of Object.entries(avatars)) world.createAsc({ id, avatar, attributes: [attributes.stats!] });
  for (const ability of Object.values(abilities)) asc('hero').giveAbility(ability);
  return {
    asc,
    avatars,
    errors,
    health: (id: Id) => asc(id).getAttribute('health'),
    cast: (tag: string) => asc('hero').sendGameplayEvent(tag, { target: asc('near') }),
    use: (id: string) => asc('hero').tryActivateAbility(abilities[id]!),
    hit: (target: Id, source: Id, amount: number) =>
      asc(target).applyEffect(effects.damage!, { source: asc(source), setByCaller: { amount } }),
    tick(ms: number) {
      if (saving) world = restoreWorld(JSON.parse(JSON.stringify(world.save())), { ...options, avatars });
      world.tick(ms);
      expect(errors).toEqual([]);
    },
  };
}

describe.each([
  ['alone', false],
  ['through saves', true],
])('%s', (_, saving) => {
  test("a mark repeats a quarter of its caster's damage, and of nobody else's", () => {
    const { cast, hit, tick, health } = stage(read('echo-mark'), saving);
    cast('Cast.Mark');
    hit('near', 'hero', 200);
    hit('near', 'other', 100);
    tick(2000);
    hit('near', 'hero', 100);
    tick(999);
    expect(health('near')).toBe(600);
    tick(1);
    expect(health('near')).toBe(600 - 300 / 4);
  });

  test('a rewind brings back the health and the place of three seconds ago, at once', () => {
    const { cast, hit, tick, health, avatars } = stage(read('rewind'), saving);
    tick(500);
    hit('hero', 'near', 100);
    avatars.hero.position = { x: 3, y: 0 };
    tick(2000);
    hit('hero', 'near', 300);
    avatars.hero.position = { x: 7, y: 0 };
    tick(2000);
    cast('Cast.Rewind');
    expect([health('hero'), avatars.hero.position]).toEqual([900, { x: 3, y: 0 }]);
  });

  test('a grapple drags its victim, stunned, to one unit from the caster', () => {
    const { cast, tick, health, avatars, asc } = stage(read('grapple'), saving);
    cast('Cast.Grapple');
    const seen = [375, 175, 175].map((ms) => {
      tick(ms);
      return [health('near'), avatars.near.position.x, asc('near').hasTag('State.Stunned')];
    });
    expect(seen).toEqual([
      [900, 8, true],
      [900, 4.5, true],
      [900, 1, false],
    ]);
    expect(avatars.hero.position).toEqual({ x: 0, y: 0 });
  });

  test('a grapple whose victim is destroyed on the way ends, and can be cast again', () => {
    const { cast, tick, asc, use, avatars } = stage(read('grapple'), saving);
    cast('Cast.Grapple');
    tick(550);
    expect(use('grapple').ok).toBe(false);
    asc('near').destroy();
    tick(1);
    expect([use('grapple').ok, avatars.near.position.x]).toEqual([true, 4.5]);
  });

  test('delayed damage is spread over ten seconds from the last hit, and a purge halves what is left', () => {
    const { hit, tick, health, use } = stage(read('roll-with-it'), saving);
    hit('hero', 'near', 500);
    expect(health('hero')).toBe(700);
    tick(5000);
    expect(health('hero')).toBe(600);
    use('purge');
    // The pool is 50, and this adds 100.
    hit('hero', 'near', 250);
    tick(1000);
    expect(health('hero')).toBe(450 - 15);
    tick(20_000);
    expect(health('hero')).toBe(300);
  });

  test('a bond shares a fifth of each hit until the ally is too far', () => {
    const { cast, hit, tick, health, avatars } = stage(read('bond'), saving);
    cast('Cast.Bond');
    tick(100);
    hit('hero', 'other', 100);
    expect([health('hero'), health('near')]).toEqual([920, 980]);
    avatars.near.position = { x: 11, y: 0 };
    tick(100);
    hit('hero', 'other', 100);
    expect([health('hero'), health('near')]).toEqual([820, 980]);
  });

  test('a bond breaks when the ally is destroyed', () => {
    const { cast, hit, tick, health, asc } = stage(read('bond'), saving);
    cast('Cast.Bond');
    asc('near').destroy();
    tick(100);
    hit('hero', 'other', 100);
    expect(health('hero')).toBe(900);
  });
});

test('explore does not send a chart, bare, an event that it raises for itself much later', () => {
  const { failure } = explore({ create: () => stage(read('rewind')).asc('hero').world, maxStates: 40 });
  expect(failure?.message).toBeUndefined();
});

describe('setPosition', () => {
  const shove = (position: string) => ({
    abilities: [{ id: 'shove', activate: { type: 'setPosition', params: { to: 'near', position } } }],
  });

  test.each([
    ["=towards('near', source, -2)", { x: 10, y: 0 }],
    ["=towards(source, 'other', 7)", { x: 0, y: 7 }],
    ['=towards(source, source, 2)', { x: 2, y: 0 }],
  ])('puts another body at %s', (position, expected) => {
    const { use, avatars } = stage(shove(position));
    use('shove');
    expect(avatars.near.position).toEqual(expected);
  });

  test.each([
    ["=towards(source, 'nobody', 2)", 'position'],
    ["=towards(source, 'other', 'far')", 'the length of towards must be a finite number, not "far".'],
  ])('refuses %s, and moves nobody', (position, problem) => {
    const { use, avatars, errors } = stage(shove(position));
    use('shove');
    expect([errors, avatars.near.position]).toEqual([[expect.stringContaining(problem)], { x: 8, y: 0 }]);
  });

  test("calls the game's function rather than the library's of the same name", () => {
    const { use, avatars } = stage(shove('=towards(4)'), false, {
      functions: { towards: (y: number) => ({ x: 0, y }) },
    });
    use('shove');
    expect(avatars.near.position).toEqual({ x: 0, y: 4 });
  });
});
