import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineEffect,
  defineTargeter,
  radius,
  setupAbility,
  waitTargetData,
  type Asc,
  type Targeter,
} from 'xstate-abilities';
import { createDuo, vitals } from './duo.js';

const COST = 'Ability.ActivateFail.Cost';
const stun = defineEffect({
  id: 'stun',
  duration: 1000,
  grantedTags: ['State.Stunned'],
  cancelAbilitiesWithTags: ['Ability.Shot'],
});
const atOrc = defineTargeter<{ refusal?: string }>({
  id: 'atOrc',
  produce: () => [{ kind: 'actors', ids: ['orc'] }],
  validate: ({ params, refuse }) => params.refusal === undefined || refuse(params.refusal),
});

const shotWith = (targeter: Targeter, confirmation: 'userConfirmed' | 'instant' = 'userConfirmed') =>
  defineAbility({
    id: 'shot',
    tags: ['Ability.Shot'],
    cost: { mana: 30 },
    cooldown: 1000,
    activationBlockedTags: ['State.Stunned', 'State.Cursed'],
    failureMessages: { [COST]: 'No mana' },
    machine: setupAbility({ actors: { waitTargetData } }).createMachine({
      invoke: { src: 'waitTargetData', input: { targeter, confirmation } },
      on: { 'target.valid': { actions: ['commit', 'end'] }, 'target.cancelled': { actions: 'cancel' } },
    }),
  });

function listen(asc: Asc) {
  const heard = { causes: [] as unknown[], rejections: [] as unknown[], claims: [] as unknown[] };
  asc.on('ability.ended', ({ cause }) => heard.causes.push(cause));
  asc.on('prediction.rejected', ({ ability, reason, tags, message }) =>
    heard.rejections.push({ id: ability.id, reason, tags, message }),
  );
  asc.on('target.refused', ({ targeter, reason, data }) => heard.claims.push([targeter, reason, data]));
  return heard;
}

function scene(...aiming: Partial<Parameters<typeof shotWith>>) {
  const shot = shotWith(aiming[0] ?? atOrc(), aiming[1]);
  const duo = createDuo([shot, stun]);
  const aim = () => [duo.mine.tryActivateAbility(shot), duo.run(200)];
  const fire = () => [duo.mine.confirmInput(), duo.run(200)];
  return { ...duo, shot, aim, fire, client: listen(duo.mine), server: listen(duo.hero) };
}

test('a shot that lands, and an aim that the player gives up, are not rejected', () => {
  const { aim, fire, mine, run, client } = scene();
  aim();
  mine.cancelInput();
  run(200);
  aim();
  fire();
  expect(client).toEqual({ causes: [{ kind: 'cancelled' }, { kind: 'ended' }], rejections: [], claims: [] });
});

test("refused target data is rejected on the client, and only the server's game hears why", () => {
  const { aim, fire, mine, client, server } = scene(atOrc({ refusal: 'tooHigh' }));
  aim();
  fire();
  expect(client.rejections).toEqual([{ id: 'shot', reason: 'targetRefused', tags: [] }]);
  expect([client.claims, mine.getAttribute('mana')]).toEqual([[], 100]);
  expect(server.claims).toEqual([['atOrc', 'tooHigh', [{ kind: 'actors', ids: ['orc'] }]]]);
});

test('a built-in targeter says that a target was out of reach', () => {
  const { aim, fire, world, server } = scene(radius({ radius: 5 }));
  aim();
  world.getAsc('orc')!.initAbilityActorInfo({ avatar: { position: { x: 50, y: 0 } } });
  fire();
  expect(server.claims).toEqual([['radius', 'outOfReach', [{ kind: 'actors', ids: ['orc'] }]]]);
});

test('a commit that fails only on the server is rejected with its reason and message', () => {
  const { aim, fire, hero, client, server } = scene();
  aim();
  hero.setBaseAttribute('mana', 0);
  fire();
  expect(client.rejections).toEqual([{ id: 'shot', reason: 'cost', tags: [COST], message: 'No mana' }]);
  expect(server.causes).toEqual([{ kind: 'failedCommit', reason: 'cost', tags: [COST] }]);
});

test('a commit that fails on both sides has a cause, and undoes nothing', () => {
  const { aim, fire, hero, run, client } = scene();
  aim();
  hero.setBaseAttribute('mana', 0);
  run(200);
  fire();
  expect([client.causes, client.rejections]).toEqual([[{ kind: 'failedCommit', reason: 'cost', tags: [COST] }], []]);
});

test('a confirm that a stun overtakes is rejected with the tags of the stun', () => {
  const { aim, fire, hero, client, server } = scene();
  aim();
  hero.applyEffect(stun);
  fire();
  expect(client.rejections).toEqual([{ id: 'shot', reason: 'cancelled', tags: ['State.Stunned'] }]);
  expect(server.causes).toEqual([{ kind: 'effect', id: 'stun' }]);
});

test('a refused activation rejects each of its windows, and names no hidden tag', () => {
  const { shot, fire, hero, mine, client } = scene();
  hero.addTag('State.Cursed');
  mine.tryActivateAbility(shot);
  fire();
  const rejection = { id: 'shot', reason: 'tagsBlocked', tags: ['Ability.ActivateFail.TagsBlocked'] };
  expect(client.rejections).toEqual([rejection, rejection]);
});

test.each(['cost', 'targetRefused', 'network'])('a cast with an instant aim is rejected once, for %s', (reason) => {
  const { shot, hero, mine, player, run, client } = scene(atOrc({ refusal: 'tooHigh' }), 'instant');
  if (reason === 'cost') hero.setBaseAttribute('mana', 0);
  mine.tryActivateAbility(shot);
  if (reason === 'network') player.connection.close();
  run(200);
  expect(client.rejections).toMatchObject([{ reason }]);
});

test('a refused cast whose end was predicted too is rejected once', () => {
  const dash = defineAbility({
    id: 'dash',
    cost: { mana: 30 },
    cooldown: 1000,
    cooldownStarts: 'end',
    machine: setupAbility({}).createMachine({ entry: 'commit', after: { 30: { actions: 'end' } } }),
  });
  const { mine, hero, player, run } = createDuo([dash]);
  const client = listen(mine);
  hero.setBaseAttribute('mana', 0);
  mine.tryActivateAbility(dash);
  run(40);
  expect(player.connection.openKeys).toBe(2);
  run(200);
  expect(client.rejections).toMatchObject([{ reason: 'cost' }]);
});

test("a client's copy ends with the server's rejection, the server's cancel or the lost connection as its cause", () => {
  const { shot, aim, hero, run, player, client } = scene();
  hero.setBaseAttribute('mana', 0);
  aim();
  hero.setBaseAttribute('mana', 100);
  run(200);
  aim();
  hero.cancelAbility(shot);
  run(200);
  aim();
  player.connection.close();
  expect(client.causes).toEqual([
    { kind: 'rejected', reason: 'cost', tags: [COST] },
    { kind: 'server' },
    { kind: 'network' },
  ]);
});

test('a commit that fails on the server after a timer gives the client its reason', () => {
  const late = defineAbility({
    id: 'late',
    cost: { mana: 30 },
    machine: setupAbility({}).createMachine({ after: { 300: { actions: 'commit' } } }),
  });
  const { mine, hero, run } = createDuo([late]);
  const client = listen(mine);
  mine.tryActivateAbility(late);
  run(320);
  hero.setBaseAttribute('mana', 0);
  run(200);
  expect(client.causes).toEqual([{ kind: 'failedCommit', reason: 'cost', tags: [COST] }]);
});

test('in single player, a function that gives up after a failed commit ends with that cause', () => {
  const twice = defineAbility({
    id: 'twice',
    cost: { mana: 60 },
    activate: (ability) => ability.commit() && ability.commit(),
  });
  const hero = createWorld().createAsc({ attributes: [vitals] });
  const { causes } = listen(hero);
  hero.giveAbility(twice);
  hero.tryActivateAbility(twice);
  expect(causes).toEqual([{ kind: 'failedCommit', reason: 'cost', tags: [COST] }]);
});

test('every other way to end has its cause', () => {
  const machine = setupAbility({}).createMachine({});
  const channel = defineAbility({ id: 'channel', tags: ['Ability.Shot'], retrigger: true, machine });
  const kick = defineAbility({ id: 'kick', activate() {}, cancelAbilitiesWithTags: ['Ability.Shot'] });
  const rage = defineAbility({ id: 'rage', triggers: [{ tag: 'State.Angry', source: 'ownedTagPresent' }], machine });
  const broken = defineAbility({ id: 'broken', activate: () => JSON.parse('') });
  const { hero, mine, run } = createDuo([channel, kick, rage, broken], { onError() {} });
  const { causes } = listen(hero);
  const steps = [
    () => mine.tryActivateAbility(channel),
    () => mine.tryActivateAbility(channel),
    () => mine.cancelAbility(channel),
    () => mine.tryActivateAbility(channel),
    () => mine.tryActivateAbility(kick),
    () => hero.addTag('State.Angry'),
    () => hero.removeTag('State.Angry'),
    () => mine.tryActivateAbility(broken),
    () => mine.tryActivateAbility(channel),
    () => hero.destroy(),
  ];
  for (const step of steps) {
    step();
    run(200);
  }
  expect(causes).toEqual([
    { kind: 'retriggered' },
    { kind: 'client' },
    { kind: 'ability', id: 'kick' },
    { kind: 'finished' },
    { kind: 'tag', id: 'State.Angry' },
    { kind: 'error' },
    { kind: 'destroyed' },
  ]);
});
