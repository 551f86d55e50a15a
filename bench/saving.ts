import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  restoreWorld,
  setupAbility,
  waitDelay,
  waitGameplayEvent,
  type World,
} from 'xstate-abilities';
import { timeBest } from './timing.js';

/** How the time of one job grows with the world. */
export interface SavingScaling {
  readonly job: 'save' | 'restore';
  readonly ascs: number;
  /** The length of the save's JSON text for `ascs` ASCs. */
  readonly bytes: number;
  /** Milliseconds for `ascs` ASCs. */
  readonly ms: number;
  /** Milliseconds for ten times as many. */
  readonly tenfoldMs: number;
  /** About 10 for a job whose time is linear. */
  readonly ratio: number;
}

const vitals = defineAttributes({
  maxHealth: 100,
  health: { base: 100, min: 0, max: 'maxHealth' },
  mana: 50,
  speed: 600,
});
const burn = defineEffect({
  id: 'burn',
  duration: 3000,
  period: 1000,
  modifiers: [{ attribute: 'health', op: 'add', magnitude: -5 }],
  grantedTags: ['State.Burning'],
  cues: ['GameplayCue.Burn'],
});
const haste = defineEffect({
  id: 'haste',
  duration: 5000,
  modifiers: [{ attribute: 'speed', op: 'multiplyAdditive', magnitude: 1.5 }],
});
const channel = defineAbility({
  id: 'channel',
  cost: { mana: 20 },
  cooldown: 4000,
  activationOwnedTags: ['State.Casting'],
  machine: setupAbility({ context: { pulses: 0 }, actors: { waitDelay, waitGameplayEvent } }).createMachine({
    initial: 'casting',
    states: {
      casting: {
        entry: 'commit',
        invoke: [
          { src: 'waitDelay', input: { ms: 1500 }, onDone: 'done' },
          { src: 'waitGameplayEvent', input: { tag: 'Hit' }, onDone: 'done' },
        ],
        after: { 2000: 'done' },
      },
      done: { type: 'final' },
    },
  }),
});
export const definitions = [vitals, burn, haste, channel];

/** Each ASC is in mid-cast, with two tasks, three effects, a cue and six timers. */
export function busyWorld(count: number): World {
  const world = createWorld();
  const ascs = Array.from({ length: count }, () => world.createAsc({ attributes: [vitals] }));
  ascs.forEach((asc, index) => {
    asc.tryActivateAbility(asc.giveAbility(channel));
    asc.applyEffect(burn, { source: ascs[(index + 1) % count]! });
    asc.applyEffect(haste);
  });
  world.tick(400);
  return world;
}

/** The restored world must be as busy as the saved one, and must play out to the end. */
export function check(world: World, count: number): void {
  const { tasks, timers } = world.stats();
  world.tick(5000);
  const played = world.getAscs().filter((asc) => asc.getAttribute('health') === 85 && asc.getAttribute('mana') === 30);
  if (tasks !== 2 * count || timers !== 6 * count || played.length !== count || world.stats().timers !== 0)
    throw new Error('The restored world did not carry on from the saved one.');
}

function measure(count: number, runs: number): Record<'save' | 'restore' | 'bytes', number> {
  const world = busyWorld(count);
  const [save, text] = timeBest(runs, () => JSON.stringify(world.save()));
  const [restore, restored] = timeBest(runs, () => restoreWorld(JSON.parse(text), { definitions }));
  check(restored, count);
  return { save, restore, bytes: text.length };
}

/** Times a save to JSON text, and a restore from it, of `ascs` busy ASCs and of ten times as many. */
export function measureSaving(ascs = 1000): SavingScaling[] {
  // Both sizes handle the same number of ASCs in a round, so both pay for their garbage.
  const [small, large] = [measure(ascs, 10), measure(ascs * 10, 1)];
  return (['save', 'restore'] as const).map((job) => ({
    job,
    ascs,
    bytes: small.bytes,
    ms: small[job],
    tenfoldMs: large[job],
    ratio: large[job] / small[job],
  }));
}
