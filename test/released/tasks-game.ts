// Every built-in task that waits for time, input or news of an ASC, both once and with `repeat`.
import type { AnyActorLogic } from 'xstate';
import * as library from 'xstate-abilities';
import { defineAbility, defineEffect } from 'xstate-abilities';
import { cast, vitals, type Game } from './game.js';
import { waiter } from './waiter.js';

const mark = defineEffect({ id: 'mark', duration: 5000, stacking: { by: 'target', limit: 5 } });
const poison = defineEffect({ id: 'poison', tags: ['Effect.Poison'], duration: 1000 });
const ward = defineEffect({ id: 'ward', duration: 'infinite', immunities: [{ tags: ['Effect.Poison'] }] });
const jab = defineAbility({ id: 'jab', tags: ['Ability.Jab'], cost: { mana: 5 }, activate: (a) => void a.commit() });

const asc = 'dummy';
const effectNews = ['effect', 'handle', 'source', 'target', 'level'];
const repeatable: Record<string, [input: object, fields: string[]]> = {
  waitInputPress: [{}, ['waited']],
  waitInputRelease: [{}, ['waited']],
  waitConfirm: [{}, ['waited']],
  waitCancel: [{}, ['waited']],
  waitConfirmCancel: [{}, ['confirmed', 'waited']],
  waitGameplayEvent: [{ tag: 'Event.Hit' }, ['tag', 'magnitude', 'instigator']],
  waitGameplayTagAdded: [{ asc, tag: 'State.Wet' }, ['tag', 'count']],
  waitGameplayTagRemoved: [{ asc, tag: 'State.Dry' }, ['tag', 'count']],
  waitGameplayTagCountChanged: [{ asc, tag: 'State.Dry' }, ['tag', 'count']],
  waitGameplayTagQuery: [{ asc, query: { all: ['State.Wet'], none: ['State.Dry'] } }, ['matches']],
  waitAttributeChange: [{ asc, attribute: 'health', comparison: 'lessThan', value: 90 }, ['from', 'to']],
  waitAttributeChangeThreshold: [{ asc, attribute: 'health', comparison: 'lessThan', value: 50 }, ['matches', 'value']],
  waitAttributeChangeRatioThreshold: [
    { asc, numerator: 'health', denominator: 'maxHealth', comparison: 'lessThanOrEqualTo', value: 0.1 },
    ['matches', 'value'],
  ],
  waitEffectApplied: [{ asc, query: { effect: mark } }, effectNews],
  waitEffectRemoved: [{ asc, query: { effect: 'mark' } }, [...effectNews, 'expired']],
  waitEffectStackChange: [{ asc, query: { effect: mark } }, [...effectNews, 'from', 'to']],
  waitEffectBlockedByImmunity: [{ asc }, [...effectNews, 'by']],
  waitAbilityActivate: [{ asc, tags: ['Ability.Jab'] }, ['ability', 'handle']],
  waitAbilityCommit: [{ asc, ability: jab }, ['ability', 'handle']],
  waitAbilityEnd: [{ asc, tags: ['Ability.Jab'] }, ['ability', 'handle', 'cancelled']],
};

const montage: library.Montage = {
  id: 'slash',
  length: 2000,
  blendOut: 200,
  sections: { first: { start: 0, end: 400 }, second: { start: 400 } },
  notifies: [
    { at: 500, tag: 'Event.Step' },
    { at: 1400, tag: 'Event.Swing', magnitude: 10 },
  ],
};

/** The handle that `mark` gets in the opening. */
const MARK = 1;

const waiters = [
  ...Object.entries(repeatable).flatMap(([name, [input, fields]]) => {
    const task = library[name as keyof typeof library] as AnyActorLogic;
    return [waiter(name, task, input, fields), waiter(`${name}Again`, task, { ...input, repeat: true }, fields)];
  }),
  waiter('waitDelay', library.waitDelay, { ms: 700 }),
  waiter('repeat', library.repeat, { interval: 200, count: 4 }, ['index']),
  waiter('playMontageAndWait', library.playMontageAndWait, { montage, rate: 2, section: 'second' }),
  waiter('removalByHandle', library.waitEffectRemoved, { asc, handle: MARK }, ['effect', 'expired']),
  waiter('stacksByHandle', library.waitEffectStackChange, { asc, handle: MARK }, ['from', 'to']),
];
const immediate = [
  waiter('waitNetSync', library.waitNetSync, {}),
  waiter('waitServerConfirm', library.waitServerConfirm, {}),
];

export const tasksGame: Game = {
  name: 'tasks',
  definitions: [vitals, mark, poison, ward, jab, ...waiters, ...immediate],
  opening({ world }) {
    const dummy = world.createAsc({ id: 'dummy', attributes: [vitals] });
    if (dummy.applyEffect(mark).handle !== MARK) throw new Error('The mark has another handle.');
    dummy.applyEffect(ward);
    dummy.giveAbility(jab);
    dummy.addTag('State.Dry', { count: 2 });
    const hero = world.createAsc({ id: 'hero' });
    for (const each of waiters) cast(hero, each, each.id.startsWith('waitInput') ? { inputId: 'use' } : {});
    world.tick(250);
  },
  steps: {
    'a short wait': ({ world }) => world.tick(200),
    'a press': ({ asc }) => asc('hero').pressInput('use'),
    'a longer wait': ({ world }) => world.tick(600),
    'a release': ({ asc }) => asc('hero').releaseInput('use'),
    'a confirm': ({ asc }) => asc('hero').confirmInput(),
    'a cancel': ({ asc }) => asc('hero').cancelInput(),
    'a hit': ({ asc }) => asc('hero').sendGameplayEvent('Event.Hit.Fire', { instigator: asc('dummy'), magnitude: 3 }),
    'a soaking': ({ asc }) => {
      asc('dummy').addTag('State.Wet');
      asc('dummy').removeTag('State.Dry');
      asc('dummy').removeTag('State.Dry');
    },
    'wounds and a cure': ({ asc }) =>
      [95, 80, 40, 10, 100].forEach((to) => asc('dummy').setBaseAttribute('health', to)),
    'a second mark': ({ asc }) => asc('dummy').applyEffect(mark, { source: asc('hero') }).ok,
    'a poison': ({ asc }) => asc('dummy').applyEffect(poison).reason,
    'a jab': ({ asc }) => asc('dummy').tryActivateAbility(jab).ok,
    'the mark running out': ({ world }) => world.tick(5000),
    'the network tasks, with no other side': ({ asc }) => immediate.forEach((each) => cast(asc('hero'), each)),
    'cancelling those that repeat': ({ asc }) => asc('hero').cancelAbilities(),
  },
};
