import { execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { createInspector } from '@statelyai/inspect';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fireball, skirmish, tempest } from './skirmish.js';
import { served } from './viewer-client.js';

const fixture = 'test/inspect/fixtures/xstate-inspect';

test("@xstate/inspect's receiver decodes running actors, and follows new ones to their end", async () => {
  execFileSync(process.execPath, ['scripts/set-up.mjs', fixture]);
  const { world, mage } = skirmish();
  mage.tryActivateAbility(fireball);
  const { url } = await served(world);
  const receiver = spawn(process.execPath, [`${fixture}/receiver.cjs`, url.replace('http://', '')]);
  onTestFinished(() => void receiver.kill());
  const seen: any[] = [];
  let errors = '';
  createInterface(receiver.stdout).on('line', (line) => seen.push(JSON.parse(line)));
  receiver.stderr.on('data', (data) => (errors += data));
  const until = (id: string) => vi.waitUntil(() => errors || seen.some((line) => line.id === id), 60_000);
  await until('goblin');

  mage.confirmInput();
  mage.tryActivateAbility(tempest);
  world.tick(500);
  world.createAsc({ id: 'last' });
  await until('last');
  expect(errors).toBe('');
  const of = (pattern: RegExp) => seen.filter(({ id }) => pattern.test(id));
  expect(of(/^fireball/)[0]).toMatchObject({
    type: 'service.register',
    parent: 'mage',
    states: ['active', 'active.aiming'],
    guards: ['canCommit'],
  });
  expect([...new Set(of(/^fireball/).flatMap(({ states }) => states?.at(-1) ?? []))]).toEqual([
    'active.aiming',
    'active.casting',
    'active.hit',
    'inactive',
  ]);
  expect(of(/^mage/).map(({ event }) => event)).toContain('confirmInput');
  expect(of(/^tempest/).at(-1).states).toContain('active.storm.lightning.resting');
  const delay = of(/fireball\.casting$/);
  expect([delay[0].type, delay[0].parent, delay.at(-1).type]).toEqual([
    'service.register',
    of(/^fireball/)[0].id,
    'service.stop',
  ]);
});

test('@statelyai/inspect is told of every actor, event and state through createWorld', () => {
  const sent: any[] = [];
  const inspector = createInspector({ send: (event) => sent.push(event) }, { serializationDepthLimit: 30 });
  const { world, mage } = skirmish({ inspect: inspector.inspect });
  mage.tryActivateAbility(fireball);
  const { sessionId } = mage.getAbilityInstances()[0]!.actor!;
  mage.confirmInput();
  world.tick(500);
  return vi.waitFor(() => {
    const own = sent.filter((event) => event.sessionId === sessionId);
    const values = own
      .filter(({ type }) => type === '@xstate.snapshot')
      .map(({ snapshot }) => snapshot.value.active ?? snapshot.value);
    expect(values.filter((value, index) => value !== values[index - 1])).toEqual([
      'inactive',
      'aiming',
      'casting',
      'hit',
      'inactive',
    ]);
    expect(own[0]).toMatchObject({ type: '@xstate.actor', parentId: mage.actor.sessionId });
    expect(Object.keys(JSON.parse(own[0].definition).states.active.states)).toEqual(['aiming', 'casting', 'hit']);
    expect(sent.filter(({ parentId }) => parentId === sessionId)).toHaveLength(2);
    expect(sent.map(({ event }) => event?.type)).toContain('confirmInput');
  }, 5000);
});
