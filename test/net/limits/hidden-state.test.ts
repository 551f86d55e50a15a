import { expect, test } from 'vitest';
import {
  defineAbility,
  defineEffect,
  defineTargeter,
  lineTrace,
  radius,
  setupAbility,
  waitTargetData,
  type GameplayEvent,
  type TargetData,
} from 'xstate-abilities';
import { Kind } from '../../../src/net/messages.js';
import { vitals } from '../duo.js';
import { connectRaw } from './raw-client.js';
import { createStage } from '../stage.js';

const shove = defineAbility({
  id: 'shove',
  netExecution: 'localPredicted',
  triggers: [{ tag: 'Event.Shove' }],
  activationBlockedTags: ['Mark'],
  targetBlockedTags: ['Role'],
  activate() {},
});
const blast = defineAbility({
  id: 'blast',
  machine: setupAbility({ actors: { waitTargetData } }).createMachine({
    invoke: { id: 'aim', src: 'waitTargetData', input: { targeter: radius({ radius: 5, maxTargets: 1 }) } },
    on: { 'target.valid': { actions: 'end' }, 'target.cancelled': { actions: 'cancel' } },
  }),
});
const flinch = defineAbility({ id: 'flinch', triggers: [{ tag: 'Event.Hit' }], activate() {} });
const hex = defineEffect({
  id: 'hex',
  duration: 'infinite',
  modifiers: [{ attribute: 'speed', op: 'add', magnitude: -1, sourceRequirements: { require: ['Class.Witch'] } }],
  cues: ['GameplayCue.Hex'],
});
const paying = (attribute: string, duration?: 'infinite') =>
  defineEffect({
    id: `${attribute}.${duration}`,
    duration,
    modifiers: [{ attribute, op: 'add', magnitude: -3 }],
    cues: ['GameplayCue.Pay'],
  });
const payments = [paying('mana'), paying('gold'), paying('secret'), paying('gold', 'infinite')];

/** The client of `me` sees the orc, and not the spy. Both have a tag that is not replicated. */
function createScene(withholdHidden?: boolean) {
  const stage = createStage([vitals, shove, blast, flinch, hex, ...payments], { withholdHidden });
  const [me, orc, spy] = Object.entries({ me: 0, orc: 4, spy: 1 }).map(([id, x]) =>
    stage.world.createAsc({ id, attributes: [vitals], avatar: { position: { x, y: 0 } } }),
  );
  for (const asc of [orc!, spy!]) asc.addTag('Role.Traitor');
  const handles = { shove: me!.giveAbility(shove), blast: me!.giveAbility(blast), flinch: me!.giveAbility(flinch) };
  const hidden = new Set(['spy']);
  const accept = { isRelevant: ({ id }: { id: string }) => !hidden.has(id) };
  const joinRaw = () => connectRaw(stage.server, stage.world, { controls: ['me'], ...accept });
  function answerTo(payload: object) {
    const client = joinRaw();
    client.say([Kind.activate, 1, 0, 'me', handles.shove, true, { tag: 'Event.Shove', ...payload }]);
    stage.run(10);
    return client.answers()[0];
  }
  return { ...stage, me: me!, orc: orc!, spy: spy!, handles, hidden, accept, joinRaw, answerTo };
}

const barred = ['network', ['Ability.ActivateFail.Networking']];
const blocked = (...tags: string[]) => ['tagsBlocked', ['Ability.ActivateFail.TagsBlocked', ...tags]];

test.each<[string, (id: string) => object]>([
  ['target', (id) => ({ target: id })],
  ['instigator', (id) => ({ instigator: id })],
  ['target data', (id) => ({ targetData: [{ kind: 'actors', ids: [id] }] })],
])('a payload whose %s is hidden gets the same refusal as one that names nobody', (_, naming) => {
  const { answerTo } = createScene();
  expect(['spy', 'nobody', 'me'].map((id) => answerTo(naming(id)))).toEqual([barred, barred, []]);
});

test('a payload goes through without an ASC that has just died or gone out of sight, but not for long', () => {
  const { me, orc, spy, handles, hidden, joinRaw, run } = createScene();
  hidden.clear();
  const client = joinRaw();
  const events: unknown[] = [];
  me.on('ability.activated', ({ instance: { event } }) =>
    events.push([event!.instigator, event!.target, event!.targetData]),
  );
  run(10);
  orc.destroy();
  hidden.add(spy.id);
  client.accepted.updateRelevance();
  const payload = {
    tag: 'Event.Shove',
    instigator: 'orc',
    target: 'spy',
    targetData: [{ kind: 'actors', ids: ['orc', 'me', 'spy'] }],
  };
  for (const [key, ms] of [
    [1, 100],
    [2, 6000],
  ] as const) {
    run(ms);
    client.say([Kind.activate, key, 0, 'me', handles.shove, true, payload]);
  }
  run(10);
  expect(client.answers()).toEqual([[], barred]);
  expect(events).toEqual([[undefined, undefined, [{ kind: 'actors', ids: ['me'] }]]]);
});

test("a request that is too large is not blamed on the ability's policy", () => {
  const { world, join, run } = createStage([shove], { onWarning() {} });
  world.createAsc({ id: 'me' }).giveAbility(shove);
  const client = join(['me']);
  run(200);
  const payload = { tag: 'Event.Shove', data: { text: 'x'.repeat(40_000) } };
  expect(client.asc('me').explainActivation(shove, { payload })).toMatchObject([
    { reason: 'network', explanation: "Its request would pass one of the server's limits." },
  ]);
});

test('with nothing hidden, a payload may name what is no ASC', () => {
  const { server, world, handles, run } = createScene();
  const client = connectRaw(server, world, { controls: ['me'] });
  client.say([
    Kind.activate,
    1,
    0,
    'me',
    handles.shove,
    true,
    { tag: 'Event.Shove', targetData: [{ kind: 'actors', ids: ['crate'] }] },
  ]);
  run(10);
  expect(client.answers()).toEqual([[]]);
});

const produce = (): TargetData => [];
const actors = (...ids: string[]) => [{ kind: 'actors', ids }];
const farHit = [{ kind: 'hit', id: 'far', point: { x: 9, y: 0 }, normal: { x: -1, y: 0 } }];

test.each([
  [
    'own validate',
    defineTargeter({ id: 'own', produce, validate: () => true })({}),
    actors('spy', 'nobody', 'near'),
    actors('near'),
  ],
  ['radius', radius({ radius: 12, maxTargets: 1 }), actors('far'), undefined],
  [
    'variant of radius',
    defineTargeter({ id: 'any', extends: radius, produce })({ radius: 12, maxTargets: 1 }),
    actors('far'),
    actors('far'),
  ],
  [
    'short variant of radius',
    defineTargeter({ id: 'any', extends: radius, produce })({ radius: 5 }),
    actors('far'),
    undefined,
  ],
  ['lineTrace', lineTrace({ range: 12 }), farHit, undefined],
  [
    'variant of lineTrace',
    defineTargeter({ id: 'pierce', extends: lineTrace, produce })({ range: 12 }),
    farHit,
    farHit,
  ],
])('what the server makes of a claim for %s', (_, targeter, claim, expected) => {
  let data: unknown;
  const aim = defineAbility({
    id: 'aim',
    machine: setupAbility({ actors: { waitTargetData } }).createMachine({
      invoke: { id: 'aim', src: 'waitTargetData', input: { targeter } },
      on: { 'target.valid': { actions: ({ event }) => void (data = event.data) } },
    }),
  });
  const { server, world } = createStage([aim]);
  for (const [id, x, size] of [
    ['me', 0, 0],
    ['spy', -1, 0],
    ['near', 4, 2],
    ['far', 10, 1],
  ] as const)
    world.createAsc({ id, avatar: { position: { x, y: 0 }, radius: size } });
  const handle = world.getAsc('me')!.giveAbility(aim);
  connectRaw(server, world, { controls: ['me'], isRelevant: ({ id }) => id !== 'spy' }).say(
    [Kind.activate, 1, 0, 'me', handle, true],
    [Kind.signal, 2, 1, 'aim', [false, claim as never]],
  );
  expect(data).toEqual(expected);
});

test('a refusal names only the tags that are replicated', () => {
  const { me, orc, answerTo } = createScene();
  expect(answerTo({ target: 'orc' })).toEqual(blocked());
  orc.addTag('Role.Guard', { replicate: true });
  me.addTag('Mark.Watched');
  expect(answerTo({ target: 'orc' })).toEqual(blocked('Role.Guard'));
});

test('a hidden ASC cannot be aimed at, and does not stand in the way of another', () => {
  const { me, handles, joinRaw } = createScene();
  const cancelled: boolean[] = [];
  me.on('ability.ended', (event) => cancelled.push(event.cancelled));
  for (const id of ['spy', 'orc'])
    joinRaw().say(
      [Kind.activate, 1, 0, 'me', handles.blast, true],
      [Kind.signal, 2, 1, 'aim', [false, [{ kind: 'actors', ids: [id] }]]],
    );
  expect(cancelled).toEqual([true, false]);
});

test('no effect, cue or event names a hidden ASC, until it is revealed', () => {
  const { me, spy, hidden, joinRaw, run } = createScene();
  const client = joinRaw();
  spy.addTag('Class.Witch');
  me.applyEffect(hex, { source: spy });
  me.applyEffect(payments[0]!, { source: spy });
  me.sendGameplayEvent('Event.Hit', { instigator: spy, targetData: [{ kind: 'actors', ids: ['orc', 'spy'] }] });
  run(10);
  const heard = () => JSON.stringify(client.notices.splice(0)).match(/spy|Witch|Traitor|Hex|Pay|Event.Hit/g);
  expect(heard()).toEqual(['Hex', 'Pay', 'Event.Hit']);
  hidden.clear();
  client.accepted.updateRelevance();
  run(10);
  // Its own state, the effect's source with the one tag that the effect asks about, and the cue's source.
  expect(heard()).toEqual(['spy', 'spy', 'Witch', 'Hex', 'spy']);
});

test.each([
  [false, [-3, -3, -3, -3], [-3, -3, -3, -3], ['Role.Guard', 'Role.Traitor']],
  [true, [-3, -3, undefined, -3], [-3, undefined, undefined, undefined], ['Role.Guard']],
])("with withholdHidden %s, cues' magnitudes and an event's tags", (withholdHidden, owner, others, tags) => {
  const { me, orc, join, run } = createScene(withholdHidden);
  const clients = [join(['me']), join()];
  run(200);
  const magnitudes = clients.map(({ world }) => {
    const seen = new Map<unknown, unknown>();
    world.onCue('GameplayCue.Pay', ({ effect, magnitude }) => seen.set(effect, magnitude));
    return seen;
  });
  let event: GameplayEvent | undefined;
  clients[0]!.asc('me').on('ability.activated', ({ instance }) => (event = instance.event));
  orc.addTag('Role.Guard', { replicate: true });
  for (const payment of payments) me.applyEffect(payment);
  me.sendGameplayEvent('Event.Hit', { instigator: orc });
  run(200);
  expect(magnitudes.map((seen) => [seen.size, payments.map(({ id }) => seen.get(id))])).toEqual([
    [4, owner],
    [4, others],
  ]);
  expect([...event!.instigatorTags!].sort()).toEqual(tags);
});
