import { describe, expect, test } from 'vitest';
import { assign } from 'xstate';
import {
  applyAura,
  createWorld,
  defineAbility,
  defineEffect,
  hold,
  parseDefinitions,
  restoreWorld,
  setupAbility,
  waitGameplayEvent,
} from 'xstate-abilities';

import { heroOf, kept, refreshed, refreshing, scene, stats } from './ways.js';

const slow = defineEffect({
  id: 'slow',
  duration: 'infinite',
  modifiers: [{ attribute: 'speed', op: 'add', magnitude: { setByCaller: 'by', default: -100 } }],
});
const passive = (config: object, more: object = {}) =>
  defineAbility({
    id: 'passive',
    activationPolicy: 'onSpawn',
    machine: setupAbility({ actors: { applyAura, hold, waitGameplayEvent } }).createMachine(config as any),
    ...more,
  });

function running(ability: any) {
  const { world, hero } = scene();
  hero.tryActivateAbility(hero.giveAbility(ability));
  world.tick(400);
  return world;
}

const auras: Record<string, (radius: number) => any> = {
  'a number in the chart': (radius) => passive({ invoke: { src: 'applyAura', input: { effect: slow, radius } } }),
  'a value': (radius) =>
    passive(
      {
        invoke: {
          src: 'applyAura',
          input: ({ context }: any) => ({ effect: slow, radius: context.ability.value('radius') }),
        },
      },
      { values: { radius } },
    ),
  'a formula in data': (radius) =>
    parseDefinitions(
      {
        abilities: [
          {
            id: 'passive',
            activationPolicy: 'onSpawn',
            values: { radius },
            machine: { invoke: { src: 'applyAura', input: { effect: 'slow', radius: '=values.radius' } } },
          },
        ],
      },
      { attributes: [stats], effects: [slow] },
    ).abilities['passive'],
};

describe.each(Object.entries(auras))('a passive aura whose radius is %s', (_, aura) => {
  /** The foe stands 10 away. Gives its speed after the patch, and what happened to its effects. */
  function patched(before: number, after: number, refresh: boolean) {
    const avatars = { hero: { position: { x: 0, y: 0 } }, foe: { position: { x: 10, y: 0 } } };
    const world = createWorld();
    const [hero] = Object.entries(avatars).map(([id, avatar]) => world.createAsc({ id, avatar, attributes: [stats] }));
    hero!.giveAbility(aura(before));
    world.tick(100);
    const handles = (each: any) =>
      each
        .getAsc('foe')
        .getEffects()
        .map(({ handle }: any) => handle);
    const loaded = restoreWorld(world.save(), { definitions: [stats, slow, aura(after)], avatars, refresh });
    loaded.tick(100);
    return { speed: loaded.getAsc('foe')!.getAttribute('speed'), before: handles(world), after: handles(loaded) };
  }

  test('grows with refresh', () => expect(patched(4, 12, true).speed).toBe(200));
  test('shrinks with refresh, and lets go', () =>
    expect(patched(12, 4, true)).toMatchObject({ speed: 300, after: [] }));
  test('stays as saved without refresh', () => expect(patched(4, 12, false).speed).toBe(300));
  test('is left alone if nothing has changed', () => {
    const { before, after } = patched(12, 12, true);
    expect(before).toHaveLength(1);
    expect(after).toEqual(before);
  });
});

const holding = (by: number) => ({ src: 'hold', input: { effect: slow, setByCaller: { by } } });

describe.each(refreshing)('under $name', ({ patch }) => {
  test('what a passive holds takes the new number, once', () => {
    const world = patch(running(passive({ invoke: holding(-10) })), [slow, passive({ invoke: holding(-25) })]);
    expect(heroOf(world).getAttribute('speed')).toBe(275);
    heroOf(world).cancelAbilities();
    expect(heroOf(world).getAttribute('speed')).toBe(300);
  });

  test('so does an effect of which it holds the one stack', () => {
    const unique = defineEffect({
      id: 'unique',
      duration: 'infinite',
      stacking: { by: 'target', limit: 1 },
      modifiers: [{ attribute: 'speed', op: 'add', magnitude: { setByCaller: 'by' } }],
    });
    const holder = (by: number) => passive({ invoke: { src: 'hold', input: { effect: unique, setByCaller: { by } } } });
    const hero = heroOf(patch(running(holder(5)), [unique, holder(8)]));
    expect([hero.getAttribute('speed'), hero.getEffects().length]).toEqual([308, 1]);
  });

  test('a passive waits for what its chart names now', () => {
    const heard: string[] = [];
    const listening = (tag: string) =>
      passive({
        invoke: { src: 'waitGameplayEvent', input: { tag, repeat: true } },
        on: { '*': { actions: ({ event }: any) => void (event.tag && heard.push(event.tag)) } },
      });
    const world = patch(running(listening('Event.Old')), [listening('Event.New')]);
    for (const tag of ['Event.Old', 'Event.New']) heroOf(world).sendGameplayEvent(tag);
    expect(heard).toEqual(['Event.New']);
  });
});

describe('a restore with refresh', () => {
  test("keeps a passive's state and context", () => {
    const counting = (by: number) =>
      passive({
        context: { count: 0 },
        initial: 'warming',
        states: {
          warming: { after: { 100: { target: 'on', actions: assign({ count: 7 }) } } },
          on: { invoke: holding(by) },
        },
      });
    const hero = heroOf(refreshed(running(counting(-10)), [slow, counting(-25)]));
    expect(hero.getAttribute('speed')).toBe(275);
    expect(hero.world.save().ascs[0].activations[0].chart).toMatchObject({ state: 'on', context: { count: 7 } });
  });

  test('leaves a task whose input came from an event', () => {
    const fromEvent = (scale: number) =>
      passive({
        initial: 'waiting',
        states: {
          waiting: {
            after: { 100: { actions: ({ self }: any) => self.send({ type: 'GO', by: -10 }) } },
            on: { GO: 'on' },
          },
          on: {
            invoke: {
              src: 'hold',
              input: ({ event }: any) => ({ effect: slow, setByCaller: { by: (event.by ?? -1) * scale } }),
            },
          },
        },
      });
    expect(heroOf(refreshed(running(fromEvent(1)), [slow, fromEvent(2)])).getAttribute('speed')).toBe(290);
  });

  test('leaves the tasks of a cast, which will end', () => {
    const cast = (by: number) => passive({ invoke: holding(by) }, { activationPolicy: 'onInputTriggered' });
    for (const patch of [refreshed, kept])
      expect(heroOf(patch(running(cast(-10)), [slow, cast(-25)])).getAttribute('speed')).toBe(290);
  });
});
