import { describe, expect, test } from 'vitest';
import { defineAbility, type EffectConfig, type EffectQuery } from 'xstate-abilities';
import { add, arena, cueLog, effect, instant, lasting } from './arena.js';

describe('application', () => {
  test.each<[Partial<EffectConfig>, string]>([
    [{ tags: ['Poison'], applicationRequirements: { require: ['Absent'] } }, 'immune'],
    [{ applicationRequirements: { require: ['Absent'] }, chance: 0 }, 'requirements'],
    [{ removalRequirements: { require: ['Warded'] } }, 'requirements'],
    [{ chance: 0, canApply: () => false }, 'chance'],
    [{ canApply: () => false }, 'custom'],
    [{ duration: () => 0 }, 'duration'],
    [{ duration: () => -1 }, 'duration'],
  ])('%j is refused as %s', (config, reason) => {
    const { asc } = arena();
    asc.applyEffect(lasting({ immunities: [{ tags: ['Poison'] }], grantedTags: ['Warded'] }));
    expect(asc.applyEffect(effect({ modifiers: [add(1)], ...config }))).toEqual({ ok: false, reason });
    expect([asc.getAttribute('x'), asc.getEffects().length]).toEqual([100, 1]);
  });

  test.each<[Partial<EffectConfig>, string]>([
    [{ period: 1 }, 'period needs a duration'],
    [{ grantedTags: ['A'] }, 'grantedTags needs a duration'],
    [{ stacking: { by: 'target' } }, 'stacking needs a duration'],
    [{ duration: 1, grantedTags: ['A.B'], ongoingRequirements: { ignore: ['A'] } }, 'it grants "A.B", which its'],
    [{ cues: ['Boom'] }, 'cues[0] "Boom" must lie under "GameplayCue".'],
  ])('%j is a definition error', (config, message) => {
    expect(() => effect(config)).toThrow(`Effect "test": ${message}`);
  });

  test('an execution runs modifiers, executions, cues, conditional effects, follow-ons, then its event', () => {
    const { world, asc } = arena();
    const log = cueLog(world);
    asc.on('attribute.changed', () => log.push('modifier'));
    asc.on('effect.applied', ({ effect }) => log.push(effect.id));
    const result = asc.applyEffect(
      effect({
        modifiers: [add(1)],
        executions: [() => void log.push('execution')],
        cues: ['GameplayCue.A'],
        conditionalEffects: [
          { effect: effect({ id: 'conditional' }) },
          { effect: effect({ id: 'unmet' }), sourceRequirements: { require: ['A'] } },
        ],
        followOn: { applied: [effect({ id: 'followOn' })] },
      }),
    );
    expect(log).toEqual(['modifier', 'execution', 'executed', 'conditional', 'followOn', 'test']);
    expect([result, asc.getEffects()]).toEqual([{ ok: true, handle: 0 }, []]);
  });

  test("chance is one roll of the world's generator for each application", () => {
    const [{ asc }, { world: twin }] = [arena({}, { seed: 7 }), arena({}, { seed: 7 })];
    const gamble = effect({ chance: 0.5 });
    const times = Array.from({ length: 40 });
    expect(times.map(() => asc.applyEffect(gamble).ok)).toEqual(times.map(() => twin.random() < 0.5));
  });

  test('a client with no connection applies nothing', () => {
    expect(arena({ x: 1 }, { role: 'client' }).asc.applyEffect(instant(add(1)))).toEqual({
      ok: false,
      reason: 'network',
    });
  });

  test('immunity names the effect that gives it', () => {
    const { asc } = arena();
    const { handle } = asc.applyEffect(lasting({ immunities: [{ attribute: 'x' }] }));
    const by: number[] = [];
    asc.on('effect.blocked', (event) => by.push(event.by));
    asc.applyEffect(instant(add(1)));
    expect(by).toEqual([handle]);
  });
});

describe('inhibition', () => {
  test('it withdraws everything while the duration runs on, and may hold from the start', () => {
    const { world, asc } = arena();
    const cues = cueLog(world);
    const probe = effect({ id: 'probe' });
    const state = () => [
      asc.getAttribute('x'),
      asc.hasTag('A'),
      asc.applyEffect(probe).ok,
      asc.getAbilities().length,
      asc.areAbilityTagsBlocked(['Spell']),
    ];
    const [off, on] = [
      [100, false, true, 0, false],
      [105, true, false, 1, true],
    ];
    const { handle } = asc.applyEffect(
      effect({
        duration: 10,
        modifiers: [add(5)],
        grantedTags: ['A'],
        cues: ['GameplayCue.A'],
        immunities: [{ effect: probe }],
        grantedAbilities: [{ ability: defineAbility({ id: 'gift' }) }],
        blockAbilitiesWithTags: ['Spell'],
        ongoingRequirements: { require: ['Day'] },
      }),
    );
    expect(state()).toEqual(off);
    asc.addTag('Day');
    expect(state()).toEqual(on);
    asc.removeTag('Day');
    world.tick(4);
    expect([state(), asc.getEffect(handle!)]).toMatchObject([off, { inhibited: true, remaining: 6 }]);
    world.tick(6);
    expect([cues, asc.getEffects()]).toEqual([['active', 'whileActive', 'removed'], []]);
  });

  test('an exact requirement notices a tag whose child is already held', () => {
    const { asc } = arena();
    asc.applyEffect(
      lasting({
        modifiers: [add(5)],
        grantedTags: ['A.B'],
        ongoingRequirements: { query: { none: ['A'], exact: true } },
      }),
    );
    asc.addTag('A');
    expect(asc.getAttribute('x')).toBe(100);
  });

  test('a tag that comes and goes before it is announced leaves nothing inhibited', () => {
    const { asc } = arena();
    const buff = lasting({ modifiers: [add(5)], ongoingRequirements: { ignore: ['B'] } });
    const once = asc.on('tag.changed', () => {
      once.unsubscribe();
      asc.applyEffect(buff);
      asc.removeEffects({ grantedTags: ['B'] });
    });
    asc.applyEffect(lasting({ grantedTags: ['A', 'B'] }));
    expect(asc.getAttribute('x')).toBe(105);
  });
});

describe('removal', () => {
  test.each([true, false])(
    'with expired %s, the event comes after the clean-up, and the right follow-on inherits',
    (expires) => {
      const { world, asc, source } = arena();
      const log: unknown[] = [];
      asc.applyEffect(
        effect({
          duration: 5,
          modifiers: [add(5)],
          grantedTags: ['A'],
          removalRequirements: { require: ['Wet'] },
          followOn: { expired: [effect({ id: 'ash' })], removed: [effect({ id: 'steam' })] },
        }),
        { source, level: 3 },
      );
      asc.on('effect.removed', ({ expired }) => log.push(expired, asc.getAttribute('x'), asc.hasTag('A')));
      asc.on('effect.applied', (event) => log.push(event.effect.id, event.level, event.source?.id));
      if (!expires) asc.addTag('Wet');
      world.tick(5);
      expect(log).toEqual([expires, 100, false, expires ? 'ash' : 'steam', 3, 'source']);
    },
  );

  test.each<EffectQuery>([
    { effect: 'curse' },
    { tags: ['Debuff', 'Other'] },
    { tags: { all: ['Debuff', 'FromSpec'] } },
    { grantedTags: ['State'] },
    { sourceTags: ['Witch'] },
    { source: 'source' },
    { attribute: 'x' },
  ])('the query %j finds and removes only the curse', (query) => {
    const { asc, source } = arena();
    source.addTag('Witch');
    asc.applyEffect(lasting({ id: 'other' }));
    asc.applyEffect(lasting({ id: 'curse', tags: ['Debuff.Curse'], modifiers: [add(-1)] }), {
      source,
      tags: ['FromSpec'],
      grantedTags: ['State.Cursed'],
    });
    const ids = (filter?: EffectQuery) => asc.getEffects(filter).map(({ effect }) => effect.id);
    expect(ids(query)).toEqual(['curse']);
    asc.applyEffect(effect({ removeEffects: [query] }));
    expect(ids()).toEqual(['other']);
  });

  test('an effect that removes its own kind spares itself', () => {
    const { asc } = arena();
    const stance = lasting({ tags: ['Stance'], removeEffects: [{ tags: ['Stance'] }] });
    asc.applyEffect(stance);
    const { handle } = asc.applyEffect(stance);
    expect(asc.getEffects().map((each) => each.handle)).toEqual([handle]);
  });
});

describe('abilities', () => {
  const gift = defineAbility({ id: 'gift', tags: ['Spell.Gift'] });

  test.each([
    [undefined, [false, 0, 0]],
    ['onEnd', [true, 1, 0]],
    ['keep', [true, 1, 1]],
  ] as const)('with the removal %s, a running granted ability leaves %j', (removal, expected) => {
    const { asc } = arena();
    asc.applyEffect(lasting({ grantedAbilities: [{ ability: gift, removal }] }));
    asc.tryActivateAbility(gift);
    asc.removeEffects({});
    const before = [asc.isActive(gift), asc.getAbilities().length];
    asc.endAbility(gift);
    expect([...before, asc.getAbilities().length]).toEqual(expected);
  });

  test('an effect cancels and blocks them by tag', () => {
    const { asc } = arena();
    asc.tryActivateAbility(asc.giveAbility(gift));
    asc.applyEffect(lasting({ cancelAbilitiesWithTags: ['Spell'], blockAbilitiesWithTags: ['Spell'] }));
    expect([asc.isActive(gift), asc.canActivateAbility(gift)]).toEqual([false, false]);
    asc.removeEffects({});
    expect(asc.canActivateAbility(gift)).toBe(true);
  });
});

test('an effect that applies itself without end is cut off, and the world stays usable', () => {
  const { asc } = arena();
  const echo = effect({ id: 'echo' });
  const loop = asc.on('effect.applied', () => asc.applyEffect(echo));
  expect(() => asc.applyEffect(echo)).toThrow(/never settled.*Effect "echo"/);
  loop.unsubscribe();
  expect(asc.applyEffect(echo).ok).toBe(true);
});
