import { expect, test } from 'vitest';
import { createWorld, defineEffect, record, replay, type Asc } from 'xstate-abilities';
import { worldStateOf } from '../../src/world/create-world.js';
import {
  burn,
  createAvatars,
  createCampaign,
  definitions,
  fireball,
  makeMove,
  playOpening,
  stance,
  stun,
  vitals,
} from './campaign.js';
import { observe, rollsOf, throughJson } from './twins.js';

function recordFight(moves = 150) {
  const { world, options } = createCampaign();
  const recorder = record(world);
  playOpening(world);
  const moments = new Map<number, unknown>();
  for (const roll of rollsOf('fight', moves)) {
    makeMove(world, roll);
    moments.set(world.now, world.save());
  }
  return { world, options, moments, recording: throughJson(recorder.stop()) };
}

test('a replay reaches every recorded moment, in any order', () => {
  const { world, options, moments, recording } = recordFight();
  const played = replay(recording, options);
  expect([played.startsAt, played.endsAt]).toEqual([0, world.now]);
  const times = [...moments.keys()];
  for (const time of [...times, times[3]!, times[9]!, times[1]!]) {
    played.seek(time);
    expect(played.world.save()).toEqual(moments.get(time));
  }
  played.seek(Infinity);
  expect(observe(played.world)).toEqual(observe(world));
  expect(played.divergence).toBeUndefined();
});

test('a seek into the middle of a tick shows that moment, and the same world goes on from there', () => {
  const world = createWorld();
  const asc = world.createAsc({ id: 'mage', attributes: [vitals] });
  const recorder = record(world);
  asc.applyEffect(burn);
  world.tick(3000);
  const played = replay(recorder.stop(), { definitions });
  const first = played.world;
  const healths = [699, 700, 1500, 3000].map(
    (ms) => (played.seek(ms), [first.now, first.getAsc('mage')!.getAttribute('health')]),
  );
  expect(healths).toEqual([
    [699, 100],
    [700, 99],
    [1500, 98],
    [3000, 96],
  ]);
  expect(played.divergence).toBeUndefined();
});

test('a changed rule is reported at the first call that it touches', () => {
  const world = createWorld();
  const recorder = record(world);
  const asc = world.createAsc({ id: 'mage', attributes: [vitals] });
  world.tick(250);
  asc.applyEffect(burn);
  world.tick(1000);
  const other = defineEffect({ id: 'burn', duration: 2000 });
  const played = replay(recorder.stop(), { definitions: [vitals, other] });
  played.seek(249);
  expect(played.divergence).toBeUndefined();
  played.seek(played.endsAt);
  played.seek(0);
  expect(played.divergence).toEqual({
    at: 250,
    index: 2,
    call: 'applyEffect',
    asc: 'mage',
    message: 'The world differs from the recording after call 2, applyEffect on ASC "mage" at 250 ms.',
  });
});

test('avatars that the game moves between ticks replay without the avatars', () => {
  const avatars = createAvatars();
  const { world } = createCampaign(avatars);
  const recorder = record(world);
  const mage = world.getAsc('mage')!;
  const burning = [30, 3].map((x) => {
    avatars.knight.position.x = x;
    mage.pressInput('fire');
    mage.getTargetPreviews();
    mage.confirmInput();
    world.tick(1500);
    return world.getAsc('knight')!.hasTag('State.Burning');
  });
  const played = replay(throughJson(recorder.stop()), { definitions });
  const replayed = [1499, 3000].map((ms) => (played.seek(ms), played.world.getAsc('knight')!.hasTag('State.Burning')));
  expect([burning, replayed, played.divergence]).toEqual([[false, true], [false, true], undefined]);
});

test("the calls of a game's listeners are made again by the listeners that onAsc adds, and are missed without them", () => {
  const listen = (asc: Asc) => void asc.on('effect.applied', () => asc.addTag('State.Marked'));
  const world = createWorld();
  const recorder = record(world);
  const asc = world.createAsc({ attributes: [vitals] });
  listen(asc);
  asc.applyEffect(burn);
  const recording = recorder.stop();
  const [heard, deaf] = [replay(recording, { definitions, onAsc: listen }), replay(recording, { definitions })];
  heard.seek(0);
  deaf.seek(0);
  expect([heard.world.getAsc(asc.id)!.getTagCount('State.Marked'), heard.divergence]).toEqual([1, undefined]);
  expect(deaf.divergence).toMatchObject({ index: 1, call: 'applyEffect' });
});

test('events to actors, respawns, mistakes, destroyed sources and the end of the world all replay', () => {
  const { world, options } = createCampaign();
  const recorder = record(world);
  const [mage, knight] = world.getAscs() as [Asc, Asc];
  mage.actor.send({ type: 'tryActivateAbility', ability: fireball, options: { onEnded: () => {} } });
  mage.getAbilityInstances(fireball)[0]!.actor!.send({ type: 'target.cancelled' });
  mage.initAbilityActorInfo({ avatar: new (class Sprite {})() });
  mage.giveAbility(stance, {
    sourceObject: new (class Ring {
      id = 'ring';
    })(),
  });
  expect(() => mage.setBaseAttribute('luck', 1)).toThrow('unknown attribute');
  knight.destroy();
  mage.applyEffect(stun, { source: knight });
  world.tick(10);
  const before = world.save();
  world.tick(10);
  world.destroy();
  const played = replay(throughJson(recorder.stop()), options);
  played.seek(10);
  expect(played.world.save()).toEqual(before);
  played.seek(20);
  expect([played.world.stats().ascs, played.divergence]).toEqual([0, undefined]);
});

test('a seek backwards removes the cues of the world that it leaves', () => {
  const { options, recording } = recordFight(0);
  let shown = 0;
  const played = replay(recording, {
    ...options,
    onWorld: (world) =>
      world.onCue(
        'GameplayCue.Ward',
        ({ event }) => (shown += event === 'whileActive' ? 1 : event === 'removed' ? -1 : 0),
      ),
  });
  expect([300, 100, 200].map((ms) => (played.seek(ms), shown))).toEqual([1, 1, 1]);
});

test('two recorders can overlap, and each keeps its own calls', () => {
  const world = createWorld();
  const first = record(world);
  world.tick(1);
  const second = record(world);
  world.tick(2);
  const early = first.stop();
  world.tick(4);
  const spans = [early, second.stop(), first.stop()]
    .map((each) => replay(each))
    .map((each) => (each.seek(99), [each.startsAt, each.world.now, each.divergence]));
  expect(spans).toEqual([
    [0, 3, undefined],
    [1, 7, undefined],
    [0, 3, undefined],
  ]);
});

test('an argument that JSON cannot hold leaves the game running, and is named by stop', () => {
  const world = createWorld();
  const asc = world.createAsc();
  const recorder = record(world);
  expect(asc.sendGameplayEvent('Hit', { data: { seen: new Set() } })).toBe(0);
  expect(() => recorder.stop()).toThrow(
    'record, sendGameplayEvent: arguments[1].data.seen is a Set, which a save cannot hold.',
  );
});

test('a recording that is damaged, is newer or names an unlisted definition is refused at once', () => {
  const { options, recording } = recordFight(0);
  expect(() => replay({ ...recording, version: 3 }, options)).toThrow('the recording has version 3');
  expect(() => replay({ ...recording, calls: [{ at: 0, name: 'tick' }] }, options)).toThrow(
    'replay: the recording is damaged: calls[0].checksum is required.',
  );
  expect(() => replay({ ...recording, endsAt: 0 }, options)).toThrow('is later than what follows it');
  expect(() => replay(recording, { definitions: definitions.filter((each) => each !== burn) })).toThrow(
    'replay: Effect "burn": this world does not know it.',
  );
  expect(() => replay(recording, options).seek(NaN)).toThrow('seek: the time must be a number, not NaN.');
});

test('recorders that overlap leave nothing on the world once they have stopped', () => {
  const world = createWorld();
  let last = record(world);
  for (let clip = 0; clip < 20_000; clip++) {
    const next = record(world);
    last.stop();
    last = next;
  }
  world.tick(16);
  expect(last.stop()).toMatchObject({ calls: [{ name: 'tick' }] });
  expect(worldStateOf(world, 'the test').watchers).toEqual([]);
});
