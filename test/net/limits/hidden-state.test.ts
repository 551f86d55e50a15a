import { expect, test } from 'vitest';
import {
  defineAbility,
  defineEffect,
  radius,
  setupAbility,
  waitTargetData,
  type GameplayEvent,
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
