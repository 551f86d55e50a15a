import { expect, test } from 'vitest';
import type { AnyActorRef } from 'xstate';
import { createWorld, defineAbility, defineAbilitySet, defineEffect, record, replay } from 'xstate-abilities';
import type { AscCommand, AscEvent, WorldOptions } from 'xstate-abilities';
import { arena, vitals } from './arena.js';

const guard = defineAbility({
  id: 'guard',
  cost: { mana: 10 },
  cooldown: 1000,
  activationOwnedTags: ['State.Guarding'],
});
const riposte = defineAbility({ id: 'riposte', triggers: [{ tag: 'Event.Hit' }] });
const burn = defineEffect({ id: 'burn', duration: 3000, grantedTags: ['State.Burning'] });
const chill = defineEffect({ id: 'chill', duration: 3000 });
const kit = defineAbilitySet({ id: 'kit', abilities: [{ ability: riposte }] });
const definitions = [vitals, guard, burn, chill, kit];

test("on('*') hears the very events of asc.on, in their order, and on(type) one kind", () => {
  const { world, asc } = arena();
  const [all, direct, one]: [AscEvent[], AscEvent[], AscEvent[]] = [[], [], []];
  const types = ['ability.given', 'ability.committed', 'tag.changed', 'effect.removed', 'asc.destroyed'] as const;
  for (const type of types) asc.on(type, (event) => direct.push(event));
  asc.actor.on('*', (event) => all.push(event));
  asc.actor.on('attribute.changed', (event) => one.push(event));
  asc.giveAbility(guard);
  asc.tryActivateAbility(guard);
  world.tick(1000);
  asc.destroy();
  expect(new Set(direct.map(({ type }) => type))).toEqual(new Set(types));
  expect(all.filter(({ type }) => types.includes(type as never))).toEqual(direct);
  expect(one).toMatchObject([{ attribute: 'mana', from: 50, to: 40 }]);
});

test('unsubscribing leaves no listener, and a misspelt type gets a warning', () => {
  const { world, asc, warnings } = arena();
  asc.actor.on('*', () => {}).unsubscribe();
  asc.actor.on('ability.endd' as never, () => {});
  expect(world.stats().listeners).toBe(0);
  expect(warnings).toEqual(['ASC "hero" never emits "ability.endd". Did you mean "ability.ended"?']);
});

test('can is true for a command, and false for anything else and once the ASC is destroyed', () => {
  const { asc } = arena();
  const can = (type: string) => asc.actor.getSnapshot().can({ type } as AscCommand);
  expect(['confirmInput', 'nonsense', 'getTags', 'toString', '@asc.destroy'].filter(can)).toEqual(['confirmInput']);
  asc.initAbilityActorInfo({ avatar: null });
  expect(can('confirmInput')).toBe(true);
  asc.destroy();
  expect(can('confirmInput')).toBe(false);
});

test('in an event, an id stands for a definition or an ASC', () => {
  const { asc, foe, errors } = arena({ definitions });
  asc.actor.send({ type: 'giveAbility', ability: 'guard' });
  asc.actor.send({ type: 'tryActivateAbility', ability: 'guard' });
  asc.actor.send({ type: 'giveAbilitySet', set: 'kit' });
  asc.actor.send({ type: 'sendGameplayEvent', tag: 'Event.Hit', payload: { instigator: 'foe' } });
  asc.actor.send({ type: 'applyEffect', effect: 'burn', options: { source: 'foe' } });
  expect(errors).toEqual([]);
  expect(asc.isActive(guard)).toBe(true);
  expect(asc.getAbilityInstances(riposte)[0]!.event!.instigator).toBe(foe);
  expect(asc.getEffects({ effect: burn })[0]!.source).toBe(foe);
});

test("of two abilities with one id, an event means the ASC's own", () => {
  const { asc, foe, give } = arena();
  foe.giveAbility(guard);
  const own = give({ id: 'guard' });
  asc.actor.send({ type: 'tryActivateAbility', ability: 'guard' });
  expect(asc.isActive(own)).toBe(true);
});

test.each([
  [{ type: 'tryActivateAbility', ability: 'gaurd' }, 'Did you mean "guard"?'],
  [{ type: 'applyEffect', effect: 'guard' }, 'Effect "guard": this world does not know it'],
  [{ type: 'applyEffect', effect: 'burn', options: { source: 'nobody' } }, 'source must be an ASC of this world'],
  [{ type: 'applyEfect', effect: 'burn' }, 'Did you mean "applyEffect"?'],
  [{ type: 'applyEffect', effect: 'burn', level: 2 }, 'has no field "level"'],
])('a mistake in %j goes to onError, and changes nothing', (event, message) => {
  const { asc, errors } = arena({ definitions });
  const before = asc.actor.getSnapshot();
  asc.actor.send(event as AscCommand);
  expect(errors).toEqual([expect.stringContaining(message)]);
  expect(asc.actor.getSnapshot()).toBe(before);
});

/** A world whose inspector logs the commands that the hero gets. */
function inspected() {
  const log: AscCommand[] = [];
  const inspect: WorldOptions['inspect'] = (seen) => {
    if (seen.type !== '@xstate.event' || /^(@|xstate\.)/.test(seen.event.type)) return;
    if ((seen.actorRef as AnyActorRef).id === 'hero') log.push(seen.event as AscCommand);
  };
  return { ...arena({ definitions, inspect }), log };
}

test('what an inspector logged can be sent back as it is', () => {
  const { asc, foe, log, errors } = inspected();
  asc.applyEffect(burn, { source: foe, level: 2 });
  asc.actor.send(log[0]!);
  expect([errors, log[1]]).toEqual([[], log[0]]);
  expect(asc.actor.getSnapshot().context.effects).toMatchObject(
    Array(2).fill({ effect: 'burn', source: 'foe', level: 2 }),
  );
});

test('after JSON, the log makes the same game in another world', () => {
  const { world, asc, foe, log } = inspected();
  asc.giveAbility(guard, { level: 2 });
  asc.giveAbilitySet(kit);
  asc.tryActivateAbility(guard, { payload: { target: foe } });
  asc.sendGameplayEvent('Event.Hit', { instigator: foe });
  asc.applyEffect(burn, { source: foe });
  asc.applyEffect(asc.makeEffectSpec(burn, { level: 3 }));
  asc.actor.send({ type: 'applyEffect', effect: chill, options: { source: foe } });
  asc.removeEffects({ effect: chill, source: foe });
  asc.actor.send({ type: 'adjustCooldown', ability: guard, deltaMs: -300 });
  expect(log).toHaveLength(10);
  expect(log[0]).toEqual({ type: 'giveAbility', ability: 'guard', options: { level: 2 } });

  const copy = arena({ definitions });
  for (const event of log) copy.asc.actor.send(JSON.parse(JSON.stringify(event)));
  expect(copy.errors).toEqual([]);
  expect(copy.world.save()).toEqual(world.save());
});

test('commands that name things by id are recorded, and replay', () => {
  const world = createWorld({ definitions });
  const asc = world.createAsc({ id: 'hero', attributes: [vitals] });
  const recorder = record(world);
  asc.actor.send({ type: 'giveAbility', ability: 'guard' });
  asc.actor.send({ type: 'applyEffect', effect: 'burn', options: { source: 'hero' } });
  world.tick(100);
  const again = replay(JSON.parse(JSON.stringify(recorder.stop())), { definitions });
  again.seek(again.endsAt);
  expect(again.divergence).toBeUndefined();
  expect(again.world.save()).toEqual(world.save());
});
