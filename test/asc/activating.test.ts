import { expect, test } from 'vitest';
import { defineEffect, setupAbility, type AbilityConfig, type EffectConfig } from 'xstate-abilities';
import { arena } from './arena.js';

const FAIL = 'Ability.ActivateFail.';
const paying: Pick<AbilityConfig, 'activate'> = { activate: (ability) => void ability.commit() };

test('the checks fail in their order, and explainActivation lists those still to come', () => {
  const { asc, give, start } = arena();
  let [responds, agrees] = [true, true];
  const a = give(
    {
      id: 'a',
      cost: { mana: 30 },
      cooldown: 900,
      activationBlockedTags: ['Bad'],
      activationRequiredTags: ['Good'],
      activationGroup: 'exclusiveBlocking',
      shouldRespondToEvent: () => responds,
      canActivate: () => agrees,
      onCommit: (it) => it.changeActivationGroup('independent'),
    },
    { inputId: 1 },
  );
  asc.addTag('Good');
  asc.tryActivateAbility(a);
  const blocker = start({ id: 'blocker', activationGroup: 'exclusiveBlocking' });
  responds = agrees = false;
  asc.initAbilityActorInfo({ avatar: null });
  asc.setUserAbilityActivationInhibited(true);
  asc.addTag('Bad');
  asc.removeTag('Good');
  asc.blockAbilityByInputId(1);
  const cures = Object.entries<() => unknown>({
    noAvatar: () => asc.initAbilityActorInfo({ avatar: 'body' }),
    eventRefused: () => (responds = true),
    inhibited: () => asc.setUserAbilityActivationInhibited(false),
    cooldown: () => asc.adjustCooldown(a, -900),
    cost: () => asc.setBaseAttribute('mana', 30),
    tagsBlocked: () => asc.removeTag('Bad'),
    tagsMissing: () => asc.addTag('Good'),
    inputBlocked: () => asc.unblockAbilityByInputId(1),
    custom: () => (agrees = true),
    activationGroup: () => asc.cancelAbility(blocker),
    alreadyActive: () => asc.cancelAbility(a),
  });
  const options = { payload: {} };
  cures.forEach(([reason, cure], index) => {
    expect(asc.explainActivation(a, options).map((check) => check.reason)).toEqual(
      cures.slice(index).map(([name]) => name),
    );
    expect([asc.canActivateAbility(a, options), asc.tryActivateAbility(a, options).reason]).toEqual([false, reason]);
    cure();
  });
  expect(asc.tryActivateAbility(a, options)).toEqual({ ok: true });
});

test('explainActivation gives numbers and culprits', () => {
  const { world, asc, start } = arena();
  const a = start({ id: 'a', cost: { mana: 30 }, cooldown: 3000, activationBlockedTags: ['Silenced'], ...paying });
  asc.applyEffect(defineEffect({ id: 'hush', duration: 5000, grantedTags: ['Silenced.Magic'] }));
  world.tick(1000);
  expect(asc.explainActivation(a)).toMatchObject([
    { reason: 'cooldown', remaining: 2000 },
    { reason: 'cost', shortfalls: [{ attribute: 'mana', short: 10 }] },
    { tags: [`${FAIL}TagsBlocked`, 'Silenced.Magic'], explanation: 'Blocked by Silenced.Magic (effect "hush").' },
  ]);
});

test('a refusal has blocked tags before missing ones, the first matching message, and costs nothing', () => {
  const { world, asc, give } = arena();
  const a = give({
    id: 'a',
    instancing: 'perExecution',
    cost: { mana: 5 },
    activationRequiredTags: ['Skill.Pyromancy'],
    activationBlockedTags: ['Status.Silenced'],
    failureMessages: { Skill: 'Untrained', Status: 'Silenced!' },
    failureAnimations: { [`${FAIL}TagsMissing`]: 'shrug' },
  });
  asc.addTag('Status.Silenced');
  const heard: object[] = [];
  asc.on('ability.failed', (event) => heard.push(event));
  const failure = {
    reason: 'tagsBlocked',
    tags: [`${FAIL}TagsBlocked`, 'Status.Silenced', `${FAIL}TagsMissing`, 'Skill.Pyromancy'],
    message: 'Silenced!',
    animation: 'shrug',
  };
  expect(asc.tryActivateAbility(a)).toEqual({ ok: false, ...failure });
  expect(heard).toMatchObject([failure]);
  expect([asc.getAttribute('mana'), world.stats().instances]).toEqual([50, 0]);
});

test('canActivate may add failure tags, and ignoreInhibition passes a menu', () => {
  const { asc, give } = arena();
  asc.setUserAbilityActivationInhibited(true);
  give({ id: 'b', triggers: [{ tag: 'Go' }] });
  const a = give({
    id: 'a',
    ignoreInhibition: true,
    canActivate: ({ addFailureTag }) => (addFailureTag('Wet'), false),
  });
  expect([asc.tryActivateAbility(a).tags, asc.sendGameplayEvent('Go')]).toEqual([
    [`${FAIL}CanActivateAbility`, 'Wet'],
    0,
  ]);
});

test('source and target tags are checked only when they are supplied', () => {
  const { asc, foe, give } = arena();
  const heal = give({
    id: 'heal',
    sourceRequiredTags: ['Alignment.Good'],
    targetRequiredTags: ['Status.Wounded'],
    targetBlockedTags: ['Status.Undead'],
    ...paying,
  });
  const cast = () => asc.tryActivateAbility(heal, { payload: { instigator: asc, target: foe } }).tags;
  expect(asc.tryActivateAbility(heal).ok).toBe(true);
  expect(cast()).toEqual([`${FAIL}TagsMissing`, 'Alignment.Good', 'Status.Wounded']);
  asc.addTag('Alignment.Good');
  foe.addTag('Status.Wounded');
  expect(cast()).toBeUndefined();
  foe.addTag('Status.Undead');
  expect(cast()).toEqual([`${FAIL}TagsBlocked`, 'Status.Undead']);
});

test('a source-blocked tag refuses when the instigator has it, and not when the target does', () => {
  const { asc, foe, give } = arena();
  const riposte = give({ id: 'riposte', sourceBlockedTags: ['Status.Hidden'], ...paying });
  foe.addTag('Status.Hidden.Smoke');
  const cast = (instigator, target) => asc.tryActivateAbility(riposte, { payload: { instigator, target } });
  expect(cast(foe, asc)).toMatchObject({ reason: 'tagsBlocked', tags: [`${FAIL}TagsBlocked`, 'Status.Hidden.Smoke'] });
  expect(cast(asc, foe).ok).toBe(true);
});

test('start-up adds tags, announces, ends its victims and then runs the body', () => {
  const { asc, start, log, watch } = arena();
  start({ id: 'victim', tags: ['Attack.Melee'], activationOwnedTags: ['Swing'] });
  watch('ability.activated', 'ability.ended');
  asc.on('tag.changed', ({ tag, count }) => log.push(`${tag} ${count}`));
  start({
    id: 'a',
    tags: ['Attack'],
    activationOwnedTags: ['Busy'],
    cancelAbilitiesWithTags: ['Attack'],
    activate: (it) => void log.push(`body ${it.spec.activeCount}`),
  });
  expect(log).toEqual(['Busy 1', 'activated a', 'Swing 0', 'cancelled victim', 'body 1', 'Busy 0', 'ended a']);
});

test('from inside a body, the verdict and tags are immediate, and the new body waits only on its own ASC', () => {
  const { asc, foe, give, start, log } = arena();
  const b = give({ id: 'b', activationOwnedTags: ['B'], activate: (it) => void log.push(it.asc.id) });
  foe.giveAbility(b);
  start({
    id: 'a',
    activate: () => [asc, foe].forEach((each) => log.push(`${each.tryActivateAbility(b).ok} ${each.hasTag('B')}`)),
  });
  expect(log).toEqual(['true true', 'foe', 'true false', 'hero']);
});

test('by tag, exactly the fitting ability starts, and an empty list matches none', () => {
  const { asc, give, log, watch } = arena();
  give({ id: 'armed', tags: ['Ability.Melee'], activationRequiredTags: ['Armed'] });
  give({ id: 'unarmed', tags: ['Ability.Melee'], activationBlockedTags: ['Armed'] });
  watch('ability.activated', 'ability.failed');
  expect([asc.tryActivateAbilitiesByTag([]), asc.tryActivateAbilitiesByTag(['Ability']), log]).toEqual([
    false,
    true,
    ['activated unarmed'],
  ]);
  expect(asc.getAbilitiesByTag(['Ability.Melee'], { checkRequirements: false })).toHaveLength(2);
});

test('an event tries its own tag, then its ancestors, then listeners', () => {
  const { asc, give, log } = arena();
  const [, fire] = ['Hit', 'Hit.Fire'].map((tag) =>
    give({ id: tag, triggers: [{ tag }], activate: (it) => void log.push(`${tag} ${it.event!.magnitude}`) }),
  );
  asc.on('gameplay.event', () => log.push('heard'));
  expect([asc.hasActivatableTriggeredAbility('Hit'), asc.hasActivatableTriggeredAbility('Miss')]).toEqual([
    true,
    false,
  ]);
  expect([asc.sendGameplayEvent('Hit.Fire', { magnitude: 1 }), asc.sendGameplayEvent('Hit', { magnitude: 2 })]).toEqual(
    [2, 1],
  );
  asc.triggerAbilityFromGameplayEvent(fire!, 'Any', { magnitude: 3 });
  expect(log).toEqual(['Hit.Fire 1', 'Hit 1', 'heard', 'Hit 2', 'heard', 'Hit.Fire 3']);
});

test('ownedTagPresent fires at the grant and cancels, and ownedTagAdded does neither', () => {
  const { asc, give, log, watch } = arena();
  watch('ability.activated', 'ability.ended');
  asc.addTag('Wet');
  give({ id: 'added', triggers: [{ tag: 'Wet', source: 'ownedTagAdded' }] });
  give({ id: 'present', triggers: [{ tag: 'Wet', source: 'ownedTagPresent' }] });
  asc.removeTag('Wet');
  asc.addTag('Wet.Soaked');
  asc.removeTag('Wet.Soaked');
  expect(log).toEqual([
    'activated present',
    'cancelled present',
    'activated added',
    'activated present',
    'cancelled present',
  ]);
});

test('commit applies the cooldown, then the cost, and a second one changes nothing', () => {
  const { asc, start, log, watch } = arena();
  watch('ability.committed');
  asc.on('tag.changed', ({ tag }) => log.push(tag));
  asc.on('attribute.changed', ({ to }) => log.push(`mana ${to}`));
  start({
    id: 'a',
    cost: { mana: 20 },
    cooldown: { duration: 5, tags: ['Cool'] },
    onCommit: () => log.push('onCommit'),
    activate: (it) =>
      void log.push([it.commit(), it.commit(), it.commitCost(), it.commitCost(), it.commitCooldown()].join()),
  });
  expect(log).toEqual(['Cool', 'mana 30', 'onCommit', 'committed a', 'mana 10', 'true,false,true,false,false']);
});

const cost = (...modifiers: [string, number][]) =>
  defineEffect({
    id: 'cost',
    modifiers: modifiers.map(([op, magnitude]) => ({ attribute: 'mana', op, magnitude })),
  } as EffectConfig);
test.each([
  [20, { mana: 20 }, true, 0],
  [20, { mana: 21 }, false, 20],
  [20, cost(['add', -15], ['add', -15]), false, 20],
  [80, cost(['override', 50]), true, 50],
  [80, cost(['multiplyAdditive', 0.5]), true, 40],
])('with %d mana, cost %#', (mana, cost, ok, left) => {
  const { asc, give } = arena();
  asc.setBaseAttribute('mana', mana);
  expect([asc.tryActivateAbility(give({ id: 'a', cost })).ok, asc.getAttribute('mana')]).toEqual([ok, left]);
});

test('a world may ignore costs and cooldowns', () => {
  const { asc, start } = arena({ ignoreCosts: true, ignoreCooldowns: true });
  const a = start({ id: 'a', cost: { mana: 99 }, cooldown: 5, ...paying });
  expect([asc.tryActivateAbility(a).ok, asc.getAttribute('mana'), asc.getEffects()]).toEqual([true, 50, []]);
});

test("a chart's failed commit cancels even the uncancellable, and never trying warns once", () => {
  const { asc, start, log, watch, warnings } = arena();
  watch('ability.ended');
  const machine = setupAbility().createMachine({
    entry: [({ context }) => context.ability.setCanBeCancelled(false), 'commit', 'commitCost', () => log.push('free')],
  });
  start({ id: 'a', cost: { mana: 30 }, machine });
  asc.tryActivateAbility(start({ id: 'b', cooldown: 5, activate() {} }));
  expect([log, warnings]).toEqual([['cancelled a', 'ended b', 'ended b'], [expect.stringContaining('"b"')]]);
});

test('a cooldown of 3 s refuses at 1 s and is over at 3 s', () => {
  const { world, asc, start } = arena();
  const a = start({ id: 'a', cooldown: 3000, ...paying });
  world.tick(1000);
  expect([asc.tryActivateAbility(a).reason, asc.getCooldown(a)]).toEqual([
    'cooldown',
    { remaining: 2000, duration: 3000, endsAt: 3000 },
  ]);
  world.tick(2000);
  expect(asc.tryActivateAbility(a).ok).toBe(true);
});

test('a tag shares a cooldown, of which the longest is reported and can be adjusted', () => {
  const { asc, give, start } = arena();
  const b = give({ id: 'b', cooldown: { duration: 1, tags: ['Cool'] } });
  start({ id: 'a', cooldown: { duration: 500, tags: ['Cool'] } });
  asc.applyEffect(defineEffect({ id: 'lockout', duration: 800, grantedTags: ['Cool'] }));
  asc.adjustCooldown(b, 100);
  expect([asc.tryActivateAbility(b).tags, asc.getCooldown(b).remaining, asc.getCooldownTags(b)]).toEqual([
    [`${FAIL}Cooldown`, 'Cool'],
    900,
    ['Cool'],
  ]);
});

test('charges come back one at a time', () => {
  const { world, asc, start } = arena();
  const dash = start({ id: 'dash', charges: { max: 2, recharge: 1000 }, ...paying });
  world.tick(400);
  expect([asc.tryActivateAbility(dash).ok, asc.tryActivateAbility(dash).reason]).toEqual([true, 'cost']);
  expect(asc.getCharges(dash)).toEqual({ count: 0, max: 2, remaining: 600 });
  world.tick(600);
  expect(asc.getCharges(dash)).toEqual({ count: 1, max: 2, remaining: 1000 });
  world.tick(1000);
  expect(asc.getCharges(dash)).toEqual({ count: 2, max: 2, remaining: 0 });
});

test('an additional cost has a failure tag, and may be paid only on a hit', () => {
  const { asc, start } = arena();
  let ammo = 1;
  const a = start({
    id: 'a',
    additionalCosts: [{ check: () => ammo > 0, pay: () => ammo--, failureTag: 'NoAmmo', onlyOnHit: true }],
    ...paying,
  });
  expect(ammo).toBe(1);
  asc.tryActivateAbility(a, { payload: { targetData: [{ kind: 'actors', ids: ['foe'] }] } });
  expect([ammo, asc.tryActivateAbility(a).tags]).toEqual([0, [`${FAIL}Cost`, 'NoAmmo']]);
});
