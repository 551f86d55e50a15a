import { describe, expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineEffect,
  setupAbility,
  waitInputRelease,
  type AbilityConfig,
  type Asc,
} from 'xstate-abilities';
import { play, ways } from './three-ways.js';

const instant = (id: string, more?: Partial<AbilityConfig>) =>
  defineAbility({ id, activate: (ability) => void ability.commit(), ...more });
const global = { duration: 1500, tags: ['Cooldown.Global'] };
const [fire, frost] = [instant('fire', { cooldown: [6000, global] }), instant('frost', { cooldown: global })];

const buttons: [string, (asc: Asc, id: string, buffer?: number) => void][] = [
  ['an input id', (asc, id, buffer) => asc.pressInput(id, { buffer })],
  ['an input tag', (asc, id, buffer) => asc.pressInputTag(`Input.${id}`, { buffer })],
];

describe.each(buttons)('a buffered press of %s', (_, press) => {
  describe.each(ways)('under a global cooldown of 1.5 s, played %s', (way) => {
    function pressedAt(...presses: [at: number, id: string][]) {
      const { player, asc, runTo, story } = play(way, [fire, frost]);
      press(player(), 'fire');
      for (const [at, id] of presses) {
        runTo(at);
        press(player(), id, 400);
      }
      runTo(2500);
      return { story: story.slice(1), castFrost: asc().getCooldown(frost).remaining > 0 };
    }

    test('casts at 1,500 when it is made at 1,200', () => {
      expect(pressedAt([1200, 'frost'])).toEqual({ story: ['1500 frost'], castFrost: true });
    });

    test('casts at 1,500 when that is its last moment', () => {
      expect(pressedAt([1100, 'frost']).story).toEqual(['1500 frost']);
    });

    test('fails once, at 1,400, when it is made at 1,000', () => {
      expect(pressedAt([1000, 'frost'])).toEqual({ story: ['1400 frost failed: cooldown'], castFrost: false });
    });

    test('is replaced by a newer one, without failing', () => {
      expect(pressedAt([1200, 'frost'], [1300, 'fire']).story).toEqual(['1700 fire failed: cooldown']);
      expect(pressedAt([1200, 'fire'], [1200, 'frost']).story).toEqual(['1500 frost']);
    });
  });

  test.each([1, 16, 150, 5000])(
    'made at 850 with 200 casts when a cooldown ends at 1,000, at ticks of %d ms',
    (step) => {
      const { asc, story } = play('alone', [instant('jab', { cooldown: 1000 })]);
      asc().pressInput('jab');
      asc().world.tick(850);
      press(asc(), 'jab', 200);
      while (asc().world.now < 3000) asc().world.tick(step);
      expect([story, asc().world.stats().timers]).toEqual([['0 jab', '1000 jab'], 0]);
    },
  );

  const obstacles: [string, (asc: Asc) => unknown, (asc: Asc) => unknown][] = [
    ['a cost', (asc) => asc.setBaseAttribute('mana', 0), (asc) => asc.setBaseAttribute('mana', 50)],
    ['a tag', (asc) => asc.addTag('Stunned'), (asc) => asc.removeTag('Stunned')],
    ['a block', (asc) => asc.blockAbilitiesWithTags(['Spell']), (asc) => asc.unblockAbilitiesWithTags(['Spell'])],
    ['its own run', (asc) => asc.pressInput('cast'), (asc) => asc.cancelAbilities()],
  ];
  test.each(obstacles)('waits for %s, and fires within the call that takes it away', (_, raise, clear) => {
    const cast = defineAbility({ id: 'cast', tags: ['Spell'], cost: { mana: 10 }, activationBlockedTags: ['Stunned'] });
    const { asc, run, story } = play('alone', [cast]);
    raise(asc());
    story.length = 0;
    press(asc(), 'cast', 200);
    run(100);
    expect(story).toEqual([]);
    clear(asc());
    expect(story).toEqual(['100 cast']);
  });

  test('fails at once for what waiting does not cure', () => {
    const { asc, run, story } = play('alone', [frost]);
    asc().initAbilityActorInfo({ avatar: null });
    press(asc(), 'frost', 200);
    run(500);
    expect(story).toEqual(['0 frost failed: noAvatar']);
  });

  test('goes on waiting for one ability on the button when the other is refused for good', () => {
    let fault = false;
    const { asc, run, story } = play('alone', [instant('jab', { activationBlockedTags: ['Stunned'] })]);
    const mana = () => {
      if (fault) throw new Error('no price');
      return 500;
    };
    asc().giveAbility(instant('kick', { cost: { mana } }), { inputId: 'jab', dynamicTags: ['Input.jab'] });
    asc().addTag('Stunned');
    press(asc(), 'jab', 500);
    run(100);
    fault = true;
    expect(() => run(100)).toThrow('no price');
    run(100);
    asc().removeTag('Stunned');
    expect(story.filter((line) => line.includes('jab'))).toEqual(['300 jab']);
  });

  test('is gone with its ability, or its ASC', () => {
    for (const remove of [(asc: Asc) => asc.clearAbility(frost), (asc: Asc) => asc.destroy()]) {
      const { asc, run, story } = play('alone', [frost]);
      const { world } = asc();
      asc().addTag('Cooldown.Global');
      press(asc(), 'frost', 200);
      run(10);
      remove(asc());
      expect([world.stats().timers, story]).toEqual([0, []]);
    }
  });

  test.each([-1, NaN, Infinity, '200'])('refuses a buffer of %s, and presses nothing', (buffer) => {
    const { asc, run, story } = play('alone', [frost]);
    expect(() => press(asc(), 'frost', buffer as number)).toThrow('buffer must be a finite number, 0 or more');
    run(10);
    expect(story).toEqual([]);
  });
});

test('a check of state that the world cannot see is tried again in each tick', () => {
  let grounded = false;
  const { asc, run, story } = play('alone', [instant('jump', { canActivate: () => grounded })]);
  asc().pressInput('jump', { buffer: 200 });
  run(50);
  grounded = true;
  run(50);
  expect(story).toEqual(['50 jump']);
});

test('an ability that starts after its button has come up hears the release', () => {
  const bow = defineAbility({
    id: 'bow',
    activationBlockedTags: ['Stunned'],
    machine: setupAbility({ actors: { waitInputRelease } }).createMachine({
      initial: 'drawing',
      states: { drawing: { invoke: { src: 'waitInputRelease', onDone: 'loosed' } }, loosed: { type: 'final' } },
    }),
  });
  const { asc, run, story } = play('alone', [bow]);
  asc().applyEffect(defineEffect({ id: 'stun', duration: 100, grantedTags: ['Stunned'] }));
  asc().pressInput('bow', { buffer: 200 });
  asc().releaseInput('bow');
  run(200);
  expect([story, asc().isActive(bow)]).toEqual([['100 bow'], false]);
});

test('a press that one ability on the button takes does not wait for the other', () => {
  const { asc, run, story } = play('alone', [fire]);
  asc().giveAbility(instant('kick'), { inputId: 'fire' });
  asc().tryActivateAbility(fire);
  asc().pressInput('fire', { buffer: 9000 });
  run(10_000);
  expect(story).toEqual(['0 fire', '0 kick']);
});

test('of two buffered tags in one frame, only the newer waits', () => {
  const { asc, run, story } = play('alone', [fire, frost]);
  asc().addTag('Cooldown.Global');
  asc().pressInputTag('Input.fire', { buffer: 400 });
  asc().pressInputTag('Input.frost', { buffer: 400 });
  run(100);
  asc().removeTag('Cooldown.Global');
  expect(story).toEqual(['100 frost']);
});

test('a buffered input id replaces a buffered tag that still waits for its tick', () => {
  const { asc, run, story } = play('alone', [fire, frost]);
  asc().addTag('Cooldown.Global');
  asc().pressInputTag('Input.fire', { buffer: 400 });
  asc().pressInput('frost', { buffer: 400 });
  run(100);
  asc().removeTag('Cooldown.Global');
  expect(story).toEqual(['100 frost']);
});

test('a buffered press that is taken at once leaves no timer', () => {
  const { asc, story } = play('alone', [instant('jab')]);
  asc().pressInput('jab', { buffer: 400 });
  expect([story, asc().world.stats().timers]).toEqual([['0 jab'], 0]);
});

test('the tag that drops input tags drops a buffered one', () => {
  const { asc, run, story } = play('alone', [frost]);
  asc().pressInput('frost');
  asc().pressInputTag('Input.frost', { buffer: 2000 });
  run(100);
  asc().addTag('Gameplay.AbilityInputBlocked');
  run(3000);
  expect(story).toEqual(['0 frost']);
});

test('an ability that buffers its own press without end is cut off', () => {
  const errors: unknown[] = [];
  const hero = createWorld({ onError: (error) => errors.push(error) }).createAsc();
  hero.giveAbility(defineAbility({ id: 'echo', activate: ({ asc }) => asc.pressInput('q', { buffer: 100 }) }), {
    inputId: 'q',
  });
  hero.pressInput('q');
  expect([String(errors), hero.world.stats().timers]).toEqual([expect.stringContaining('never settled'), 0]);
});
