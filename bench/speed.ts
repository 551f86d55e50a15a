import { equal } from 'node:assert/strict';
import type { Asc } from 'xstate-abilities';
import { addFighters, chartCast, createArena, functionCast, nonInstancedCast } from './fighters.js';
import { ratio, type Row } from './report.js';
import { timeTogether, type Work } from './timing.js';
import {
  activationChecks,
  blessing,
  buffs,
  casts,
  idleTicks,
  instantEffects,
  peerModifiers,
  periodicTicks,
} from './workloads.js';
import { yardstick } from './yardstick.js';

const workloads = {
  'chart cast': (size) => casts(chartCast, size),
  'function cast': (size) => casts(functionCast, size),
  'nonInstanced cast': (size) => casts(nonInstancedCast, size),
  canActivateAbility: (size) => activationChecks(createArena(size, [chartCast]).fighters),
  'instant effect': (size) => instantEffects(createArena(size).fighters),
  'periodic tick': (size) => periodicTicks(createArena(size).fighters),
  'buff on and off': (size) => buffs(createArena(size).fighters),
  'tick with nothing due': idleTicks,
} satisfies Record<string, (size: number) => Work>;
type Name = keyof typeof workloads;

function create<Picked extends Name>(names: readonly Picked[], size: number): Record<Picked, Work> {
  return Object.fromEntries(names.map((name) => [name, workloads[name](size)])) as Record<Picked, Work>;
}

export function measureCasts(): Row[] {
  const targets = { 'chart cast': 0.45, 'function cast': 0.35, 'nonInstanced cast': 0.15, canActivateAbility: 0.005 };
  const names = Object.keys(targets) as (keyof typeof targets)[];
  const times = timeTogether({ yardstick: yardstick(1000), ...create(names, 1000) });
  return names.map((name) => ratio(name, times[name], times.yardstick, 'B', targets[name]));
}

export function measureEffects(): Row[] {
  const times = timeTogether({
    peer: peerModifiers(1000),
    ...create(['instant effect', 'periodic tick', 'buff on and off'], 1000),
  });
  const instant = times['instant effect'];
  return [
    ratio('instant effect', instant, times.peer, '× @reldens/modifiers', 1),
    ratio('periodic tick', times['periodic tick'], instant, 'instant effects', 2),
    ratio('buff on and off', times['buff on and off'], instant, 'instant effects'),
  ];
}

export function measureScaling(): Row[] {
  const grow = (label: string, name: Name, from: number): Row => {
    const { few, many } = timeTogether({ few: workloads[name](from), many: workloads[name](10_000) });
    return ratio(label, many, few, '×', 2);
  };
  return [
    ...(Object.keys(workloads) as Name[]).map((name) => grow(name, name, 1000)),
    grow('tick with nothing due, against 100 ASCs', 'tick with nothing due', 100),
  ];
}

/** The same 1,000 ASCs' work, alone and among 9,000 that only hold a timer: it tells the world's size from the cache's. */
export function measureWorkingSet(): Row[] {
  const busy = (bystanders: number): Asc[] => {
    const { world, fighters } = createArena(1000, [chartCast]);
    for (const bystander of addFighters(world, bystanders, [chartCast])) bystander.applyEffect(blessing);
    return fighters;
  };
  const works = {
    canActivateAbility: activationChecks,
    'instant effect': instantEffects,
    'periodic tick': periodicTicks,
  };
  return Object.entries(works).map(([name, work]) => {
    const { alone, crowded } = timeTogether({ alone: work(busy(0)), crowded: work(busy(9000)) });
    return ratio(name, crowded, alone, '×');
  });
}

/** Ten fighters that each hold `own` effects on armour, among `bystanders` that each hold one. */
function burdened(own: number, bystanders: number): Asc[] {
  const { world, fighters } = createArena(10);
  for (const fighter of fighters) for (let held = 0; held < own; held++) fighter.applyEffect(blessing);
  for (const bystander of addFighters(world, bystanders)) bystander.applyEffect(blessing);
  equal(world.stats().effects, fighters.length * own + bystanders);
  return fighters;
}

export function measureIsolation(): Row[] {
  return Object.entries({ 'instant effect': instantEffects, 'buff on and off': buffs }).flatMap(([name, work]) => {
    const { alone, laden, crowded } = timeTogether({
      alone: work(burdened(1, 0)),
      laden: work(burdened(1000, 0)),
      crowded: work(burdened(1, 10_000)),
    });
    return [
      ratio(`${name}, 1,000 effects on another attribute`, laden, alone, '×', 2),
      ratio(`${name}, 10,000 effects on other ASCs`, crowded, alone, '×', 2),
    ];
  });
}
