import { expect, test } from 'vitest';
import { defineEffect, setupAbility, type AbilityConfig, type GrantOptions } from 'xstate-abilities';
import { arena, damage } from './arena.js';

const endless = setupAbility({}).createMachine({ initial: 'waiting', states: { waiting: {} } });

/** An ability that has started, has not committed, and runs until it is ended. */
function running(config?: Partial<AbilityConfig>, grant?: GrantOptions) {
  const scene = arena();
  const definition = scene.give({ id: 'spell', machine: endless, ...config }, grant);
  scene.asc.tryActivateAbility(definition);
  scene.world.onCue('GameplayCue', ({ event, tag }) => scene.log.push(`${event} ${tag}`));
  return { ...scene, definition, ability: scene.asc.getAbilityInstances(definition)[0]! };
}

test('canCommit asks about the cooldown and the cost, and canCommitCost about the cost alone', () => {
  const { ability } = running({ cost: { mana: 20 }, cooldown: 1000 });
  const answers = () => [ability.canCommit(), ability.canCommitCost()];
  expect(answers()).toEqual([true, true]);
  ability.commit();
  expect(answers()).toEqual([false, true]);
  ability.commitCost();
  expect(answers()).toEqual([false, false]);
});

test('commitCooldown neither checks nor pays the cost', () => {
  const additionalCosts = [{ check: () => true, pay: () => log.push('paid') }];
  const { asc, ability, definition, log } = running({ cost: { mana: 20 }, cooldown: 1000, additionalCosts });
  asc.setBaseAttribute('mana', 5);
  expect(ability.commitCooldown()).toBe(true);
  expect([asc.getAttribute('mana'), asc.getCooldown(definition).remaining, log]).toEqual([5, 1000, []]);
});

test('commitCost alone does not start a cooldown that is due at the end', () => {
  const { asc, ability, definition } = running({ cost: { mana: 20 }, cooldown: 1000, cooldownStarts: 'end' });
  ability.commitCost();
  ability.end();
  expect(asc.getCooldown(definition).remaining).toBe(0);
});

test('an activation that has ended does nothing, even while the next one runs on its instance', () => {
  const { asc, foe, ability, definition, log } = running();
  asc.addCue('GameplayCue.Glow');
  ability.end();
  asc.tryActivateAbility(definition);
  log.length = 0;
  const ended = { ok: false, reason: 'ended' };
  expect(ability.applyEffectToOwner(damage(1))).toEqual(ended);
  expect(ability.applyEffectToOwner([damage(2), damage(3)])).toEqual([ended, ended]);
  expect(ability.applyEffectToTarget(damage(4), foe)).toEqual([]);
  expect(ability.canCommit()).toBe(false);
  expect(ability.matches('waiting')).toBe(false);
  expect(ability.changeActivationGroup('exclusiveBlocking')).toBe(false);
  ability.executeCue('GameplayCue.Bang');
  ability.addCue('GameplayCue.Smoke');
  ability.removeCue('GameplayCue.Glow');
  ability.cancel();
  expect([log, asc.isActive(definition)]).toEqual([[], true]);
});

test('removing one cue leaves the others, which still go when the ability ends', () => {
  const { ability, log } = running();
  ability.addCue('GameplayCue.Glow');
  ability.addCue('GameplayCue.Smoke');
  ability.addCue('GameplayCue.Scar', {}, { untilEnd: false });
  log.length = 0;
  ability.removeCue('GameplayCue.Glow');
  expect(log.splice(0)).toEqual(['removed GameplayCue.Glow']);
  ability.end();
  expect(log).toEqual(['removed GameplayCue.Smoke']);
});

test("a grant's set-by-caller values reach its effects and specs, under those of the call", () => {
  const { asc, ability } = running({}, { setByCaller: { health: -1, mana: -2 } });
  const drain = defineEffect({
    id: 'drain',
    modifiers: ['health', 'mana'].map((attribute) => ({ attribute, op: 'add', magnitude: { setByCaller: attribute } })),
  });
  const options = { setByCaller: { mana: -7 } };
  ability.applyEffectToOwner(drain, options);
  expect(asc.getAttributes()).toEqual({ health: 99, mana: 43 });
  expect(ability.makeEffectSpec(drain, options).setByCaller).toEqual({ health: -1, mana: -7 });
});

test('an ability that cannot be cancelled may join any group but the replaceable one', () => {
  const { ability } = running();
  ability.setCanBeCancelled(false);
  expect(ability.changeActivationGroup('exclusiveReplaceable')).toBe(false);
  expect(ability.changeActivationGroup('exclusiveBlocking')).toBe(true);
});

test('clearing the camera mode shows that of the ability before', () => {
  const { asc, ability, start } = running();
  const scope = asc.getAbilityInstances(start({ id: 'scope' }))[0]!;
  ability.setCameraMode('wide');
  scope.setCameraMode('zoomed');
  scope.setCameraMode(undefined);
  expect(asc.getCameraMode()).toBe('wide');
});

test("an instance's actor takes the events that end, activate and cancel it", () => {
  const { ability, log, watch } = running();
  watch('ability.activated', 'ability.ended');
  for (const verb of ['end', 'activate', 'cancel']) ability.actor!.send({ type: `@ability.${verb}` });
  expect(log).toEqual(['ended spell', 'activated spell', 'cancelled spell']);
});

test('onEnded is told whether the activation was cancelled', () => {
  const { asc, give } = arena();
  const [spell, endings] = [give({ id: 'spell' }), [] as unknown[]];
  for (const stop of ['endAbility', 'cancelAbility'] as const) {
    asc.tryActivateAbility(spell, { onEnded: (ending) => endings.push(ending) });
    asc[stop](spell);
  }
  expect(endings).toEqual([{ cancelled: false }, { cancelled: true }]);
});

test('a retrigger is refused when the end that it causes takes the ability away', () => {
  const { asc, definition } = running({ retrigger: true, onEnd: (_, { asc, spec }) => asc.clearAbility(spec.handle) });
  expect(asc.tryActivateAbility(definition).reason).toBe('pendingRemoval');
  expect(asc.getAbilityInstances()).toEqual([]);
});
