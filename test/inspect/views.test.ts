import { expect, test } from 'vitest';
import { defineAbility, setupAbility } from 'xstate-abilities';

import type { Frame } from '../../src/inspect/protocol/frame.js';
import { blink, burn, fireball, haste, silence, skirmish, tempest } from './skirmish.js';
import { joinAsMage, served, viewerOf } from './viewer-client.js';

async function watched(options = {}) {
  const cast = skirmish();
  return { ...cast, ...(await viewerOf(await served(cast.world, options))) };
}
const rows = ({ tree }: Frame) => tree.rows.map(({ depth, name, status }) => `${depth} ${name} ${status}`.trim());
const events = ({ chart }: Frame, ids: readonly number[]) => ids.map((id) => chart!.chart!.edges[id]!.event);

test('an inspector that starts in the middle of a cast shows the tree, the chart and the running bars', async () => {
  const { world, mage } = skirmish();
  mage.tryActivateAbility(fireball);
  world.tick(100);
  const frame = await (await viewerOf(await served(world))).ask();
  expect(rows(frame)).toEqual([
    '0 mage 1 active',
    '1 fireball aiming',
    '2 waitTargetData aiming',
    '1 tempest',
    '1 blink',
    '1 guard',
    '0 goblin',
  ]);
  expect(frame.chart).toMatchObject({ path: ['mage', 'fireball'], context: '{\n  "shots": 1\n}' });
  expect(frame.chart!.active).toContain('fireball.aiming');
  expect(frame.timeline!.pinned[0]!.items.map(({ name, to }) => `${name} ${to}`).sort()).toEqual([
    'fireball 100',
    'waitTargetData 100',
  ]);
});

test('the chart follows the latest ability, and marks its last transition and its path', async () => {
  const { world, mage, ask } = await watched();
  mage.tryActivateAbility(tempest);
  world.tick(500);
  const frame = await ask();
  expect(rows(frame)).toContain('1 tempest low, resting, breeze');
  expect(events(frame, frame.chart!.last)).toEqual(['after 300 ms']);
  expect(events(frame, frame.chart!.trail)).toEqual(['after 300 ms', 'always', 'after 200 ms', 'activate']);
  expect(frame.chart!.chart!.edges.map(({ guard }) => guard).filter(Boolean)).toEqual(['isOutdoors and not isWet']);
  expect((await ask({ chartId: frame.chart!.id })).chart!.chart).toBeUndefined();
  expect([...(await ask({ follow: false })).chart!.active].sort()).toEqual(['asc', 'asc.ready']);
});

test('a selected task shows its own chart, and gives way to its ability when it ends', async () => {
  const { world, mage, ask } = await watched();
  mage.tryActivateAbility(fireball);
  mage.confirmInput();
  const { selection } = (await ask()).tree.rows[2]!;
  expect((await ask({ selection })).chart).toMatchObject({
    path: ['mage', 'fireball', 'waitDelay'],
    active: ['task.active'],
  });
  world.tick(500);
  expect((await ask({ selection })).chart!.path).toEqual(['mage', 'fireball']);
});

test("an ASC's panel gives every refusal, holder, term and time", async () => {
  const { world, mage, goblin, ask } = await watched();
  mage.setBaseAttribute('mana', 25);
  mage.tryActivateAbility(fireball);
  mage.confirmInput();
  for (const effect of [haste, silence, burn, burn]) mage.applyEffect(effect, { source: goblin });
  world.tick(1000);
  const { abilities, tags, attributes, effects } = (await ask()).asc!;
  expect(abilities[0]!.cooldown).toEqual({ remaining: 4000, duration: 5000 });
  expect(abilities[0]!.refusals.map(({ reason }) => reason)).toEqual(['cooldown', 'cost', 'tagsBlocked']);
  expect(tags).toContainEqual({ name: 'State.Silenced', count: 1, holders: ['effect silence'] });
  expect(attributes.at(-1)!.breakdown.map(({ term }) => term)).toEqual(['600', '× 2', '≤ 1000']);
  expect(effects.at(-1)).toMatchObject({ name: 'burn', source: 'goblin', stacks: 2, time: { remaining: 2000 } });
});

test('the timeline pairs starts with ends, and marks refusals and cues', async () => {
  const { world, mage, ask } = await watched();
  world.tick(100);
  mage.tryActivateAbility(fireball);
  world.tick(200);
  mage.confirmInput();
  world.tick(600);
  mage.tryActivateAbility(fireball);
  const [own, other] = (await ask()).timeline!.pinned.map(({ items }) =>
    items.map(({ name, from, to }) => `${name} ${from}-${to ?? ''}`).sort(),
  );
  expect(own).toEqual([
    'fireball 100-800',
    'fireball 900-',
    'fireball.cooldown 300-900',
    'fireball.cost 300-',
    'waitDelay 300-800',
    'waitTargetData 100-300',
  ]);
  expect(other).toEqual(expect.arrayContaining(['burn 800-900', 'GameplayCue.Burn 800-']));
});

test('the log tells each thing once, and filters by words, topic and ASC', async () => {
  const { world, mage, goblin, ask } = await watched();
  mage.tryActivateAbility(fireball);
  mage.confirmInput();
  world.tick(500);
  goblin.tryActivateAbility(blink);
  const lines = async (log: object) =>
    (await ask({ log: { text: '', hidden: [], selectedOnly: false, ...log } })).log!.map(({ text }) => text);
  expect(await lines({ text: 'WAITDELAY', hidden: ['state'] })).toEqual([
    'waitDelay done',
    'waitDelay started by fireball',
  ]);
  expect(await lines({ text: 'waitTargetData', hidden: ['state'] })).toEqual([
    'waitTargetData done',
    'waitTargetData started by fireball',
  ]);
  expect(await lines({ text: 'goblin activated' })).toEqual(['blink activated']);
  expect(await lines({ text: 'activated', selectedOnly: true })).toEqual(['fireball activated']);
});

test('history keeps only as many events as it is told to', async () => {
  const { mage, ask } = await watched({ history: 3 });
  for (let mana = 49; mana >= 10; mana--) mage.setBaseAttribute('mana', mana);
  expect((await ask()).log!.map(({ text }) => text)).toEqual(['mana 11 → 10', 'mana 12 → 11', 'mana 13 → 12']);
});

test('of 500 ASCs, only those in sight are sent', async () => {
  const { world, ask } = await watched();
  for (let index = 0; index < 498; index++) world.createAsc({ id: `imp${index}` });
  const frame = await ask({ tree: { from: 106, count: 2 }, timeline: { span: 1000, from: 101, count: 1 } });
  expect([frame.tree.total, rows(frame)]).toEqual([504, ['0 imp100', '0 imp101']]);
  expect(frame.timeline).toMatchObject({ total: 499, pinned: [{ asc: 'mage' }], lanes: [{ asc: 'imp100' }] });
  expect(rows(await ask({ search: 'IMP497' }))).toEqual(['0 imp497']);
});

test('a context that JSON cannot hold, a check that throws and a destroyed world are all shown', async () => {
  const { world, mage, ask } = await watched();
  const loop: any = { seen: new Set([1n]), run() {} };
  loop.self = loop;
  let broken = false;
  const odd = defineAbility({
    id: 'odd',
    canActivate: () => !broken || loop.missing.field,
    machine: setupAbility({}).createMachine({ context: () => ({ loop }), initial: 'on', states: { on: {} } } as any),
  });
  mage.giveAbility(odd);
  mage.tryActivateAbility(odd);
  broken = true;
  const frame = await ask();
  expect(JSON.parse(frame.chart!.context)).toEqual({ loop: { seen: ['1'], run: '(function)', self: '(cycle)' } });
  expect(frame.asc!.abilities.at(-1)!.refusals[0]!.explanation).toMatch(/^A check threw: TypeError/);
  world.destroy();
  expect(await ask()).toMatchObject({ ascs: 0, tree: { rows: [{ name: 'mage', status: 'destroyed' }] } });
});

test("a client's timeline marks each prediction as accepted or rejected", async () => {
  const { world, mage } = skirmish();
  const { client, settle } = joinAsMage(world);
  const { ask } = await viewerOf(await served(client));
  client.getAsc('mage')!.tryActivateAbility(blink);
  mage.applyEffect(silence);
  client.getAsc('mage')!.tryActivateAbility(fireball);
  settle();
  const marks = (await ask()).timeline!.pinned[0]!.items.filter(({ topic }) => topic === 'net');
  expect(marks.map(({ name, outcome, tone }) => [name, outcome, tone])).toEqual([
    ['blink', 'prediction accepted', 'good'],
    ['fireball', 'prediction rejected', 'bad'],
  ]);
});
