import { describe, expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineEffect,
  getProjectiles,
  launchProjectile,
  record,
  redefine,
  redirectProjectile,
  removeProjectile,
  replay,
  restoreWorld,
  type World,
} from 'xstate-abilities';
import { explore } from 'xstate-abilities/testing';
import {
  body,
  boltWith,
  createRange,
  deflect,
  deflecting,
  definitionsFor,
  east,
  stance,
  vitals,
  wallAt,
  watch,
} from './range.js';

const viaJson = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;
const healths = (world: World) => world.getAscs().map((asc) => asc.getAttribute('health'));

const scenes = {
  'a piercing bolt': { maxHits: 3 },
  'a bouncing bolt': { maxHits: 4, bounce: { range: 6 } },
  'a homing chain': { homing: true, maxHits: 4, bounce: { range: 6 } },
};

function createScene(config: object, options = {}) {
  const range = createRange(config, { a: body(4), friend: body(2), b: body(7, 0.3), monk: body(11, -0.2) }, options);
  range.asc('friend').setTeam('blue');
  range.asc('monk').giveAbility(deflect);
  range.asc('monk').applyEffect(deflecting);
  return range;
}

describe.each(Object.entries(scenes))('%s', (_name, config) => {
  test.each([false, true])('goes the same through a save at every step (its caster destroyed: %s)', (destroyed) => {
    const { world, launch, asc, log, definitions, avatars, mage } = createScene(config);
    launch(asc('a'));
    if (destroyed) mage.destroy();
    const heard: string[] = [];
    let twin = world;
    for (let time = 0; time < 1500; time += 30) {
      twin = restoreWorld(viaJson(twin.save()), { definitions, avatars });
      watch(twin, heard);
      for (const each of [world, twin]) each.tick(30);
      expect(twin.save()).toEqual(world.save());
    }
    expect(heard).toEqual(log);
    expect(log.length).toBeGreaterThan(2);
  });

  test('replays without the game’s avatars or geometry', () => {
    const { world, launch, asc, run, log, definitions } = createScene(config, { spatial: wallAt(-3) });
    launch(asc('b'));
    const recorder = record(world);
    const ids = Array.from({ length: 9 }, () => launch(asc('a')));
    run(100, 16);
    Object.assign(asc('a').avatar as object, body(5, 0.5, 0.8));
    removeProjectile(world, ids[0]!);
    redirectProjectile(world, ids[1]!, { to: asc('mage'), source: asc('b') });
    run(1500, 100);
    const heard: string[] = [];
    const played = replay(viaJson(recorder.stop()), { definitions, onWorld: (each) => void watch(each, heard) });
    played.seek(333);
    played.seek(played.endsAt);
    expect([played.divergence, heard]).toEqual([undefined, log]);
  });
});

test('a replay notices a projectile that differs, before it has hit anything', () => {
  const { world, launch, run } = createRange({}, {});
  const recorder = record(world);
  launch();
  run(100);
  const played = replay(recorder.stop(), { definitions: definitionsFor(boltWith({ speed: 21 })) });
  played.seek(100);
  expect(played.divergence).toMatchObject({ index: 0, call: 'launchProjectile' });
});

test('a save has no trace of projectiles that have ended', () => {
  const { world, launch, run } = createRange({}, {});
  launch();
  run(1000);
  expect(world.save()).not.toHaveProperty('features');
});

describe('a save with a projectile in flight', () => {
  function saved() {
    const { world, launch, definitions, avatars } = createRange({}, { orc: body(10) });
    launch();
    world.tick(100);
    return { save: viaJson(world.save()) as unknown as { features: { projectiles: object[] } }, definitions, avatars };
  }

  test('needs its definition, unless the game drops it', () => {
    const { save, avatars } = saved();
    expect(() => restoreWorld(save, { definitions: [vitals, stance], avatars })).toThrow(
      'the save holds projectiles, and "definitions" has none',
    );
    const definitions = definitionsFor(boltWith({ id: 'arrow' }));
    expect(() => restoreWorld(save, { definitions, avatars })).toThrow('projectile "bolt"');
    expect(
      getProjectiles(restoreWorld(save, { definitions, avatars, drop: ({ kind }) => kind === 'projectile' })),
    ).toEqual([]);
  });

  test.each([
    [{ id: 999 }, 'features.projectiles[0].id must be'],
    [
      { leg: { origin: east, direction: east, startedAt: 0, speed: 1, length: 1 } },
      'direction must have a length of 1',
    ],
    [{ leg: { origin: east, direction: { x: 1, y: 0 }, startedAt: 0, speed: 0, length: 1 } }, 'leg.speed must be'],
    [{ specs: [{}] }, 'specs[0].effect is required'],
    [{ source: { $: 'asc', id: 'nobody' } }, 'there is no ASC "nobody"'],
  ])('is refused when damaged: %j', (damage, message) => {
    const { save, ...options } = saved();
    Object.assign(save.features.projectiles[0]!, damage);
    expect(() => restoreWorld(save, options)).toThrow(message);
  });
});

describe.each(['redefine', 'restoreWorld'])('a patch through %s', (door) => {
  function patched(bolt: ReturnType<typeof boltWith>, options = {}) {
    const { world, launch, avatars, mage } = createRange({}, { orc: body(10) });
    launch();
    mage.setBaseAttribute('power', 50);
    world.tick(250);
    if (door === 'redefine') redefine(world, [bolt], options);
    const next =
      door === 'redefine'
        ? world
        : restoreWorld(world.save(), { definitions: definitionsFor(bolt), avatars, refresh: true, ...options });
    const log = watch(next);
    next.tick(1000);
    return log;
  }
  const wound = (id: string, magnitude: object) =>
    defineEffect({ id, modifiers: [{ attribute: 'health', op: 'add', magnitude: magnitude as never }] });

  test('changes the speed and the radius of one in flight, from where it is', () => {
    expect(patched(boltWith({ speed: 10, radius: 1.5 }))).toEqual(['orc -100 @550', 'spent @550']);
  });

  test('gives a renamed effect’s new numbers the snapshots of the launch', () => {
    const effects = [wound('burn', { attribute: 'power', snapshot: true, coefficient: -2 })];
    expect(patched(boltWith({ effects }), { renames: { effects: { scorch: 'burn' } } })[0]).toBe('orc -200 @450');
  });

  test('takes the snapshots that an effect has gained', () => {
    expect(
      patched(boltWith({ effects: [wound('scorch', { attribute: 'health', snapshot: true, coefficient: -0.3 })] }))[0],
    ).toBe('orc -300 @450');
  });

  test('leaves it to `drop` when an effect needs what the launch did not give', () => {
    const bolt = boltWith({ effects: [wound('scorch', { setByCaller: 'amount' })] });
    expect(() => patched(bolt)).toThrow(
      'projectile "bolt": Effect "scorch": it needs the set-by-caller value "amount"',
    );
    expect(patched(bolt, { drop: () => true })).toEqual([]);
  });
});

test('after redefine, the old definition launches the new one', () => {
  const { world, launch } = createRange({}, {});
  const faster = boltWith({ speed: 40 });
  expect([redefine(world, [boltWith()]).changed, redefine(world, [faster]).changed]).toEqual([[], ['bolt']]);
  launch();
  world.tick(100);
  expect(getProjectiles(world)).toMatchObject([{ projectile: faster, position: { x: 4, y: 0 } }]);
});

describe('explore', () => {
  const bolt = boltWith({ speed: 1 });
  const shoot = defineAbility({
    id: 'shoot',
    cooldown: 60_000,
    activate: (ability) => void (ability.commit() && launchProjectile(ability, bolt, { to: east })),
  });
  function create() {
    const world = createWorld({ definitions: definitionsFor(bolt) });
    world.createAsc({ id: 'mage', attributes: [vitals], avatar: body(0) }).giveAbility(shoot);
    world.createAsc({ id: 'monk', attributes: [vitals], avatar: body(10) }).giveAbility(deflect);
    return world;
  }

  test('moves time to a hit in one step', () => {
    const { failure } = explore({ create, invariant: (world) => healths(world)[1] === 1000 });
    expect(failure?.steps.slice(1)).toEqual(['world.tick(9000);']);
  });

  test('tells states apart by what is in flight, and finds no leak in a deflect', () => {
    const moves = {
      guard: (world: World) =>
        world.getAsc('monk')!.hasTag('State.Deflecting') || world.getAsc('monk')!.addTag('State.Deflecting'),
    };
    expect(explore({ create, moves, maxStates: 60 }).failure).toBeUndefined();
    const { failure } = explore({ create, moves, invariant: (world) => healths(world)[0] === 1000 });
    expect(failure?.steps.slice(2)).toEqual(['world.tick(9000);', 'world.tick(8000);']);
  });
});
