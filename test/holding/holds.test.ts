import { describe, expect, test } from 'vitest';
import {
  applyAura,
  createWorld,
  defineAbility,
  defineAbilitySet,
  defineEffect,
  hold,
  restoreWorld,
  setupAbility,
  waitInputRelease,
  type AbilityConfig,
  type EffectConfig,
} from 'xstate-abilities';
import { valuesOf } from '../net/duo.js';
import { count, play, stats, ways } from './three-ways.js';

const adds = (attribute: string, magnitude: number) => [{ attribute, op: 'add', magnitude }] as const;
const unique = (id: string, attribute: string, amount: number, more?: Partial<EffectConfig>) =>
  defineEffect({
    id,
    duration: 'infinite',
    stacking: { by: 'target', limit: 1 },
    modifiers: adds(attribute, amount),
    ...more,
  });
const haste = unique('haste', 'haste', 25);
const plating = unique('plating', 'armour', 5, { tags: ['Buff'] });
const burn = defineEffect({ id: 'burn', duration: 'infinite', period: 500, modifiers: adds('health', -10) });

/** An ability that runs one task until its button is released, or for `ms`. */
const running = (id: string, src: 'hold' | 'applyAura', input: object, ms?: number, more?: Partial<AbilityConfig>) =>
  defineAbility({
    id,
    machine: setupAbility({ actors: { hold, applyAura, waitInputRelease } }).createMachine({
      initial: 'on',
      states: {
        on: {
          invoke: [
            { src, input },
            { src: 'waitInputRelease', onDone: 'off' },
          ],
          after: ms ? { [ms]: 'off' } : {},
        },
        off: { type: 'final' },
      },
    } as never),
    ...more,
  });
const item = (id: string, effect = haste) => defineAbilitySet({ id, effects: [{ effect }] });

describe.each(ways)('played %s', (way) => {
  test('hold keeps tags and an effect as long as its state lasts, and the player sees both ends at once', () => {
    const guard = defineEffect({
      id: 'guard',
      duration: 'infinite',
      modifiers: [{ attribute: 'armour', op: 'add', magnitude: { setByCaller: 'amount' } }],
    });
    const block = running('block', 'hold', { tags: ['Blocking'], effect: guard, setByCaller: { amount: 7 } });
    const { asc, player, run, settle } = play(way, [guard, block]);
    const seen = (who: typeof asc) => [who().getTagCount('Blocking'), who().getAttribute('armour')];
    player().pressInput('block');
    expect(seen(player)).toEqual([1, 7]);
    run(500);
    expect([seen(player), seen(asc)]).toEqual([
      [1, 7],
      [1, 7],
    ]);
    expect(asc().explainTag('Blocking')).toMatchObject([{ kind: 'ability', id: 'block', count: 1 }]);
    player().releaseInput('block');
    expect(seen(player)).toEqual([0, 0]);
    settle();
    expect([...seen(player), ...seen(asc)]).toEqual([0, 0, 0, 0]);
  });

  test('what is held on another is replicated, and goes when the caster is destroyed', () => {
    const grab = running('grab', 'hold', { tags: ['Grabbed'], effect: plating, to: 'orc' });
    const { asc, player, run } = play(way, [plating, grab]);
    const shown = player().world;
    player().pressInput('grab');
    run(500);
    expect([shown.getAsc('orc')!.getTagCount('Grabbed'), asc('orc').getAttribute('armour')]).toEqual([1, 5]);
    expect(asc().hasTag('Grabbed')).toBe(false);
    asc().destroy();
    expect([asc('orc').hasTag('Grabbed'), asc('orc').getAttribute('armour')]).toEqual([false, 0]);
  });

  test('two auras give +5, one still does when the other dies, and it lingers for 500 ms', () => {
    const aura = running('aura', 'applyAura', { effect: plating, radius: 3, linger: 500 });
    const { asc, player, run, move, settle } = play(way, [plating, aura], { left: -2, right: 2 });
    for (const id of ['left', 'right']) asc(id).giveAbilityAndActivateOnce(aura);
    run(500);
    expect(player().getAttribute('armour')).toBe(5);
    asc('left').destroy();
    run(500);
    expect(player().getAttribute('armour')).toBe(5);
    move('hero', -10);
    run(490);
    expect(asc().getAttribute('armour')).toBe(5);
    run(10);
    expect(asc().getAttribute('armour')).toBe(0);
    settle();
    expect(player().getAttribute('armour')).toBe(0);
  });

  test('burning ground deals 60 in 3 s to one who stays, and burns on while its caster is stunned', () => {
    const ground = running('ground', 'applyAura', { effect: burn, radius: 1, at: { x: 2, y: 0 } }, 3000, {
      activationBlockedTags: ['Stunned'],
    });
    const { asc, player, run } = play(way, [burn, ground]);
    player().pressInput('ground');
    run(1000);
    asc().addTag('Stunned', { replicate: true });
    run(4000);
    expect([asc('orc').getAttribute('health'), asc('orc').getEffects(), asc().getAttribute('health')]).toEqual([
      940,
      [],
      1000,
    ]);
  });

  test.each([
    ['first', 0],
    ['second', 1],
  ])('two items share a unique +25: with both, without the %s, and 0 with none', (_, sold) => {
    const { asc, player, run } = play(way, [haste]);
    const items = ['codex', 'tome'].map((id) => asc().giveAbilitySet(item(id)));
    const seen = [undefined, items[sold], items[1 - sold]].map((handle) => {
      if (handle) asc().clearAbilitySet(handle);
      run(250);
      return player().getAttribute('haste');
    });
    expect(seen).toEqual([25, 25, 0]);
  });

  test('a stance, an item and a hold share one effect, and the player never sees it flicker', () => {
    const stance = defineAbility({
      id: 'stance',
      onCommit: (ability) => void ability.applyEffectToOwner(haste, { untilEnd: true }),
      onInputReleased: (ability) => ability.end(),
    });
    const { asc, player, run } = play(way, [haste, stance, running('focus', 'hold', { effect: haste })]);
    const codex = asc().giveAbilitySet(item('codex'));
    run(250);
    const changes = valuesOf(player(), 'haste');
    const steps = [
      () => (player().pressInput('focus'), player().releaseInput('focus')),
      () => player().pressInput('stance'),
      () => player().releaseInput('stance'),
      () => (player().pressInput('stance'), player().pressInput('focus')),
      () => asc().clearAbilitySet(codex),
      () => player().releaseInput('stance'),
    ];
    for (const step of steps) {
      step();
      run(250);
      expect([player().getAttribute('haste'), changes]).toEqual([25, []]);
    }
    player().releaseInput('focus');
    expect(player().getAttribute('haste')).toBe(0);
  });
});

describe('holders', () => {
  test('past a limit of two, the stacks fall only once there are fewer holders', () => {
    const twice = unique('twice', 'haste', 10, { stacking: { by: 'target', limit: 2 } });
    const { asc } = play('alone', [twice]);
    const items = ['a', 'b', 'c'].map((id) => asc().giveAbilitySet(item(id, twice)));
    expect(items.map((handle) => (asc().clearAbilitySet(handle), asc().getAttribute('haste')))).toEqual([20, 10, 0]);
  });

  test('one whom a full stack has denied counts too', () => {
    const only = unique('only', 'haste', 10, { stacking: { by: 'target', limit: 1, overflow: { deny: true } } });
    const { asc } = play('alone', [only]);
    const items = ['a', 'b'].map((id) => asc().giveAbilitySet(item(id, only)));
    expect(items.map((handle) => (asc().clearAbilitySet(handle), asc().getAttribute('haste')))).toEqual([10, 0]);
  });
});

describe('hold', () => {
  test('ends without an error on a client whose ASC the server destroys', () => {
    const late = { cooldown: 500, cooldownStarts: 'end' } as const;
    const focus = running('focus', 'hold', { effect: haste }, undefined, late);
    const { asc, player, run } = play('with a client at 100 ms', [haste, focus]);
    const mine = player();
    mine.pressInput('focus');
    mine.getAbilityInstances(focus)[0]!.commit();
    run(250);
    asc().destroy();
    run(250);
    expect([mine.destroyed, mine.world.stats().tasks]).toEqual([true, 0]);
  });

  test('a tick that is due at the release still runs, and only once', () => {
    const { asc, run } = play('alone', [burn, running('bleed', 'hold', { effect: burn }, 1000)]);
    asc().pressInput('bleed');
    run(3000);
    expect(asc().getAttribute('health')).toBe(980);
  });

  test('leaves nothing when a listener of its own application cancels the ability', () => {
    const both = running('both', 'hold', {
      tags: ['Held'],
      effect: haste,
      to: [{ kind: 'actors', ids: ['hero', 'orc'] }],
    });
    for (const type of ['tag.changed', 'effect.applied'] as const) {
      const { asc } = play('alone', [haste, both]);
      asc().on(type, () => asc().cancelAbility(both));
      asc().pressInput('both');
      expect([asc(), asc('orc')].flatMap((each) => [...each.getEffects(), ...each.getTags().names])).toEqual([]);
    }
  });

  test('is released by a restore that drops its ability', () => {
    const { asc } = play('alone', [haste, running('grab', 'hold', { tags: ['Held'], effect: haste, to: 'orc' })]);
    asc().pressInput('grab');
    const options = { definitions: [stats, haste], avatars: () => ({}), drop: () => true };
    const orc = restoreWorld(asc().world.save(), options).getAsc('orc')!;
    expect([orc.hasTag('Held'), orc.getAttribute('haste')]).toEqual([false, 0]);
  });

  const zap = defineEffect({ id: 'zap', modifiers: adds('health', -1) });
  test.each([
    ['hold', {}, 'it needs input.tags or input.effect'],
    ['hold', { tags: ['Held'], effect: zap }, 'input.effect must be a lasting effect, and "zap" is instant'],
    ['hold', { tags: ['Held'], to: 7 }, 'input.to must be an ASC of this world, not 7'],
    ['hold', { tags: ['Held'], effect: unique('luck', 'luck', 1) }, 'luck'],
    ['applyAura', { effect: zap, radius: 0 }, 'input.effect must be a lasting effect'],
    ['applyAura', { effect: haste, radius: 1, at: { x: NaN, y: 0 } }, 'input.at.x must be a finite number'],
  ] as const)('%s refuses wrong input, and holds nothing (%#)', (task, input, message) => {
    const hero = createWorld().createAsc({ attributes: [stats] });
    expect(() => hero.giveAbilityAndActivateOnce(running('wrong', task, input))).toThrow(message);
    expect([hero.getTags().names, hero.getEffects(), hero.world.stats().tasks]).toEqual([[], [], 0]);
  });
});

describe('applyAura', () => {
  const aura = running('aura', 'applyAura', {
    effect: plating,
    radius: 3,
    linger: 500,
    filter: { ignore: ['Hidden'] },
  });
  function start() {
    const game = play('alone', [plating, aura]);
    game.asc().pressInput('aura');
    return { ...game, orc: game.asc('orc'), world: game.asc().world };
  }

  test.each([1, 16, 400])('the effect goes exactly 500 ms after a body leaves, at ticks of %d ms', (step) => {
    const { orc, world, move } = start();
    const removed: number[] = [];
    orc.on('effect.removed', () => removed.push(world.now));
    world.tick(100);
    move('orc', 9);
    while (world.now < 1000) world.tick(step);
    expect(removed).toEqual([600]);
  });

  test('a body that is back in time keeps the effect that it had', () => {
    const { orc, world, move } = start();
    const removed = count(orc, 'effect.removed');
    for (const x of [9, 2, 9, 2]) {
      move('orc', x);
      world.tick(x === 9 ? 400 : 1000);
    }
    expect([removed.times, orc.getAttribute('armour'), world.stats().timers]).toEqual([0, 5, 0]);
  });

  test('failing the filter is leaving', () => {
    const { orc, run } = start();
    orc.addTag('Hidden');
    run(500);
    expect(orc.getAttribute('armour')).toBe(0);
  });

  test('a dispelled effect comes back, but only when an immunity is over, which is not reported in each tick', () => {
    const { orc, run } = start();
    const blocked = count(orc, 'effect.blocked');
    orc.applyEffect(defineEffect({ id: 'ward', duration: 1000, immunities: [{ tags: ['Buff'] }] }));
    orc.removeEffects({ effect: plating });
    run(750);
    expect([orc.getAttribute('armour'), blocked.times]).toEqual([0, 0]);
    run(250);
    expect(orc.getAttribute('armour')).toBe(5);
  });

  test('a new ASC with the id of a lingering one is a body of its own', () => {
    const { orc, world, move, run } = start();
    move('orc', 9);
    run(100);
    orc.destroy();
    const heir = world.createAsc({ id: 'orc', attributes: [stats], avatar: { position: { x: 1, y: 0 } } });
    run(1000);
    expect([heir.getAttribute('armour'), world.stats().timers]).toEqual([5, 0]);
  });
});
