import { equal } from 'node:assert/strict';
import {
  createWorld,
  defineAbility,
  defineEffect,
  restoreWorld,
  setupAbility,
  waitDelay,
  type Asc,
  type EffectConfig,
  type World,
} from 'xstate-abilities';
import { attributes, damage, wound } from './fighters.js';
import { count, figure, type Row } from './report.js';
import { collectGarbage } from './timing.js';

/** Sets up work of one size. What it returns is timed, and gives the number of things that it did. */
type Case = readonly [label: string, size: number, prepare: (size: number) => () => number];

const times = <T>(size: number, make: () => T): T[] => Array.from({ length: size }, make);
const fighter = (world: World = createWorld()): Asc => world.createAsc({ attributes: [attributes] });
const lasting = (config: Partial<EffectConfig>) => defineEffect({ id: 'lasting', duration: 9, ...config });
const buff = lasting({ modifiers: [{ attribute: 'armour', op: 'add', magnitude: 0.1 }] });
const aura = lasting({ modifiers: [{ attribute: 'armour', op: 'add', magnitude: { attribute: 'power' } }] });
const bleed = lasting({ period: 3, stacking: { by: 'source' }, modifiers: [wound] });
const glow = lasting({ cues: ['GameplayCue.Glow'] });
const stance = lasting({
  ongoingRequirements: { ignore: ['State.Stunned'] },
  modifiers: [{ attribute: 'armour', op: 'add', magnitude: 0.1 }],
});
const flinch = defineAbility({ id: 'flinch', triggers: [{ tag: 'Event.Hit' }], activate() {} });
const volley = defineAbility({
  id: 'volley',
  instancing: 'perExecution',
  machine: setupAbility({ actors: { waitDelay } }).createMachine({ invoke: { src: 'waitDelay', input: { ms: 9 } } }),
});

/** Lets every effect run out, and returns how many there were. */
function runOut(world: World): number {
  const { effects } = world.stats();
  world.tick(9);
  return effects - world.stats().effects;
}

const cases: Case[] = [
  [
    'subscribers told of 100 changes',
    300,
    (size) => {
      const asc = fighter();
      let heard = 0;
      times(size, () => asc.subscribe(() => heard++));
      return () => (times(100, () => asc.applyEffect(damage)), heard / 100);
    },
  ],
  [
    'listeners added and removed',
    1000,
    (size) => {
      const asc = fighter();
      return () => times(size, () => asc.on('tag.changed', () => {})).map((each) => each.unsubscribe()).length;
    },
  ],
  [
    'buffs on one attribute, on and off',
    500,
    (size) => {
      const asc = fighter();
      return () => (times(size, () => asc.applyEffect(buff)), runOut(asc.world));
    },
  ],
  [
    'targets of one live aura, on and off',
    700,
    (size) => {
      const source = fighter();
      const targets = times(size, () => fighter(source.world));
      return () => {
        for (const target of targets) target.applyEffect(aura, { source });
        source.setBaseAttribute('power', 20);
        return runOut(source.world);
      };
    },
  ],
  [
    'stacks by source on one ASC, on and off',
    700,
    (size) => {
      const boss = fighter();
      const sources = times(size, () => fighter(boss.world));
      return () => (sources.forEach((source) => boss.applyEffect(bleed, { source })), runOut(boss.world));
    },
  ],
  [
    'effects with cues on one ASC, saved and restored',
    500,
    (size) => {
      const asc = fighter();
      times(size, () => asc.applyEffect(glow));
      return () => restoreWorld(asc.world.save(), { definitions: [attributes, glow] }).stats().effects;
    },
  ],
  [
    'triggered specs on one ASC, granted, fired and cleared',
    200,
    (size) => {
      const asc = fighter();
      return () => {
        times(size, () => asc.giveAbility(flinch));
        const started = asc.sendGameplayEvent('Event.Hit');
        asc.clearAllAbilities();
        return started;
      };
    },
  ],
  [
    'conditional buffs on one ASC, inhibited and resumed',
    500,
    (size) => {
      const asc = fighter();
      times(size, () => asc.applyEffect(stance));
      return () => (asc.addTag('State.Stunned'), asc.removeTag('State.Stunned'), runOut(asc.world));
    },
  ],
  [
    'casts on one ASC, saved and restored',
    300,
    (size) => {
      const asc = fighter();
      const handle = asc.giveAbility(volley);
      times(size, () => asc.tryActivateAbility(handle));
      return () => restoreWorld(asc.world.save(), { definitions: [attributes, volley] }).stats().tasks;
    },
  ],
];

/** The best of five samples. A small case is run ten times in each, so that both sizes pay alike for their garbage. */
function timeOf(prepare: Case[2], size: number, runs: number): number {
  const samples = times(5, () => {
    const works = times(runs, () => prepare(size));
    collectGarbage();
    const start = performance.now();
    for (const work of works) equal(work(), size);
    return (performance.now() - start) / runs;
  });
  return Math.min(...samples);
}

export function measureGrowth(): Row[] {
  return cases.map(([label, size, prepare]) => {
    const [small, large] = [timeOf(prepare, size, 10), timeOf(prepare, size * 10, 1)];
    return {
      label,
      detail: `${figure(large)} ms / ${figure(small)} ms for ${count(size)}`,
      value: large / small,
      unit: '×',
      atMost: 25,
    };
  });
}
