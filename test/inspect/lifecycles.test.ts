import { expect, test } from 'vitest';
import { defineAbility, setupAbility, waitDelay } from 'xstate-abilities';
import { toMermaid } from 'xstate-abilities/inspect';
import { commandGroups } from '../../src/api/asc-commands.js';
import type { Frame } from '../../src/inspect/protocol/frame.js';
import { ascLifecycle } from '../../src/machines/asc-lifecycle.js';
import { createStage } from '../net/stage.js';
import { blink, fireball, guard, skirmish } from './skirmish.js';
import { served, viewerOf } from './viewer-client.js';

const tabs = ({ chart }: Frame) => chart!.lifecycles.map(({ name, state }) => `${name} ${state}`);
const marked = ({ chart }: Frame, mark: 'last' | 'trail') => chart![mark].map((id) => chart!.chart!.edges[id]!.event);
const connections = ({ tree }: Frame) => tree.rows.filter(({ kind }) => kind === 'connection');

async function watched(options = {}) {
  const cast = skirmish();
  return { ...cast, ...(await viewerOf(await served(cast.world, options))) };
}

test("an ASC's chart marks its state, its last command and the moves before it", async () => {
  const { mage, goblin, ask } = await watched();
  mage.initAbilityActorInfo({ avatar: null });
  mage.pressInput('jump');
  goblin.confirmInput();
  const frame = await ask({ follow: false });
  expect(frame.chart).toMatchObject({ path: ['mage'], lifecycle: 'ASC' });
  expect(frame.chart!.active).toContain('asc.noAvatar');
  expect(marked(frame, 'last')).toEqual(['pressInput']);
  expect(marked(frame, 'trail')).toEqual(['pressInput', 'avatarCleared', 'initAbilityActorInfo']);
});

test('an ability shows its spec and its activation, and its last activation once that is over', async () => {
  const { mage, ask } = await watched();
  const selection = { asc: 'mage', spec: mage.getAbility(fireball)!.handle };
  expect(tabs(await ask({ selection }))).toEqual(['Spec granted', 'ASC ready']);
  expect((await ask({ selection, lifecycle: 'Activation' })).chart!.lifecycle).toBeUndefined();
  mage.tryActivateAbility(fireball);
  mage.cancelAbility(fireball);
  const over = await ask({ selection, lifecycle: 'Activation' });
  expect(over.chart!.active).toContain('activation.ended');
  expect(marked(over, 'trail')).toEqual(['released', 'closed', 'exited', 'endRequested', 'stepped', 'step', 'started']);

  mage.tryActivateAbility(fireball);
  mage.setRemoveAbilityOnEnd(fireball);
  const running = await ask({ selection, lifecycle: 'Activation' });
  expect(tabs(running)).toEqual(['Activation waiting', 'Spec lastRun', 'ASC ready']);
  expect(marked(running, 'trail')).toEqual(['stepped', 'step', 'started']);
  expect(marked(await ask({ selection, lifecycle: 'Spec' }), 'last')).toEqual(['removeOnEnd']);
});

test('an activation that began before the inspector shows its state, with no move marked', async () => {
  const { world, mage } = skirmish();
  mage.tryActivateAbility(guard);
  const { ask } = await viewerOf(await served(world));
  const frame = await ask({
    selection: { asc: 'mage', spec: mage.getAbility(guard)!.handle },
    lifecycle: 'Activation',
  });
  expect(frame.chart).toMatchObject({ active: expect.arrayContaining(['activation.waiting']), trail: [] });
});

test('lifecycle moves take no room in the history', async () => {
  const { mage, ask } = await watched({ history: 20 });
  mage.tryActivateAbility(blink);
  const { log } = await ask();
  for (let count = 0; count < 100; count++) mage.initAbilityActorInfo({ owner: count % 2 ? {} : null });
  expect(log!.map(({ text }) => text).join()).toContain('blink');
  expect((await ask()).log).toEqual(log);
});

async function networked() {
  const channel = defineAbility({
    id: 'channel',
    machine: setupAbility({ actors: { waitDelay } }).createMachine({
      invoke: { src: 'waitDelay', input: { ms: 9000 } },
    }),
  });
  const stage = createStage([channel]);
  stage.world.createAsc({ id: 'hero' }).giveAbility(channel);
  const player = stage.join(['hero']);
  const [server, client] = [await viewerOf(await served(stage.world)), await viewerOf(await served(player.world))];
  return { ...stage, channel, player, onServer: server.ask, onClient: client.ask };
}

test('each side of a network shows its own twin', async () => {
  const { channel, player, run, onServer, onClient } = await networked();
  run(200);
  player.asc('hero').tryActivateAbility(channel);
  expect(tabs(await onClient())).toContain('Twin predicted');
  run(200);
  expect(marked(await onClient({ lifecycle: 'Twin' }), 'last')).toEqual(['accepted']);
  expect(tabs(await onServer())).toContain('Twin paired');
  player.asc('hero').getAbilityInstances()[0]!.endLocally();
  run(200);
  expect((await onServer({ lifecycle: 'Twin' })).chart!.active).toContain('serverTwin.left');
});

test('connections are listed on both sides, and the last five that closed stay with their cause', async () => {
  const { player, join, run, onServer, onClient } = await networked();
  expect(connections(await onClient())).toMatchObject([{ name: 'server', status: 'connecting' }]);
  run(200);
  const [{ selection, ...row }] = connections(await onServer()) as [Frame['tree']['rows'][0]];
  expect(row).toMatchObject({ name: 'client of hero', status: 'live' });
  player.link.disconnect();
  const frame = await onServer({ selection });
  expect(marked(frame, 'trail')).toEqual(['close', 'synced', 'greeted']);
  expect(JSON.parse(frame.chart!.context).cause).toBe('lost');
  expect(connections(await onClient())).toMatchObject([{ name: 'server', status: 'closed' }]);
  for (let count = 0; count < 6; count++) join().accepted.close();
  const later = await onServer({ selection });
  expect(connections(later).map(({ name }) => name)).toEqual(Array(5).fill('client'));
  expect(later.selection.connection).toBeUndefined();
});

test("the ASC's diagram lists each command under its action", () => {
  const note = /note right of s0(.*)end note/s.exec(toMermaid(ascLifecycle.chart))![1]!;
  const groups = Object.entries(commandGroups).map(
    ([action, members]) => `/ ${action} on ${Object.keys(members).join(' ')}`,
  );
  expect(note.trim().replace(/\s+/g, ' ')).toBe(groups.join(' '));
});
