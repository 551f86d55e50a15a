import { describe, expect, test } from 'vitest';
import { defineAbility, defineTask, setupAbility, waitDelay, type AbilityConfig } from 'xstate-abilities';
import { arena, damage, nothingLeft } from './arena.js';

const places = ['function', 'entry', 'later step', 'task', 'listener', 'exit', 'onEnd', 'task stop'] as const;
const deeds = [
  'grant itself',
  'grant another',
  'grant abroad',
  'remove itself',
  'remove another',
  'remove abroad',
  'activate itself',
  'activate another',
  'activate abroad',
  'cancel itself',
  'cancel another',
  'cancel abroad',
  'destroy itself',
  'destroy abroad',
] as const;

describe.each(['perActor', 'perExecution'] as const)('a %s ability', (instancing) => {
  describe.each(places)('from its %s', (place) => {
    test.each(deeds)('may %s', (deed) => {
      const { world, asc, foe, give, errors, log, watch } = arena();
      const [verb, whom] = deed.split(' ');
      const host = whom === 'abroad' ? foe : asc;
      const other = defineAbility({ id: 'other', activationOwnedTags: ['Other'] });
      if (verb !== 'grant') host.giveAbility(other);
      if (verb !== 'activate') host.tryActivateAbility(other);
      let [turns, verdict]: [number, string | undefined] = [0, undefined];
      const at = (here: typeof place) => () => {
        if (here !== place || turns++ > 0) return;
        const target = whom === 'itself' ? main : other;
        if (verb === 'grant') host.giveAbility(target);
        if (verb === 'remove') host.clearAbility(target);
        if (verb === 'activate') verdict = host.tryActivateAbility(target).reason ?? 'ok';
        if (verb === 'cancel') host.cancelAbility(target);
        if (verb === 'destroy') host.destroy();
      };
      const task = defineTask({ id: 'task', start: at('task'), stop: at('task stop') });
      const machine = setupAbility({ actors: { task } }).createMachine({
        entry: at('entry'),
        exit: at('exit'),
        invoke: { src: 'task' },
        initial: 'a',
        states: { a: { after: { 10: 'b' } }, b: { entry: at('later step'), after: { 10: 'z' } }, z: { type: 'final' } },
      });
      const body = place === 'function' ? { activate: at(place) } : { machine };
      const main = give({ id: 'main', instancing, activationOwnedTags: ['Busy'], onEnd: at('onEnd'), ...body });
      watch('ability.activated', 'ability.ended');
      asc.on('ability.activated', at('listener'));
      asc.tryActivateAbility(main);
      world.tick(100);

      const ending = place === 'exit' || place === 'onEnd' || place === 'task stop';
      const again = deed === 'activate itself' && (instancing === 'perExecution' || place === 'task stop');
      const cancelled = (deed === 'cancel itself' || deed === 'destroy itself') && !ending;
      const runs = again ? 2 : 1;
      expect(errors).toEqual([]);
      expect(turns).toBeGreaterThan(0);
      expect(log.filter((line) => line.endsWith('main')).sort()).toEqual([
        ...Array(runs).fill('activated main'),
        ...Array(runs).fill(cancelled ? 'cancelled main' : 'ended main'),
      ]);
      const fate = {
        remove: 'ended other',
        activate: 'activated other',
        cancel: 'cancelled other',
        destroy: 'cancelled other',
      }[verb!];
      expect(log.filter((line) => line.endsWith('other'))).toEqual(
        fate && (whom !== 'itself' || verb === 'destroy') ? [fate] : [],
      );
      if (verb === 'activate') expect(verdict).toBe(whom === 'itself' && !again ? 'alreadyActive' : 'ok');

      const specs = [...asc.getAbilities(), ...foe.getAbilities()].map(({ ability }) => ability.id).sort();
      const changed: Record<string, string[]> = {
        'grant itself': ['main', 'main'],
        'remove itself': ['other'],
        'remove another': ['main'],
        'remove abroad': ['main'],
        'destroy itself': [],
        'destroy abroad': ['main'],
      };
      expect(specs).toEqual(changed[deed] ?? ['main', 'other']);
      for (const each of [asc, foe]) each.cancelAbilities();
      expect([...asc.getTags().names, ...foe.getTags().names]).toEqual([]);
      expect(world.stats()).toMatchObject(nothingLeft);
      const children = [asc, foe].flatMap(({ actor }) => Object.keys(actor.getSnapshot().children));
      expect(children).toHaveLength(specs.filter((id) => id === 'other' || instancing === 'perActor').length);
      expect(host.actor.getSnapshot().status).toBe(verb === 'destroy' ? 'stopped' : 'active');
    });
  });
});

test('a parry inside the attack step stops the damage, and the attack ends cancelled', () => {
  const { asc, foe, give, start, log, watch } = arena();
  give({ id: 'parry', triggers: [{ tag: 'Swing' }], activate: () => asc.cancelAbilities() }, {}, foe);
  watch('ability.ended');
  const machine = setupAbility().createMachine({
    initial: 'hit',
    states: {
      hit: {
        type: 'final',
        entry: [
          () => foe.sendGameplayEvent('Swing'),
          ({ context }) => context.ability.applyEffectToTarget(damage(10), foe),
        ],
      },
    },
  });
  start({ id: 'attack', machine });
  expect([foe.getAttribute('health'), log]).toEqual([100, ['ended parry', 'cancelled attack']]);
});

test('thorns on both sides stop at the third return', () => {
  const { asc, foe, give } = arena();
  const prick = damage(2);
  for (const [me, them] of [
    [asc, foe],
    [foe, asc],
  ] as const) {
    const activate: AbilityConfig['activate'] = (ability) => {
      ability.applyEffectToTarget(prick, them);
      them.sendGameplayEvent('Hit');
    };
    give({ id: `thorns-${me.id}`, triggers: [{ tag: 'Hit' }], activate }, {}, me);
  }
  foe.applyEffect(damage(10));
  foe.sendGameplayEvent('Hit');
  expect([asc.getAttribute('health'), foe.getAttribute('health')]).toEqual([98, 88]);
});

test('100,000 mixed activations, cancels and throws leave nothing behind', () => {
  let thrown = 0;
  const { world, asc, give } = arena({ seed: 7, onError: () => thrown++ });
  const risk = () => {
    if (world.random() < 0.03) throw 'boom';
    return true;
  };
  const machine = setupAbility({ actors: { waitDelay } }).createMachine({
    initial: 'a',
    states: {
      a: {
        entry: risk,
        exit: risk,
        invoke: { src: 'waitDelay', input: () => (risk(), { ms: 5 }), onDone: { guard: risk, target: 'b' } },
      },
      b: { after: { 5: 'z' } },
      z: { type: 'final' },
    },
  });
  const shared = { activationOwnedTags: ['Busy'], blockAbilitiesWithTags: ['Other'], onEnd: risk };
  const abilities = [
    give({ id: 'a', machine, retrigger: true, ...shared }),
    give({ id: 'b', machine, instancing: 'perExecution', ...shared }),
    give({ id: 'c', activate: risk, instancing: 'nonInstanced', ...shared }),
  ];
  const state = () => [
    world.stats(),
    Object.keys(asc.actor.getSnapshot().children),
    asc.getTags().names,
    asc.areAbilityTagsBlocked(['Other']),
  ];
  const before = state();
  const any = () => abilities[Math.floor(world.random() * 3)]!;
  let started = 0;
  for (let i = 0; i < 100_000; i++) {
    if (asc.tryActivateAbility(any()).ok) started++;
    if (world.random() < 0.3) asc.cancelAbility(any());
    world.tick(2);
  }
  world.tick(100);
  expect(started).toBe(100_000);
  expect(thrown).toBeGreaterThan(5000);
  expect(state()).toEqual(before);
});
