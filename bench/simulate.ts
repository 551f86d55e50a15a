import { deepEqual, ok } from 'node:assert/strict';
import { createWorld, type AbilityDefinition, type World } from 'xstate-abilities';
import { simulate, type SimulateOptions } from 'xstate-abilities/testing';
import { addFighters, DAMAGE, defineChartCast, defineFunctionCast, FULL } from './fighters.js';
import { count, figure, ratio, type Row } from './report.js';
import { collectGarbage, timeTogether, type Work } from './timing.js';

const MINUTE = 60_000;
const COOLDOWNS = [7000, 4300, 2900, 1100];
const RUNS = 10;

const kitOf = (define: typeof defineChartCast): AbilityDefinition[] =>
  COOLDOWNS.map((cooldown) => define(`cast${cooldown}`, cooldown));

function duelOf(kit: readonly AbilityDefinition[]): SimulateOptions {
  function create(seed: number): World {
    const world = createWorld({ seed });
    addFighters(world, 2, kit);
    return world;
  }
  const list = kit.map(({ id }, at) => (at < 2 ? { ability: id, if: 'source.mana > 60' } : id));
  const ids = create(0).getAscs();
  return {
    create,
    policies: Object.fromEntries(ids.map(({ id }) => [id, list])),
    until: (world) => world.getAscs().find((asc) => asc.getAttribute('health') === 0)?.id,
    duration: MINUTE,
    runs: RUNS,
  };
}

/** The duel, against the same casts at the same moments with no policy, `until` or counting. */
function compare(label: string, kit: readonly AbilityDefinition[]): Row {
  const options = duelOf(kit);
  const script = kit
    .flatMap((ability, at) =>
      Array.from({ length: Math.ceil(MINUTE / COOLDOWNS[at]!) }, (_, cast) => ({ ability, at: cast * COOLDOWNS[at]! })),
    )
    .sort((a, b) => a.at - b.at);
  const expected = [script.length * DAMAGE, script.length * DAMAGE];
  let lost: number[] = [];
  const alone: Work = {
    operations: 1,
    pass() {
      const world = options.create(1);
      const fighters = world.getAscs();
      for (const { ability, at } of script) {
        world.tick(at - world.now);
        for (const fighter of fighters) fighter.tryActivateAbility(ability);
      }
      world.tick(MINUTE - world.now);
      lost = fighters.map((fighter) => FULL - fighter.getAttribute('health'));
      world.destroy();
    },
    check: () => deepEqual(lost, expected),
  };
  const simulated: Work = {
    operations: RUNS,
    pass() {
      lost = Object.values(simulate(options).abilities).map((abilities) =>
        Object.values(abilities).reduce((sum, { changes }) => sum - changes.enemies['health']!.mean, 0),
      );
    },
    check: () => deepEqual(lost, expected),
  };
  const times = timeTogether({ alone, simulated });
  return ratio(`${script.length * 2} ${label}`, times.simulated, times.alone, '×', 2);
}

/** The heap is read from inside one call, so that whatever the call keeps is still alive. */
function measureMemory(early: number, runs: number): Row {
  const options = duelOf(kitOf(defineFunctionCast));
  const heaps: number[] = [];
  let made = 0;
  function create(seed: number): World {
    if (++made === early || made === runs) {
      collectGarbage();
      heaps.push(process.memoryUsage().heapUsed);
    }
    return options.create(seed);
  }
  simulate({ ...options, create, duration: 1000, runs });
  ok(heaps.length === 2);
  const [before, after] = heaps as [number, number];
  return {
    label: `the heap at run ${count(runs)}, against run ${count(early)}`,
    detail: `${figure(after / 1e6)} MB / ${figure(before / 1e6)} MB`,
    value: after / before,
    unit: '×',
    atMost: 1.05,
  };
}

export function measureSimulate(): Row[] {
  return [
    compare('chart casts', kitOf(defineChartCast)),
    compare('function casts', kitOf(defineFunctionCast)),
    measureMemory(1000, 10_000),
  ];
}
