import { describe, expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  radius,
  redefine,
  setupAbility,
  waitDelay,
  waitNetSync,
  waitTargetData,
  type AbilityConfig,
  type Asc,
} from 'xstate-abilities';
import { countsOf, createDuo, cuesOf, storyOf, valuesOf, vitals } from '../duo.js';
import { findLeftovers } from '../simulation/leftovers.js';

const blink = (mana: number, more: Partial<AbilityConfig> = {}) =>
  defineAbility({ id: 'blink', cost: { mana }, activate: (ability) => void ability.commit(), ...more });
const buff = (attribute: string, magnitude: number, more: object = {}) =>
  defineEffect({
    id: 'buff',
    duration: 10_000,
    modifiers: [{ attribute, op: 'add', magnitude }],
    grantedTags: ['State.Buffed'],
    cues: ['GameplayCue.Buff'],
    ...more,
  });
const effectIds = (asc: Asc) => asc.getEffects().map(({ effect }) => effect.id);

describe.each(['server', 'client'] as const)('with the %s patched first', (first) => {
  /** A duo, with what patches the first side and then the second. */
  function staged(...args: Parameters<typeof createDuo>) {
    const duo = createDuo(...args);
    const sides = [duo.world, duo.player.world];
    if (first === 'client') sides.reverse();
    const patchNext = (
      ...[definitions, options]: [Parameters<typeof redefine>[1], Parameters<typeof redefine>[2]?]
    ) => {
      redefine(sides.shift()!, definitions, options);
      duo.run(300);
      expect(duo.player.connection.status).toBe('connected');
    };
    return { ...duo, patchNext };
  }

  test('the client is told the id, asks the server, and predicts again once both have the same', () => {
    const { mine, player, run, patchNext } = staged([blink(10)]);
    patchNext([blink(30)]);
    expect(player.connection.differing).toEqual(['blink']);
    const mana = valuesOf(mine, 'mana');
    mine.pressInput('blink');
    expect(mana).toEqual([]);
    run(300);
    const left = first === 'server' ? 70 : 90;
    expect(mana).toEqual([left]);
    patchNext([blink(30)]);
    expect(player.connection.differing).toEqual([]);
    mine.pressInput('blink');
    expect(mana).toEqual([left, left - 30]);
  });

  test("only the server's price can refuse a cast", () => {
    const prices = first === 'server' ? [500, 10] : [10, 500];
    const { mine, run, patchNext } = staged([blink(prices[0]!)]);
    patchNext([blink(prices[1]!)]);
    mine.pressInput('blink');
    run(300);
    expect(mine.getAttribute('mana')).toBe(90);
  });

  test('an ability differs when an effect that it names does', () => {
    const price = (mana: number) =>
      defineEffect({ id: 'price', modifiers: [{ attribute: 'mana', op: 'add', magnitude: -mana }] });
    const { player, patchNext } = staged([blink(0, { cost: price(10) })]);
    patchNext([price(20)]);
    expect(player.connection.differing).toEqual(['blink', 'price']);
  });

  test('a running effect whose modifier moves keeps its handle, tag and cue, and listeners hear each change once', () => {
    const old = buff('speed', 50);
    const { hero, mine, player, run, patchNext } = staged([old]);
    hero.applyEffect(old);
    run(300);
    const { handle } = mine.getEffects()[0]!;
    const heard = {
      speed: valuesOf(mine, 'speed'),
      mana: valuesOf(mine, 'mana'),
      tag: countsOf(mine, 'State.Buffed'),
      cues: cuesOf(player.world),
      effects: [] as string[],
    };
    for (const type of ['effect.applied', 'effect.removed'] as const) mine.on(type, () => heard.effects.push(type));
    for (let side = 0; side < 2; side++) {
      patchNext([buff('mana', 5)]);
      expect(mine.getAttributes()).toMatchObject({
        speed: hero.getAttribute('speed'),
        mana: hero.getAttribute('mana'),
      });
      expect(mine.getEffects({ effect: old }).map((each) => each.handle)).toEqual([handle]);
    }
    expect(heard).toEqual({ speed: [500], mana: [105], tag: [], cues: [], effects: [] });
  });

  test('a renamed ability keeps its cooldown, and a renamed effect and tag follow', () => {
    const [old, held] = [blink(10, { cooldown: 5000 }), buff('speed', 50)];
    const { hero, mine, run, patchNext } = staged([old, held]);
    hero.applyEffect(held);
    mine.pressInput('blink');
    run(300);
    for (let side = 0; side < 2; side++) {
      patchNext(
        [blink(10, { id: 'warp', cooldown: 5000 }), buff('speed', 50, { id: 'boon', grantedTags: ['State.Blessed'] })],
        {
          renames: {
            abilities: { blink: 'warp' },
            effects: { buff: 'boon' },
            tags: { 'State.Buffed': 'State.Blessed' },
          },
        },
      );
      expect(mine.getCooldown(old).remaining).toBeGreaterThan(3000);
      expect(mine.getAttribute('speed')).toBe(550);
    }
    expect([effectIds(mine), mine.getTags().names]).toEqual([effectIds(hero), hero.getTags().names]);
    expect(mine.getAbilities().map(({ ability }) => ability.id)).toEqual(['warp']);
  });

  test("attributes that are renamed, added, dropped or bounded anew end as the server's", () => {
    const next = defineAttributes(
      { health: { base: 100, max: 200 }, energy: 100, speed: 500, armour: 3 },
      { id: vitals.id },
    );
    const { hero, mine, run, patchNext } = staged([]);
    for (let side = 0; side < 2; side++) {
      patchNext([next], { renames: { attributes: { mana: 'energy' } }, drop: () => true });
      hero.setBaseAttribute('health', 150);
      run(300);
      const { secret: _secret, ...shown } = hero.getAttributes();
      expect(mine.getAttributes()).toMatchObject(shown);
    }
    expect(mine.getAttributes()).toEqual({ health: 150, energy: 100, speed: 500, armour: 3 });
  });

  test('a passive ends up on its new chart on both sides', () => {
    const aura = (tag: string) =>
      defineAbility({ id: 'aura', activationPolicy: 'onSpawn', activationOwnedTags: [tag] });
    const { hero, mine, patchNext } = staged([aura('Aura.Old')]);
    for (let side = 0; side < 2; side++) patchNext([aura('Aura.New')]);
    expect([hero.getTags().names, mine.getTags().names]).toEqual([['Aura.New'], ['Aura.New']]);
  });

  describe.each(['localPredicted', 'serverInitiated', 'localOnly'] as const)('a %s cast', (netExecution) => {
    const bolt = (mana: number) =>
      defineAbility({
        id: 'bolt',
        netExecution,
        cost: { mana },
        activationOwnedTags: ['State.Casting'],
        machine: setupAbility({ actors: { waitDelay, waitNetSync, waitTargetData } }).createMachine({
          initial: 'aiming',
          states: {
            aiming: {
              invoke: {
                src: 'waitTargetData',
                input: { targeter: radius({ radius: 5 }), confirmation: 'userConfirmed' },
              },
              on: { 'target.valid': 'windUp' },
            },
            windUp: { after: { 100: 'syncing' } },
            syncing: { invoke: { src: 'waitNetSync', onDone: 'done' } },
            done: { type: 'final', entry: 'commit' },
          },
        }),
      });

    test.each([-400, 0, 20, 80, 320, 420, 470])('finishes, and is paid once, with the patch at %i ms', (at) => {
      const { world, hero, mine, player, run } = staged([bolt(10)]);
      const story = storyOf(mine);
      for (let time = -400; time < 1500; time += 10) {
        if (time === 0) mine.pressInput('bolt');
        if (time === 300) mine.confirmInput();
        if (time === at) redefine(first === 'server' ? world : player.world, [bolt(30)]);
        run(10);
      }
      expect(story).toEqual(['bolt activated', 'bolt ended']);
      expect(netExecution === 'localOnly' ? [100] : first === 'server' ? [70, 90] : [90]).toContain(
        hero.getAttribute('mana'),
      );
      expect([mine.getAttribute('mana'), mine.getTags().names, player.connection.openKeys]).toEqual([
        hero.getAttribute('mana'),
        [],
        0,
      ]);
      expect([world, player.world].flatMap(findLeftovers)).toEqual([]);
    });
  });
});

test('a client can cast an ability that it has never had, and sees its effect', () => {
  const { world, hero, mine, player, run } = createDuo([], { tags: ['State.Old'] });
  const boon = buff('speed', 50);
  const added = [
    boon,
    blink(10, { activate: (ability) => void (ability.commit() && ability.applyEffectToOwner(boon)) }),
  ];
  const tags = ['State.Buffed', 'GameplayCue.Buff'];
  redefine(world, added, { tags });
  hero.giveAbility(added[1] as never, { inputId: 'blink' });
  run(300);
  mine.pressInput('blink');
  run(300);
  expect([player.connection.differing, mine.getAttribute('speed'), mine.getTags().names]).toEqual([
    ['blink', 'buff'],
    550,
    ['State.Buffed'],
  ]);
  redefine(player.world, added, { tags });
  mine.pressInput('blink');
  expect([player.connection.differing, mine.getAttribute('mana'), mine.getAttribute('speed')]).toEqual([[], 80, 600]);
});

test('a prediction in flight outlasts a patch of the client that leaves its effects as they were', () => {
  const { mine, player, run } = createDuo([blink(10, { cooldown: 5000 })]);
  const [mana, cooling] = [valuesOf(mine, 'mana'), countsOf(mine, 'Cooldown')];
  mine.pressInput('blink');
  redefine(player.world, [blink(10, { cooldown: 5000 })]);
  run(300);
  expect([mana, cooling, findLeftovers(player.world)]).toEqual([[90], [1], []]);
});

test('a patched effect on a hidden attribute gives no number away', () => {
  const old = buff('speed', 50);
  const { world, hero, mine, run } = createDuo([old]);
  hero.applyEffect(old);
  redefine(world, [buff('secret', 77)]);
  run(300);
  expect([hero.getAttribute('secret'), mine.getAttribute('secret'), mine.getAttribute('speed')]).toEqual([78, 1, 500]);
});

test('a new client is judged by the definitions in force, and one that comes back is let in', () => {
  const { world, player, join, run } = createDuo([blink(10)]);
  player.connection.close();
  redefine(world, [blink(30)]);
  const stale = join([], { connect: { onClose() {} } });
  const fresh = join([], { world: createWorld({ definitions: [vitals, blink(30)], role: 'client' }) });
  const back = join(['hero'], { world: player.world });
  run(300);
  expect(stale.connection.closeReason).toBe(`The definitions differ from the server's: effect "blink.cost" differs.`);
  expect([fresh, back].map(({ connection }) => [connection.status, connection.differing])).toEqual([
    ['connected', []],
    ['connected', ['blink']],
  ]);
  back.asc('hero').pressInput('blink');
  run(300);
  expect(back.asc('hero').getAttribute('mana')).toBe(70);
});

test('a client is refused by a server that has never had its definitions, though it comes from another', () => {
  const { player } = createDuo([blink(10)]);
  const other = createDuo([blink(30)]);
  const { connection } = other.join([], { world: player.world, connect: { onClose() {} } });
  other.run(300);
  expect(connection.closeReason).toContain('"blink.cost" differs');
});

test.each(['serverOnly', 'serverInitiated'] as const)(
  'a client that still has an ability as %s does not run it alone when a patched server asks it to start it',
  (netExecution) => {
    const stance = defineAbility({ id: 'blink', netExecution, activationOwnedTags: ['State.Stance'] });
    const { world, hero, mine, run } = createDuo([stance]);
    redefine(world, [blink(10)]);
    run(300);
    hero.tryActivateAbility(stance);
    run(300);
    expect([hero.getAttribute('mana'), mine.getAttribute('mana'), mine.hasTag('State.Stance')]).toEqual([
      90,
      90,
      false,
    ]);
  },
);
