import { describe, expect, test } from 'vitest';
import {
  defineAbility,
  defineEffect,
  getProjectiles,
  indexSpatial,
  launchProjectile,
  redirectProjectile,
  removeProjectile,
  waitDelay,
  setupAbility,
} from 'xstate-abilities';
import { body, boltWith, createRange, dataOf, deflect, deflecting, east, scorch, vitals, wallAt } from './range.js';

/** Does something at a moment, which may lie inside a tick. */
function at(range: ReturnType<typeof createRange>, ms: number, act: () => unknown) {
  const machine = setupAbility({ actors: { waitDelay } }).createMachine({
    invoke: { src: 'waitDelay', input: { ms }, onDone: { actions: [() => void act(), 'end'] } },
  });
  range.mage.giveAbilityAndActivateOnce(defineAbility({ id: `at${ms}`, machine }));
}

describe.each([1, 16, 100, 1000])('with ticks of %i ms', (step) => {
  test('a still body at distance 10 is hit at 450 ms', () => {
    const { launch, run, log, world } = createRange({}, { orc: body(10) });
    launch();
    run(1000, step);
    expect([log, getProjectiles(world), world.stats().timers]).toEqual([['orc -100 @450', 'spent @450'], [], 0]);
  });

  test('a graze hits, a near miss does not, and a miss flies its whole range past the point aimed at', () => {
    const { launch, run, log } = createRange(
      { maxHits: 9 },
      { graze: body(7.3, 1), miss: body(5, -1.001), far: body(13.01) },
    );
    launch({ x: 1, y: 0 });
    run(1000, step);
    expect(log).toEqual(['graze -100 @365', 'range @600']);
  });

  test('a skillshot that pierces one hits the two nearest, once each', () => {
    const { launch, run, log } = createRange({ maxHits: 2 }, { c: body(11), b: body(10), a: body(6) });
    launch();
    run(1000, step);
    expect(log).toEqual(['a -100 @250', 'b -100 @450', 'spent @450']);
  });

  test('with a maxHits of Infinity it pierces every body in its range', () => {
    const { launch, run, log } = createRange({ maxHits: Infinity }, { c: body(11), b: body(10), a: body(6) });
    launch();
    run(1000, step);
    expect(log).toEqual(['a -100 @250', 'b -100 @450', 'c -100 @500', 'range @600']);
  });

  test('it passes allies, and stops at scenery', () => {
    const { launch, run, log, asc } = createRange({}, { friend: body(3), behind: body(9) }, { spatial: wallAt(7) });
    asc('friend').setTeam('blue');
    launch();
    run(1000, step);
    expect(log).toEqual(['scenery @350']);
  });

  test('a chain loses a fifth at each of three bounces, on four different enemies', () => {
    const zap = defineEffect({
      id: 'zap',
      modifiers: [{ attribute: 'health', op: 'add', magnitude: ({ setByCaller }) => -100 * 0.8 ** setByCaller('hit') }],
    });
    const bodies = { a: body(5), b: body(8), c: body(11), d: body(14), e: body(17), apart: body(5, 9) };
    const { launch, run, log, asc } = createRange(
      { effects: [zap], homing: true, maxHits: 4, bounce: { range: 5 } },
      bodies,
    );
    launch(asc('a'));
    run(1000, step);
    expect(log).toEqual(['a -100 @200', 'b -80 @350', 'c -64 @500', 'd -51.2 @650', 'spent @650']);
  });

  test('a bounce that does not home flies straight, and ends when no body is left in range', () => {
    const { launch, run, log } = createRange(
      { maxHits: 5, bounce: { range: 5 } },
      { a: body(5), b: body(4, 4), far: body(11, 0) },
    );
    launch();
    run(1000, step);
    expect(log).toEqual(['a -100 @200', 'b -100 @350', 'spent @350']);
  });

  test('a deflected bolt flies back, and hurts its caster with the snapshot of the launch and the deflector as source', () => {
    const { launch, run, log, asc, mage } = createRange({}, { monk: body(10) });
    const sources: unknown[] = [];
    mage.on('effect.applied', ({ source, level }) => sources.push(source?.id, level));
    asc('monk').setBaseAttribute('power', 7);
    asc('monk').giveAbility(deflect);
    asc('monk').applyEffect(deflecting);
    launch(east, { level: 3 });
    run(2000, step);
    launch();
    run(1000, step);
    expect([log, sources]).toEqual([
      ['mage -100 @850', 'spent @850', 'monk -100 @2450', 'spent @2450'],
      ['monk', 3],
    ]);
  });

  test('a homing bolt hits nothing but its target', () => {
    const { launch, run, log, asc } = createRange(
      { homing: true },
      { between: body(5), orc: body(10) },
      { spatial: wallAt(7) },
    );
    launch(asc('orc'));
    run(1000, step);
    expect(log).toEqual(['orc -100 @450', 'spent @450']);
  });

  test.each(['untargetable for a moment', 'destroyed', 'on the same team', 'without an avatar'])(
    'a homing bolt is lost when its target is %s',
    (how) => {
      const range = createRange({ homing: true }, { orc: body(10) });
      const orc = range.asc('orc');
      const blink = defineEffect({ id: 'blink', duration: 1, grantedTags: ['State.Untargetable'] });
      at(range, 205, () =>
        how === 'destroyed'
          ? orc.destroy()
          : how === 'on the same team'
            ? orc.setTeam('blue')
            : how === 'without an avatar'
              ? orc.initAbilityActorInfo({ avatar: null })
              : orc.applyEffect(blink),
      );
      range.launch(orc);
      range.run(1000, step);
      expect(range.log).toEqual(['lost @205']);
    },
  );

  test('it meets a body that is moved into its way in mid-tick, and misses one that is moved out', () => {
    const range = createRange({}, { leaver: body(6), comer: body(9, 9) });
    at(range, 205, () => range.world.spatial.move(range.asc('leaver'), { x: 6, y: 9 }));
    at(range, 305, () => range.world.spatial.move(range.asc('comer'), east));
    range.launch();
    range.run(1000, step);
    expect(range.log).toEqual(['comer -100 @450', 'spent @450']);
  });

  test('the filter is asked at the moment of contact, after the other timers of that moment', () => {
    const range = createRange({}, { a: body(6), b: body(10) });
    at(range, 100, () => at(range, 150, () => range.asc('a').addTag('State.Untargetable')));
    at(range, 270, () => range.asc('a').removeTag('State.Untargetable'));
    range.launch();
    range.run(1000, step);
    expect(range.log).toEqual(['b -100 @450', 'spent @450']);
  });

  test('one that is launched in mid-tick flies from that moment', () => {
    const range = createRange({}, { orc: body(10) });
    at(range, 33, range.launch);
    range.run(1000, step);
    expect(range.log).toEqual(['orc -100 @483', 'spent @483']);
  });
});

test('a homing bolt follows a target that the game moves', () => {
  const { launch, world, log, asc } = createRange({ homing: true, range: 30 }, { orc: body(10) });
  launch(asc('orc'));
  world.tick(100);
  Object.assign(asc('orc').avatar as object, body(2, 9));
  world.tick(100);
  expect(getProjectiles(world)).toMatchObject([{ position: { x: 2, y: 2 }, direction: { x: 0, y: 1 } }]);
  world.tick(1000);
  expect(log).toEqual(['orc -100 @500', 'spent @500']);
});

test('it flies in 3D, and takes sizes from the game’s own geometry', () => {
  const spatial = { radiusOf: ({ id }: { id: string }) => (id === 'bat' ? 1.5 : 0.5) };
  const { launch, run, log } = createRange(
    {},
    { below: body(6), bat: { position: { x: 6, y: 0, z: 8 } } },
    { spatial },
  );
  launch({ x: 3, y: 0, z: 4 });
  run(1000);
  expect(log).toEqual(['bat -100 @400', 'spent @400']);
});

test('getProjectiles gives what is needed to draw one, and it is no ASC', () => {
  const { launch, world, bolt, mage } = createRange({}, {});
  const id = launch({ x: 1, y: 9 }, { from: { x: 1, y: 1 } });
  world.tick(100);
  expect(getProjectiles(world)).toEqual([
    { id, projectile: bolt, source: mage, position: { x: 1, y: 3 }, direction: { x: 0, y: 1 } },
  ]);
  expect(world.getAscs()).toEqual([mage]);
});

test('it outlives its cast and its caster, with the power and the team that the caster had', () => {
  const { launch, run, log, mage, asc } = createRange({}, { friend: body(5), orc: body(10) });
  asc('friend').setTeam('blue');
  launch();
  mage.setBaseAttribute('power', 1);
  mage.destroy();
  run(1000);
  expect(log).toEqual(['orc -100 @450']);
});

test('target data aims it at its first point, or else at its first ASC', () => {
  const { launch, world } = createRange({}, { orc: body(0, 10) });
  launch([{ kind: 'actors', ids: ['gone', 'orc'] }]);
  launch([
    { kind: 'actors', ids: ['orc'] },
    { kind: 'location', from: east, to: east },
  ]);
  expect(getProjectiles(world).map(({ direction }) => direction)).toEqual([
    { x: 0, y: 1 },
    { x: 1, y: 0 },
  ]);
});

test('its effects land as one spell, with the launch’s data', () => {
  const stun = defineEffect({ id: 'stun', duration: 5000, grantedTags: ['State.Stunned'] });
  const shield = defineEffect({ id: 'shield', duration: 'infinite', immunities: [{ effect: stun, consume: true }] });
  const { launch, run, log, asc } = createRange({ effects: [scorch, stun] }, { orc: body(10) });
  const heard: unknown[] = [];
  asc('orc').applyEffect(shield);
  asc('orc').on('effect.applied', ({ effect, data, ability }) => heard.push([effect.id, data, ability?.id]));
  launch();
  run(1000);
  expect([log, heard]).toEqual([['spent @450'], []]);
  launch(east, { data: { school: 'fire' } });
  run(1000);
  expect(heard).toEqual(['scorch', 'stun'].map((id) => [id, { school: 'fire' }, 'stance']));
});

describe('reactions', () => {
  test('the target hears Incoming before the hit, and the caster Hit and Ended after it', () => {
    const { launch, run, asc, world } = createRange({}, { orc: body(10) });
    const heard: unknown[] = [];
    for (const each of world.getAscs())
      each.on('gameplay.event', ({ tag, instigator, target, data, targetData }) =>
        heard.push([each.id, tag, instigator?.id, target?.id, asc('orc').getAttribute('health'), data, targetData]),
      );
    const data = { id: launch(), projectile: 'bolt', hit: 0 };
    run(1000);
    const hit = [{ kind: 'hit', id: 'orc', point: { x: 9.5, y: 0 }, normal: { x: -1, y: 0 } }];
    expect(heard).toEqual([
      ['orc', 'Projectile.Incoming', 'mage', 'orc', 1000, data, hit],
      ['mage', 'Projectile.Hit', 'mage', 'orc', 900, data, hit],
      [
        'mage',
        'Projectile.Ended',
        'mage',
        undefined,
        900,
        { ...data, hit: 1, reason: 'spent' },
        [{ kind: 'location', from: { x: 0, y: 0 }, to: { x: 9, y: 0 } }],
      ],
    ]);
  });

  test('removing it from Incoming prevents the hit, and a dodge lets it fly on', () => {
    const { launch, run, asc, world, log } = createRange({}, { dodger: body(5), blocker: body(10) });
    asc('dodger').on('gameplay.event', () => asc('dodger').addTag('State.Untargetable'));
    asc('blocker').on('gameplay.event', (event) => removeProjectile(world, dataOf(event).id));
    const id = launch();
    run(1000);
    expect([log, removeProjectile(world, id), redirectProjectile(world, id, { to: east })]).toEqual([
      ['removed @450'],
      false,
      false,
    ]);
  });

  test('a redirect from Ended makes a boomerang, with its range and its hit list afresh', () => {
    const { launch, run, mage, world, log } = createRange({ maxHits: 9 }, { orc: body(6) });
    mage.on(
      'gameplay.event',
      (event) =>
        event.tag === 'Projectile.Ended' &&
        world.now === 600 &&
        redirectProjectile(world, dataOf(event).id, { to: mage }),
    );
    launch();
    run(2000, 16);
    expect(log).toEqual(['orc -100 @250', 'range @600', 'orc -100 @850', 'range @1200']);
  });

  test('one that is sent back from scenery, or from a body, leaves it', () => {
    for (const bodies of [{}, { post: body(8) }] as Record<string, object>[]) {
      const { launch, run, mage, world } = createRange({}, bodies, { spatial: wallAt('post' in bodies ? 99 : 7) });
      mage.on(
        'gameplay.event',
        (event) => event.tag === 'Projectile.Ended' && redirectProjectile(world, dataOf(event).id, { to: mage }),
      );
      launch();
      run(450, 10);
      expect(getProjectiles(world)[0]!.position.x).toBeCloseTo(5, 4);
    }
  });

  test('two who deflect one bolt back and forth in no time are cut off', () => {
    const errors: string[] = [];
    const { launch, run, world } = createRange(
      {},
      { monk: body(0.5) },
      { onError: (error) => errors.push(String(error)) },
    );
    for (const asc of world.getAscs()) {
      asc.giveAbility(deflect);
      asc.applyEffect(deflecting);
    }
    launch();
    run(10);
    expect(errors).toEqual([expect.stringContaining('A cascade never settled')]);
    expect(world.stats().timers).toBe(2);
  });

  test('a world with a tag list needs no entry for the events', () => {
    const { launch, run, log } = createRange(
      {},
      { orc: body(10) },
      { tags: ['State.Untargetable', 'State.Deflecting'], definitions: [deflect, boltWith()] },
    );
    launch();
    run(1000);
    expect(log).toEqual(['orc -100 @450', 'spent @450']);
  });
});

describe('bad input', () => {
  test.each([
    [{ speed: 0 }, 'speed must be a finite number above 0, not 0'],
    [{ range: Infinity }, 'range must be a finite number above 0'],
    [{ range: undefined }, 'range is required'],
    [{ radius: -1 }, 'radius must be a finite number, 0 or more'],
    [{ maxHits: 0 }, 'maxHits must be a whole number'],
    [{ effects: ['scorch'] }, 'effects[0] must be a result of defineEffect'],
    [{ filter: { relation: 'foe' } }, 'filter.relation must be one of "ally", "enemy"'],
    [{ bounce: { range: 5 } }, 'bounce needs a maxHits of 2 or more'],
    [{ homing: true, maxHits: 2 }, 'it hits only its target, so a maxHits above 1 needs bounce'],
  ])('the definition %j is refused', (config, message) => {
    expect(() => boltWith(config as never)).toThrow(`Projectile "bolt": ${message}`);
  });

  const costly = defineEffect({
    id: 'costly',
    modifiers: [{ attribute: 'health', op: 'add', magnitude: { setByCaller: 'amount' } }],
  });
  test.each([
    [{}, { to: { x: NaN, y: 0 } }, 'to.x must be a finite number, not NaN'],
    [{}, { to: { x: 1e308, y: 1e308 } }, 'to is too far away'],
    [{}, { to: [{ kind: 'location', from: east, to: { x: 1 } }] }, 'to.y is required'],
    [{}, { to: 5 }, 'to must be an object, not 5'],
    [{}, {}, 'to is required'],
    [{}, { to: east, from: { x: 0, y: Infinity } }, 'from.y must be a finite number'],
    [{}, { to: east, levl: 2 }, 'unknown option "levl"'],
    [{ homing: true }, { to: east }, 'it is homing, so "to" must be an ASC, its id or target data, not a point.'],
    [{ effects: [costly] }, { to: east }, 'it needs the set-by-caller value "amount"'],
  ])('a bad launch throws and launches nothing (%#)', (config, options, message) => {
    const { ability, bolt, world } = createRange(config, {});
    expect(() => launchProjectile(ability, bolt, options as never)).toThrow(message);
    expect(getProjectiles(world)).toEqual([]);
  });

  test('only an ability launches, and only a projectile', () => {
    const { ability, bolt, mage } = createRange({}, {});
    expect(() => launchProjectile(mage as never, bolt, { to: east })).toThrow('must be a running ability');
    expect(() => launchProjectile(ability, scorch as never, { to: east })).toThrow(
      'must be a result of defineProjectile',
    );
  });

  test('a launch at nothing, or from an ended ability, gives 0', () => {
    const { launch, ability, world, asc } = createRange({}, { orc: body(10) });
    const orc = asc('orc');
    orc.destroy();
    const ids = [launch([]), launch(orc)];
    ability.end();
    expect([...ids, launch(), getProjectiles(world)]).toEqual([0, 0, 0, []]);
  });

  test('a bad redirect changes nothing', () => {
    const { launch, world, asc } = createRange({}, { orc: body(10) });
    const id = launch();
    const before = getProjectiles(world);
    expect(() => redirectProjectile(world, id, { to: { x: 0, y: NaN }, source: asc('orc') })).toThrow(
      'to.y must be a finite',
    );
    expect(() => removeProjectile(world, undefined as never)).toThrow(
      'removeProjectile: the id must be a finite number',
    );
    expect([redirectProjectile(world, id, { to: [], source: asc('orc') }), getProjectiles(world)]).toEqual([
      false,
      before,
    ]);
  });

  test('a world has at most 65,536 in flight, and says so once', () => {
    const warnings: string[] = [];
    const { launch, world } = createRange({ effects: [] }, {}, { onWarning: (warning) => warnings.push(warning) });
    const ids = Array.from({ length: 65_538 }, () => launch());
    expect([ids.indexOf(0), warnings]).toEqual([65_536, [expect.stringContaining('the world has 65536 in flight')]]);
    removeProjectile(world, ids[0]!);
    expect(launch()).toBeGreaterThan(0);
  });

  test('an effect that fails on one body is reported, and the projectile flies on', () => {
    const errors: string[] = [];
    const { launch, run, log, world } = createRange(
      { maxHits: 2 },
      { orc: body(10) },
      { onError: (error) => errors.push(String(error)) },
    );
    world.createAsc({ id: 'crate', avatar: body(5) });
    launch();
    run(1000);
    expect([errors, log]).toEqual([[expect.stringContaining('"health"')], ['orc -100 @450', 'spent @450']]);
  });
});

test('a world that is destroyed by a hit leaves nothing behind', () => {
  const { launch, world, asc } = createRange({}, { orc: body(10) });
  indexSpatial(world);
  world.createAsc({ attributes: [vitals], avatar: body(0, 11) });
  launch();
  launch({ x: 0, y: 1 });
  asc('orc').on('attribute.changed', () => world.destroy());
  world.tick(500);
  expect([getProjectiles(world), world.stats().timers]).toEqual([[], 0]);
});

test("`to` takes an ASC's id, as other options that name an ASC do", () => {
  const { world, launch } = createRange({}, { orc: body(0, 5) });
  expect([launch('nobody'), launch('orc') > 0]).toEqual([0, true]);
  expect(getProjectiles(world)).toMatchObject([{ direction: { x: 0, y: 1 } }]);
});
