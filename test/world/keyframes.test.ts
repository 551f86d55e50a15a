import { describe, expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  record,
  redefine,
  replay,
  setupAbility,
  type Asc,
  type ReplayOptions,
} from 'xstate-abilities';

const stats = defineAttributes({ gold: 0 }, { id: 'stats' });
const wage = (magnitude: number) =>
  defineEffect({ id: 'wage', modifiers: [{ attribute: 'gold', op: 'add', magnitude }] });
const pay = wage(1);

/** A hundred seconds in which a clerk is paid once a second, with a keyframe every ten. */
function career(listen?: (asc: Asc) => void, during?: (clerk: Asc) => void) {
  const world = createWorld();
  const clerk = world.createAsc({ id: 'clerk', attributes: [stats] });
  listen?.(clerk);
  const recorder = record(world, { keyframeInterval: 10_000 });
  for (let second = 0; second < 100; second++) {
    world.tick(1000);
    clerk.applyEffect(pay);
    during?.(clerk);
  }
  return JSON.parse(JSON.stringify(recorder.stop()));
}

function open(recording: unknown, options: ReplayOptions = {}) {
  let heard = 0;
  const onAsc = (asc: Asc) => (asc.on('attribute.changed', () => heard++), options.onAsc?.(asc));
  const played = replay(recording, { definitions: [stats, pay], ...options, onAsc });
  /** The gold at a moment, and how many payments were played on the way there. */
  function seek(ms: number) {
    heard = 0;
    played.seek(ms);
    return [played.world.getAsc('clerk')!.getAttribute('gold'), heard];
  }
  return { played, seek };
}

describe('a recording with keyframes', () => {
  test('is sought from the last keyframe before the moment, in both directions', () => {
    const { seek } = open(career());
    expect([95_500, 42_000, 3000, 71_000].map(seek)).toEqual([
      [95, 5],
      [42, 2],
      [3, 3],
      [71, 1],
    ]);
  });

  test('keeps its world while it is played on in small steps', () => {
    const { played } = open(career());
    const { world } = played;
    for (let ms = 0; ms <= 100_000; ms += 700) played.seek(ms);
    expect(played.world).toBe(world);
  });

  test('is played whole with keyframes: false', () => {
    expect(open(career(), { keyframes: false }).seek(95_500)).toEqual([95, 95]);
  });

  test('names the first difference of all, although a seek went past it', () => {
    const { played } = open(career(), { definitions: [stats, wage(2)] });
    played.seek(95_500);
    expect(played.divergence).toMatchObject({ at: 1000, call: 'applyEffect' });
  });

  test("does not take a listener's own count, which a keyframe lacks, for a divergence", () => {
    function bonusEverySeventh(asc: Asc) {
      let changes = 0;
      asc.on('attribute.changed', () => ++changes % 7 === 0 && asc.addTag('Bonus'));
    }
    const { played, seek } = open(career(bonusEverySeventh), { onAsc: bonusEverySeventh });
    expect(seek(95_500)[0]).toBe(95);
    expect([played.world.getAsc('clerk')!.getTagCount('Bonus'), played.divergence]).toEqual([13, undefined]);
  });

  test('passes over a keyframe that is damaged, and refuses those that are out of order', () => {
    const recording = career();
    recording.keyframes.at(-1).start.ascs = 'none';
    expect(open(recording).seek(95_500)).toEqual([95, 15]);
    recording.keyframes.reverse();
    expect(() => open(recording)).toThrow('the recording is damaged: keyframes[1] is out of order');
  });

  test('has none where the world could not be saved', () => {
    const hoard = defineAbility({
      id: 'hoard',
      machine: setupAbility({ context: () => ({ seen: new Set() }) }).createMachine({
        initial: 'waiting',
        states: { waiting: { after: { 10_000: 'done' } }, done: { type: 'final' } },
      }),
    });
    const recording = career(
      undefined,
      (clerk) => clerk.world.now === 85_000 && clerk.giveAbilityAndActivateOnce(hoard),
    );
    expect(open(recording, { definitions: [stats, pay, hoard] }).seek(95_500)).toEqual([95, 15]);
  });

  test('needs an interval above 0', () => {
    expect(() => record(createWorld(), { keyframeInterval: 0 })).toThrow('keyframeInterval');
  });
});

test('record warns of a cast that runs on a chart from before a redefine', () => {
  const wait = (state: string) =>
    defineAbility({ id: 'wait', machine: setupAbility().createMachine({ initial: state, states: { [state]: {} } }) });
  const warnings: string[] = [];
  const world = createWorld({ onWarning: (message) => warnings.push(message) });
  world.createAsc().giveAbilityAndActivateOnce(wait('a'));
  redefine(world, [wait('b')]);
  record(world);
  expect(warnings).toEqual([expect.stringMatching(/"wait" began before a redefine/)]);
});
