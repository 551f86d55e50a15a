import { expect, test, vi } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineEffect,
  redefine,
  restoreWorld,
  setupAbility,
  unitTarget,
  waitTargetData,
  type World,
} from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { burn, definitions, fireball, silence, skirmish } from './skirmish.js';
import { joinAsMage, served, viewerOf } from './viewer-client.js';

async function watch(world: World, options = {}) {
  const { ask } = await viewerOf(await served(world, options));
  const log = async (text: string, problemsOnly = false) =>
    (await ask({ log: { text, hidden: [], selectedOnly: false, problemsOnly } }))
      .log!.map((line) => line.text)
      .reverse();
  return { log, timeline: async (span = 10_000) => (await ask({ timeline: { span, from: 0, count: 9 } })).timeline! };
}

test('a bar keeps its true start after the window and the history have passed it', async () => {
  const { world, mage } = skirmish();
  const { timeline } = await watch(world, { history: 5 });
  world.tick(100);
  mage.applyEffect(silence);
  world.tick(3000);
  for (let mana = 0; mana < 9; mana++) mage.setBaseAttribute('mana', mana);
  world.tick(1100);
  expect(await timeline(500)).toMatchObject({ since: 3100, pinned: [{ items: [{ from: 100, to: 4100 }] }, {}] });
});

test('what ran before the inspector came began earlier, and a destroyed ASC keeps its lane', async () => {
  const { world, mage } = skirmish();
  mage.tryActivateAbility(fireball);
  mage.applyEffect(burn);
  world.tick(100);
  const { timeline, log } = await watch(world);
  world.tick(100);
  mage.destroy();
  const lane = (await timeline()).pinned.find(({ asc }) => asc === 'mage')!;
  expect(lane.destroyed).toBe(true);
  expect(lane.items.flatMap(({ name, earlier, to }) => (earlier ? `${name} ${to}` : [])).sort()).toEqual([
    'GameplayCue.Burn 200',
    'burn 200',
    'fireball 200',
    'waitTargetData 200',
  ]);
  expect(await log(' world ')).toEqual(['destroyed']);
});

test('the log keeps why a press, a confirm and a cancel did nothing, and calls no check again', async () => {
  const { world, mage } = skirmish({ onError() {} });
  const { log } = await watch(world);
  mage.tryActivateAbility(fireball);
  mage.setBaseAttribute('mana', 5);
  mage.confirmInput();
  mage.cancelAbility(fireball);
  mage.applyEffect(silence);
  mage.tryActivateAbility(fireball);
  mage.pressInput('q');
  mage.confirmInput();
  const canActivate = vi.fn(() => false);
  const activate = () => {
    throw new Error('no wand');
  };
  for (const ability of [defineAbility({ id: 'shy', canActivate }), defineAbility({ id: 'zap', activate })])
    mage.tryActivateAbility(mage.giveAbility(ability));
  world.tick(5000);
  expect(canActivate).toHaveBeenCalledTimes(1);
  expect(await log('', true)).toEqual([
    'fireball cannot commit: cost, 15 mana short',
    'fireball cancelled by cancelAbility',
    'fireball refused: cost, 15 mana short; tagsBlocked, State.Silenced (effect silence)',
    'press q not taken: no ability is bound to it',
    'confirm not taken: no ability was waiting for a confirm',
    'shy refused: custom, canActivate',
    'zap threw: no wand',
    'zap cancelled by an error: no wand',
  ]);
});

test('shields and a redefine are told', async () => {
  const { world, mage } = skirmish();
  const { log, timeline } = await watch(world);
  mage.applyEffect(defineEffect({ id: 'ward', duration: 9000, absorb: { attribute: 'health', amount: 8 } }));
  mage.applyEffect(burn);
  world.tick(2000);
  redefine(world, [defineEffect({ id: 'silence', duration: 1, grantedTags: ['State.Silenced'] })]);
  expect(await log('absorbed')).toEqual(['ward absorbed 5, 3 left', 'ward absorbed 3 and broke']);
  expect((await timeline()).redefines).toMatchObject([{ from: 2000, outcome: 'changed effect silence (duration)' }]);
});

test('a rejected prediction has its reason on both sides', async () => {
  const { world, mage } = skirmish();
  const { client, settle } = joinAsMage(world);
  const [onServer, onClient] = [await watch(world), await watch(client)];
  mage.applyEffect(silence);
  client.getAsc('mage')!.tryActivateAbility(fireball);
  settle();
  expect(await onServer.log('', true)).toEqual([
    "fireball client's request refused: tagsBlocked, State.Silenced (effect silence)",
  ]);
  expect(await onClient.log('net', true)).toEqual(['fireball prediction rejected: tagsBlocked, State.Silenced']);
});

test('a press that waited in vain, a cancel that was refused, an aim with no target and a blocked effect are told', async () => {
  const { world, mage } = skirmish();
  const { log } = await watch(world);
  const snipe = defineAbility({
    id: 'snipe',
    machine: setupAbility({ actors: { waitTargetData } }).createMachine({
      invoke: { src: 'waitTargetData', input: { targeter: unitTarget({ range: 1 }), confirmation: 'userConfirmed' } },
    }),
  });
  mage.giveAbilityAndActivateOnce(snipe);
  mage.confirmInput();
  mage.getAbilityInstances()[0]!.setCanBeCancelled(false);
  mage.cancelAbility(snipe);
  mage.applyEffect(silence);
  mage.updateAbility(fireball, { inputId: 'f' });
  mage.pressInput('f', { buffer: 100 });
  world.tick(200);
  mage.applyEffect(defineEffect({ id: 'fireproof', duration: 100, immunities: [{ effect: burn }] }));
  mage.applyEffect(burn);
  expect(await log('', true)).toEqual([
    'snipe found no valid target',
    'snipe not cancelled by cancelAbility: it cannot be cancelled now',
    'fireball buffered press expired: tagsBlocked, State.Silenced (effect silence)',
    'burn blocked by the immunity of fireproof',
  ]);
});

test('a cast in a restored world began earlier', async () => {
  const { world, mage } = skirmish();
  mage.tryActivateAbility(fireball);
  world.tick(72_750);
  const restored = restoreWorld(world.save(), { definitions, avatars: () => ({}) });
  const { timeline } = await watch(restored);
  restored.tick(1000);
  const { since, pinned } = await timeline();
  expect([since, pinned[0]!.items.find(({ name }) => name === 'fireball')!.earlier]).toEqual([72_750, true]);
});

test('a press that waits in the buffer, and then works, is no problem', async () => {
  const { world, mage } = skirmish();
  const { log } = await watch(world);
  const machine = setupAbility().createMachine({
    initial: 'on',
    states: { on: { after: { 300: 'off' } }, off: { type: 'final' } },
  });
  mage.giveAbility(defineAbility({ id: 'jab', machine }), { inputId: 'q' });
  mage.pressInput('q');
  mage.pressInput('q', { buffer: 500 });
  world.tick(400);
  expect([await log('jab activated'), await log('', true)]).toEqual([['jab activated', 'jab activated'], []]);
  mage.pressInput('q');
  expect(await log('', true)).toEqual(['press q not taken: jab is running, and does not wait for a press']);
});

test('a lost link is not blamed on the server', async () => {
  const { world } = skirmish();
  const client = createWorld({ role: 'client', definitions });
  const link = createMemoryLink({ latency: 50 });
  serve(world).accept(link.server, { controls: ['mage'] });
  connect(client, link.client);
  const play = () => [1, 2, 3, 4, 5].forEach(() => [link, world, client].forEach((each) => each.tick(50)));
  play();
  const { log } = await watch(client);
  const mage = client.getAsc('mage')!;
  mage.tryActivateAbility(fireball);
  link.disconnect();
  play();
  mage.tryActivateAbility(fireball);
  expect(await log('fireball', true)).toEqual([
    'fireball cancelled by the loss of the connection',
    'fireball got no answer from the server: network, not connected',
    'fireball prediction rejected: network, not connected',
    'fireball refused: network, not connected',
  ]);
  expect(mage.explainActivation(fireball)).toMatchObject([{ explanation: 'This client is not connected.' }]);
});

test('an input tag is judged by the tick that handles it', async () => {
  const { world, mage } = skirmish();
  const { log } = await watch(world);
  const guard = mage.giveAbility(defineAbility({ id: 'guard' }), { dynamicTags: ['Input.Guard'] });
  mage.tryActivateAbility(guard);
  mage.pressInputTag('Input.Guard');
  mage.cancelAbility(guard);
  world.tick(10);
  expect([mage.isActive(guard), await log('not taken')]).toEqual([true, []]);
  mage.cancelAbility(guard);
  mage.pressInputTag('Input.Guard');
  mage.tryActivateAbility(guard);
  world.tick(10);
  expect(await log('not taken')).toEqual([
    'press Input.Guard not taken: guard is running, and does not wait for a press',
  ]);
});

test('a tap of a held ability, a press of a passive and a press that outlives its ability each have a reason', async () => {
  const { world, mage } = skirmish();
  const { log } = await watch(world);
  const activate = () => {};
  mage.giveAbility(defineAbility({ id: 'beam', activationPolicy: 'whileInputActive', activate }), {
    dynamicTags: ['A'],
  });
  mage.giveAbility(defineAbility({ id: 'gift', activationPolicy: 'onSpawn', activate }), { dynamicTags: ['B'] });
  const jab = mage.giveAbility(defineAbility({ id: 'jab', activationRequiredTags: ['Ready'] }), { inputId: 'J' });
  for (const tag of ['A', 'B', 'C']) mage.pressInputTag(tag);
  mage.releaseInputTag('A');
  world.tick(10);
  mage.pressInput('J', { buffer: 300 });
  mage.clearAbility(jab);
  expect(await log('', true)).toEqual([
    'press A not taken: beam runs while its button is held, and it was let go before the tick',
    'press B not taken: gift starts by itself, and not by a press',
    'press C not taken: no ability is bound to it',
    `spec ${jab} press dropped: its ability was removed`,
  ]);
});

test('close refusals share a mark only if they have the same reason', async () => {
  const { world, mage } = skirmish();
  const { timeline } = await watch(world);
  for (const mana of [1, 2]) {
    mage.setBaseAttribute('mana', mana);
    mage.tryActivateAbility(fireball);
  }
  mage.setBaseAttribute('mana', 50);
  mage.addTag('State.Silenced');
  mage.tryActivateAbility(fireball);
  const marks = (await timeline()).pinned[0]!.items.map(({ why, count = 1 }) => `${why!.split(',')[0]} ×${count}`);
  expect(marks).toEqual(['cost ×2', 'tagsBlocked ×1']);
});

test('a renamed definition is logged with its old id', async () => {
  const { world } = skirmish();
  const { log } = await watch(world);
  redefine(world, [defineEffect({ id: 'hush', duration: 4000 })], { renames: { effects: { silence: 'hush' } } });
  expect(await log('redefine')).toEqual(['redefine changed effect hush (was silence)']);
});

test('a cancel drops a buffered press, and is not called idle', async () => {
  const { world, mage } = skirmish();
  const { log } = await watch(world);
  const jab = mage.giveAbility(defineAbility({ id: 'jab', activationRequiredTags: ['Ready'] }), { inputId: 'J' });
  const { timers } = world.stats();
  mage.pressInput('J', { buffer: 300 });
  mage.cancelInput();
  mage.addTag('Ready');
  expect([mage.isActive(jab), world.stats().timers]).toEqual([false, timers]);
  expect(await log('', true)).toEqual(['jab press dropped: the player cancelled']);
});

test('a tag that two requirements of an effect forbid is named once', async () => {
  const { world, mage } = skirmish();
  const { log } = await watch(world);
  mage.addTag('Dead');
  const requirements = { applicationRequirements: { ignore: ['Dead'] }, removalRequirements: { require: ['Dead'] } };
  mage.applyEffect(defineEffect({ id: 'daze', duration: 900, ...requirements }));
  expect(await log('', true)).toEqual(['daze not applied: blocked by Dead (loose)']);
});
