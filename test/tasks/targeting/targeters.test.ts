import { describe, expect, test } from 'vitest';
import { actorPlacement, cone, defineTargeter, groundTrace, lineTrace, radius, waitTargetData } from 'xstate-abilities';
import type { TargetFilter } from 'xstate-abilities';
import { actors, aim, at, location, runTask, serverTakes, wall } from './arena.js';

const aiming = (x: number, y = 0) => at(0, 0, { aim: { x, y } });

describe('radius', () => {
  const bodies = { c: at(5), b: at(0, 2), a: at(-1), out: at(6) };

  test('finds the others in reach, nearest first, and previews them', () => {
    expect(aim(radius({ radius: 5 }), { bodies })).toEqual({
      data: [actors('a', 'b', 'c')],
      preview: { place: { x: 0, y: 0 }, targets: ['a', 'b', 'c'], valid: true },
    });
  });

  test('keeps the nearest when there are too many', () => {
    expect(aim(radius({ radius: 5, maxTargets: 2 }), { bodies }).data).toEqual([actors('a', 'b')]);
  });

  test('gives valid data when nobody is near', () => {
    expect(aim(radius({ radius: 5 })).data).toEqual([actors()]);
  });
});

test.each<[TargetFilter, string[]]>([
  [{}, ['foe', 'ghost', 'friend']],
  [{ self: 'any' }, ['me', 'foe', 'ghost', 'friend']],
  [{ self: 'onlySelf' }, ['me']],
  [{ require: ['Team.Red'] }, ['foe', 'ghost']],
  [{ require: ['Team'], ignore: ['Dead'] }, ['foe']],
  [{ query: { any: ['Team'], exact: true } }, []],
  [{ require: ['Team.Red'], invert: true }, ['me', 'friend']],
])('the filter %j finds %j', (filter, ids) => {
  const { world, me, heard } = runTask(
    waitTargetData,
    { targeter: radius({ radius: 5, filter }), confirmation: 'userConfirmed' },
    { bodies: { foe: at(1), ghost: at(2), friend: at(3) } },
  );
  for (const id of ['foe', 'ghost']) world.getAsc(id)!.addTag('Team.Red');
  world.getAsc('ghost')!.addTag('Dead');
  me.confirmInput();
  expect(heard[0]!['data']).toEqual([actors(...ids)]);
});

describe('cone', () => {
  const bodies = { me: aiming(0, 1), apex: at(0), ahead: at(0, 4), edge: at(2, 2), wide: at(2, 1.9), back: at(0, -1) };

  test('includes its apex and its edges, and previews its tip', () => {
    expect(aim(cone({ range: 5, angle: 90 }), { bodies })).toEqual({
      data: [actors('apex', 'edge', 'ahead')],
      preview: { place: { x: 0, y: 5 }, targets: ['apex', 'edge', 'ahead'], valid: true },
    });
  });

  test('counts towards its maximum only those inside it', () => {
    expect(aim(cone({ range: 5, angle: 90, maxTargets: 2 }), { bodies }).data).toEqual([actors('apex', 'edge')]);
  });

  test('of 360 degrees reaches behind, and of 90 does not reach straight up', () => {
    const around = { back: at(-1), above: { position: { x: 0, y: 0, z: 2 } } };
    expect(aim(cone({ range: 5, angle: 360 }), { bodies: around }).data).toEqual([actors('back', 'above')]);
    expect(aim(cone({ range: 5, angle: 90 }), { bodies: around }).data).toEqual([actors()]);
  });
});

describe('lineTrace', () => {
  test('hits the first body past the caster, even beyond the point aimed at', () => {
    const bodies = { me: { ...aiming(1), radius: 1 }, b: at(8, 0, { radius: 1 }), a: at(5, 0, { radius: 1 }) };
    expect(aim(lineTrace({ range: 10 }), { bodies })).toEqual({
      data: [{ kind: 'hit', id: 'a', point: { x: 4, y: 0 }, normal: { x: -1, y: 0 } }],
      preview: { place: { x: 4, y: 0 }, targets: ['a'], valid: true },
    });
  });

  test('passes through what the filter leaves out, and gives the end point of a miss', () => {
    const targeter = lineTrace({ range: 10, filter: { require: ['Foe'] } });
    expect(aim(targeter, { bodies: { a: at(5, 0, { radius: 1 }) } }).data).toEqual([location(10)]);
  });

  test('stops at scenery, which has no id', () => {
    expect(aim(lineTrace({ range: 10 }), { spatial: wall }).data).toStrictEqual([
      { kind: 'hit', point: { x: 3, y: 0 }, normal: { x: -1, y: 0 } },
    ]);
  });

  test("turns an engine's vectors into JSON, and survives an aim at the caster's own feet", () => {
    const position = new (class {
      x = 0;
      y = 0;
    })();
    expect(aim(lineTrace({ range: 2 }), { bodies: { me: { position, aim: position } } }).data).toStrictEqual([
      location(2),
    ]);
  });
});

describe('groundTrace', () => {
  test('lands on the aim, pulled in by the range or by scenery', () => {
    const targeter = groundTrace({ range: 8 });
    expect(aim(targeter, { bodies: { me: aiming(3, 4) } }).data).toEqual([location(3, 4)]);
    expect(aim(targeter, { bodies: { me: aiming(16) } }).data).toEqual([location(8)]);
    expect(aim(targeter, { bodies: { me: aiming(16) }, spatial: wall }).data).toEqual([location(3)]);
  });

  test('drops to the ground at full range from a height', () => {
    const me = { position: { x: 0, y: 0, z: 2 }, aim: { x: 16, y: 0, z: 2 } };
    expect(aim(groundTrace({ range: 8 }), { bodies: { me } }).preview).toEqual({
      place: { x: 8, y: 0, z: 0 },
      targets: [],
      valid: true,
    });
  });

  test('with a radius finds the targets around the place', () => {
    const bodies = { me: aiming(6), a: at(7), b: at(6), c: at(1) };
    expect(aim(groundTrace({ range: 8, radius: 2 }), { bodies })).toEqual({
      data: [location(6), actors('b', 'a')],
      preview: { place: { x: 6, y: 0 }, targets: ['b', 'a'], valid: true },
    });
  });

  test('has no valid target over a pit', () => {
    expect(aim(groundTrace({ range: 8 }), { bodies: { me: aiming(6) }, spatial: { ground: () => undefined } })).toEqual(
      {
        data: undefined,
        preview: { place: { x: 6, y: 0 }, targets: [], valid: false },
      },
    );
  });
});

test('actorPlacement has a valid target only where the clearance is free', () => {
  const targeter = actorPlacement({ range: 8, clearance: 1, actor: 'turret' });
  expect(aim(targeter, { bodies: { me: aiming(4), a: at(5.5) } }).data).toEqual([location(4)]);
  expect(aim(targeter, { bodies: { me: aiming(4), a: at(5) } })).toEqual({
    data: undefined,
    preview: { place: { x: 4, y: 0 }, targets: [], valid: false },
  });
});

describe('a variant of a targeter', () => {
  const noA = defineTargeter({ id: 'noA', extends: radius, accepts: ({ id }) => id !== 'a' });
  const bodies = { a: at(1), b: at(2), c: at(3) };

  test('applies its predicate before the maximum, and on the server too', () => {
    const targeter = noA({ radius: 5, maxTargets: 1 });
    expect(aim(targeter, { bodies }).data).toEqual([actors('b')]);
    expect(['a', 'b'].map((id) => serverTakes(targeter, [actors(id)], { bodies }))).toEqual([false, true]);
  });

  test('keeps the predicate and the parameter checks of what it extends, and is JSON under its own id', () => {
    const onlyC = defineTargeter({ id: 'onlyC', extends: noA, accepts: ({ id }) => id !== 'b' });
    expect(aim(onlyC({ radius: 5 }), { bodies }).data).toEqual([actors('c')]);
    expect(JSON.stringify(onlyC({ radius: 5 }))).toBe('{"targeter":"onlyC","params":{"radius":5}}');
    expect(() => onlyC({ radius: -1 })).toThrow('Targeter "onlyC": params.radius must be');
  });
});

test.each<[() => unknown, string]>([
  [() => radius({ radius: NaN }), 'Targeter "radius": params.radius must be a finite number, 0 or more, not NaN.'],
  [() => radius({ radius: 1, maxTargets: 0 }), 'params.maxTargets must be a whole number, 1 or more, not 0.'],
  [() => radius({ radius: 1, filter: { self: 'no' as never } }), 'params.filter.self must be one of'],
  [() => cone({ range: 1, angle: 361 }), 'params.angle must be from 0 to 360 degrees, not 361.'],
  [() => lineTrace({ rang: 1 } as never), 'unknown option "params.rang". Did you mean "range"?'],
  [() => groundTrace({} as never), 'params.range is required.'],
  [() => defineTargeter({ id: 'own' } as never), 'Targeter "own": produce is required.'],
  [() => defineTargeter({ id: 'own', extends: radius({ radius: 1 }) as never }), 'extends must be a targeter itself'],
  [() => defineTargeter({ id: 'own', produce: () => [] })({ pick: () => 1 }), 'params.pick is a function'],
])('a mistake is named: %$', (mistake, message) => {
  expect(mistake).toThrow(message);
});
